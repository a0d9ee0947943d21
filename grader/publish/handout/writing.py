"""Writing a handout's folder and zip, over an earlier release but never over anyone's work."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from grader.errors import UsageError
from grader.generated import GeneratedFolder, checksum, recorded_sums
from grader.publish.shipping import Files, zipped
from grader.storage import write_atomically
from grader.submission.archives import is_junk

RECORD = ".release.json"


def write_handout(files: Files, folder: Path, archive: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --out names the handout's folder.")
    handout = GeneratedFolder(folder, files, RECORD)
    # The whole folder is given to students, so it may hold nothing else.
    for path in _walk(folder) if folder.exists() else ():
        if not handout.is_own(path.relative_to(folder).as_posix()):
            raise UsageError(
                f"{path} may be someone's work, so nothing was written. Move it, or choose another --out."
            )
    if archive.exists() and not _is_released_zip(archive):
        raise UsageError(
            f"{archive} exists and is not a handout as released. Move it, or choose another --out."
        )
    handout.write()
    write_atomically(archive, zipped(handout.files, archive.stem))


def _walk(folder: Path) -> Iterator[Path]:
    """Caches, .venv and .git are passed over, and so stay as they are."""
    for path in sorted(folder.iterdir()):
        if not is_junk(path.name):
            yield from _walk(path) if path.is_dir() and not path.is_symlink() else [path]


def _is_released_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {name.partition("/")[2]: name for name in archive.namelist()}
            recorded = recorded_sums(archive.read(entries.pop(RECORD)))
            return recorded.keys() == entries.keys() and all(
                checksum(archive.read(entries[name])) == recorded[name] for name in recorded
            )
    except (KeyError, zipfile.BadZipFile):
        return False
