"""What the class report, the student's page and the terminal say of marks that are not the grader's alone."""

import re
import shlex

import pytest
from bs4 import BeautifulSoup

from grader.classroom.folder import ClassFolder
from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.overview import Overview
from grader.classroom.publishing import Outcome
from grader.classroom.students import Student
from grader.classroom.summaries import render_outcome
from grader.reports.html import render
from grader.reports.text import Style
from grader.result import ExerciseResult, result_of

QUESTION = """
[[questions]]
name = "why_shrink"
points = 4
prompt = 'Why does $\\lambda$ help?'
[questions.rubric]
"Names the variance" = 3
"An item that nobody has" = 1
"""
ANSWER = "## why_shrink\nIt shrinks $w^2$. <img src=x onerror=alert(1)>\n"
STUB = "def beta_map(heads, tails, a, b):\n    raise NotImplementedError\n"
LOSS = "def squared_loss(y, prediction):\n    return (y - prediction) ** 2\n"


def page(homework, name):
    return BeautifulSoup(homework.read(name), "html.parser")


def text(homework, name, selector="body"):
    return " ".join(page(homework, name).select_one(selector).get_text(" ").split())


def write_marks(homework, *lines):
    homework.write("out/marks.csv", "\n".join(["student,question,score,comment,rubric", *lines, ""]))


def test_every_zero_is_under_attention_with_its_reason(homework):
    right = dict.fromkeys(["right.py", "total.py", "part.py", "hand.py"], homework.right)
    homework.hand_in({**right, "wrong.py": homework.odd, "stub.py": STUB, "saved.py": STUB})
    homework.override("total,total,0,Not allowed", "part,beta_map,0,", "saved,beta_map,2,")
    write_marks(homework, "hand,beta_map,0,")
    said, shown = homework.grade().out, text(homework, "index.html", ".alert").replace(" :", ":")
    for line in (
        "wrong: Scored 0: beta_map answered wrongly.",
        "stub: Scored 0. No marks in map_estimate: the functions were left as in the handout.",
        "total: Scored 0 by an override of the total: Not allowed",
        "part: Scored 0: beta_map set to 0 by an override.",
        "hand: Scored 0: beta_map given 0 by hand.",
    ):
        assert line in said and line in shown
    assert "right" not in shown and "saved" not in shown


def test_a_lost_unit_is_listed_until_all_of_it_has_other_scores(homework):
    homework.hand_in({"a.py": homework.right})
    both = "--exercise", "squared_loss", "--exercise", "hinge_loss"
    homework.override("*,squared_loss,drop,")
    assert "No marks in losses" in homework.grade(*both).out
    homework.override("*,squared_loss,drop,", "*,hinge_loss,full,")
    assert "No marks" not in homework.grade(*both).out


def test_the_means_follow_the_marks_and_count_work_on_paper(homework):
    homework.hand_in({"a.py": homework.odd, "b.py": homework.odd})
    roster = homework.write("r.csv", "student\na\nb\npaper\nhand\ntotal\nnone\n")
    homework.override("a,beta_map,1,", "paper,beta_map,3,On paper", "total,total,1.5,On paper")
    write_marks(homework, "hand,beta_map,2,Nearly")
    said = homework.grade("--roster", roster).out
    assert "Mean 1.5, median 1.5" in said and "No submission - none " in said
    assert text(homework, "index.html", "#exercises tbody") == "beta_map map_estimate 25% 0 1.5 / 3"
    report = text(homework, "index.html")
    assert "5 handed in, 1 did not" in report and report.lower().count("no submission") == 2
    for name in ("paper", "hand", "total"):
        assert not re.search("Nothing was|missing|did hand", text(homework, f"feedback/{name}.html"))
    assert "2 / 3 The marker's comment Nearly" in text(homework, "feedback/hand.html", "#beta_map")
    assert "Nothing was handed in" in text(homework, "feedback/none.html")


def test_the_page_gives_the_late_rule_and_a_next_step(homework):
    homework.hand_in({"a.py": homework.mean + LOSS, "b.py": homework.right + LOSS})
    roster = homework.write("r.csv", "student,submitted\na,2027-03-02 09:00\nb,2027-03-01 09:00\n")
    rule = homework.assignment("due = 2027-03-01T12:00:00Z\n[late]\npercent_per_day = 10")
    homework.grade("--exercise", "squared_loss", "--roster", roster, *rule)
    assert re.search("due on 2027-03-01 12:00.* costs 10%", text(homework, "feedback/a.html", "#late-rule"))
    steps = text(homework, "feedback/a.html", "#next-steps")
    assert "Start with beta_map" in steps and "map_estimate" in steps and "make check ON=beta_map" in steps
    assert "Start with" not in text(homework, "feedback/b.html") and "late" not in text(
        homework, "feedback/b.html"
    )


