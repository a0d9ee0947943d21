"""The learner's saved files: the same ones are checked, watched and packed."""

import contextlib
import os
from collections.abc import Callable, Collection
from pathlib import Path

from grader.errors import UsageError
from grader.settings import Limits
from grader.submission.archives import Refusal, is_junk
from grader.submission.intake import readable_name, walk
from grader.submission.sources import is_prose

_CODE = (".py", ".ipynb")
_WRITE_UPS = (".pdf", ".doc", ".docx", ".odt", ".tex", ".html", ".qmd", ".ipynb", ".jpg", ".jpeg", ".png")


def read_work(folder: Path, limits: Limits, is_writing: Callable[[str, Path], bool]) -> dict[str, bytes]:
    """The scripts and notebooks in `exercises/`, any data file that they mention, and written answers."""
    paths = listing(folder, limits.archive_files)
    files: dict[str, bytes] = {}

    def read(names: list[str]) -> None:
        for name in names:
            # An editor that saves by renaming leaves a moment in which the file is gone.
            with contextlib.suppress(FileNotFoundError):
                if paths[name].stat().st_size + sum(map(len, files.values())) > limits.archive_mb << 20:
                    raise UsageError(f"{paths[name]} takes your work past {limits.archive_mb} MB, the limit.")
                files[name] = paths[name].read_bytes()

    read([name for name in paths if name.lower().endswith(_CODE)])
    code = b"\n".join(files.values())
    named = [name for name, path in paths.items() if path.suffix != ".md" and os.fsencode(path.name) in code]
    read([name for name in named if name not in files])
    texts = [name for name in paths if name not in files and is_prose(name)]
    read([name for name in texts if is_writing(name, paths[name])])
    return files


def left_out(folder: Path, limits: Limits, known: Collection[str]) -> list[str]:
    """The other files in `exercises/`, and any write-up or notebook beside it, as seen from its parent."""
    inside = [f"{folder.name}/{name}" for name in listing(folder, limits.archive_files) if name not in known]
    beside = [path.name for path in sorted(folder.parent.iterdir()) if path.suffix.lower() in _WRITE_UPS]
    return inside + [readable_name(name) for name in beside if not is_junk(name)]


def listing(folder: Path, most: int, with_course_folders: bool = False) -> dict[str, Path]:
    """A link to a file counts as that file, since it is the learner's own."""
    ignored = [] if with_course_folders else [folder / "figures", folder / "questions"]
    try:
        entries = walk(folder, most, [], ignored)
    except Refusal as refusal:
        raise UsageError(f"{folder} {refusal}. Move the rest elsewhere.") from None
    return {name: path for name, path, _ in sorted(entries) if path.is_file()}
