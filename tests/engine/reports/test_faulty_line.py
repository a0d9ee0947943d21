import pytest
from bs4 import BeautifulSoup

from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.reports.faulty_line import place_to_fix
from grader.reports.html import render
from grader.reports.terminal import render_details
from grader.reports.text import Style
from grader.result import ExerciseResult, Failure, result_of

SOURCE = "def speed(distance, time):\r\n    ratio = time / distance  # <b>\x1b[2J\r\n    return ratio"


def failed(location, *failures, cause=""):
    return ExerciseResult(
        unit="motion",
        name="speed",
        status="failed",
        max_score=1,
        message="It is upside down.",
        cause=cause,
        location=location,
        source=SOURCE,
        failures=list(failures),
    )


@pytest.mark.parametrize(
    ("location", "line", "cell", "place"),
    [
        ("hw.py line 11", 12, None, "hw.py line 12"),
        ("hw.ipynb cell 3 line 1", 2, 3, "hw.ipynb cell 3 line 2"),
    ],
)
def test_the_line_of_any_failure_is_quoted_as_text(location, line, cell, place):
    result = failed(location, Failure("It is right."), Failure("It scales.", line=line, cell=cell))
    assert render_details(result, Style(), 0).split("\n") == [
        "It is upside down.",
        f"Look at {place.partition(' ')[2]}:",
        "> ratio = time / distance  # <b>\\x1b[2J",
        "",
        'This check fails: "It is right."',
        'This check fails too: "It scales."',
    ]
    assert place_to_fix(result) == place


@pytest.mark.parametrize(("line", "cell"), [(10, 3), (14, 3), (12, 2)])
def test_a_line_outside_the_function_is_named_but_not_quoted(line, cell):
    result = failed("hw.ipynb cell 3 line 11", Failure("It is right.", line=line, cell=cell))
    assert f"Look at cell {cell} line {line}.\n\n" in render_details(result, Style(), 0)
    assert place_to_fix(result) == result.location


@pytest.mark.parametrize(("line", "marked"), [(12, [1]), (3, [])])
def test_the_page_marks_the_line_in_the_students_code(line, marked):
    result = result_of(
        "a", [failed("hw.py line 11", Failure("It is right.", line=line))], 0, "process", "fair"
    )
    html = render("feedback.html", mark=Mark(Student(Person("a")), result, {}), title="", stamp="")
    page = BeautifulSoup(html, "html.parser")
    assert [row for row, item in enumerate(page.select(".line")) if item.name == "mark"] == marked
    assert f"Look at line {line}" in page.text and not page.select("b")


def test_a_message_that_only_names_the_check_is_not_repeated():
    result = failed("hw.py line 1", Failure("It is right."), cause="check_failed")
    assert render_details(result, Style(), 0) == 'This check fails: "It is right."'
