"""The page on authoring derivations, followed to the letter; and their proof, shown able to fail."""

import re
import shutil

import pytest
from support import ROOT, run_cli

from grader.derivation.credit import Credit
from grader.derivation.problem import Problem

PAGE = (ROOT / "docs/authoring-derivations.md").read_text(encoding="utf-8")
NAME = "derive_best_constant"
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1].replace("empirical_risk", "mean_speed")
SECOND_ROUTE = EXAMPLE[EXAMPLE.rindex("[[routes]]") : EXAMPLE.index("[[mistakes]]")]
FIRST_ROUTE = EXAMPLE[EXAMPLE.index("[[routes]]") : EXAMPLE.rindex("[[routes]]")]
MISTAKE = EXAMPLE[EXAMPLE.index("[[mistakes]]") :]
GOAL = EXAMPLE[EXAMPLE.index("find =") : EXAMPLE.index("[[routes]]")]
WORKED = "## `mean_speed`\n\n$$(u + v)^2 = u^2 + 2 u v + v^2$$\n"
SECTION = "format = 1\n[sections.mean_speed]\nsymbols = { u = {}, v = {} }\n"


@pytest.fixture
def course(tmp_path):
    root = shutil.copytree(ROOT / "tests/released/course", tmp_path / "course")
    (root / "solutions/derivations/motion").mkdir(parents=True)
    return root


def save(course, old="", new=""):
    assert old in EXAMPLE
    path = course / f"solutions/derivations/motion/{NAME}.toml"
    path.write_text(EXAMPLE.replace(old, new, 1), encoding="utf-8")


def verify(course, *options, name=NAME):
    return run_cli("verify", "--course", course, "--exercise", name, "--jobs", 1, *options)


