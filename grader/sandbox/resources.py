"""The limits that the operating system enforces, where it has them."""

import contextlib
import os
import sys
from collections.abc import Iterator

from grader.settings import Limits

if sys.platform != "win32":
    import resource

MEGABYTE = 1 << 20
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
