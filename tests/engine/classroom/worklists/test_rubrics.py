"""Editing a rubric in the instructor's own file."""

import pytest

from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.rubrics import RubricItem, with_rubric
from grader.course.assignment import read_assignment
from grader.errors import UsageError

HEAD = '# Ünit 2\n[[questions]]\nname = "q"\npoints = 4\n'
TAIL = "\n# Lateness\n[limits]\n"
EDIT = [RubricItem("Uses $\\theta$", 1.5, "one"), RubricItem("three", -1.0, "three"), RubricItem("new", 2.0)]
SEEN = {"Says that the weights shrink": 2, "Names the bias": 1}
MARKS = """student,question,score,comment,rubric,rubric_score
2027001,why_shrink,2,,Says that the weights shrink,2
2027002,why_shrink,1,,Names the bias,1
"""


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_only_the_edited_lines_change(encoding, ending):
    head = HEAD + "[questions.rubric]  # ours\n# Agreed.\n"
    old = "one = 1  # why\ntwo = 2\n'three' = -1 # rare\n"
    new = "\"Uses $\\\\theta$\" = 1.5  # why\n'three' = -1 # rare\nnew = 2\n"
    before, after = ((head + text + TAIL).replace("\n", ending).encode(encoding) for text in (old, new))
    assert with_rubric(before, "q", EDIT) == after


@pytest.mark.parametrize(
    "rubric",
    [
        "rubric = {one = 1, two = 2, three = -1}  # kept\n" + TAIL,
        "rubric.one = 1  # kept\nrubric.two = 2\nrubric.three = -1\n" + TAIL,
        "[questions.rubric]\none\u00a0= 1  # kept\ntwo = 2\nthree = -1",
    ],
    ids=["braces", "dotted keys", "a pasted space and no last line break"],
)
@pytest.mark.parametrize("items", [EDIT, EDIT[:1]], ids=["edited", "cut down"])
def test_a_rubric_may_be_written_in_any_way(tmp_path, rubric, items):
    path = tmp_path / "hw.toml"
    path.write_bytes(with_rubric((HEAD + rubric).encode(), "q", items))
    assert read_assignment(path).settings.questions[0].rubric == {item.text: item.points for item in items}
    assert "# kept" in path.read_text("utf-8")


def test_a_first_rubric_goes_above_the_next_tables_comment():
    written = with_rubric((HEAD + TAIL).encode(), "q", EDIT[2:]).decode()
    assert written == HEAD + "\n[questions.rubric]\nnew = 2\n" + TAIL


def test_a_removed_item_is_not_mistaken_for_a_new_one_with_its_text(marked):
    marked.sheet.write_text(MARKS)
    marked.assignment.chmod(0o600)
    mode = marked.assignment.stat().st_mode
    items = [RubricItem("Shrinks", 3.0, "Says that the weights shrink"), RubricItem("Names the bias", 2.0)]
    assert LiveClass(marked.out).change_rubric("why_shrink", SEEN, items) == ["2027001", "2027002"]
    assert marked.marks("why_shrink") == {"2027001": "3"}
    assert marked.assignment.stat().st_mode == mode


@pytest.mark.parametrize(
    ("old", "new", "seen", "points", "cause"),
    [
        ('bias" = 1', 'bias" = 0.5', SEEN, 1.0, "Run grade-class again first"),
        ("Homework 2", "Homework 3", SEEN, 1.0, "Run grade-class again first"),
        ("points = 4", "points = = 4", SEEN, 1.0, "not valid TOML"),
        ("", "", {"Names the bias": 1}, 1.0, "changed elsewhere"),
        ("", "", SEEN, 5.0, "from -4 to 4"),
    ],
)
def test_an_edit_that_would_be_wrong_changes_nothing(marked, old, new, seen, points, cause):
    marked.sheet.write_text(MARKS)
    marked.assignment.write_text(text := marked.assignment.read_text().replace(old, new))
    with pytest.raises(UsageError, match=cause):
        LiveClass(marked.out).change_rubric("why_shrink", seen, [RubricItem("Other", points)])
    assert (marked.assignment.read_text(), marked.sheet.read_text()) == (text, MARKS)


def test_a_file_that_is_gone_is_not_made_again(marked):
    marked.assignment.unlink()
    with pytest.raises(UsageError, match="no longer there"):
        LiveClass(marked.out).change_rubric("why_shrink", SEEN, [])
    assert not marked.assignment.exists()


def test_the_file_is_put_back_if_the_marks_cannot_follow(marked, monkeypatch):
    def open_in_excel(*_):
        raise UsageError("marks.csv cannot be replaced.")

    marked.sheet.write_text(MARKS)
    before = marked.assignment.read_bytes()
    monkeypatch.setattr("grader.classroom.by_hand.sheet.write_sheet", open_in_excel)
    with pytest.raises(UsageError, match="cannot be replaced"):
        LiveClass(marked.out).change_rubric("why_shrink", SEEN, [])
    assert marked.assignment.read_bytes() == before
