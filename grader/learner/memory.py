"""What a workspace remembers between commands. Losing any of it costs only time."""

import contextlib
import importlib.util
import sys
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.engine import digest, engine_digest
from grader.learner.workspace import Workspace
from grader.result import ExerciseResult
from grader.settings import Isolation
from grader.storage import write_atomically

FORMAT = 1


class Verdict(Struct):
    result: ExerciseResult
    work: str  # the key of all the files, which is quick to compare
    code: str  # the key of the code that this exercise depends on


class Verdicts(Struct):
    format: int = FORMAT
    rules: str = ""
    isolation: Isolation = "process"
    exercises: dict[str, Verdict] = {}


class Bookmarks(Struct):
    format: int = FORMAT
    current: str = ""  # the exercise last worked on
    hints: dict[str, int] = {}  # how many have been shown
    advised: dict[str, str] = {}  # the message of the last failure that got advice in place of a hint


Kept = TypeVar("Kept", Verdicts, Bookmarks)


def load(workspace: Workspace, kind: type[Kept]) -> Kept:
    try:
        kept = msgspec.json.decode(_file(workspace, kind).read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return kind()
    return kept if kept.format == FORMAT else kind()


def save(workspace: Workspace, kept: Verdicts | Bookmarks) -> None:
    # A folder that cannot be written to can still be checked.
    with contextlib.suppress(OSError):
        write_atomically(_file(workspace, type(kept)), msgspec.json.encode(kept))


def stamp(workspace: Workspace) -> str:
    """Changes with the learner's files, and with anything that a command remembers."""
    return digest([], workspace.read_work(), load(workspace, Verdicts), load(workspace, Bookmarks))


def rules_key(workspace: Workspace) -> str:
    """Changes with anything but the learner's files that can change a verdict."""
    settings = workspace.settings
    allowed = {name for unit in workspace.course.unit_names for name in settings.allowed_in(unit)}
    libraries = [_installed(name) for name in ("numpy", "hypothesis", "matplotlib", *sorted(allowed))]
    rules = msgspec.structs.replace(settings, course=None, units=(), exercises=(), derivations=False)
    return digest([], workspace.course.whole_fingerprint(), engine_digest(), rules, libraries, sys.version)


def _installed(library: str) -> int:
    """When a library was installed. Asking for its version would take longer than the rest of a command."""
    spec = importlib.util.find_spec(library.partition(".")[0])
    return Path(spec.origin).stat().st_mtime_ns if spec and spec.origin and spec.has_location else 0


def _file(workspace: Workspace, kind: type) -> Path:
    return workspace.state / f"{kind.__name__.lower()}.json"
