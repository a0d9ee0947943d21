"""The learner's saved files: the same ones are checked, watched and packed."""

import contextlib
import os
from collections.abc import Collection
from pathlib import Path

from grader.errors import UsageError
from grader.settings import Limits
from grader.submission.archives import is_junk
from grader.submission.intake import readable_name

_CODE = (".py", ".ipynb")
_WRITE_UPS = (".pdf", ".doc", ".docx", ".odt", ".tex", ".html", ".qmd", ".ipynb", ".jpg", ".jpeg", ".png")


def read_work(folder: Path, limits: Limits) -> dict[str, bytes]:
    """The scripts and notebooks in `exercises/`, and any data file whose name they mention."""
    paths = _listing(folder, limits.archive_files)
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
    return files


def left_out(folder: Path, limits: Limits, known: Collection[str]) -> list[str]:
    """The other files in `exercises/`, and any write-up or notebook beside it, as seen from its parent."""
    inside = [f"{folder.name}/{name}" for name in _listing(folder, limits.archive_files) if name not in known]
    beside = [path.name for path in sorted(folder.parent.iterdir()) if path.suffix.lower() in _WRITE_UPS]
    return inside + [readable_name(name) for name in beside if not is_junk(name)]


def _listing(folder: Path, most: int) -> dict[str, Path]:
    found, visited = {}, 0
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        folders[:] = [
            name
            for name in folders
            if not (
                is_junk(name) or here / name == folder / "figures" or (here / name / "pyvenv.cfg").exists()
            )
        ]
        visited += len(folders) + len(names)
        if visited > most:
            raise UsageError(f"{folder} holds more than {most} files, the limit. Move the rest elsewhere.")
        for path in (here / name for name in names):
            if not is_junk(path.name) and path.is_file():
                found[readable_name(path.relative_to(folder).as_posix())] = path
    return dict(sorted(found.items()))
