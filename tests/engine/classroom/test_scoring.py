"""Which scoring a class gets. What was written or graded before there was a choice stays strict."""

import json

import pytest

IN_A_LIST = """
def beta_map(heads, tails, a, b):
    if heads + tails + a + b == 2:
        raise ValueError("flat")
    return [(heads + (a - 1)) / (heads + tails + (a - 1) + (b - 1))]
"""
FAIR, STRICT = {"amy": "2.4"}, {"amy": "0"}


@pytest.fixture(autouse=True)
def nearly_right(homework):
    homework.hand_in({"amy.py": IN_A_LIST})


def test_with_no_assignment_a_new_folder_is_fair_and_the_page_says_how(homework):
    homework.grade()
    homework.grade("--regrade")
    assert homework.scores == FAIR
    assert "It earns 80% of the points" in homework.read("feedback/amy.html")


@pytest.mark.parametrize(
    ("text", "scores"), [("seed = 0", STRICT), ("format = 1", STRICT), ('scoring = "fair"', FAIR)]
)
def test_a_file_is_strict_unless_it_says_otherwise_and_the_folder_keeps_that(homework, text, scores):
    homework.grade(*homework.assignment(text))
    assert homework.scores == scores
    assert "scoring" not in homework.grade("--regrade").out
    assert homework.scores == scores
    (homework.out / "class.json").unlink()
    homework.grade("--regrade")
    assert homework.scores == scores


def test_a_folder_from_before_there_was_a_choice_stays_strict(homework):
    homework.grade(*homework.assignment("seed = 0"))
    for name in ("class.json", "results/amy.json"):
        stored = json.loads(homework.read(name))
        del stored["scoring"]
        homework.write(f"out/{name}", json.dumps(stored))
    homework.grade("--regrade")
    assert homework.scores == STRICT


def test_a_new_file_is_fair_and_the_change_is_told(homework):
    homework.grade(*homework.assignment("seed = 0"))
    homework.run("assignment", homework.root / "new.toml", "--seed", 0)
    said = homework.grade("--assignment", homework.root / "new.toml").out
    assert homework.scores == FAIR and "was graded with strict scoring" in said


def test_marks_under_the_other_scoring_are_not_kept_for_absent_work(homework):
    homework.hand_in({"bob.py": homework.right})
    roster = "--roster", homework.write("roster.csv", "student\namy\nbob\n")
    homework.grade(*roster)
    (homework.source / "amy.py").unlink()
    homework.grade(*roster)
    assert "must be graded again" in homework.grade(*roster, *homework.assignment("seed = 0"), status=2).err


def test_a_misspelt_scoring_is_refused(homework):
    assert '"fair" or "strict"' in homework.grade(*homework.assignment('scoring = "kind"'), status=2).err
