"""A folder that a command fills, and may fill again, without ever replacing anyone's work."""

import contextlib
import hashlib
import json
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.storage import write_atomically

FORMAT = 1


class _Record(Struct):
    """What one run wrote, by which the next one tells its files from anyone else's."""

    format: int
    sha256: dict[str, str]


class GeneratedFolder:
    def __init__(self, folder: Path, files: dict[str, bytes], record_name: str) -> None:
        """The files are given by their paths inside the folder, with forward slashes."""
        self._folder = folder
        self._wanted = {name: checksum(content) for name, content in sorted(files.items())}
        record = folder / record_name
        self._recorded = recorded_sums(record.read_bytes()) if record.is_file() else {}
        # The record goes last, so that after an interruption each file is either as recorded or as wanted.
        self.files = files | {record_name: record_of(self._wanted)}

    def is_own(self, name: str) -> bool:
        """Whether this is a file that a run wrote, unchanged and reached through no link."""
        path = self._folder / name
        known = {self._recorded.get(name), self._wanted.get(name)} - {None}
        if not known or not path.is_file() or not self._is_inside(name):
            return False
        return checksum(path.read_bytes()) in known

    def obstacle(self) -> Path | None:
        """The first thing of someone else's that writing would replace, or write through."""
        for name in self._wanted:
            path = self._folder / name
            if path.parent.is_file():
                return path.parent
            if not self._is_inside(name) or (path.exists() and not self.is_own(name)):
                return path
        return None

    def write(self) -> None:
        """Also removes the files of the last run that are no longer wanted."""
        for name in self._recorded.keys() - self._wanted.keys():
            if self.is_own(name):
                (self._folder / name).unlink()
                with contextlib.suppress(OSError):
                    (self._folder / name).parent.rmdir()
        for name, content in self.files.items():
            write_atomically(self._folder / name, content)

    def _is_inside(self, name: str) -> bool:
        root = self._folder.resolve()
        return not Path(name).is_absolute() and (root / name).resolve() == root / name


def record_of(sums: dict[str, str]) -> bytes:
    return json.dumps(msgspec.to_builtins(_Record(FORMAT, sums)), indent=1).encode()


def recorded_sums(record: bytes) -> dict[str, str]:
    try:
        return msgspec.json.decode(record, type=_Record).sha256
    except (msgspec.DecodeError, UnicodeDecodeError):
        return {}


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
