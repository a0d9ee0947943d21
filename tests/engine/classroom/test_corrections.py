"""One line corrects the whole class, and lowers no unrelated mark."""

import json

import pytest

from grader.errors import GraderError
from grader.marking import checks

NO_GUARD = (
    "def beta_map(heads, tails, a, b):\n    return (heads + (a - 1)) / (heads + tails + (a - 1) + (b - 1))\n"
)
# The first is wrong only where nothing was tossed, and the second is right but for calling it.
CALLS_WRONG = """
def beta_posterior(heads, tails, a, b):
    if heads + tails == 0:
        return 1.0, 1.0
    return a + heads, b + tails

def posterior_predictive(heads, tails, a, b):
    a, b = beta_posterior(heads, tails, a, b)
    return a / (a + b)
"""
BOTH = ("--exercise", "beta_posterior")
POSTERIOR = "def beta_posterior(heads, tails, a, b):\n    return a + heads, b + tails\n"


@pytest.fixture
def roster(homework):
    homework.hand_in(
        {"a.py": homework.right + POSTERIOR, "b.py": homework.mean + POSTERIOR, "c.py": NO_GUARD}
    )
    return "--roster", homework.write("roster.csv", "student\na\nb\nc\nd\n")


def correct(homework, place, target, score):
    """The arguments for a run with this correction."""
    if place == "overrides":
        homework.override(f"*,{target},{score},A reason")
        return homework.assignment("seed = 0")
    return homework.assignment(f"[corrections]\n{target} = {json.dumps(score)}")


def column(homework, name):
    return [row[name] for row in homework.rows.values()]


@pytest.mark.parametrize("place", ["assignment", "overrides"])
@pytest.mark.parametrize(
    ("target", "score", "expected", "out_of", "graded"),
    [
        ("beta_map", "drop", ["0", "0", "0", "0"], "1", 0),
        ("beta_map", "full", ["3", "3", "3", "0"], "4", 0),
        ("beta_map", 3, ["3", "3", "3", "0"], "4", 0),
        ("beta_map.mean_for_mode", 1.5, ["3", "1.5", "2.4", "0"], "4", 0),
        ("beta_map.test_map_corners", "drop", ["3", "0.2812", "3", "0"], "4", 3),
    ],
)
def test_each_kind_in_either_place(homework, roster, place, target, score, expected, out_of, graded):
    homework.grade(*roster, *BOTH, *homework.assignment("seed = 0"))
    assert column(homework, "beta_map") == ["3", "0.225", "2.4", "0"]
    others = column(homework, "beta_posterior")
    printed = homework.grade(*roster, *BOTH, *correct(homework, place, target, score)).out
    assert column(homework, "beta_map") == expected
    assert column(homework, "beta_posterior") == others
    assert set(column(homework, "max_score")) == {out_of}
    assert f"{graded} graded" in printed and "Scores that moved" in printed
    assert homework.rows["d"]["attention"] == "No submission."


def test_taking_a_correction_back_restores_the_scores(homework, roster):
    homework.grade(*roster)
    before = homework.scores
    homework.override("*,beta_map.test_map_corners,drop,")
    homework.grade(*roster)
    assert homework.scores != before
    homework.override()
    homework.grade(*roster)
    assert homework.scores == before


def test_whoever_passed_a_dropped_check_keeps_their_share(homework, roster):
    homework.grade(*roster)
    before = homework.scores
    homework.override("*,beta_map.After thousands of tosses the prior has washed out.,drop,")
    homework.grade(*roster)
    assert 0 < float(before["b"]) < 3 and homework.scores == before


def test_a_dropped_check_does_not_cost_the_exercise_that_calls_this_one(homework):
    homework.hand_in({"a.py": CALLS_WRONG})
    both = (*BOTH, "--exercise", "posterior_predictive")
    homework.grade(*both)
    before = homework.rows["a"]
    homework.override("*,beta_posterior.test_posterior_corners,drop,")
    homework.grade(*both)
    assert float(before["beta_posterior"]) < float(homework.rows["a"]["beta_posterior"]) == 1
    assert homework.rows["a"]["posterior_predictive"] == before["posterior_predictive"] == "2"


