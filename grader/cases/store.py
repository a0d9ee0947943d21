"""Recordings, drawn once and then kept on disk."""

import contextlib
import copy
import functools
import importlib.util
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from grader.cases.bodies import body_of
from grader.cases.calls import LocalAnswer
from grader.cases.checksums import checked, fingerprint, once_was, pack, unpack
from grader.cases.mistakes import listed_mistakes
from grader.cases.model import FORMAT, Cases, Recording
from grader.cases.raising import require_stated_errors
from grader.course.code import reference_function, scope_of
from grader.course.data import data_sums
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.engine import PACKAGE, digest
from grader.errors import GraderError
from grader.settings import Progress, Suite, no_progress
from grader.storage import cache_folder, write_atomically


def handout_file(exercise: Exercise) -> str:
    return f"tests/public/cases/{exercise.name}.cases"


class CaseStore:
    """`folder` pins the cases: what is there is used whichever library versions drew it."""

    def __init__(self, course: Course, suite: Suite, seed: int, folder: Path | None = None) -> None:
        self._course, self._seed, self._folder = course, seed, folder
        self._suites = ["public", "hidden"] if suite == "both" else [suite]
        if not course.has_solutions:
            self._suites = ["public"]
        self._loaded: dict[str, Cases] = {}
        self._names: dict[tuple[str, str], str] = {}  # of the files, by exercise and suite

    def get(self, exercise: Exercise) -> Cases:
        if exercise.name not in self._loaded:
            files = self._files(exercise)
            *unscored, scored = map(unpack, files)
            extra = [replace(check, scored=False) for item in unscored for check in item.checks]
            recording = replace(scored, checks=extra + scored.checks)
            cases = self._loaded[exercise.name] = with_code(self._course, exercise, recording)
            cases.fingerprint = fingerprint(files[-1])
        return self._loaded[exercise.name]

    def prepare(self, exercises: Sequence[Exercise], progress: Progress = no_progress) -> None:
        """Draw what has yet to be drawn, on every core, and leave a whole copy of each in `folder`."""
        unloaded = [item for item in exercises if item.name not in self._loaded]
        if undrawn := [item for item in unloaded if not self._is_stored(item)]:
            from grader.jobs import run_jobs, usable_cores

            progress("Drawing cases", 0, len(undrawn))
            setup: Callable = functools.partial(contextlib.nullcontext, self._unloaded())
            jobs = run_jobs(setup, CaseStore._files, undrawn, min(usable_cores(), len(undrawn) // 2))
            # What a job left undrawn by dying is drawn in this process, when it is next asked for.
            for done, _ in enumerate(jobs, 1):
                progress("Drawing cases", done, len(undrawn))
        for exercise in unloaded if self._folder else ():
            self._files(exercise)

    def _files(self, exercise: Exercise) -> list[bytes]:
        return [self._fetch(exercise, suite) for suite in self._suites]

    def _unloaded(self) -> "CaseStore":
        """A copy that can be sent to a job."""
        store = copy.copy(self)
        store._loaded = {}
        return store

    def _is_stored(self, exercise: Exercise) -> bool:
        return all(any(path.exists() for path in self._places(exercise, suite)) for suite in self._suites)

    def _seed_of(self, suite: str) -> int:
        """The public cases are the same for everyone, so that they betray no secret seed."""
        return self._seed if suite == "hidden" else 0

    def _places(self, exercise: Exercise, suite: str) -> list[Path]:
        if not self._course.has_solutions:
            return [self._course.root / handout_file(exercise)]
        if (exercise.name, suite) not in self._names:
            self._names[exercise.name, suite] = f"{exercise.name}-{self._key(exercise, suite)}.cases"
        name = self._names[exercise.name, suite]
        cached = cache_folder() / "cases" / _libraries_key() / name
        return [self._folder / name, cached] if self._folder else [cached]

    def _key(self, exercise: Exercise, suite: str) -> str:
        """Changes with anything in the course that can change what is drawn."""
        course, unit = self._course, exercise.unit
        tests = course.check_files(exercise, suite)
        seen = [file for path in tests[:1] for file in scope_of(course, unit, path, exercise).references]
        references = dict.fromkeys([*course.reference_files(exercise), *seen])
        data = data_sums(course.data_files([unit]))
        return digest([*references, *tests], suite, self._seed_of(suite), *data)

    def _fetch(self, exercise: Exercise, suite: str) -> bytes:
        places = self._places(exercise, suite)
        stored: dict[Path, bytes | None] = {}
        for place in places:
            stored[place] = _read(place)
            if data := checked(stored[place] or b""):
                break
        if not self._course.has_solutions:
            if not data:
                raise GraderError(f"{places[0]} is missing or damaged; unpack the handout again")
            return data
        if not data:
            from grader.cases.drawing import draw_checks

            data = pack(Recording(FORMAT, draw_checks(self._course, exercise, suite, self._seed_of(suite))))
        for place, old in stored.items():
            if old == data:
                continue
            # The cache is a convenience, but a class's own copy must be written, and must never change.
            is_needed = place.parent == self._folder and not checked(old or b"")
            if is_needed and old is not None and not once_was(old, data):
                raise GraderError(
                    f"{place} is damaged, and the cases that are drawn now may not be the same. Restore it "
                    "from a backup, or delete it and use --regrade, so that all are marked on the same cases"
                )
            with contextlib.nullcontext() if is_needed else contextlib.suppress(OSError):
                write_atomically(place, data)
        return data


def with_code(course: Course, exercise: Exercise, recording: Recording) -> Cases:
    """Loads all of the course's code that marking may need, so that marking itself opens no file."""
    bodies = {
        (check.file, check.test): body_of(course, exercise, check)
        for check in recording.checks
        if any(case.mode != "compare" for case in check.cases)
    }
    if not course.has_solutions:
        return Cases(recording.checks, bodies, recording.mistakes, None, {})
    # An older version may have drawn these.
    require_stated_errors(exercise, recording.checks, course.reference_source(exercise))
    mistakes = []
    with contextlib.suppress(GraderError):  # the checks can mark without them, and `verify` names the fault
        mistakes = listed_mistakes(course, exercise)
    return Cases(
        recording.checks,
        bodies,
        [mistake for mistake, _ in mistakes],
        LocalAnswer(reference_function(course, exercise)),
        {mistake.id: LocalAnswer(function) for mistake, function in mistakes},
    )


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


@functools.cache
def _libraries_key() -> str:
    files = [PACKAGE / "cases/drawing.py", PACKAGE / "cases/assertions.py", PACKAGE / "testing/strategies.py"]
    # Importing Hypothesis, or importlib.metadata, to ask for its version would take longer than a check.
    spec = importlib.util.find_spec("hypothesis")
    installed = Path(spec.origin).parents[1].glob("hypothesis-*") if spec and spec.origin else []
    return digest(files, sorted(path.name for path in installed), np.__version__, sys.version_info[:2])
