"""The zip that an instructor uploads."""

import sys
import tempfile
import zipfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.cases.store import CaseStore
from grader.course.assignment import Assignment, chosen_exercises
from grader.course.corrections import points_of, worth_of
from grader.course.folder import Course
from grader.errors import UsageError
from grader.messages import counted, listed
from grader.publish.gradescope.results import Visibility, not_graded, to_json
from grader.publish.gradescope.running import FORMAT, PLAN_FILE, Plan
from grader.publish.shipping import (
    Files,
    engine_copy,
    folder_copy,
    marking_copy,
    read_unix,
    requirements,
    zipped,
)
from grader.settings import Limits, Progress, no_progress
from grader.storage import write_atomically

_TEMPLATES = Path(__file__).with_name("templates")
_WORKER_USER = "nobody"
_GRADER_MB = 384  # kept for the grader, Python and the libraries
_SMALLEST_MB = 512
_SPARE_SECONDS = 30  # for Gradescope's own work, before it would kill the run


@dataclass(frozen=True)
class Container:
    """As set in the assignment's settings on Gradescope."""

    memory_mb: int
    minutes: int

    def fit(self, limits: Limits) -> Limits:
        if self.memory_mb < _SMALLEST_MB:
            raise UsageError(f"The autograder needs a container of at least {_SMALLEST_MB} MB.")
        # Limits count CPU time, and a container gets half a CPU: a third of the time then takes two thirds.
        return replace(
            limits,
            memory_mb=min(limits.memory_mb, self.memory_mb - _GRADER_MB),
            submission_seconds=min(limits.submission_seconds, self.minutes * 60 / 3),
        )


def build_autograder(
    assignment: Assignment,
    out: Path,
    container: Container,
    visibility: Visibility,
    progress: Progress = no_progress,
) -> str:
    """Write the zip, and say what to do with it."""
    _check_replaceable(out)
    settings = assignment.settings
    course = Course(settings.course)
    exercises = chosen_exercises(course, settings)
    limits = container.fit(settings.limits)
    there = replace(settings, course=None, limits=limits, worker_user=_WORKER_USER, suite="hidden")
    # The cases were drawn with these versions, and some hold the state of NumPy's generators.
    libraries = requirements(settings, exercises)
    pins = [f"{name}=={metadata.version(name).partition('+')[0]}\n" for name in libraries]
    files = {
        PLAN_FILE: msgspec.json.encode(Plan(FORMAT, replace(assignment, settings=there), visibility)),
        "requirements.txt": "".join(pins).encode(),
        "not_graded.json": to_json(not_graded()).encode(),
        **_scripts(container),
        **engine_copy(),
        # So that a lesson in a student's notebook is not taken for an answer.
        **{f"course/exercises/{name}": text.encode() for name in course.pages if (text := course.page(name))},
        **marking_copy(course, "course"),
    }
    with tempfile.TemporaryDirectory() as cases:
        functions = [item for item in exercises if item.kind == "function"]
        CaseStore(course, "hidden", settings.seed, Path(cases)).prepare(functions, progress)
        files |= folder_copy(Path(cases), "cases")
    write_atomically(out, zipped(files))
    worth = worth_of(points_of(exercises, settings), settings.corrections)
    points = sum(worth[item.name] for item in exercises)
    lines = [
        f"Wrote {out}. It holds the solutions, so keep it from students.",
        f"Upload it under Configure Autograder, and set the autograder's points to {points:g}.",
        f"A submission gets {limits.memory_mb} MB and {limits.submission_seconds:g} s of CPU time, "
        f"to fit a container of {container.memory_mb} MB and {container.minutes} minutes.",
        f"Students get {settings.feedback} feedback. To change that, see --feedback and --visibility.",
    ]
    if questions := [f"{item.name} ({counted(worth[item.name], 'point')})" for item in settings.questions]:
        lines.append(
            f"Those points leave out what is marked by hand: {listed(questions)}. Enable manual grading in "
            "the assignment's settings, add each question under Edit Outline, and mark it on Gradescope."
        )
        if assignment.due:
            lines.append("The late penalty is taken from the autograder's points alone.")
    if settings.feedback == "full" and visibility == "visible":
        lines.append(
            "Warning: full feedback shows hidden inputs and answers to students who can resubmit. "
            "Use --feedback summary or --visibility after_due_date."
        )
    if not settings.seed:
        lines.append("Warning: anyone with the course can draw the cases of seed 0. Give a secret --seed.")
    return "\n".join(lines)


def _scripts(container: Container) -> Files:
    # The pinned versions are known to exist for this Python.
    values = {
        "@PYTHON@": "python{}.{}".format(*sys.version_info),
        "@SECONDS@": container.minutes * 60 - _SPARE_SECONDS,
    }
    files = {name: read_unix(_TEMPLATES / name) for name in ("setup.sh", "run_autograder")}
    for mark, value in values.items():
        files = {name: text.replace(mark.encode(), str(value).encode()) for name, text in files.items()}
    return files


def _check_replaceable(out: Path) -> None:
    if out.is_dir():
        raise UsageError(f"{out} is a folder. --out names the zip, such as {out / 'autograder.zip'}.")
    if (
        out.exists()
        and out.stat().st_size
        and not (zipfile.is_zipfile(out) and zipfile.Path(out, PLAN_FILE).exists())
    ):
        raise UsageError(
            f"{out} exists and is not one of these autograders. Move it, or choose another --out."
        )
