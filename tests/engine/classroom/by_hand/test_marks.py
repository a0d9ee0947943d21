"""marks.csv, as a spreadsheet fills it in and as the marking page saves it."""

import csv
import io

import pytest

from grader.classroom import grading
from grader.classroom.by_hand.model import HandMark, answer_digest
from grader.classroom.by_hand.saving import Change, MarkChanged, save_marks
from grader.classroom.graded import open_class
from grader.classroom.publishing import refresh_reports

ASSIGNMENT = """
[[questions]]
name = "why"
points = 4
prompt = "Why?"

[questions.rubric]
"Names the variance" = 3
"Has p(y | x); -1 if not" = 1
"""
VARIANCE, DENSITY = "Names the variance", "Has p(y | x); -1 if not"
HEADER = "student,question,score,comment"


class Marking:
    def __init__(self, homework):
        self.homework = homework
        for student in "ab":
            homework.hand_in({f"{student}/hw.py": homework.right})
            self.answer(student, "It shrinks.")
        self.roster = homework.write("roster.csv", "student,name\na,Student A\nb,Student B\nc,Student C\n")

    def answer(self, student, text):
        self.homework.hand_in({f"{student}/questions.md": f"## why\n\n{text}\n"})

    def grade(self, assignment=ASSIGNMENT, status=0):
        return self.homework.grade(
            "--roster", self.roster, *self.homework.assignment(assignment), status=status
        )

    def fill_in(self, *lines, header=HEADER, encoding="utf-8"):
        self.homework.write("out/marks.csv", "\r\n".join([header, *lines, ""]), encoding)

    def shown(self, student, name="why"):
        with open_class(self.homework.out) as graded:
            return graded.by_hand.of(student).get(name, HandMark())

    def save(self, student, replaces=None, **fields):
        replaces = replaces or self.shown(student)
        with open_class(self.homework.out) as graded:
            mark = HandMark(answer=answer_digest(graded.mark(student).result.questions[0]), **fields)
            save_marks(graded.by_hand, "why", [Change(student, mark, replaces.version)])

    def attention(self, student):
        return self.homework.rows[student]["attention"]


@pytest.fixture
def marking(homework):
    marking = Marking(homework)
    marking.grade()
    return marking


def test_unmarked_is_not_zero(marking, homework):
    assert homework.scores == {"a": "", "b": "", "c": "0"}
    assert [homework.rows["a"][name] for name in ("beta_map", "why", "max_score")] == ["3", "", "7"]
    assert marking.attention("a") == "Not marked yet: why."
    assert homework.read("marks.csv").splitlines() == [
        f"{HEADER},name",
        "a,why,,,Student A",
        "b,why,,,Student B",
    ]


