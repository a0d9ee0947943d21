"""Recordings, drawn once and then kept on disk."""

import contextlib
import functools
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np

from grader.cases.recording import FORMAT, Recording
from grader.course.folder import Course, digest
from grader.course.model import Exercise
from grader.errors import GraderError
from grader.settings import Suite
from grader.storage import cache_folder, write_atomically

Progress = Callable[[str, int, int], None]  # what is being done, how much is done, how much there is
_unpack = msgspec.msgpack.Decoder(Recording).decode


def handout_file(root: Path, exercise: Exercise) -> Path:
    return root / "tests" / "public" / "cases" / f"{exercise.name}.cases"


class CaseStore:
    """`folder` pins the cases: what is there is used whichever library versions drew it."""

    def __init__(self, course: Course, suite: Suite, seed: int, folder: Path | None = None) -> None:
        self._course, self._seed, self._folder = course, seed, folder
        self._suites = ["public", "hidden"] if suite == "both" else [suite]
        self._loaded: dict[str, Recording] = {}
        self._keys: dict[tuple[str, str], str] = {}

    def get(self, exercise: Exercise) -> Recording:
        if exercise.name not in self._loaded:
            *unscored, last = [self._fetch(exercise, suite) for suite in self._suites]
            extra = [
                msgspec.structs.replace(check, scored=False) for item in unscored for check in item.checks
            ]
            self._loaded[exercise.name] = Recording(FORMAT, extra + last.checks, last.mistakes)
        return self._loaded[exercise.name]

    def prepare(self, exercises: list[Exercise], progress: Progress | None = None) -> None:
        """Load or draw these exercises' cases now, reporting progress while any is being drawn."""
        pending = [item for item in exercises if item.name not in self._loaded]
        undrawn = [item for item in pending if not self._is_stored(item)]
        for done, exercise in enumerate(undrawn):
            if progress:
                progress(f"Drawing cases for {exercise.unit}", done, len(undrawn))
            self.get(exercise)
        if progress and undrawn:
            progress("Drawing cases", len(undrawn), len(undrawn))
        for exercise in pending:
            self.get(exercise)

    def _is_stored(self, exercise: Exercise) -> bool:
        return all(any(path.exists() for path in self._places(exercise, suite)) for suite in self._suites)

    def _places(self, exercise: Exercise, suite: str) -> list[Path]:
        course, unit = self._course, exercise.unit
        if not course.has_solutions:
            return [handout_file(course.root, exercise)]
        if (unit, suite) not in self._keys:
            files = [course.solution_file(unit), *course.test_files(unit, suite)]
            # The public cases are the same for everyone, so that they betray no secret seed.
            self._keys[unit, suite] = digest(files, suite, self._seed if suite == "hidden" else 0)
        name = f"{exercise.name}-{self._keys[unit, suite]}.cases"
        cached = cache_folder() / "cases" / _libraries_key() / name
        return [self._folder / name, cached] if self._folder else [cached]

    def _fetch(self, exercise: Exercise, suite: str) -> Recording:
        places = self._places(exercise, suite)
        lacking = []
        for place in places:
            if recording := _read(place):
                break
            lacking.append(place)
        else:
            if not self._course.has_solutions:
                raise GraderError(f"{places[0]} is missing or damaged; unpack the handout again")
            from grader.cases.drawing import draw_checks

            recording = draw_checks(self._course, exercise, suite, self._seed if suite == "hidden" else 0)
        for place in lacking:
            # The cache is a convenience, but a class's own copy must be written.
            with contextlib.suppress(OSError) if place == places[-1] else contextlib.nullcontext():
                write_atomically(place, msgspec.msgpack.encode(recording))
        return recording


def _read(path: Path) -> Recording | None:
    try:
        recording = _unpack(path.read_bytes())
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return recording if recording.format == FORMAT else None


@functools.cache
def _libraries_key() -> str:
    package = Path(__file__).parents[1]
    files = [package / "cases" / "drawing.py", *sorted((package / "testing").glob("*.py"))]
    # Importing Hypothesis, or importlib.metadata, to ask for its version would take longer than a check.
    spec = importlib.util.find_spec("hypothesis")
    installed = Path(spec.origin).parents[1].glob("hypothesis-*") if spec and spec.origin else []
    return digest(
        files, sorted(path.name for path in installed), np.__version__, sys.version_info[:2], FORMAT
    )
