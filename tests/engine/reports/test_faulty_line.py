import json

import pytest
from bs4 import BeautifulSoup

from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.grading.grader import Grader
from grader.reports.faulty_line import place_to_fix
from grader.reports.html import render
from grader.reports.terminal import render_details
from grader.reports.text import Style
from grader.settings import Settings

POWER = "def squared_loss(y, prediction):\n    error = y - prediction\n    return error^2"
HELPER = "def square(x):\n    return x^2"
CALLER = "def squared_loss(y, prediction):\n    return square(y - prediction)"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": text} for text in cells], "nbformat": 4})


def graded(text, name="hw.py", feedback="full"):
    with Grader(Settings(exercises=("squared_loss",), feedback=feedback)) as grader:
        result = grader.grade({name: text.encode()}, "a")
    html = render("feedback.html", mark=Mark(Student(Person("a")), result, {}), title="", stamp="")
    return result.exercises[0], BeautifulSoup(html, "html.parser")


def marked(page):
    return [item.text.strip() for item in page.select("mark")]


@pytest.mark.parametrize(
    ("name", "text", "place", "code"),
    [
        ("hw.py", f"\n\n{POWER}".replace("\n", "\r\n"), "line 5", "return error^2"),
        ("hw.py", f"{HELPER}\n{CALLER}", "line 2", "return x^2"),
        ("hw.ipynb", notebook("x = 1", POWER), "cell 2 line 3", "return error^2"),
        ("hw.ipynb", notebook(HELPER, CALLER), "cell 1 line 2", "return x^2"),
    ],
)
def test_the_faulty_line_is_quoted_and_marked(name, text, place, code):
    result, page = graded(text, name)
    assert f"\n> {place} | {code}\n" in render_details(result, Style(), 0)
    assert place_to_fix(result) == f"{name} {place}"
    assert page.select_one(".quoted").text == f"{place}  {code}"
    assert marked(page) == [code]


def test_the_line_stays_text():
    result, page = graded(f"{POWER}  # `<img src=x>` \x1b[2J")
    assert "<img src=x>` \\x1b[2J" in render_details(result, Style()) and not page.select("img")
    assert page.select_one(".diagnosis code").text == "^"


def test_a_syntax_error_is_marked_in_its_own_line_and_told_once():
    result, page = graded("\n" + POWER.replace("error^2", "（error)**2"))
    assert marked(page) == ["return （error)**2"] and page.select_one("pre[style]")["style"].endswith(
        "line 1"
    )
    assert "full-width" in page.select_one(".diagnosis").text and result.credit in page.text
    assert render_details(result, Style()).count("SyntaxError") == 1


def test_a_message_that_only_names_the_check_is_not_repeated():
    unexplained = (
        "import numpy as np\ndef squared_loss(y, prediction):\n    return np.sin(y) + np.cos(prediction)"
    )
    result, page = graded(unexplained, feedback="summary")
    title = result.failures[0].check
    assert title in result.message and render_details(result, Style(width=500)).count(title) == 1
    assert page.text.count(title) == 1


def test_a_helper_in_another_file_is_shown_and_not_marked_for_having_the_same_line_number():
    files = {"hw.py": "from mine import same\n" + POWER.replace("y - ", "same(y) - ")}
    files["mine.py"] = "def same(x):\n    x = x + 0\n    x = x * 1\n    return x"
    with Grader(Settings(exercises=("squared_loss",))) as grader:
        result = grader.grade({name: text.encode() for name, text in files.items()}, "a")
    html = render("feedback.html", mark=Mark(Student(Person("a")), result, {}), title="", stamp="")
    page = BeautifulSoup(html, "html.parser")
    assert "x = x * 1" in page.text and marked(page) == ["return error^2"]
