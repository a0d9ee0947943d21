"""An exercise's worked derivation and reference code."""

import sys

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.replaced import replaced_names
from grader.course.starter import without_markers
from grader.course.worked import worked_texts
from grader.errors import UsageError
from grader.learner.checker import Checker
from grader.reports.text import Style, safe
from grader.submission.slicing import Script
from grader.submission.sources import Cell
from grader.submission.statements import read_statements


def solution(checker: Checker, name: str, agreed: bool, style: Style) -> str:
    workspace = checker.workspace
    exercise = workspace.exercise(name)
    if not workspace.course.has_solutions:
        raise UsageError(f"A handout has no solutions. Try `{workspace.command} hint {name}`.")
    if not (agreed or is_earned(checker, exercise) or _asked(name)):
        return style.wrap(f"Not shown. Try `grader hint {name}`, or add --yes to see the solution now.")
    course = workspace.course
    if exercise.kind == "derivation":
        sections = {
            f"{name}: {route.name}": route.unicode.strip("\n") for route in course.derivation(exercise).routes
        }
        if not sections:
            raise UsageError(f"The course has no worked answer for {name}.")
    else:
        sections = {
            f"{name}: derivation": worked_derivation(course, exercise),
            f"{name}: code": reference_code(course, exercise),
            f"{name}: note": style.wrap(_note_on_replaced(course, exercise)),
        }
    return "\n\n".join(
        f"{style.paint(title, 'bold')}\n\n{safe(text)}" for title, text in sections.items() if text
    )


def is_earned(checker: Checker, exercise: Exercise) -> bool:
    """Until it is, the learner is asked before they see the solution."""
    return checker.verdicts([exercise]).exercises[0].status == "passed"


def _asked(name: str) -> bool:
    print(f"{name} does not pass yet. Show its solution? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        print(file=sys.stderr)
    return answer.strip().lower() in ("y", "yes")


def _note_on_replaced(course: Course, exercise: Exercise) -> str:
    names = " and ".join(replaced_names(course, exercise))
    return names and f"This code was written for another course's {names}. It may need a change to fit yours."


def worked_derivation(course: Course, exercise: Exercise) -> str:
    """The exercise's section, after the notation that opens the unit's file."""
    notation, sections = worked_texts(course.layers, exercise.unit)
    if exercise.name not in sections:
        return ""
    own = sections[exercise.name].partition("\n")[2]
    return "\n\n".join(text.strip("\n") for text in (notation, own) if text.strip())


def reference_code(course: Course, exercise: Exercise) -> str:
    """The function and its private helpers, but no other exercise's answer."""
    file = f"{exercise.unit}.py"
    statements, _ = read_statements(Cell(file, course.reference_source(exercise)))
    others = {item.name for item in course.unit(exercise.unit).exercises} - {exercise.name}
    # An inherited function that the course replaces is defined twice.
    last = {name: item for item in statements for name in item.functions}
    current = [item for item in statements if all(last[name] is item for name in item.functions)]
    script = Script(file, [item for item in current if not item.binds & others])
    code = "\n\n\n".join(
        dict.fromkeys(item.text for item in script.needed([exercise.name]) if not item.is_import)
    )
    return without_markers(code)
