"""What pytest needs to collect a course's checks: the data files, and the checks that are inherited."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import hypothesis  # noqa: F401  (it keeps its own files in the folder that is current at its import)
import pytest

from grader.course.code import checks_in, scope_by_place
from grader.course.folder import Course
from grader.engine import working_in
from grader.errors import GraderError, UsageError

_DERIVATION_TESTS = "test_derivations.py"


class _ImpliedFile(pytest.Module):
    tests: dict[str, object]

    def _getobj(self) -> ModuleType:
        module = ModuleType(self.path.stem)
        vars(module).update(self.tests, __file__=str(self.path))
        return module


@contextlib.contextmanager
def _faults_in_one_line() -> Iterator[None]:
    try:
        yield
    except (UsageError, GraderError) as error:
        raise pytest.UsageError(str(error)) from None


@contextlib.contextmanager
def beside_data(test_file: Path) -> Iterator[None]:
    with _faults_in_one_line():
        folder = scope_by_place(str(test_file)).data
    with working_in(folder):
        yield


@_faults_in_one_line()
def implied_files(folder: pytest.Directory) -> list[pytest.Module]:
    """For a course's `tests/SUITE`: the inherited checks, and a test of each derivation."""
    course, suite = Course(folder.path.parents[1]), folder.path.name
    by_name = {
        f"inherited_{course.layers.depth(path) or ''}{path.name}": tests
        for path, tests in _inherited_checks(course, suite).items()
    }
    if suite == "hidden" and course.derivation_units and not (folder.path / _DERIVATION_TESTS).exists():

        @pytest.mark.parametrize("name", list(course.derivation_units))
        def test_derivation(name: str, check_derivation: Callable[[str], None]) -> None:
            check_derivation(name)

        by_name[_DERIVATION_TESTS] = {"test_derivation": test_derivation}
    files: list[pytest.Module] = []
    for name, tests in by_name.items():
        file = _ImpliedFile.from_parent(folder, path=folder.path / name)
        file.tests = tests
        files.append(file)
    return files


def _inherited_checks(course: Course, suite: str) -> dict[Path, dict[str, object]]:
    found: dict[Path, dict[str, object]] = defaultdict(dict)
    for exercise in course.select(course.unit_names) if len(course.layers.roots) > 1 else ():
        for path in course.check_files(exercise, suite):
            if not course.layers.is_own(path) and (checks := checks_in(course, exercise, path)):
                found[path] |= checks
    return found
