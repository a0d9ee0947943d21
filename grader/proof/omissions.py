"""What an author wrote, and the grader would pass over without a word."""

import difflib
import pkgutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from grader.course.code import load_for, load_module, scope_of
from grader.course.folder import Course
from grader.course.marks import APPLIED, CheckMark, mark_of, share_of, variants_of
from grader.course.model import Exercise, Unit
from grader.course.names import scan
from grader.course.reading import solution_name
from grader.errors import GraderError, suggestion
from grader.isolation.sandbox.imports import functions_under

_SUITES = ("public", "hidden")
_FOR_PYTEST_ALONE = "test_derivations.py"


def omissions(course: Course, units: list[Unit]) -> Iterator[str]:
    for path in (path for suite in _SUITES for path in course.root.glob(f"tests/{suite}/**/*.py")):
        is_read = path.parent.name in _SUITES and (course.unit_of(path) or path.name == _FOR_PYTEST_ALONE)
        if not is_read and path.name.startswith("test"):
            yield f"{course.layers.shown(path)} is never read: checks go in tests/SUITE/test_UNIT.py."
    for unit in units:
        yield from _left_out_of_stubs(course, unit)
        yield from _idle_bans(unit)
        try:
            for path in (path for suite in _SUITES for path in course.test_files(unit.name, suite)):
                problems = _in_tests(course, path, unit)
                yield from (f"{course.layers.shown(path)}: {problem}" for problem in problems)
            for item in unit.exercises:
                set_anew: set[str] = set()
                for path in reversed(course.marking_files(item)):
                    module = load_for(course, item, path)
                    problems = _in_marking(module, item, set_anew)
                    yield from (f"{course.layers.shown(path)}: {problem}" for problem in problems)
                    set_anew |= vars(module).keys()
        except GraderError as error:
            yield str(error)


def _left_out_of_stubs(course: Course, unit: Unit) -> Iterator[str]:
    kept = scan(compile(unit.stub, "<stubs>", "exec")).binds
    for path in course.layers.versions(solution_name(unit.name)):
        for name in scan(compile(path.read_bytes(), path, "exec")).binds - kept:
            if not name.startswith("_") and course.layers.is_own(path):
                yield (
                    f"{course.layers.shown(path)}: {name} is left out of the stubs, which keep only "
                    f"functions, imports and type aliases. If students do not need it, call it _{name}. "
                    "If they do, put it between `# BEGIN GIVEN` and `# END GIVEN`."
                )


def _idle_bans(unit: Unit) -> Iterator[str]:
    for name in unit.banned:
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError):
            yield f"{unit.name} bans {name}, which does not exist."
            continue
        if not functions_under(name):
            yield f"{unit.name} bans {name}, which disables nothing: it is not a plain Python function."


def _in_tests(course: Course, path: Path, unit: Unit) -> Iterator[str]:
    module = load_module(path, None, scope_of(course, unit.name, path))
    exercises = {item.name: item for item in unit.exercises}
    for name, item in vars(module).items():
        mark = mark_of(item)
        if isinstance(mark, CheckMark) and mark.exercise not in exercises:
            hint = suggestion(str(mark.exercise), list(exercises))
            yield f"{name} checks {mark.exercise!r}, which is no exercise of {unit.name}.{hint}"
        elif isinstance(mark, CheckMark) and course.layers.is_own(path):
            if path not in course.check_files(exercises[mark.exercise], path.parent.name):
                yield f'{name} is never run: to replace the inherited checks, write out "{mark.exercise}".'
        elif not isinstance(mark, CheckMark) and name.startswith("test_") and callable(item):
            yield f'{name} is never run: it needs @core("NAME"), @corner("NAME") or @promise("NAME").'
    yield from _lost_marks(module)


def _in_marking(module: ModuleType, exercise: Exercise, set_anew: set[str]) -> Iterator[str]:
    """`set_anew` has the names to which a later course gives other values."""
    values = vars(module)
    read = {"POINTS": exercise.points, "HINTS": exercise.hints, "TIME_FACTOR": exercise.time_factor}
    for name, value in values.items():
        if (
            name in read.keys() - set_anew
            and (tuple(value) if isinstance(value, list) else value) != read[name]
        ):
            yield f"{name} is read as {read[name]!r}. Set it once, on a line of its own, to a plain value."
        if share_of(value) is not None and mark_of(value) not in ("mistake", "convention"):
            yield f"@earns has no effect on {name}. It goes with @mistake or @convention."
        for option in variants_of(value):
            if f"{{{option}}}" not in (value.__doc__ or ""):
                yield f"the docstring of {name} lacks {{{option}}}, so its variants get the same explanation."
    for name in {*read, "EQUIVALENT"} - values.keys():
        for other in values:
            if not callable(values[other]) and difflib.get_close_matches(other.upper(), [name], cutoff=0.85):
                yield f"{other} has no effect. Did you mean {name}?"
    yield from _lost_marks(module)


def _lost_marks(module: ModuleType) -> Iterator[str]:
    marked = filter(mark_of, vars(module).values())
    found = Counter((getattr(item, "__name__", ""), mark_of(item)) for item in marked)
    for name, _ in Counter(APPLIED[module.__name__]) - found:
        yield f"{name} is passed over. It must be at the top level, be marked once, and have its own name."
