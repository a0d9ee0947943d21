"""Each exercise, question and figure stands once in its lesson, and in its right place."""

import re

import pytest
from bs4 import BeautifulSoup
from support import ROOT

from grader.course.assignment import Assignment
from grader.course.folder import Course
from grader.course.questions import read_questions
from grader.lessons.pages import render_lesson
from grader.lessons.placing import with_places
from grader.publish.handout.release import release
from grader.settings import Settings

COURSE = Course()


def named(lesson, kind):
    page = BeautifulSoup(lesson.html, "html.parser")
    found = page.select(f"[data-{kind}]")
    assert all(item.parent is page for item in found)
    return [(item[f"data-{kind}"], item) for item in found]


@pytest.mark.parametrize("unit", COURSE.unit_names)
def test_each_exercise_stands_once_in_its_step(unit):
    lesson, exercises = render_lesson(COURSE, unit), COURSE.unit(unit, derivations=True).all_exercises
    places = named(lesson, "exercise")
    assert [name for name, _ in places] == [item.name for item in exercises]
    for exercise, (_, place) in zip(exercises, places, strict=True):
        function = COURSE.unit(unit).exercises[exercise.position]
        assert place.find_previous("h2").code.text == function.name and not place.contents
    assert sorted(name for name, _ in named(lesson, "figure")) == sorted(COURSE.moving_figures(unit))
    assert len(named(lesson, "question")) == len(read_questions(COURSE.layers, unit))
    assert 'class="gloss"' in lesson.html


@pytest.mark.parametrize(
    ("lesson", "outline"),
    [
        ("", "derive f g q"),
        ("About `f` and `g`.\n## A `f`\n## B `g`\n## C", "A derive f B g C q"),
        ("## A `f` and `g`\n### B\n## C", "A B derive f g C q"),
        ("## A `f`\n### B `g`\n## C", "A derive f B g C q"),
        ("## A\nUse `g`.\n## B `derive`\n## C", "A g B derive C f q"),
        ("## A `f`\nText\n\n<!-- question: q -->\n## B `g`", "A derive f q B g"),
        ("## A `f`\n<!--question:q-->\nText\n## B `g`", "A q derive f B g"),
        ("<!-- exercise: g -->\n## A `g`\n<!-- exercise: g -->\n<!-- figure: gone -->", "g A derive f q"),
        ("## A `f`\n```\n## x\n<!-- exercise: f -->\n```\n## B `g`", "A x derive f B g q"),
        ("## A `f`\n<details>\n\n## x\n<!-- question: q -->\n</details>\n## B `g`", "A x derive f B g q"),
    ],
)
def test_the_rule_for_an_authors_lesson(lesson, outline):
    placed = with_places(lesson, {"derive": "f", "f": "", "g": ""}, ["question: q"])
    assert " ".join(re.findall(r"(?:## |<!-- placed \w+: )(\w+)", placed)) == outline


@pytest.mark.parametrize("name", ["course", "handout"])
def test_a_unit_of_the_first_release_has_no_lesson_and_still_gets_a_page(name):
    course = Course(ROOT / "tests/released" / name)
    lesson, unit = render_lesson(course, "motion"), course.unit("motion")
    assert lesson.title == unit.title
    assert [name for name, _ in named(lesson, "exercise")] == [item.name for item in unit.exercises]


def test_a_handout_places_only_what_it_sets_and_keeps_the_questions(tmp_path):
    release(Assignment(settings=Settings(exercises=("derive_beta_map",))), tmp_path / "hw", notebooks=False)
    lesson = render_lesson(Course(tmp_path / "hw"), "map_estimate")
    ((name, place),) = named(lesson, "exercise")
    assert (name, place.find_previous("h2").code.text) == ("derive_beta_map", "beta_map")
    assert len(named(lesson, "question")) == 3 and named(lesson, "figure") == []
    assert "glossary.html#notation" in lesson.html and "mle.html" not in lesson.html