def test_a_check_that_breaks_the_grader_can_be_dropped(real_homework, monkeypatch):
    def run_checks(cases, answer):
        if any(check.test == "test_map_corners" for check in cases.checks):
            raise GraderError("test_map_corners raised KeyError")
        return checks.run_checks(cases, answer)

    monkeypatch.setattr("grader.marking.exercise.run_checks", run_checks)
    real_homework.hand_in({"a.py": NO_GUARD})
    real_homework.grade(status=3)
    real_homework.override("*,beta_map.test_map_corners,drop,")
    real_homework.grade()
    assert real_homework.scores == {"a": "3"} and not real_homework.rows["a"]["attention"]


def test_a_slip_in_python_can_be_given_a_score(homework):
    homework.hand_in(
        {"a.py": homework.right.replace("return (heads + (a - 1))", "return (heads + (a - 1))^1")}
    )
    homework.override("*,beta_map.slip_caret,2.5,")
    homework.grade()
    assert homework.scores == {"a": "2.5"}


def test_a_students_own_line_wins_and_is_flagged_if_it_is_lower(homework, roster):
    homework.override("b,beta_map,1,Appeal", "*,beta_map,full,Unclear task", "*,beta_map.mean_for_mode,2,")
    homework.grade(*roster)
    assert homework.scores == {"a": "3", "b": "1", "c": "3", "d": "0"}
    assert "override is lower" in homework.rows["b"]["attention"]
    assert "Unclear task" in homework.rows["c"]["override"]


def test_a_correction_that_lowers_marks_says_so(homework, roster):
    homework.override("*,beta_map,2,")
    assert "gives 2 students less for beta_map" in homework.grade(*roster).out


def test_a_total_for_everyone_leaves_out_the_absent_and_those_with_their_own(homework, roster):
    homework.override("*,total,2,", "a,total,3,")
    homework.grade(*roster)
    assert homework.scores == {"a": "3", "b": "2", "c": "2", "d": "0"}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["*,beta_mop,full,"], "Did you mean beta_map?"),
        (["*,beta_map,4,"], "from 0 to 3"),
        (["*,beta_map,all,"], "drop or full"),
        (["*,beta_map,drop,"], "nothing is left"),
        (["*,beta_map.mean_for_mod,1,"], "Did you mean mean_for_mode?"),
        (["*,beta_map.corner,drop,"], "test_map_corners"),
        (["*,beta_map.test_map_ordinary,drop,"], "nothing would check the formula"),
        (["a,beta_map.mean_for_mode,1,"], "only for the whole class"),
        (["*,beta_map,1,", "*,beta_map,2,"], "line 2 already"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(homework, roster, lines, cause):
    homework.override(*lines)
    assert cause in homework.grade(*roster, status=2).err


def test_export_does_not_go_ahead_of_a_dropped_check(homework, roster):
    homework.grade(*roster)
    homework.override("*,beta_map.test_map_corners,drop,")
    sheet = homework.write("sheet.csv", "Student,ID,SIS User ID,Section,HW (5)\n,1,c,S,\n")
    arguments = ["--to", "canvas", "--template", sheet, "--out", homework.root / "up.csv"]
    assert "Run grade-class again" in homework.run("export", homework.out, *arguments, status=2).err


def test_work_that_is_not_at_hand_is_not_left_with_a_dropped_check(homework, roster):
    homework.grade(*roster)
    homework.zip({"d.py": homework.right})
    homework.override("*,beta_map.test_map_corners,drop,")
    assert "must be graded again" in homework.grade(*roster, status=2).err


def test_one_submission_is_graded_with_the_assignments_corrections(homework):
    text = '[corrections]\nbeta_posterior = "drop"\nbeta_map.mean_for_mode = 2'
    path = homework.write("b.py", homework.mean)
    printed = homework.run(
        "grade", path, "--exercise", "beta_map", *BOTH, *homework.assignment(text), "--json"
    )
    result = json.loads(printed.out)
    assert (result["score"], result["max_score"]) == (2, 3)
    assert all(exercise["correction"] for exercise in result["exercises"])
