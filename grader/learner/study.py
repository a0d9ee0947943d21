"""What `grader study` needs before it can serve: a workspace, and the libraries of the `web` extra."""

import importlib.util
import shlex
import subprocess
import sys
from pathlib import Path

from grader.errors import UsageError
from grader.learner.start import start
from grader.learner.workspace import Workspace, find_root, is_workspace
from grader.settings import Settings

# The `web` extra of pyproject.toml, which a handout does not have. NiceGUI is there for its CodeMirror.
WEB_LIBRARIES = {"nicegui": ">=3.0,<5", "starlette": ">=0.47", "uvicorn": ">=0.30"}
_NEW_FOLDER = Path("my-course")


def require_libraries() -> None:
    if not all(map(importlib.util.find_spec, WEB_LIBRARIES)):
        wanted = [name + versions for name, versions in WEB_LIBRARIES.items()]
        words = [sys.executable, "-m", "pip", "install"]
        start = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
        quoted = " ".join(f'"{item}"' for item in wanted)
        raise UsageError(f"The study page needs more libraries. Install them with: {start} {quoted}")


def root_for(folder: Path | None) -> Path:
    return folder or find_root() or _NEW_FOLDER


def open_workspace(root: Path, settings: Settings) -> Workspace:
    """Makes it first, if need be."""
    if not is_workspace(root):
        start(root, settings)
        print(f"Made a workspace in {root}.", file=sys.stderr)
    return Workspace(root.resolve(), settings)
