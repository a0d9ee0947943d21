import pytest

from grader.course.folder import Course
from grader.learner.hints import hint
from grader.learner.solution import solution
from grader.reports.text import Style


def test_a_fresh_workspace_is_no_wall_of_errors(learner):
    done = learner.run("check")
    assert done.returncode == 1
    assert len(done.stdout.splitlines()) < 20 and "NotImplemented" not in done.stdout
    assert "Next: write beta_log_pdf, in exercises" in done.stdout


def test_a_mistake_is_named_with_the_learners_prints(learner):
    learner.answer("beta_map", "print('θ?', heads, '\\x1b[2J')", learner.MEAN_FOR_MODE)
    result = learner.check_json("beta_map")["beta_map"]
    assert (result["status"], result["mistake"], result["max_score"]) == ("failed", "mean_for_mode", 3)
    done = learner.run("check", env={"PYTHONIOENCODING": "ascii", "LANG": "C"})
    assert done.returncode == 1 and done.stdout.isascii() and "\x1b" not in done.stdout
    assert "printed   theta? 7" in done.stdout and "Next: fix beta_map" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_prints_are_shown_after_a_pass_too(learner):
    learner.answer("beta_posterior", "print('hello')", "return a + heads, b + tails")
    done = learner.run("check", "--exercise", "beta_posterior")
    assert done.returncode == 0 and "printed   hello" in done.stdout


def test_the_hidden_tests_run_too(learner):
    learner.solve()
    checked = learner.check_json("posterior_predictive")["posterior_predictive"]
    with learner.checker() as checker:
        exercise = checker.workspace.exercise("posterior_predictive")
        checks = checker.grader.cases.get(exercise).checks
    assert {check.file.split("/")[1] for check in checks if check.file} == {"hidden", "public"}
    assert checked["cases"] == sum(len(check.cases) for check in checks)


def test_check_moves_on_by_unit_and_ends_with_all(learner):
    learner.solve()
    assert {item["unit"] for item in learner.check_json().values()} == {"losses"}
    learner.solve("losses")
    done = learner.run("check")
    assert done.returncode == 0 and "Every exercise passes." in done.stdout
    learner.answer("beta_map", learner.MEAN_FOR_MODE)
    assert "Next: fix beta_map" in learner.run().stdout
    assert "FAIL         beta_map" in learner.run("list").stdout


def test_an_exercise_alone_gets_the_verdict_that_it_gets_in_its_unit(learner):
    learner.answer("beta_posterior", "return a + tails, b + heads")
    learner.answer("posterior_predictive", "x, y = beta_posterior(heads, tails, a, b)", "return x / (x + y)")
    alone = learner.check_json("posterior_predictive")
    assert list(alone) == ["posterior_predictive"] and alone["posterior_predictive"]["status"] == "passed"
    assert (
        learner.check_json("exercises/map_estimate.py")["posterior_predictive"]
        == alone["posterior_predictive"]
    )


def test_hints_deepen_for_the_exercise_being_worked_on(learner):
    learner.answer("beta_map", learner.MEAN_FOR_MODE)
    hints = Course().exercise("beta_map").hints
    for level in (1, 2, 3, 3):
        with learner.checker() as checker:
            text = hint(checker, None, Style(width=1000))
        assert [item in text for item in hints] == [number < level for number in range(3)]
    assert "Hint 2" not in learner.run("hint", "prior_weight").stdout


@pytest.mark.parametrize(("typed", "shown"), [("", False), ("n\n", False), ("y\n", True)])
def test_solution_asks_before_a_pass(learner, typed, shown):
    done = learner.run("solution", "beta_map", stdin=typed)
    assert done.returncode == 0 and "does not pass yet" in done.stderr
    assert ("def beta_map" in done.stdout) == ("beta_map: derivation" in done.stdout) == shown


def test_solution_does_not_ask_after_a_pass(learner):
    learner.solve()
    done = learner.run("solution", "beta_map")
    assert "def beta_map" in done.stdout and "[y/N]" not in done.stderr


def test_each_solution_has_its_derivation_and_no_other_answer(learner):
    assert learner.run("start", ".", *(f"--unit={name}" for name in Course().unit_names)).returncode == 0
    with learner.checker() as checker:
        exercises = [item for item in checker.workspace.exercises if item.kind == "function"]
        for exercise in exercises:
            text = solution(checker, exercise.name, True, Style())
            assert f"{exercise.name}: derivation" in text
            assert [item for item in exercises if f"def {item.name}(" in text] == [exercise]


def test_debug_stops_in_the_function_with_the_failing_input(learner):
    learner.answer(
        "beta_map",
        "if heads + tails == 0:",
        "    return 0.25",
        "m = heads + a - 1",
        "return m / (m + tails + b - 1)",
    )
    learner.edit("import math", "import math\nprint(input('an experiment'))")
    done = learner.run("debug", env={}, stdin="p 'tosses', heads + tails\nc\n")
    assert done.returncode == 0 and "-> if heads + tails == 0:" in done.stdout
    assert "('tosses', 0)" in done.stdout and "It returned 0.25" in done.stdout


def test_debug_stops_again_where_it_raises(handout):
    handout.edit(handout.MEAN_FOR_MODE, "total = heads + 100; return total[0]")
    done = handout.run("debug", "beta_map", env={}, stdin="c\np total\nq\n")
    assert done.returncode == 0 and "It raised TypeError" in done.stdout and "(Pdb) 107" in done.stdout


def test_debug_of_a_stub_says_so(learner):
    done = learner.run("debug", "beta_map")
    assert done.returncode == 2 and "Write it first" in done.stderr


def test_debug_passes_on_callables_and_honours_breakpoints(learner):
    assert learner.run("start", ".", "--exercise", "newton").returncode == 0
    learner.file = learner.file.with_name("optimizers.py")
    learner.answer("newton", "slope = gradient(w0)", "breakpoint()", "return w0")
    done = learner.run("debug", env={}, stdin="c\np 'same shape', slope.shape == w0.shape\nq\n")
    assert done.returncode == 0 and "('same shape', True)" in done.stdout
    assert "It returned" not in done.stdout and "<lambda>, np.array" not in done.stdout


def test_a_name_that_numpy_removed_is_warned_of_even_when_all_passes(learner):
    learner.solve()
    learner.solve("losses")
    learner.answer("beta_posterior", "return (a + heads, b + tails) if heads >= 0 else np.trapz([1])")
    for _ in range(2):
        done = learner.run("check")
        assert done.returncode == 0 and "trapz" in done.stdout
