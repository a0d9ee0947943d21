"""From a file, folder or zip to the files inside it, within the limits."""

import contextlib
import functools
import os
import stat
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UsageError
from grader.messages import say
from grader.settings import Limits
from grader.storage import decode_text
from grader.submission.archives import Refusal, is_junk, is_zip, members, open_zip, read_member

Listed = tuple[str, int, Callable[[], bytes]]  # a file's name and size, and a way to read it
_NOT_ARCHIVES = (
    *(".docx", ".xlsx", ".pptx", ".odt", ".ods", ".npz", ".whl", ".pages", ".pt", ".pth"),
    *(".pdf", ".doc"),  # a .docx that was renamed
)


@dataclass
class Files:
    limits: Limits
    contents: dict[str, bytes] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    embedded: dict[str, bytes] = field(default_factory=dict)  # pictures found inside them, by SHA-256
    _count: int = 0
    _bytes: int = 0

    def add_all(self, entries: Iterable[Listed]) -> None:
        # Smallest first, so that a huge data file cannot crowd out the code beside it.
        for name, size, read in sorted(entries, key=lambda entry: (entry[1], entry[0])):
            try:
                self.add(name, size, read)
            except Refusal as refusal:
                self.refusals.append(f"{name} {refusal}, so it and any larger file were not read.")
                break
        self.contents = dict(sorted(self.contents.items()))

    def add(self, name: str, size: int, read: Callable[[], bytes], depth: int = 0) -> None:
        self._charge(size)
        try:
            data = read()
        except OSError as error:
            self.refusals.append(f"{name} cannot be opened: {error.strerror}.")
            return
        if name.lower().endswith(".zip") and not is_zip(data) and b"\ndef " not in b"\n" + data:
            self.refusals.append(
                f"{name} is {kind_of(data) or 'damaged'}, not a zip file that can be opened."
            )
        elif is_zip(data) and not name.lower().endswith(_NOT_ARCHIVES):
            self._add_archive(name, data, depth + 1)
        else:
            self.contents[name] = data

    def _add_archive(self, name: str, data: bytes, depth: int) -> None:
        before = dict(self.contents)
        try:
            if depth > self.limits.archive_depth:
                raise Refusal(f"is a zip nested more than {self.limits.archive_depth} deep, the limit")
            with open_zip(data) as archive:
                entries = members(archive)
                self._check(len(entries), sum(info.file_size for info in entries.values()))
                for inner, info in entries.items():
                    self.add(
                        f"{name}/{inner}",
                        info.file_size,
                        functools.partial(read_member, archive, info),
                        depth,
                    )
        except Refusal as refusal:
            self.contents = before
            self.refusals.append(f"{name} {refusal}, so it was not read.")

    def _charge(self, size: int) -> None:
        self._check(1, size)
        self._count, self._bytes = self._count + 1, self._bytes + size

    def _check(self, count: int, size: int) -> None:
        if self._count + count > self.limits.archive_files:
            raise Refusal(f"takes the submission past {self.limits.archive_files} files, the limit")
        if self._bytes + size > self.limits.archive_mb << 20:
            raise Refusal(f"takes the submission past {self.limits.archive_mb} MB, the limit")


Handed = Path | Mapping[str, bytes] | Files  # a path, files by name, or files already collected


def collect(handed: Handed, limits: Limits) -> Files:
    if isinstance(handed, Files):
        return handed
    files = Files(limits)
    if isinstance(handed, Path):
        files.add_all(
            (name, path.stat().st_size, path.read_bytes) for name, path in paths_under(handed, files)
        )
    else:
        files.add_all((name, len(data), functools.partial(bytes, data)) for name, data in handed.items())
    return files


def kind_of(data: bytes) -> str:
    """What a file that is no source code is, where its first bytes tell."""
    kinds = {
        b"%PDF": "a PDF",
        b"Rar!": "a RAR archive",
        b"7z\xbc\xaf": "a 7z archive",
        b"\x1f\x8b": "a gzip archive",
        b"PK": "an office document or a damaged zip",
        b"\xd0\xcf\x11\xe0": "an office document",
        b"{\\rtf": "a rich-text document",
        b"\x89PNG": "an image",
        b"\xff\xd8\xff": "an image",
    }
    return next(
        (kind for start, kind in kinds.items() if data.startswith(start)), "" if data.strip() else "empty"
    )


def readable_name(name: str) -> str:
    """A file's name as text, whichever encoding it was saved in."""
    return name if name.isprintable() else decode_text(os.fsencode(name))


def student_name(path: Path) -> str:
    """An entry's name, less its extension."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100  (a link keeps its own name)
    return readable_name(whole.name if os.path.isdir(whole) else whole.stem)  # noqa: PTH112


def paths_under(root: Path, files: Files) -> list[tuple[str, Path]]:
    if os.path.isfile(root):  # noqa: PTH113  (unlike Path.is_file, it never raises)
        return [(readable_name(root.name), root)]
    if not os.path.isdir(root):  # noqa: PTH112
        raise UsageError(f"There is no file or folder {root}.")
    try:
        entries = walk(root, files.limits.archive_files, files.refusals)
    except Refusal as refusal:
        files.refusals.append(f"The folder {refusal}, so it was not read.")
        return []
    # A link could point at the solutions or at a classmate's work.
    files.refusals += [say("link", name=name) for name, _, is_plain in entries if not is_plain]
    return [(name, path) for name, path, is_plain in entries if is_plain]


def walk(
    root: Path, most: int, refusals: list[str], ignored: Collection[Path] = ()
) -> list[tuple[str, Path, bool]]:
    """The name and path of each file at any depth, and whether it is a plain one. No link is followed.

    Junk and virtual environments are passed over. Raises Refusal past `most` files and folders.
    """
    found, pending, visited = [], [root], 0
    while pending:
        folder = pending.pop()
        try:
            modes = _modes_in(folder)
        except OSError as error:
            refusals.append(f"{readable_name(folder.name)} cannot be opened: {error.strerror}.")
            continue
        if (visited := visited + len(modes)) > most:
            raise Refusal(f"holds more than {most} files, the limit")
        for path, mode in modes.items():
            if not stat.S_ISDIR(mode):
                found.append((readable_name(path.relative_to(root).as_posix()), path, stat.S_ISREG(mode)))
            elif path not in ignored and not os.path.exists(path / "pyvenv.cfg"):  # noqa: PTH110
                pending.append(path)
    return found


def _modes_in(folder: Path) -> dict[Path, int]:
    modes = {}
    for path in sorted(folder.iterdir()):
        if not is_junk(path.name):
            # An editor that saves by renaming leaves a moment in which the file is gone.
            with contextlib.suppress(FileNotFoundError):
                modes[path] = path.lstat().st_mode
    return modes
