"""Making a workspace, or filling the gaps in one."""

import os
from pathlib import Path

from msgspec.structs import replace

from grader.errors import UsageError
from grader.learner.workspace import Workspace, remember_settings
from grader.reports.text import safe
from grader.settings import Settings
from grader.storage import write_atomically


def start(root: Path, settings: Settings) -> str:
    """No file in `exercises/` is ever replaced."""
    workspace = Workspace(root, settings)
    for folder in (root, workspace.folder):
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder} is a file, so it cannot be a workspace's folder.")
    course, wanted = workspace.course, {}
    for unit in workspace.unit_names:
        wanted[workspace.unit_file(unit)] = stub_file(workspace, unit).encode()
    left_out = set(course.unit_names) - set(workspace.unit_names)
    for lesson in sorted((course.root / "exercises").glob("*.md")):
        if lesson.stem not in left_out:
            wanted[workspace.folder / lesson.name] = lesson.read_bytes()
    remember_settings(root, settings)
    new = [path for path in wanted if not os.path.lexists(path)]
    for path in new:
        write_atomically(path, wanted[path])
    kept = len(wanted) - len(new)
    summary = f"{len(new)} written, {kept} already there and left alone" if kept else f"{len(new)} written"
    lines = [course.title, f"Stubs and lessons are in {workspace.folder} ({summary}).", "", "Next:"]
    if root.resolve() != Path.cwd():
        lines.append(f'  cd "{root}"' if " " in str(root) else f"  cd {root}")
    return safe("\n".join([*lines, f"  {workspace.command}"]))


def stub_file(workspace: Workspace, unit: str) -> str:
    return replace(workspace.course.unit(unit), exercises=tuple(workspace.exercises_of(unit))).stub
