"""What is wrong with a unit's concept questions, or with the markers that place things in its lesson."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.course.folder import Course
from grader.course.questions import Question, questions_name, read_questions
from grader.errors import UsageError, suggestion
from grader.lessons.markdown import untypeset
from grader.lessons.placing import markers_in


def question_faults(course: Course, units: Sequence[str]) -> Iterator[str]:
    for path in course.layers.files(questions_name("[!._]*")):
        if path.stem not in course.unit_names:
            yield f"{course.layers.shown(path)} is never read: its name is that of no unit."
    for unit in units:
        try:
            questions = read_questions(course.layers, unit)
        except UsageError as error:
            yield str(error)
            continue
        for question in questions:
            for formula in (formula for text in question.texts for formula in untypeset(text)):
                yield f"exercises/questions/{unit}.toml: {formula}, in {question.name}, cannot be typeset."
        yield from _marker_faults(course, unit, questions)


def _marker_faults(course: Course, unit: str, questions: Sequence[Question]) -> Iterator[str]:
    exercises = [item.name for item in course.unit(unit).exercises]
    exercises += [name for name, home in course.derivation_units.items() if home == unit]
    known = [
        *(f"exercise: {name}" for name in exercises),
        *(f"question: {question.name}" for question in questions),
        *(f"figure: {name}" for name in course.moving_figures(unit)),
    ]
    for marker, count in Counter(markers_in(course.page(f"{unit}.md"))).items():
        if marker not in known:
            yield f"exercises/{unit}.md: <!-- {marker} --> names nothing.{suggestion(marker, known)}"
        elif count > 1:
            yield f"exercises/{unit}.md: <!-- {marker} --> stands in {count} places."
