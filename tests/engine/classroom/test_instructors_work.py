"""No zero is silent, and a later run loses nothing that an earlier one or the instructor made."""

from pathlib import Path

import pytest

from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.result import ExerciseResult, Result

STUB = "def beta_map(heads, tails, a, b):\n    raise NotImplementedError\n"
ROSTER = "student,name\na,Student A\nb,Student B\n"
SWAPPED = """
def beta_posterior(heads, tails, a, b):
    return b + tails, a + heads

def posterior_predictive(heads, tails, a, b):
    first, second = beta_posterior(heads, tails, a, b)
    return first / (first + second)
"""


def test_a_unit_lost_for_anything_but_wrong_answers_is_under_attention(homework):
    wrong = homework.odd + "def hinge_loss(*given):\n    return -1.0\n"
    homework.hand_in(
        {
            "wrong.py": wrong,
            "one_unit.py": homework.right,
            "broken.py": wrong.replace("** 0.3", "** ** 0.3"),
            "untouched/hw.py": STUB,
            "untouched/scan.JPG": "x",
            "untouched/notes": "%PDF",
        }
    )
    homework.grade("--exercise", "hinge_loss")
    attention = {student: row["attention"] for student, row in homework.rows.items()}
    assert attention["wrong"] == "Scored 0: beta_map, hinge_loss answered wrongly."
    assert attention["one_unit"] == "No marks in losses: the functions were not found in the files."
    assert "No marks in map_estimate: the functions were stopped by an error. In" in attention["broken"]
    assert "left as in the handout" in attention["untouched"] and "notes, scan.JPG" in attention["untouched"]


def test_a_pdf_alone_is_explained_once_and_no_document_goes_unnamed(homework):
    homework.hand_in({"one/hw.pdf": "%PDF", **{f"five/{page}.pdf": "%PDF" for page in range(5)}})
    homework.grade()
    assert homework.rows["one"]["attention"] == (
        "Scored 0. | Nothing could be graded. hw.pdf is a PDF. "
        "Hand in the .py or .ipynb file that holds the answers."
    )
    assert [homework.rows["five"]["attention"].count(f"{page}.pdf") for page in range(5)] == [1] * 5


def test_work_in_an_earlier_attempt_is_named_if_the_last_lacks_it(homework):
    first, second = "attempt_2027-03-01-09-00-00", "attempt_2027-03-01-10-00-00"
    files = {f"a_{first}_hw.py": homework.right, f"a_{second}_hw.py": STUB}
    files |= {f"b_{first}_hw.py": STUB, f"b_{second}_hw.py": homework.right}
    homework.zip({f"HW_{name}": code for name, code in files.items()})
    homework.grade()
    assert "holds work that was not graded: hw.py (2027-03-01 09:00)" in homework.rows["a"]["attention"]
    assert homework.rows["b"]["attention"] == ""


@pytest.mark.parametrize("has_roster", [True, False])
def test_marks_outlast_a_download_that_lacks_their_student(homework, has_roster):
    roster = ["--roster", homework.write("r.csv", ROSTER)] if has_roster else []
    homework.zip({"a.py": homework.right})
    homework.grade(*roster)
    homework.zip({"b.py": homework.right}, "late.zip")
    for _ in range(2):
        assert "marks of an earlier run are kept" in homework.grade(*roster).out
        assert homework.scores == {"a": "3", "b": "3"}
    reweighted = homework.assignment("[points]\nbeta_map = 6")
    assert "is not in this download" in homework.grade(*roster, *reweighted, status=2).err
    (homework.out / "results/a.json").unlink()
    homework.grade(*roster)
    assert homework.scores == ({"a": "0", "b": "3"} if has_roster else {"b": "3"})


def test_new_work_under_another_file_name_replaces_the_old(homework):
    roster = ["--roster", homework.write("r.csv", ROSTER)]
    homework.zip({"Student A.py": homework.odd})
    homework.grade(*roster)
    homework.zip({"a.py": homework.right}, "late.zip")
    homework.grade(*roster)
    assert homework.scores == {"a": "3", "b": "0"}


def test_marks_that_cannot_be_kept_are_not_lost_silently(homework):
    roster = ["--roster", homework.write("r.csv", "student,name\n1,Student A\n2,Student B")]
    homework.zip({"studenta_2_91_hw.py": homework.right})
    homework.grade(*roster)
    homework.zip({"2.py": homework.odd}, "late.zip")
    homework.grade(*roster)
    assert "2 (Student A), graded earlier, may be theirs" in homework.rows["1"]["attention"]


