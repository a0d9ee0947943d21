"""Every formula that the course shows to a learner is typeset."""

import re

import pytest
from bs4 import BeautifulSoup

from grader.course.folder import Course
from grader.course.questions import read_questions
from grader.course.worked import worked_texts
from grader.lessons.markdown import render_markdown, untypeset

COURSE = Course()
PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}


def faults(text):
    """What the converter refused, what Markdown never took for a formula, and what no browser can set."""
    page = BeautifulSoup(render_markdown(text), "html.parser")
    malformed = [item for item in page.find_all(PARTS) if len(item.contents) != PARTS[item.name]]
    stray = [item for item in page.select("math") if "&" in item.text]
    for code in page.select("code"):
        code.decompose()
    return [*untypeset(text), *re.findall(r"[$\\]\S*", page.text), *malformed, *stray]


def texts_of(unit):
    opening, worked = worked_texts(COURSE.layers, unit)
    yield from (COURSE.page(f"{unit}.md"), opening, *worked.values())
    for question in read_questions(COURSE.layers, unit):
        yield from question.texts
    for exercise in COURSE.unit(unit, derivations=True).all_exercises:
        yield from exercise.hints
        if exercise.kind == "derivation":
            yield exercise.docstring
            yield from (route.latex for route in COURSE.derivation(exercise).routes)


@pytest.mark.parametrize(
    "text",
    [
        r"$\nosuchcommand{x}$",
        r"$$\left( x$$",
        r"| a |" "\n|---|\n" r"| $x^$ |",
        r"an unclosed $\theta",
        r"a bare \theta",
        r"$a &= b$",
        "```math\n\\nosuchcommand\n```",
    ],
)
def test_a_broken_formula_is_noticed(text):
    assert faults(text)


@pytest.mark.parametrize("unit", COURSE.unit_names)
def test_every_formula_of_a_unit_is_typeset(unit):
    texts = list(texts_of(unit))
    assert "<math" in render_markdown(texts[0])
    assert [fault for text in texts for fault in faults(text)] == []


@pytest.mark.parametrize("name", ["glossary.md", "maths.md"])
def test_every_formula_of_an_aid_is_typeset(name):
    assert "<math" in render_markdown(COURSE.page(name)) and faults(COURSE.page(name)) == []