def test_a_question_from_unmarked_to_marked(homework):
    homework.out = homework.root / "my grades"
    homework.hand_in({"a/hw.py": homework.right, "a/hw.md": ANSWER, "a/why_shrink.pdf": "%PDF-1.4\n"})
    homework.hand_in({"b.py": homework.odd})
    question = homework.assignment(QUESTION)
    said = homework.grade(*question).out
    assert said.count("not marked yet") == 1 and "why_shrink is not marked yet for 2 students" in said
    assert f"grader mark {shlex.quote(str(homework.out))}" in said and "why_shrink.pdf" not in said
    assert "b: Scored 0 so far" in said and "For the exercises alone: mean 1.5" in said
    report, own = page(homework, "index.html"), page(homework, "feedback/a.html")
    assert report.select_one('#question-why_shrink a[href="feedback/a.html#why_shrink"]')
    assert (homework.out / report.find("a", string="why_shrink.pdf")["href"]).read_text() == "%PDF-1.4\n"
    assert [item.text for item in own.select("#why_shrink math")] == ["λ", "w2"]
    assert "<img src=x" in own.text and "why_shrink.pdf" in own.text and not own.select("img, script")
    assert all(link["href"].startswith("#") for link in own.select("a"))
    assert "not a zero" in own.text and "failed" not in own.text and "variance" not in own.text

    homework.write("my grades/overrides.csv", "student,exercise,score\n*,beta_map,full\n")
    assert "b: 0 -> 3 for the exercises" in homework.grade(*question).out
    marks = "student,question,score,comment,rubric\na,why_shrink,3,<b>Say why,Names the variance\n"
    homework.write("my grades/marks.csv", marks)
    said = homework.grade(*question).out
    assert "complete for 1 more student" in said and "moved" not in said
    assert text(homework, "feedback/a.html", ".score") == "6 / 7"
    assert "Names the variance +3 The marker's comment <b>Say why" in text(homework, "feedback/a.html")
    assert not re.search("nobody has|copying|marks.csv", homework.read("feedback/a.html"))


def test_a_correction_can_be_copied_from_the_report_and_is_never_contradicted(homework):
    homework.hand_in({"a.py": homework.mean + "def squared_loss(y, prediction):\n    return y * 0 + 7.3\n"})
    both = "--exercise", "squared_loss"
    homework.grade(*both)
    assert "It earns" in text(homework, "feedback/a.html", "#beta_map")
    report = page(homework, "index.html")
    title = re.search("“(As the prior.*?)”", report.select_one("#checks").text)[1]
    by_mistake = report.find("code", string=re.compile("SCORE")).text.replace("SCORE", "2")
    homework.override(by_mistake, f'*,"beta_map.{title}",drop,', "*,squared_loss,drop,Not taught")
    homework.grade(*both)
    card = text(homework, "feedback/a.html", "#beta_map")
    assert "2 / 3" in card and "was given 2: REASON" in card and f"“{title}” was dropped" in card
    assert text(homework, "feedback/a.html", ".score") == "2 / 3" and "It earns" not in text(
        homework, "feedback/a.html"
    )
    assert "squared_loss dropped not counted" in text(homework, "feedback/a.html", "#score-table")
    assert len(page(homework, "index.html").select("#corrections li")) == 3


def test_a_group_is_shown_with_its_members(homework):
    homework.hand_in({"a.py": homework.right, "c.py": homework.mean})
    roster = homework.write("r.csv", "student,group\na,Team 1\nb,Team 1\nc,\n")
    assert "2 students in 1 group" in homework.grade("--roster", roster).out
    assert text(homework, "index.html", "#groups ul") == "Team 1 : a , b"


@pytest.mark.parametrize("size", [3, 300])
def test_every_move_is_in_the_report_and_a_fall_is_first_in_the_terminal(tmp_path, size):
    overview = Overview("", 3, [], ClassFolder(tmp_path))
    result = result_of(
        "", [ExerciseResult(unit="u", name="f", status="failed", score=2, max_score=3)], 0, "sandbox"
    )
    for number in range(1, size + 1):
        old = 2.5 if number == size else 1
        overview.compare(overview.add(Mark(Student(Person(f"s{number}")), result, {})), old, old)
    said = render_outcome(Outcome(overview.folder, "plain", overview), Style())
    assert re.findall(r"s\d+: .*", said)[0] == f"s{size}: 2.5 -> 2" and said.count("\n") < 30
    assert ("1 fell and 299 rose" in said) == (size == 300)
    report = BeautifulSoup(render("class.html", overview=overview), "html.parser")
    assert len(report.select("#moved tbody tr")) == size


def test_a_failure_of_the_grader_is_told_apart_from_an_unmarked_question(homework, break_grader):
    homework.hand_in({"a.py": homework.right})
    break_grader()
    said = homework.grade(*homework.assignment(QUESTION), status=3).out
    own = text(homework, "feedback/a.html")
    assert "The grader failed" in own and "why_shrink is not marked yet" in own
    assert "Scored 0" not in said and not re.search("Start with|No answer", own)
