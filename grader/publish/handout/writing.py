"""Writing a handout's folder and zip, over an earlier release but never over anyone's work."""

import contextlib
import hashlib
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.errors import UsageError
from grader.publish.shipping import Files, zipped
from grader.storage import write_atomically
from grader.submission.archives import is_junk

FORMAT = 1
RECORD = ".release.json"


class _Record(Struct):
    """What a release wrote, by which the next one tells its files from anyone else's."""

    format: int
    sha256: dict[str, str]


def write_handout(files: Files, folder: Path, archive: Path) -> None:
    sums = {name: _sum(content) for name, content in sorted(files.items())}
    record = json.dumps(msgspec.to_builtins(_Record(FORMAT, sums)), indent=1).encode()
    released = _released_files(folder, sums)
    if archive.exists() and not _is_released_zip(archive):
        raise UsageError(
            f"{archive} exists and is not a handout as released. Move it, or choose another --out."
        )
    for name in released:
        if name not in files:
            (folder / name).unlink()
            with contextlib.suppress(OSError):
                (folder / name).parent.rmdir()
    # The record goes last, so that after an interruption each file is either as recorded or as wanted.
    files = files | {RECORD: record}
    for name, content in files.items():
        write_atomically(folder / name, content)
    write_atomically(archive, zipped(files, archive.stem))


def _released_files(folder: Path, wanted: dict[str, str]) -> list[str]:
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise UsageError(f"{folder} is a file. --out names the handout's folder.")
    recorded = _sums((folder / RECORD).read_bytes()) if (folder / RECORD).is_file() else {}
    found = []
    for path in _walk(folder):
        name = path.relative_to(folder).as_posix()
        known = {recorded.get(name), wanted.get(name)} - {None}
        if not known or path.is_symlink() or _sum(path.read_bytes()) not in known:
            raise UsageError(
                f"{path} may be someone's work, so nothing was written. Move it, or choose another --out."
            )
        found.append(name)
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """Caches, .venv and .git are passed over, and so stay as they are."""
    for path in sorted(folder.iterdir()):
        if not is_junk(path.name):
            yield from _walk(path) if path.is_dir() and not path.is_symlink() else [path]


def _is_released_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {name.partition("/")[2]: name for name in archive.namelist()}
            recorded = _sums(archive.read(entries.pop(RECORD)))
            return recorded.keys() == entries.keys() and all(
                _sum(archive.read(entries[name])) == recorded[name] for name in recorded
            )
    except (KeyError, zipfile.BadZipFile):
        return False


def _sums(record: bytes) -> dict[str, str]:
    try:
        return msgspec.json.decode(record, type=_Record).sha256
    except msgspec.DecodeError:
        return {}


def _sum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
