"""A unit's lesson, the glossary and the notation, each as the body of a page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.questions import read_questions
from grader.lessons.glossary import terms_for
from grader.lessons.layout import render_template
from grader.lessons.markdown import Surroundings, render_line, render_markdown
from grader.lessons.placing import with_places

# Of a page, from the name of its unit, or from "glossary" or "maths". Empty for a page that is left out.
Address = Callable[[str], str]


@dataclass(frozen=True)
class Lesson:
    title: str
    html: Markup  # it starts with the title, as a heading


def file_name(page: str) -> str:
    return f"{page}.html"


def render_lesson(
    course: Course, unit: str, exercises: Sequence[Exercise] | None = None, address: Address = file_name
) -> Lesson:
    """With an empty element for each moving figure and each of `exercises`, by default all of the unit's."""
    if exercises is None:
        exercises = course.unit(unit, derivations=True).all_exercises
    places = {f"exercise: {item.name}": _empty("section", "exercise", item.name) for item in exercises}
    for name in course.moving_figures(unit):
        places[f"figure: {name}"] = _empty("figure", "figure", name)
    return filled_lesson(course, unit, course.page(f"{unit}.md"), places, address)


def filled_lesson(
    course: Course, unit: str, text: str, places: Mapping[str, str], address: Address
) -> Lesson:
    """`places` has the HTML of the exercises and figures, by their markers. The questions are added here."""
    questions = {
        f"question: {item.name}": render_template("question.html", question=item)
        for item in read_questions(course.layers, unit)
    }
    inserts = {**questions, **places}
    names = [marker.removeprefix("exercise: ") for marker in places if marker.startswith("exercise: ")]
    functions = {name: _function_after(course, course.exercise(name)) for name in names}
    others = [marker for marker in inserts if not marker.startswith("exercise: ")]
    title, body = _title_and_body(text, course.unit(unit).title)
    surroundings = Surroundings(
        _addresses(course, address),
        {f"placed {marker}": html for marker, html in inserts.items()},
        terms_for(course.page("glossary.md"), unit),
    )
    return _page(title, with_places(body, functions, others), surroundings)


def aids_of(course: Course) -> dict[str, str]:
    """The text of the glossary and of the notation, by name, where the course has a use for them."""
    texts = {
        "glossary": course.page("glossary.md"),
        "maths": course.notation_page if course.derivation_units else course.page("maths.md"),
    }
    return {name: text for name, text in texts.items() if text}


def render_aid(course: Course, name: str, address: Address = file_name) -> Lesson:
    title, body = _title_and_body(aids_of(course)[name], name.capitalize())
    return _page(title, body, Surroundings(_addresses(course, address)))


def _page(title: str, body: str, surroundings: Surroundings) -> Lesson:
    heading = render_line(title)
    return Lesson(
        heading.striptags(), Markup("<h1>{}</h1>\n{}").format(heading, render_markdown(body, surroundings))
    )


def _title_and_body(text: str, default: str) -> tuple[str, str]:
    first, _, rest = text.lstrip().partition("\n")
    return (first.removeprefix("# "), rest) if first.startswith("# ") else (default, text)


def _addresses(course: Course, address: Address) -> dict[str, str]:
    return {name: address(name) for name in (*course.unit_names, *aids_of(course)) if address(name)}


def _function_after(course: Course, exercise: Exercise) -> str:
    return course.derivation(exercise).before if exercise.kind == "derivation" else ""


def _empty(tag: str, kind: str, name: str) -> Markup:
    return Markup('<{0} data-{1}="{2}"></{0}>').format(tag, kind, name)
