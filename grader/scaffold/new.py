"""Each kind of `grader new`. Each returns what to tell the author."""

import os
import re
from pathlib import Path

import tomlkit

from grader.course.contents import CONTENTS, INSTALLED
from grader.course.folder import MANIFEST, Course
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.proof.stubs import build_stubs, built_files
from grader.reports.text import shell_command
from grader.scaffold import adding, copying, names
from grader.scaffold.changes import Changes, template
from grader.settings import Settings

_Steps = dict[tuple[str, ...], str]  # what each command is for, by its words
_FIRST_UNIT, _FIRST_EXERCISE = "warm_up", "weighted_average"
_PYTEST_SETTINGS = ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
_DERIVATION_PREFIX = "derive_"
_LOOKS_LIKE_AN_EXERCISE = re.compile(r"[^\W\d][\w-]*\.[^\W\d][\w-]*")


def names_an_exercise(target: str) -> bool:
    """Rather than a folder for a new course."""
    return bool(_LOOKS_LIKE_AN_EXERCISE.fullmatch(target))


def new_course(folder: Path, title: str | None, extends: str | None) -> str:
    changes = Changes(Path(os.path.realpath(folder)))
    if os.path.lexists(folder) and not folder.is_dir():
        raise UsageError(f"{folder} is a file, so it cannot be a course's folder.")
    if changes.has(CONTENTS):
        add = shell_command("grader", "new", "UNIT.EXERCISE", "--course", str(folder))
        raise UsageError(f"{folder} is a course already. To add an exercise to it, run: {add}")
    if taken := next(filter(changes.has, ("solutions", "exercises", MANIFEST)), None):
        raise UsageError(f"{folder / taken} is in the way, so nothing was written. Choose another folder.")
    title = title or adding.title_of(changes.root.name)
    if not title.isprintable():
        raise UsageError("The title must be one line of text. Give one with --title.")
    if not any(map(changes.has, _PYTEST_SETTINGS)):
        changes.create(_PYTEST_SETTINGS[0], template("pytest"))
    if extends is not None:
        return _new_extending_course(changes, folder, title, extends)
    adding.add_function(changes, _FIRST_UNIT, _FIRST_EXERCISE, is_new_unit=True)
    adding.add_lesson(changes, _FIRST_UNIT, _FIRST_EXERCISE)
    adding.list_unit(changes, template("course", title=_quoted(title)), _FIRST_UNIT)
    _write(changes, _FIRST_UNIT)
    return _report(
        f"Started a course in {folder}. It has one working example, {_FIRST_UNIT}.{_FIRST_EXERCISE}.",
        changes,
        folder,
        {
            ("verify",): "prove that the checks are sound",
            ("new", "UNIT.EXERCISE"): "add an exercise of your own",
            ("release", "--out", "handout"): "build what students get",
        },
    )


def _new_extending_course(changes: Changes, folder: Path, title: str, extends: str) -> str:
    if not extends.strip():
        raise UsageError(f"--extends needs {INSTALLED}, or a course's folder.")
    parent = Course(None if extends == INSTALLED else Path(extends).expanduser())
    if not parent.has_solutions:
        raise UsageError(f"{extends} is a handout. --extends needs a course with its solutions.")
    if extends != INSTALLED and not Path(extends).expanduser().is_absolute():
        relative = Path(os.path.relpath(parent.root, changes.root)).as_posix()
        extends = relative if relative.startswith(".") else f"./{relative}"
    text = template("extending_course", extends=_quoted(extends.replace("\\", "/")), title=_quoted(title))
    changes.create("tests/hidden/.gitkeep", "")  # pytest finds the inherited checks through this folder
    changes.create(CONTENTS, text, "the title, and the course that this one extends")
    with changes.written([]):
        Course(changes.root)
    steps: _Steps = {("new", "UNIT.EXERCISE"): "add an exercise of your own"}
    for example in parent.select()[:1]:
        steps["new", f"{example.unit}.{example.name}"] = "copy an inherited exercise in, to change it"
    steps[("verify",)] = "prove that the checks are sound"
    return _report(
        f"Started a course in {folder}. It inherits all of: {parent.title}.", changes, folder, steps
    )


