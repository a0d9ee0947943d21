"""A learner's answers to the questions that a person marks, and the PDFs and pictures that go with them."""

import contextlib
import functools
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from grader.errors import UsageError
from grader.learner.work import listing
from grader.learner.workspace import Workspace, is_course
from grader.messages import say
from grader.result import WrittenAnswer
from grader.submission.answers.documents import (
    DOWNLOAD,
    is_document,
    links_in,
    media_type_of,
    mentioned_in,
    provided_files,
    resolve,
)
from grader.submission.answers.naming import FileNames
from grader.submission.archives import is_junk
from grader.submission.intake import readable_name
from grader.submission.sources import is_prose

_COURSE_FOLDERS = ("grader", "tests", "solutions", "docs")
_START_BYTES = 1024


def answers_of(workspace: Workspace) -> list[WrittenAnswer]:
    """As their marker would get them from `pack`. Work that is too large to pack can still be checked."""
    if not workspace.settings.questions:
        return []
    try:
        return _answers(workspace, Documents(workspace).with_work())
    except UsageError as refusal:
        answers = _answers(workspace, workspace.read_work())
        answers[0].notes.append(say("documents_unread", why=refusal))
        return answers


class Documents:
    """The files that may go with an answer, by their names in the zip."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._limits = workspace, workspace.settings.limits
        self._names = FileNames(workspace.settings.questions, workspace.course)
        self._inside = listing(workspace.folder, self._limits.archive_files, with_course_folders=True)
        self._paths = dict(self._inside)
        for path in self._beside():
            self._paths[self._name_of(path)] = path

    def with_work(self) -> dict[str, bytes]:
        files = self._workspace.read_work()
        self._read(files, [name for name in self._paths if name not in files and self._is_wanted(name)])
        for answer in _answers(self._workspace, files):
            self._read(files, [name for name in self._linked_by(answer.text) if name not in files])
        return files

    def left_out(self, packed: Collection[str], others: Collection[str]) -> list[str]:
        """The documents and the `others` that are not packed, as seen from the workspace's folder."""
        shown = {
            name: readable_name(path.relative_to(self._workspace.root).as_posix())
            for name, path in self._paths.items()
            if name not in packed and path.name not in self._provided_files
        }
        return [path for name, path in shown.items() if is_document(name) or path in others]

    def stamp(self) -> list[tuple[str, int, int]]:
        """Changes with any of them, and reads none."""
        stamps = []
        for name, path in self._paths.items():
            with contextlib.suppress(FileNotFoundError):
                stamps.append((name, path.stat().st_size, path.stat().st_mtime_ns))
        return stamps

    def _beside(self) -> Iterator[Path]:
        """The files in the workspace's own folder, and in the learner's folders there."""
        root = self._workspace.root
        passed_over = ("exercises", *(_COURSE_FOLDERS if is_course(root) else ()))
        for path in sorted(root.iterdir()):
            if not (is_junk(path.name) or path.name in passed_over):
                inner = sorted(path.glob("[!.]*")) if path.is_dir() and not path.is_symlink() else [path]
                yield from (item for item in inner if item.is_file())

    def _name_of(self, path: Path) -> str:
        name = readable_name(path.relative_to(self._workspace.root).as_posix())
        return f"beside exercises/{name}" if name in self._inside else name

    def _is_wanted(self, name: str) -> bool:
        path, root = self._paths[name], self._workspace.root
        if name in self._inside:
            is_in_view = not name.startswith(("figures/", "questions/"))
        else:
            is_in_view = path.parent == root
        if self._names.questions_in(name):
            return is_document(name) or is_prose(name) or (is_in_view and path.suffix.lower() != ".zip")
        return is_in_view and path.name not in self._provided_files and (is_document(name) or _is_shown(path))

    def _linked_by(self, text: str) -> list[str]:
        """Only from inside the workspace, so that no link brings a private file into the zip."""
        workspace = self._workspace
        names = mentioned_in(text, [name for name in self._paths if is_document(name)])
        for target in links_in(text):
            with contextlib.suppress(OSError, ValueError):
                path = (workspace.folder / target.replace("\\", "/")).resolve()
                inner = path.relative_to(workspace.root.resolve())
                if path.is_file() and not is_junk(inner.as_posix()) and inner.parts[0] != "exercises":
                    self._paths.setdefault(self._name_of(workspace.root / inner), workspace.root / inner)
            names += resolve(target, "", self._paths)
        return [name for name in names if name not in workspace.course.pages and not name.endswith(".zip")]

    def _read(self, files: dict[str, bytes], names: list[str]) -> None:
        sizes = {name: self._paths[name].stat().st_size for name in names if self._paths[name].is_file()}
        if len(files) + len(sizes) > self._limits.archive_files:
            raise UsageError(say("too_many_to_pack", limit=self._limits.archive_files))
        if sum(map(len, files.values())) + sum(sizes.values()) > self._limits.archive_mb << 20:
            largest = max(sizes, key=sizes.__getitem__)
            path, size = self._workspace.shown(self._paths[largest]), sizes[largest] / (1 << 20)
            raise UsageError(say("too_large_to_pack", path=path, size=size, limit=self._limits.archive_mb))
        files |= {name: self._paths[name].read_bytes() for name in sizes}

    @functools.cached_property
    def _provided_files(self) -> set[str]:
        return provided_files(self._workspace.course)


def _answers(workspace: Workspace, files: Mapping[str, bytes]) -> list[WrittenAnswer]:
    return workspace.submission(files, []).answers


def _is_shown(path: Path) -> bool:
    """A scanner or a phone may give a PDF or a picture no extension."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return media_type_of(file.read(_START_BYTES)) != DOWNLOAD
    return False
