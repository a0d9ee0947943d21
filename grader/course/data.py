"""A unit's data files. Students get a copy to look at, and all marking uses the course's own."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from grader.course.layers import Layers
from grader.engine import digest
from grader.errors import UsageError
from grader.storage import cache_folder, write_atomically

IN_COURSE, IN_HANDOUT = "solutions/data", "tests/public/data"  # each has a folder for each unit
MOST_MB, MOST_FILES = 20, 300  # for a unit: every worker gets a copy
DataFiles = dict[str, Path]  # by the path with which code opens each
_LEFT_BY_PROGRAMS = (".", "~$", "__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
# These have another meaning in the folder `exercises/`, where a student's copies go.
RESERVED_ENDINGS, _RESERVED_FOLDERS = (".py", ".ipynb", ".md"), ("figures/", "questions/")


def find_data(layers: Layers, folder: str, units: Collection[str]) -> dict[str, DataFiles]:
    """By unit, for those that have any."""
    found: dict[str, DataFiles] = {}
    for path in layers.files(f"{folder}/*/**/*"):
        unit, *parts = layers.name_of(path).removeprefix(f"{folder}/").split("/")
        if unit in units and path.is_file() and not any(part.startswith(_LEFT_BY_PROGRAMS) for part in parts):
            found.setdefault(unit, {})["/".join(parts)] = path
    first: DataFiles = {}
    for unit, files in found.items():
        if len(files) > MOST_FILES:
            raise UsageError(
                f"{folder}/{unit} has more than {MOST_FILES} files, the limit. Join them in a .npz file."
            )
        if sum(path.stat().st_size for path in files.values()) > MOST_MB << 20:
            raise UsageError(
                f"The files in {folder}/{unit} are larger than {MOST_MB} MB together, the limit."
            )
        for name, path in files.items():
            if name.lower().endswith(RESERVED_ENDINGS) or name.startswith(_RESERVED_FOLDERS):
                raise UsageError(
                    f"{path} cannot be a data file: among a student's files it would be taken for an answer "
                    "or for part of a lesson. Rename it, or move it out."
                )
            other = first.setdefault(name.lower(), path)
            if other != path and other.read_bytes() != path.read_bytes():
                raise UsageError(
                    f"{other} and {path} differ, but would be one file for a student. Rename one."
                )
    return found


def data_sums(files: DataFiles) -> list[tuple[str, str]]:
    """Of the exact bytes, since a line ending in a binary file is data too."""
    return [(name, hashlib.sha256(path.read_bytes()).hexdigest()) for name, path in files.items()]


def folder_holding(files: DataFiles) -> Path | None:
    """Where some are inherited and some are not, they are copied to one place."""
    homes = {path.parents[name.count("/")] for name, path in files.items()}
    if len(homes) <= 1:
        return next(iter(homes), None)
    folder = cache_folder() / "data" / digest([], data_sums(files))
    for name, path in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != path.read_bytes():
            write_atomically(folder / name, path.read_bytes())
    return folder
