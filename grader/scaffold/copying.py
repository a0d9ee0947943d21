"""Copying one inherited exercise or lesson into a course, so that it can be changed there."""

from collections.abc import Iterator

from grader.course.code import checks_in
from grader.course.derivations import DERIVATIONS
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.reading import marking_name, read_references, read_source, solution_name
from grader.course.worked import worked_texts
from grader.errors import UsageError
from grader.scaffold import adding
from grader.scaffold.changes import Changes
from grader.scaffold.excerpts import joined, needed_by, parts_of
from grader.scaffold.names import names_bound


def copy_lesson(changes: Changes, course: Course, unit: str) -> None:
    name = f"exercises/{unit}.md"
    if changes.has(name):
        raise UsageError(f"{unit} already has a lesson of this course's own: {course.root / name}.")
    changes.create(name, course.page(f"{unit}.md") or f"# {course.unit(unit).title}\n", adding.LESSON)


def copy_exercise(changes: Changes, course: Course, exercise: Exercise) -> None:
    """What the course has replaced already stays as it is."""
    unit, name = exercise.unit, exercise.name
    if exercise.kind == "derivation":
        path = course.derivation_file(exercise)
        changes.create(course.layers.name_of(path), read_source(path), adding.DERIVATION)
        return
    changes.purposes[solution_name(unit)] = adding.REFERENCE
    changes.purposes[marking_name(unit, name)] = adding.MARKING
    if not changes.has(marking_name(unit, name)):
        changes.create(marking_name(unit, name), _marking(course, exercise))
    for suite, purpose in adding.CHECKS.items():
        for number, text in enumerate(_checks(course, exercise, suite), 1):
            changes.create(
                adding.checks_name(suite, unit, name if number == 1 else f"{name}__{number}"), text, purpose
            )
    _copy_worked_derivation(changes, course, exercise)
    adding.add_reference(changes, unit, _reference(changes, course, exercise))


def _reference(changes: Changes, course: Course, exercise: Exercise) -> str:
    """The function, with its private helpers. Other exercises and given code stay inherited."""
    files = read_references(course.layers, exercise.unit)[: len(course.reference_files(exercise))]
    parts = [part for file in files for part in parts_of("\n".join(file.lines)) if not file.gives(part.node)]
    last = {name: part for part in parts if hasattr(part.node, "name") for name in part.names.binds}
    current = [part for part in parts if all(last.get(name, part) is part for name in part.names.binds)]
    others = {item.name for item in course.unit(exercise.unit).exercises} - {exercise.name}
    needed = needed_by(
        current, [exercise.name], others | names_bound(changes.text(solution_name(exercise.unit)))
    )
    return joined(list({part.text: part for part in needed}.values()))


def _marking(course: Course, exercise: Exercise) -> str:
    """Values that a course in between has set anew take the place of the first ones."""
    whole, *later = map(read_source, course.marking_files(exercise))
    for part in (part for text in later for part in parts_of(text) if part.names.binds - {"__doc__"}):
        old = [item.text for item in parts_of(whole) if item.names.binds == part.names.binds]
        whole = whole.replace(old[-1], part.text, 1) if old else f"{whole.rstrip()}\n\n\n{part.text}\n"
    return whole


def _checks(course: Course, exercise: Exercise, suite: str) -> Iterator[str]:
    for path in course.check_files(exercise, suite):
        if course.layers.is_own(path):
            continue
        if checks := checks_in(course, exercise, path):
            title = f'"""The {suite} checks of {exercise.name}. They replace all the inherited ones."""'
            yield f"{title}\n\n{joined(needed_by(parts_of(read_source(path)), checks))}"


def _copy_worked_derivation(changes: Changes, course: Course, exercise: Exercise) -> None:
    name = f"{DERIVATIONS}/{exercise.unit}.md"
    own, section = changes.text(name), worked_texts(course.layers, exercise.unit)[1].get(exercise.name)
    if section and section not in own:
        text = f"{own.rstrip()}\n\n{section.strip()}\n".lstrip()
        changes.rewrite(name, text, "the worked derivation that `grader solution` shows")
