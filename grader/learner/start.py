"""Making a workspace, or filling the gaps in one."""

import os
from pathlib import Path

from grader.course.model import derivations_name
from grader.errors import UsageError
from grader.learner.workspace import Workspace, remember_settings
from grader.messages import listed
from grader.reports.text import safe
from grader.settings import Kind, Settings
from grader.storage import write_atomically
from grader.submission.answers.stubs import questions_stub


def start(root: Path, settings: Settings) -> str:
    """No file in `exercises/` is ever replaced."""
    workspace = Workspace(root, settings)
    for folder in (root, workspace.folder):
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder} is a file, so it cannot be a workspace's folder.")
    course = workspace.course
    wanted: dict[Path, bytes] = {}
    for unit in workspace.offered_units:
        for kind in dict.fromkeys(item.kind for item in workspace.offered(unit)):
            wanted.setdefault(workspace.file_of(unit, kind), stub_file(workspace, unit, kind).encode())
    left_out = {f"{unit}.md" for unit in course.unit_names if unit not in workspace.offered_units}
    left_out.update(map(derivations_name, course.unit_names))  # the course's own may hold someone's answers
    # In a course's own folder, a copy of an inherited lesson would replace that lesson from then on.
    for lesson in course.layers.files("exercises/*.md") if root.resolve() != course.root else ():
        if lesson.name not in left_out:
            wanted[workspace.folder / lesson.name] = lesson.read_bytes()
    for name, path in course.data_files(workspace.offered_units).items():
        wanted[workspace.folder / name] = path.read_bytes()
    notation = workspace.folder / "maths.md"
    if any(item.kind == "derivation" for unit in workspace.offered_units for item in workspace.offered(unit)):
        wanted[notation] = course.notation_page.encode()
    else:
        wanted.pop(notation, None)
    if questions := workspace.settings.questions:
        wanted.setdefault(workspace.questions_file, questions_stub(questions).encode())
    remember_settings(root, settings)
    new = [path for path in wanted if not os.path.lexists(path)]
    for path in new:
        write_atomically(path, wanted[path])
    kept = len(wanted) - len(new)
    summary = f"{len(new)} written, {kept} already there and left alone" if kept else f"{len(new)} written"
    lines = [course.title, f"Stubs and lessons are in {workspace.folder} ({summary})."]
    if workspace.optional_units:
        lines.append(f"Optional, and not counted: {listed(workspace.optional_units)}.")
    lines += ["", "Next:"]
    if root.resolve() != Path.cwd():
        lines.append(f'  cd "{root}"' if " " in str(root) else f"  cd {root}")
    return safe("\n".join([*lines, f"  {workspace.command}"]))


def stub_file(workspace: Workspace, unit: str, kind: Kind = "function") -> str:
    offered = workspace.course.unit(unit).holding(workspace.offered(unit, kind == "derivation"))
    return offered.stub if kind == "function" else offered.derivation_stub
