"""A worker's process, memory and files: limiting them, measuring them, and cleaning up."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.settings import Limits

if sys.platform != "win32":
    import resource

MEGABYTE = 1 << 20
MAX_ENTRIES = 500
_OPEN_FILES = 64


def limit_worker(limits: Limits) -> None:
    if sys.platform == "win32":
        return
    caps = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: limits.scratch_mb * MEGABYTE,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        # Ends a spinning worker whose grader was killed.
        resource.RLIMIT_CPU: int(limits.submission_seconds) + 60,
    }
    if sys.platform == "linux":
        caps[resource.RLIMIT_AS] = _address_space() + limits.memory_mb * MEGABYTE
    for kind, cap in caps.items():
        # It fails only where a lower limit is already in force.
        with contextlib.suppress(ValueError):
            resource.setrlimit(kind, (cap, cap))


@contextlib.contextmanager
def memory_ceiling(megabytes: int) -> Iterator[None]:
    """Within the block, growing by more than this raises MemoryError."""
    if sys.platform != "linux":
        yield
        return
    before = resource.getrlimit(resource.RLIMIT_AS)
    if before[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (_address_space() + megabytes * MEGABYTE, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def _address_space() -> int:
    with open("/proc/self/statm", "rb", buffering=0) as status:  # noqa: PTH123
        return int(status.read(64).split()[0]) * os.sysconf("SC_PAGE_SIZE")


def end_child(pid: int) -> int | None:
    """Its exit code, or None if it had to be killed. Stopping it first tells our kill from another's."""
    os.kill(pid, signal.SIGSTOP)
    status = os.waitpid(pid, os.WUNTRACED)[1]
    if not os.WIFSTOPPED(status):
        return os.waitstatus_to_exitcode(status)
    (os.killpg if os.getpgid(pid) == pid else os.kill)(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    return None


def unlinked_bytes(pid: int, folder: Path, largest: int) -> int:
    """The size of the files that a process has deleted but still holds. Only Linux shows them."""
    sizes = {}
    with contextlib.suppress(OSError), Path(f"/proc/{pid}/maps").open("rb") as mappings:
        # A file that is mapped and no longer open shows no size, so it counts as the largest possible.
        for line in mappings:
            if line.endswith(b" (deleted)\n") and os.fsencode(folder.name) in line:
                sizes[int(line.split()[4])] = largest
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                if not (found := link.stat()).st_nlink:
                    sizes[found.st_ino] = found.st_size
    return sum(sizes.values())


def is_overfull(folder: Path, max_bytes: int, max_entries: int) -> bool:
    pending, entries, size = [folder], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries, size = entries + 1, size + entry.stat(follow_symlinks=False).st_size
                    if entries > max_entries or size > max_bytes:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(Path(entry))
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return size > max_bytes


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
