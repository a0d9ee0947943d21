"""What a result depends on. A submission is graded again when its key changes."""

import functools
import hashlib
from pathlib import Path

from msgspec.structs import replace

from grader.course.folder import Course, digest
from grader.course.model import Exercise
from grader.settings import Settings
from grader.submission.intake import Files


@functools.cache
def engine_key() -> str:
    package = Path(__file__).parents[1]
    folders = [
        path for path in package.iterdir() if path.is_dir() and path.name not in ("bundled", "__pycache__")
    ]
    files = [*package.glob("*.py"), *(package / "reports" / "templates").glob("*.*")]
    return digest(sorted(files + [path for folder in folders for path in folder.glob("*.py")]))


def rules_key(course: Course, exercises: list[Exercise], settings: Settings) -> str:
    """The same wherever the course lies, and however the selection was spelt."""
    rules = replace(
        settings,
        course=None,
        units=(),
        exercises=tuple(exercise.name for exercise in exercises),
        points=dict(sorted(settings.points.items())),
    )
    return digest([], engine_key(), course.fingerprint(exercises), rules)


def submission_key(rules: str, files: Files, absent: bool) -> str:
    sizes = [(name, len(data)) for name, data in files.contents.items()]
    key = hashlib.sha256(ascii([rules, sizes, files.refusals, absent]).encode())
    for data in files.contents.values():
        key.update(data)
    return key.hexdigest()[:32]
