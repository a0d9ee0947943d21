"""What `grader study` needs before it can serve: a workspace, and the libraries of the `web` extra."""

import importlib.util
import os
import sys
from pathlib import Path

from grader.engine import PACKAGE
from grader.errors import UsageError
from grader.learner.start import start, stub_file
from grader.learner.workspace import Workspace, find_root, is_workspace
from grader.reports.text import shell_command
from grader.settings import Settings
from grader.storage import write_atomically

REQUIREMENTS = "requirements-study.txt"  # a handout's list, which stands for the `web` extra
_FOR_SERVING = ("nicegui", "starlette", "uvicorn")
# Each module with its distribution: the extra's, and those that a handout does not need for anything else.
LIBRARIES = {
    **{name: name for name in (*_FOR_SERVING, "jinja2", "lark", "latex2mathml", "ziamath")},
    "markdown_it": "markdown-it-py",
    "mdit_py_plugins": "mdit-py-plugins",
}
_NEW_FOLDER = Path("my-course")


def require_libraries(to_serve: bool = True) -> None:
    require_extra("The study page", [name for name in LIBRARIES if to_serve or name not in _FOR_SERVING])


def require_extra(page: str, modules: list[str]) -> None:
    if not all(map(importlib.util.find_spec, modules)):
        listed = PACKAGE.parent / REQUIREMENTS
        wanted = ["-r", str(listed)] if listed.is_file() else ["derivelab[web]"]
        command = shell_command(sys.executable, "-m", "pip", "install", *wanted)
        raise UsageError(f"{page} needs more libraries. Install them with: {command}")


def root_for(folder: Path | None) -> Path:
    return folder or find_root() or _NEW_FOLDER


def open_workspace(root: Path, settings: Settings) -> Workspace:
    """Makes it first, if need be."""
    if not is_workspace(root):
        start(root, settings)
        print(f"Made a workspace in {root}.", file=sys.stderr)
    workspace = Workspace(root.resolve(), settings)
    if workspace.root in workspace.course.layers.roots[1:]:
        _write_inherited_stubs(workspace)
    return workspace


def _write_inherited_stubs(workspace: Workspace) -> None:
    """The folder of a course that extends another has stubs only for the units that it changes."""
    for unit in workspace.unit_names:
        for kind in {item.kind for item in workspace.offered(unit)}:
            if not os.path.lexists(path := workspace.file_of(unit, kind)):
                write_atomically(path, stub_file(workspace, unit, kind))
