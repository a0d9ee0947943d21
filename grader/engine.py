"""The engine's own files, for those who copy them or must notice that they changed."""

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

PACKAGE = Path(__file__).parent
_folders_left: list[Path] = []  # by `working_in`, for the moment


def engine_files() -> list[Path]:
    """At any depth, templates included, without the course that a wheel carries."""
    found = []
    for parent, folders, names in os.walk(PACKAGE):
        folders[:] = [name for name in folders if name not in ("bundled", "__pycache__")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found)


@functools.cache
def engine_digest() -> str:
    return digest(engine_files())


def digest(files: Iterable[Path], *more: object) -> str:
    """Line endings do not count, so a file checked out on Windows is the same file."""
    contents = [path.read_bytes().replace(b"\r\n", b"\n") for path in files]
    return hashlib.sha256(msgspec.msgpack.encode([contents, repr(more)])).hexdigest()[:20]


@contextlib.contextmanager
def working_in(folder: Path | None) -> Iterator[None]:
    """Makes it the current folder for a while, so that a course's code finds its data files by name."""
    if folder is None:
        yield
        return
    _folders_left.append(Path.cwd())
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        _folders_left.pop()


def import_path() -> list[str]:
    """For a child process: this one's path, less the folders in which a student's files may lie."""
    unsafe = {Path.cwd(), *_folders_left, Path(sys.argv[0] if sys.argv else "").resolve().parent}
    return [entry for entry in sys.path if Path(entry).is_absolute() and Path(entry) not in unsafe]