def new_exercise(folder: Path, target: str, as_derivation: bool) -> str:
    course = _open(folder)
    unit, dot, name = target.partition(".")
    if not dot:
        raise UsageError(f"{target[:80]!r} is not of the form UNIT.EXERCISE, as in energy.kinetic_energy.")
    changes, is_new_unit = Changes(course.root), unit not in names.begun_units(course)
    if not is_new_unit and (existing := course.find(name)) and existing.unit == unit:
        return _copy(changes, course, folder, existing, as_derivation)
    is_derivation = as_derivation or name.startswith(_DERIVATION_PREFIX)
    if unit not in course.unit_names:
        names.check_new_unit(course, unit)
    names.check_new_exercise(course, unit, name, not is_derivation)
    (adding.add_derivation if is_derivation else adding.add_function)(changes, unit, name, is_new_unit)
    if is_new_unit:
        adding.add_lesson(changes, unit, name)
    if unit not in course.unit_names:
        adding.list_unit(changes, changes.text(CONTENTS), unit)
    notes = _write(changes, unit)
    opening = (
        f"Added the {'derivation' if is_derivation else 'exercise'} {name} to the "
        f"{'new ' if is_new_unit else ''}unit {unit}. It is a working example, for you to turn into your own."
    )
    if is_derivation:
        notes.append("A derivation counts where --derivations or --exercise selects it.")
    return _report("\n".join([opening, *notes]), changes, folder, _after_editing(name))


def new_lesson(folder: Path, unit: str) -> str:
    course = _open(folder)
    course.unit(unit)  # refuses a misspelt one
    changes = Changes(course.root)
    copying.copy_lesson(changes, course, unit)
    with changes.written([]):
        steps: _Steps = {("verify", "--unit", unit): "check the lesson's markers"}
        return _report(f"The lesson of {unit} is now this course's own.", changes, folder, steps)


def _open(folder: Path) -> Course:
    if not (folder / CONTENTS).is_file():
        start = shell_command("grader", "new", str(folder))
        raise UsageError(f"{folder} is not a course: it has no {CONTENTS}. To start one, run: {start}")
    return Course(folder)


def _copy(changes: Changes, course: Course, folder: Path, exercise: Exercise, as_derivation: bool) -> str:
    name, is_function = exercise.name, exercise.kind == "function"
    path = course.reference_files(exercise)[-1] if is_function else course.derivation_file(exercise)
    if course.layers.is_own(path):
        raise UsageError(f"The name {name} is taken: the course has that exercise already, in {path}.")
    if is_function and as_derivation:
        raise UsageError(f"The name {name} is taken: it is an inherited function, and no derivation.")
    copying.copy_exercise(changes, course, exercise)
    notes = _write(changes, exercise.unit)
    opening = f"Copied the inherited {name} into this course. Whatever you delete of it is inherited again."
    return _report("\n".join([opening, *notes]), changes, folder, _after_editing(name))


def _write(changes: Changes, unit: str) -> list[str]:
    """With the unit's stubs. Returns what the author must know of those."""
    with changes.written(built_files(changes.root, unit)):
        built = build_stubs(Settings(course=changes.root, units=(unit,)))
    return [item.line for item in built if item.was_left_alone]


def _after_editing(name: str) -> _Steps:
    return {
        ("build",): "write the stubs again, after each change to a task",
        ("verify", "--exercise", name): "prove that its checks are sound",
    }


def _report(opening: str, changes: Changes, folder: Path, steps: _Steps) -> str:
    lines = [opening, "", "Edit:"]
    for name, purpose in changes.purposes.items():
        lines += [f"  {folder / name}", f"      {purpose}"]
    lines += ["", "Next:"]
    for words, purpose in steps.items():
        lines += [f"  {shell_command('grader', *words, '--course', str(folder))}", f"      {purpose}"]
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()
