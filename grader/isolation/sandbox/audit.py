"""Where the kernel cannot confine a worker, Python refuses the same things.

That keeps scores equal at both levels. It does not stop a determined attacker.
"""

import os
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

_REFUSED = frozenset(
    {
        *("os.fork", "os.forkpty", "os.exec", "os.spawn", "os.posix_spawn", "os.system", "os.startfile"),
        *("subprocess.Popen", "_winapi.CreateProcess", "os.kill", "os.killpg", "socket.__new__"),
        *("os.chmod", "os.chown", "os.utime", "os.link", "os.symlink"),
        *("signal.pthread_kill", "resource.prlimit"),
    }
)
_CHANGES = {
    "os.remove": 1,
    "os.rmdir": 1,
    "os.mkdir": 1,
    "os.truncate": 1,
    "shutil.rmtree": 1,
    "os.rename": 2,
}
_RLIMIT_CPU = 0
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT


def install(readable: list[str], scratch: str) -> None:
    writable = {Path(scratch).resolve(), Path(os.devnull).resolve()}
    visible = writable | {Path(path).resolve() for path in readable}

    def demand(target: Any, roots: set[Path]) -> None:
        if not isinstance(target, int):
            path = Path(os.fsdecode(target or ".")).resolve()
            if path not in roots and roots.isdisjoint(path.parents):
                raise PermissionError(13, "Permission denied", str(target))

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REFUSED or (event == "resource.setrlimit" and arguments[0] == _RLIMIT_CPU):
            _refuse()
        if event == "open":
            demand(arguments[0], writable if arguments[2] & _WRITING else visible)
        elif event in ("os.listdir", "os.scandir"):
            demand(arguments[0], visible)
        elif event in _CHANGES:
            for target in arguments[: _CHANGES[event]]:
                demand(target, writable)

    sys.addaudithook(hook)
    # These raise no event, and would let an answer pass its own end or delay off as the machine's.
    for module, name in ((signal, "raise_signal"), (os, "sched_yield"), (os, "nice"), (os, "setpriority")):
        setattr(module, name, _refuse)


def _refuse(*_: object) -> NoReturn:
    raise PermissionError(1, "Operation not permitted")
