"""The files that one `grader new` writes: all of them, or none."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from grader.errors import UsageError
from grader.storage import write_keeping_mode

TEMPLATES = Path(__file__).with_name("templates")
_BOM = "\ufeff"


def template(file: str, **values: str) -> str:
    text = (TEMPLATES / f"{file}.txt").read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"@{key.upper()}@", value)
    return text


class Changes:
    """Files are named by their paths from the course's folder, and are written in the order given."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.purposes: dict[str, str] = {}  # of the files that the author will want to edit
        self._contents: dict[Path, bytes] = {}

    def has(self, name: str) -> bool:
        return os.path.lexists(self.root / name)

    def text(self, name: str) -> str:
        """Empty if there is no such file."""
        try:
            return (self.root / name).read_text(encoding="utf-8-sig") if self.has(name) else ""
        except ValueError as error:
            raise UsageError(f"{self.root / name} cannot be read: {error}") from None

    def create(self, name: str, text: str, purpose: str = "") -> None:
        # The very same text is what a run that was killed has left.
        if self.has(name) and not ((self.root / name).is_file() and self.text(name) == text):
            raise UsageError(f"{self.root / name} is in the way, so nothing was written. Move it first.")
        self.rewrite(name, text, purpose)

    def rewrite(self, name: str, text: str, purpose: str = "") -> None:
        """A file that exists keeps its line endings and its byte-order mark."""
        path = (self.root / name).resolve()
        old = path.read_bytes() if path.is_file() else b""
        if b"\r\n" in old:
            text = text.replace("\n", "\r\n")
        self._contents[path] = (_BOM + text if old.startswith(_BOM.encode()) else text).encode()
        if purpose:
            self.purposes[name] = purpose

    @contextlib.contextmanager
    def written(self, also: list[Path]) -> Iterator[None]:
        """Everything is put back if the block fails, as are the files that it may `also` write."""
        paths = [*self._contents, *also]
        before = {path: path.read_bytes() if path.is_file() else None for path in paths}
        new_folders = {folder for path in paths for folder in path.parents if not os.path.lexists(folder)}
        try:
            for path, content in self._contents.items():
                write_keeping_mode(path, content)
            yield
        except BaseException:
            for path, old in before.items():
                with contextlib.suppress(OSError):
                    if old is None:
                        path.unlink()
                    elif path.read_bytes() != old:
                        write_keeping_mode(path, old)
            for folder in sorted(new_folders, reverse=True):
                with contextlib.suppress(OSError):
                    folder.rmdir()
            raise
