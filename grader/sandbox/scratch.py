"""Measuring and removing a folder that student code has written to."""

import contextlib
import os
from pathlib import Path

MAX_ENTRIES = 500


def is_overfull(folder: Path, max_bytes: int) -> bool:
    pending, entries, size = [folder], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries, size = entries + 1, size + entry.stat(follow_symlinks=False).st_size
                    if entries > MAX_ENTRIES or size > max_bytes:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(Path(entry))
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return False


def wipe(folder: Path) -> None:
    """Unlike shutil.rmtree, this copes with any depth and with folders made unreadable."""
    pending = [folder]
    with contextlib.suppress(FileNotFoundError):
        while pending:
            current = pending.pop()
            for entry in list(os.scandir(current)):
                if entry.is_dir(follow_symlinks=False):
                    Path(entry).chmod(0o700)
                    pending.append(Path(entry).rename(folder / os.urandom(8).hex()))
                else:
                    Path(entry).unlink()
            if current != folder:
                current.rmdir()
        folder.rmdir()
