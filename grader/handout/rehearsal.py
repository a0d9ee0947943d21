"""Trying a handout on the course's own right and wrong answers, before any student gets it."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import msgspec

from grader.cases.store import CaseStore, Progress, handout_file
from grader.course.code import marked_functions, reference_function
from grader.course.folder import MANIFEST, Course
from grader.errors import GraderError, UsageError
from grader.grading.marking import Marker
from grader.handout.shipping import Files
from grader.storage import write_atomically
from grader.testing.trial import local_runner


def rehearse(course: Course, files: Files, progress: Progress | None) -> Files:
    """The recordings, less whatever would give a mistake another's name."""
    recordings = {}
    with tempfile.TemporaryDirectory() as root:
        for name, content in files.items():
            if name == MANIFEST or name.startswith("tests/"):
                write_atomically(Path(root, name), content)
        handout = Course(Path(root))
        cases, exercises = CaseStore(handout, "public", 0), handout.select()
        for done, exercise in enumerate(exercises):
            if progress:
                progress("Trying the handout", done, len(exercises))
            marker = Marker(handout, exercise, cases.get(exercise), exercise.points)
            _require_pass(marker, reference_function(course, exercise))
            _forget_lookalikes(marker, marked_functions(course, exercise, "mistake", "corner_mistake"))
            recordings[handout_file(Path(), exercise).as_posix()] = msgspec.msgpack.encode(marker.recording)
    if progress:
        progress("Trying the handout", len(exercises), len(exercises))
    return recordings


def _require_pass(marker: Marker, reference: Callable) -> None:
    """A public test that leans on the solutions works in the course, and would fail every student."""
    try:
        problem = marker.mark(local_runner(reference)).message
    except GraderError as error:
        problem = str(error)
    if problem:
        raise UsageError(f"The reference {marker.exercise.name} would not pass in a handout: {problem}")


def _forget_lookalikes(marker: Marker, mistakes: list[Callable]) -> None:
    """A few public cases cannot tell some mistakes apart, and a wrong name is worse than none."""
    cases = [case for check in marker.recording.checks for case in check.cases]
    while mistakes:
        named = {item: marker.mark(local_runner(item)).mistake for item in mistakes}
        recorded = {name for case in cases for name in case.mistakes}
        misleading = {name for item, name in named.items() if name != item.__name__ and name in recorded}
        for case in cases:
            case.mistakes = {name: seen for name, seen in case.mistakes.items() if name not in misleading}
        mistakes = [item for item, name in named.items() if name in misleading]