@pytest.mark.parametrize(
    ("header", "line", "encoding"),
    [
        (HEADER, 'a,why,2.5,"Good, 很好"', "utf-8-sig"),
        (HEADER, "A,Why,2.5,Good, 很好", "utf-16"),
        ("Student;Question;Score;Comment", "a;why;2,5;Good, 很好", "gb18030"),
        ("Marks\n\ncomment\tscore\tquestion\tstudent", "Good, 很好\t2.5\twhy\ta", "utf-8"),
    ],
)
def test_a_spreadsheets_marks_count_and_are_never_rewritten_by_a_run(
    marking, homework, header, line, encoding
):
    marking.fill_in(line, header=header, encoding=encoding)
    written = (homework.out / "marks.csv").read_bytes()
    assert "0 graded" in marking.grade().out
    assert homework.scores == {"a": "5.5", "b": "", "c": "0"}
    assert (homework.out / "marks.csv").read_bytes() == written
    marking.save("b", score=0.5, rubric=(DENSITY,), comment="=1+1\n-2; @x")
    assert (marking.shown("a").score, marking.shown("a").comment) == (2.5, "Good, 很好")
    assert (marking.shown("b").score, marking.shown("b").comment) == (0.5, "=1+1\n-2; @x")
    assert "'=1+1" in homework.read("marks.csv")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["x,why,1,"], "line 2: there is no student 'x'"),
        (["a,whi,1,"], "Did you mean why?"),
        (["a,why,5,"], "from 0 to 4"),
        (["a,why,-1,"], "from 0 to 4"),
        (["a,why,good,"], "not a number"),
        (["a,why,2,5"], "is the score 2.5?"),
        (["a,why,1,", "A,why,2,"], "line 2 already marks why"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(marking, lines, cause):
    marking.fill_in(*lines)
    assert cause in marking.grade(status=2).err


def test_a_name_that_is_not_the_ids_is_flagged(marking):
    marking.fill_in("a,why,1,,Student B", 'b,why,1,,"B, Student"', header=f"{HEADER},name")
    marking.grade()
    assert "but the name Student B" in marking.attention("a") and not marking.attention("b")


def test_a_mark_whose_answer_has_changed_counts_and_is_flagged_until_it_is_confirmed(marking, homework):
    marking.fill_in("a,why,1,Thin")
    marking.save("b", score=2)
    for student in "ab":
        marking.answer(student, "It shrinks the weights, and so their variance.")
    for _ in range(2):
        marking.grade()
        assert homework.scores == {"a": "4", "b": "5", "c": "0"}
        assert all("has changed since it was marked" in marking.attention(student) for student in "ab")
    homework.write("out/marks.csv", homework.read("marks.csv").replace("Thin", "Still thin"))
    marking.save("b", score=2)
    marking.grade()
    assert not marking.attention("a") and not marking.attention("b")


def test_a_change_elsewhere_in_the_work_flags_nothing(marking, homework):
    marking.fill_in("a,why,1,")
    homework.hand_in({"a/hw.py": homework.mean, "a/questions.md": "# Mine\r\n\r\n## why\r\nIt  shrinks.\r\n"})
    assert "1 graded" in marking.grade().out
    assert not marking.attention("a")


def test_an_items_points_change_everyone_who_has_it(marking, homework):
    marking.save("a", rubric=(VARIANCE, DENSITY))
    marking.save("b", rubric=(VARIANCE,), score=2.5)
    assert "0 graded" in marking.grade(ASSIGNMENT.replace("= 3", "= 2")).out
    assert [homework.rows[student]["why"] for student in "ab"] == ["3", "1.5"]
    with open_class(homework.out) as graded:
        assert graded.change_rubric("why", {"Variance": 2}, {VARIANCE: "Variance"}) == ["a"]
    with open_class(homework.out) as graded:
        refresh_reports(graded)
    assert [homework.rows[student]["why"] for student in "ab"] == ["2", "1.5"]
    assert marking.shown("b").rubric == ("Variance",)


def test_an_item_that_was_reworded_in_the_file_keeps_the_score_and_is_flagged(marking, homework):
    marking.save("a", rubric=(VARIANCE,))
    marking.grade(ASSIGNMENT.replace("Names the", "Has the"))
    assert homework.rows["a"]["why"] == "3" and "not in the rubric" in marking.attention("a")


def test_a_rubric_of_deductions_counts_down(marking):
    marking.grade(ASSIGNMENT.replace("= 3", "= -3").replace("= 1", "= -2"))
    marking.save("a", rubric=(VARIANCE,))
    marking.save("b", rubric=(VARIANCE, DENSITY))
    assert [marking.shown(student).score for student in "ab"] == [1, 0]


def test_a_stale_tab_overwrites_nothing_and_other_columns_stay(marking, homework):
    marking.fill_in("b,why,1,Fine,TA 2", "# to do: a", header=f"{HEADER},marker")
    stale = marking.shown("a")
    marking.save("a", score=4)
    with pytest.raises(MarkChanged):
        marking.save("a", replaces=stale, score=0)
    marking.save("b", score=2)
    rows = {row["student"]: row for row in csv.DictReader(io.StringIO(homework.read("marks.csv")))}
    assert (rows["a"]["score"], rows["b"]["marker"]) == ("4", "TA 2") and "# to do: a" in rows
    marking.save("a")
    assert marking.shown("a").score is None


def test_work_on_paper_and_an_exercise_can_be_marked(marking, homework):
    marking.fill_in("c,why,4,On paper", "a,beta_map,1,", "a,why,0,")
    marking.grade()
    assert homework.scores == {"a": "1", "b": "", "c": "4"}
    assert marking.attention("c") == "With no file and no score of yours, they have 0 for beta_map."


def test_a_question_can_be_overridden_dropped_or_given_to_all(marking, homework):
    marking.fill_in("a,why,1,")
    for line, scores in [
        ("b,why,2,", "45"),
        ("b,total,6,", "46"),
        ("*,why,drop,", "33"),
        ("*,why,full,", "77"),
    ]:
        homework.override(line)
        marking.grade()
        assert homework.scores == {"a": scores[0], "b": scores[1], "c": "0"}
        assert not marking.attention("b")


def test_marks_outlast_their_question_and_are_never_scaled(marking, homework):
    marking.fill_in("a,why,3,")
    marking.grade()
    assert "count for nobody" in marking.grade("seed = 0").out
    assert "Marks are never scaled" in marking.grade(ASSIGNMENT.replace("= 4", "= 10")).out
    assert homework.rows["a"]["why"] == "3"


def test_an_attachment_is_stored_and_stored_again_if_it_is_lost(marking, homework):
    homework.hand_in({"a/why.pdf": b"%PDF-1.4 synthetic"})
    for _ in range(2):
        marking.grade()
        (stored,) = (homework.out / "answers").iterdir()
        assert stored.read_bytes() == b"%PDF-1.4 synthetic"
        stored.unlink()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[questions]\nname = "why"\npoints = 1', "double brackets"),
        ('[[questions]]\nname = "why"', "needs a number of points"),
        ('[[questions]]\nname = "why"\npoints = nan', "needs a number of points"),
        ('[[questions]]\nname = "why not"\npoints = 1', "Use letters"),
        ('[[questions]]\nname = "score"\npoints = 1', "the gradebook uses"),
        ('[[questions]]\nname = "beta_map"\npoints = 1', "name of an exercise"),
        ('[[questions]]\nname = "why"\npoints = 1\npromt = ""', "Did you mean prompt?"),
        ('[[questions]]\nname = "why"\npoints = 1\nseed = 3', "above the first [[questions]]"),
        ('[[questions]]\nname = "why"\npoints = 1\nprompt = "$\\theta$"', "single quotes"),
        ('[[questions]]\nname = "why"\npoints = 1\nrubric = ["Good"]', "[questions.rubric]"),
        ('[[questions]]\nname = "why"\npoints = 1\nrubric = {Good = 2}', "from -1 to 1"),
        ('[[questions]]\nname = "why"\npoints = 1\n[[questions]]\nname = "Why"\npoints = 1', "two questions"),
    ],
)
def test_a_wrong_question_is_refused_with_its_cause(homework, text, cause):
    homework.hand_in({"a.py": homework.right})
    assert cause in homework.grade(*homework.assignment(text), status=2).err


def test_a_groups_work_is_graded_once_and_one_line_marks_it_for_all(homework, monkeypatch):
    homework.hand_in({"Team 1.py": homework.mean, "Team 2.py": homework.right})
    roster = homework.write("roster.csv", "student,group\na,Team 1\nb,Team 1\nc,Team 2\nd,Team 2\n")
    arguments = ["--roster", roster, *homework.assignment(ASSIGNMENT)]
    graded, grade_one = [], grading._grade_one
    monkeypatch.setattr(grading, "_grade_one", lambda *given: graded.append(1) or grade_one(*given))
    homework.write("out/marks.csv", f"{HEADER}\nb,why,2,\nteam 2,why,4,\nd,why,3,\n")
    homework.override("Team 1,beta_map,1,", "a,beta_map,2,")
    homework.grade(*arguments)
    assert homework.scores == {"a": "4", "b": "3", "c": "7", "d": "6"} and len(graded) == 2


def test_a_saved_comment_that_is_a_number_is_no_split_score(marking):
    marking.save("a", score=3, comment="1")
    assert (marking.shown("a").score, marking.shown("a").comment) == (3, "1")