def test_another_homework_is_turned_away(homework):
    homework.hand_in({"a.py": homework.right})
    homework.grade(*homework.assignment("title = 'Week 1'"))
    other = homework.assignment("title = 'Week 2'")
    assert "assignment, 'Week 1'" in homework.grade(*other, "--exercise", "accuracy", status=2).err
    assert "This folder held 'Week 1'" in homework.grade(*other).out
    disjoint = ["grade-class", homework.source, "--out", homework.out, "--exercise", "accuracy", *other]
    assert "assignment, 'Week 2'" in homework.run(*disjoint, status=2).err
    assert homework.scores == {"a": "3"}


@pytest.mark.parametrize("exercise", ["beta_map", "total"])
@pytest.mark.parametrize("is_seen_first", [True, False])
def test_an_override_is_under_attention_from_when_its_points_change(homework, exercise, is_seen_first):
    homework.hand_in({"a.py": homework.odd})
    homework.grade()
    homework.override(f"a,{exercise},3,On appeal")
    if is_seen_first:
        assert "attention" not in homework.grade().out
    reweighted = homework.assignment("[points]\nbeta_map = 6")
    for _ in range(2):
        assert "was 3 out of 3, and now counts as 3 out of 6" in homework.grade(*reweighted).out
    sheet = homework.write("s.csv", "Student,ID,SIS Login ID,Section,HW (1)\nA,1,a,S,")
    arguments = ["--to", "canvas", "--template", sheet, "--out", homework.root / "up.csv"]
    assert "was 3 out of 3" in homework.run("export", homework.out, *arguments).out
    homework.override(f"a,{exercise},6,On appeal")
    assert "attention" not in homework.grade(*reweighted).out and homework.scores == {"a": "6"}


def test_zero_points_drop_an_exercise_and_deselecting_it_says_what_that_costs(homework):
    homework.hand_in({"a.py": SWAPPED})

    def grade(text):
        arguments = ["--out", homework.out, *homework.assignment(text)]
        return homework.run("grade-class", homework.source, *arguments).out

    both = "exercises = ['beta_posterior', 'posterior_predictive']\n"
    grade(both)
    homework.override("a,beta_posterior,1,x")
    grade(both + "[points]\nbeta_posterior = 0")
    assert (homework.rows["a"]["score"], homework.rows["a"]["max_score"]) == ("2", "2")
    homework.override()
    said = grade("exercises = ['posterior_predictive']")
    assert "Leaving out beta_posterior has lowered posterior_predictive for 1 student" in said


def test_a_dropped_exercise_on_which_the_grader_fails_holds_no_score_back():
    exercises = [
        ExerciseResult(unit="u", name="f", status="grader_error", max_score=0),
        ExerciseResult(unit="u", name="g", status="passed", score=2, max_score=2),
    ]
    result = Result(student="a", score=2, max_score=2, seed=0, isolation="sandbox", exercises=exercises)
    assert Mark(Student(Person("a")), result, {}).score == 2


def test_an_assignment_needs_some_points(homework):
    assert "has 0 points" in homework.grade(*homework.assignment("[points]\nbeta_map = 0"), status=2).err


@pytest.mark.parametrize("length", [0, 300, -1, -30])
def test_a_page_that_was_cut_short_is_written_again(homework, length):
    homework.hand_in({"a.py": homework.right})
    homework.grade()
    page = homework.out / "feedback/a.html"
    whole = page.read_bytes()
    page.write_bytes(whole[:length])
    homework.grade()
    assert page.read_bytes() == whole


def test_a_gradebook_that_is_open_in_excel_is_named(homework, monkeypatch):
    homework.hand_in({"a.py": homework.odd})
    homework.grade()
    homework.hand_in({"a.py": homework.right})
    replace = Path.replace

    def as_on_windows(path, target):
        if target == homework.out / "gradebook.csv":
            raise PermissionError(13, "Access is denied", str(path))
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        assert "gradebook.csv cannot be replaced. If it is open in Excel" in homework.grade(status=2).err
    said = homework.grade().out
    assert "0 graded" in said and "a: 0 -> 3" in said and "edited" not in said
