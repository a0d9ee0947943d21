"""A new unit, function or derivation, from the templates."""

import tomlkit
from tomlkit.items import Array

from grader.course.contents import CONTENTS
from grader.course.derivations import DERIVATIONS
from grader.course.reading import marking_name, solution_name
from grader.scaffold.changes import Changes, template
from grader.scaffold.excerpts import with_code_added

REFERENCE = "the reference. Its docstring is the task that students read"
MARKING = "the points, hints, other right answers and known mistakes"
CHECKS = {"hidden": "the checks that give the marks", "public": "the checks that students get"}
DERIVATION = "the task, the result, two right answers and a known mistake"
LESSON = "the lesson"
_OPENING_OF_AN_EXTENSION = "# This file runs after the inherited one, and can use all of its names.\n"


def title_of(name: str) -> str:
    words = " ".join(name.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1:]


def checks_name(suite: str, unit: str, exercise: str) -> str:
    """With two underscores, no other unit's name can be the start of it."""
    return f"tests/{suite}/test_{unit}__{exercise}.py"


def add_function(changes: Changes, unit: str, name: str, is_new_unit: bool) -> None:
    changes.purposes[solution_name(unit)] = REFERENCE
    changes.create(marking_name(unit, name), template("marking", name=name), MARKING)
    for suite, purpose in CHECKS.items():
        changes.create(checks_name(suite, unit, name), template(suite, name=name), purpose)
    code = f"import numpy as np\n\n\n{template('reference', name=name)}"
    if is_new_unit:
        changes.create(solution_name(unit), with_code_added(_opening(unit), code))
    else:
        add_reference(changes, unit, code)


def add_reference(changes: Changes, unit: str, code: str) -> None:
    source = (
        changes.text(solution_name(unit)) if changes.has(solution_name(unit)) else _OPENING_OF_AN_EXTENSION
    )
    changes.rewrite(solution_name(unit), with_code_added(source, code))


def add_derivation(changes: Changes, unit: str, name: str, is_new_unit: bool) -> None:
    changes.create(f"{DERIVATIONS}/{unit}/{name}.toml", template("derivation"), DERIVATION)
    if is_new_unit:
        changes.create(solution_name(unit), _opening(unit))


def add_lesson(changes: Changes, unit: str, first_exercise: str) -> None:
    """One that the author has written ahead is kept."""
    if not changes.has(f"exercises/{unit}.md"):
        lesson = template("lesson", title=title_of(unit), name=first_exercise)
        changes.create(f"exercises/{unit}.md", lesson, LESSON)


def list_unit(changes: Changes, contents: str, unit: str) -> None:
    """`contents` is the text of course.toml. That is written last, so a kill leaves the course as it was."""
    document = tomlkit.parse(contents)
    if isinstance(units := document.get("units"), Array):
        units.append({"name": unit})
        changes.rewrite(CONTENTS, document.as_string())
    else:
        changes.rewrite(CONTENTS, f'{contents.rstrip()}\n\n[[units]]\nname = "{unit}"\n')


def _opening(unit: str) -> str:
    return f'"""{title_of(unit)}."""\n'