def test_the_page_s_commands_work(course):
    save(course)
    answer = re.search(r"```markdown\n(.*?)```", PAGE, re.DOTALL)[1]
    (course / "answer.md").write_text(answer, encoding="utf-8")
    commands = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    built, proved, graded = (run_cli(*line.split("#")[0].split()[1:], cwd=course) for line in commands)
    assert f"## {NAME}" in (course / "exercises/motion_derivations.md").read_text(encoding="utf-8")
    assert (built.returncode, proved.returncode) == (0, 0) and proved.stdout.startswith("Sound")
    assert all(f" of {kind}" in proved.stdout for kind in ("sign", "factor", "index", "order"))
    assert "Line 3 is false. The sum has n terms" in graded.stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (r"\hat m = \bar y", r"\hat m = n \bar y", '"by completing the square" in latex does not get full'),
        ("dR/dm = -2", "dR/dm = 2", '"by the derivative" in plain does not get full marks'),
        ("R′(m) = −2 Σᵢ (yᵢ − m) = 0\n", "", '"by the derivative" in unicode does not get full marks'),
        ("m̂ = ȳ", "R(m) = m + q\nm̂ = ȳ", "in unicode gets a note"),
        (SECOND_ROUTE, "", "it has 1 different route, and needs 2"),
        (SECOND_ROUTE, FIRST_ROUTE.replace("the derivative", "a copy"), "it has 1 different route"),
        ("by completing the square", "by the derivative", "2 routes have the name by the derivative"),
        ("sum_i y_i + 2m", "sum_i y_i + 2 n m", "constant_summed_once is not called false"),
        (MISTAKE, MISTAKE + MISTAKE.replace("constant_summed", "told"), "told_once is named constant_summed"),
        (MISTAKE, "", "it has no mistakes"),
        ('"n m = sum_i y_i"', '"n m^3"', 'no route reaches the milestone "n m^3"'),
        ("Find the", "Note that $\\hat m = \\bar y$. Find the", "the task gives the result away"),
        ("Find the", "Note that $\\hat m = \\bar y$. Find the", "restating the task's formulas earns marks"),
        ("Find the", "So $R(m) = \\sum_i (y_i + m)^2$. Find the", "the task's formulas is called false"),
        ("Differentiate R term by term.", "Show that m̂ = ȳ.", "a hint gives the result away"),
        ("givens =", 'definitions = ["m_hat = y_bar"]\ngivens =', "a definition gives the result away"),
        (GOAL, 'find = "R(m)"\nform = "R"\n', "restating the givens earns marks"),
    ],
)
def test_verify_finds_an_unsound_derivation(course, old, new, said):
    save(course, old, new)
    done = verify(course)
    assert done.returncode == 1 and said in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hints =", "hint =", "unknown field `hint`"),
        ("m = {}", "m = {}\nθ = {}", 'line 20, column 1). A key such as "θ" needs quotes'),
        ('m = "(1/n)', r'm = "\frac{1}{n}', r"the start of \frac as a control character"),
        ("[2, 5]", "[5, 2]", "the symbol n needs a finite range, with its lower end first"),
        ("n = { whole = [2, 5] }", "n = {}", "the size n, which needs a `whole` range"),
        ("m = {}", 'm = { mean = "0" }', "the symbol m needs both `mean` and `variance`"),
        ("m = {}", 'm = { trials = "n" }', "the symbol m needs both `trials` and `chance`"),
        ("m = {}", "m = { between = [1, 2], whole = [1, 3] }", "the symbol m may have only one of"),
        ('["n"] }', '["n"], positive_definite = true }', "its shape must be square"),
        ("m = {}", "m = {}\n'\\sigma' = {}", "no symbol σ"),
        ('(y_i - m)^2"]', '(y_i - m^2"]', "'R(m) = sum_i (y_i - m^2' cannot be read. The brackets"),
        ("givens =", 'aliases = { c = "q" }\ngivens =', "the alias c is for q, which is no symbol"),
        ("givens =", 'assume = ["n"]\ngivens =', '"n" must have two sides'),
        ("givens =", 'assume = ["n > 9"]\ngivens =', "No instance meets the assumptions"),
        ("givens =", "solved = [{ m = [[1.0]] }]\ngivens =", "`solved` is written by"),
        ('m = "(1/n)', 'm = "m = (1/n)', "must be an expression, and not an equation"),
        ("R'(m) = -2 sum_i y_i", "-2 sum_i y_i", "must have two sides"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(course, old, new, said):
    save(course, old, new)
    done = verify(course)
    assert done.returncode == 1 and done.stdout.startswith(f"solutions/derivations/motion/{NAME}.toml: ")
    assert said in done.stdout


def test_a_route_must_pass_in_a_handout_too(course):
    """A handout has a value for c at the best m alone, so it cannot confirm a line about every m."""
    text = EXAMPLE.replace("m = {}", "m = {}\nc = {}").replace('y_i" }', 'y_i", c = "m - y_bar" }')
    path = course / f"solutions/derivations/motion/{NAME}.toml"
    path.write_text(text.replace("n * (m - y_bar)^2", "n * c^2"), encoding="utf-8")
    assert "in plain does not get full marks. (in a handout)" in verify(course).stdout


def test_a_change_that_the_checker_s_instances_hide_is_not_harmless(course, monkeypatch):
    def with_equal_targets(self, count, draw=Problem._draw):
        draw(self, count)
        for instance in self.instances if self._seed == 0 else ():
            instance.values["y"][:] = instance.values["y"][0, 0]

    save(course)
    monkeypatch.setattr(Problem, "_draw", with_equal_targets)
    assert re.search(r"a change of index in the route .* is not caught", verify(course, "--mutate").stdout)


def test_a_change_that_holds_only_at_the_solution_is_counted_apart(course):
    save(course)
    assert "only at the solution" not in verify(course, "--mutate").stdout
    save(course, "R(m) = sum_i (y_i - y_bar)^2", "sum_i (y_i - m)^2 = sum_i (y_i - y_bar)^2")
    assert "only at the solution" in verify(course, "--mutate").stdout


def test_a_bare_result_must_not_earn_full_marks(course, monkeypatch):
    save(course)
    monkeypatch.setattr(Credit, "has_working", lambda _: True)
    assert "the result with no working earns more than half" in verify(course).stdout


def test_the_stub_must_be_unstarted(course, monkeypatch):
    save(course)
    monkeypatch.setattr("grader.course.reading.stub_of", lambda name, _: f"## {name}\n\nm_hat = y_bar")
    assert "the stub is failed, with 1 points" in verify(course).stdout


@pytest.mark.parametrize(
    ("worked", "section", "said"),
    [
        (WORKED, SECTION, "1 worked derivation, 1 worked step."),
        (WORKED.replace("2 u v", "u v"), SECTION, "a step of mean_speed in motion.md is false"),
        (WORKED.replace("2 u v", "2 u q"), SECTION, "a step of mean_speed in motion.md is unread"),
        (WORKED, "format = 1\n[sections]", "mean_speed has steps in motion.md, and no section here"),
        ("", SECTION, "the section mean_speed is not in motion.md"),
    ],
)
def test_a_worked_derivation_is_checked(course, worked, section, said):
    (course / "solutions/derivations/motion.md").write_text(worked, encoding="utf-8")
    (course / "solutions/derivations/motion.toml").write_text(section, encoding="utf-8")
    done = verify(course, name="mean_speed")
    assert said in done.stdout
    assert ("motion.toml: " in done.stdout) == ((worked, section) != (WORKED, SECTION))
