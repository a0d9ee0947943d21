"""The zip to hand in."""

import io
import time
import zipfile
from collections.abc import Collection
from pathlib import Path

from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.learner import views
from grader.learner.work import left_out
from grader.learner.workspace import Workspace
from grader.learner.written import Documents
from grader.messages import listed, say, shortened
from grader.reports.terminal import LABELS, render_questions
from grader.reports.text import Style, show_progress
from grader.result import Result
from grader.storage import write_atomically
from grader.submission.answers.documents import DOWNLOAD
from grader.submission.notes import numpy_notes
from grader.submission.planning import plan

_NAMES_SHOWN = 20


def pack(workspace: Workspace, out: Path | None, style: Style) -> tuple[Result, str]:
    """The zip is written first, so that no failure can hold up a hand-in, and then is itself graded."""
    path = out or Path(workspace.shown(workspace.root / "submission.zip"))
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise UsageError(f"--out must name a .zip file, not {path}.")
    documents = Documents(workspace) if workspace.settings.questions else None
    files = documents.with_work() if documents else workspace.read_work()
    if not files:
        raise UsageError(
            f"There is nothing to pack: {workspace.folder} holds no .py or .ipynb file, and no derivation."
        )
    inside = {workspace.folder.resolve() / name for name in files}
    if path.resolve() in inside:
        raise UsageError(f"Your code uses {path}, so it was not replaced. Choose another file with --out.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_atomically(path, buffer.getvalue())
    print(style.wrap(f"Wrote {path}, with these files as last saved: {', '.join(files)}"), flush=True)
    with Grader(workspace.settings, progress=show_progress) as grader:
        result = grader.grade(path, workspace.root.name, workspace.exercises)
    submission = workspace.submission(files, workspace.exercises)
    warnings = result.attention + numpy_notes(plan(submission, submission.definitions))
    warnings += _left_out(workspace, documents, files, path)
    return result, _describe(workspace, result, warnings, path, style)


def _left_out(
    workspace: Workspace, documents: Documents | None, packed: Collection[str], archive: Path
) -> list[str]:
    given = [*workspace.course.pages, *workspace.course.data_files(workspace.course.unit_names)]
    names = left_out(workspace.folder, workspace.settings.limits, {*packed, *given, archive.name})
    if documents:
        names = documents.left_out(packed, names)
    key = "left_out_with_questions" if documents else "left_out"
    return [say(key, names=", ".join(shortened(names, _NAMES_SHOWN)))] if names else []


def _on_questions(workspace: Workspace, result: Result, style: Style) -> list[str]:
    blocks = [render_questions(result.questions, style)]
    attached = (item for answer in result.questions for item in answer.attachments)
    if unshown := list(dict.fromkeys(item.name for item in attached if item.media_type == DOWNLOAD)):
        names = ", ".join(shortened(unshown, _NAMES_SHOWN))
        blocks.append(style.wrap(say("only_downloaded", names=names), 0, "Warning: "))
    if unanswered := [item.name for item in result.questions if item.is_empty]:
        advice = views.how_to_answer(workspace, unanswered[0])
        warning = say("unanswered", names=listed(unanswered), advice=advice)
        blocks.append(style.paint(style.wrap(warning, 0, "Warning: "), "bold", "yellow"))
    return blocks


def _describe(workspace: Workspace, result: Result, warnings: list[str], path: Path, style: Style) -> str:
    blocks = [style.wrap(text, 0, "Warning: ") for text in warnings]
    if unfinished := [
        item for item in views.counting(workspace, result.exercises) if item.status != "passed"
    ]:
        count = f"{len(unfinished)} exercise{' is' if len(unfinished) == 1 else 's are'}"
        lines = [style.paint(f"Warning: {count} unfinished.", "bold", "yellow")]
        for status, (label, _) in LABELS.items():
            if names := [item.name for item in unfinished if item.status == status]:
                lines.append(style.wrap(", ".join(names), 2, f"{label:<13}"))
        blocks.append("\n".join(lines))
    if result.questions:
        blocks += _on_questions(workspace, result, style)
    ending = f"Hand in {path}. If you change anything, save it and pack again."
    return "\n" + "\n\n".join([*blocks, views.total(workspace, result, style), style.wrap(ending)])
