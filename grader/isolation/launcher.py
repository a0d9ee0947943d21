"""Starting and ending worker processes, at the strongest isolation that the machine offers."""

import contextlib
import functools
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import msgspec

from grader.engine import PACKAGE, import_path
from grader.errors import MachineFault, UsageError
from grader.isolation.sandbox import landlock, seccomp
from grader.isolation.sandbox.resources import end_child, wipe
from grader.isolation.wire import Start, framed
from grader.settings import Isolation
from grader.storage import cache_folder

_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_TEMPLATE_SECONDS = 300
_NO_SANDBOX = (
    "The sandbox is required, but it needs Linux 5.13 or later with Landlock and seccomp enabled, "
    "and Python on a file system where Landlock works."
)
CAN_FORK = sys.platform == "linux"  # elsewhere each worker is a new Python, which is slower


@dataclass
class Process:
    pid: int
    channel: socket.socket
    end: Callable[[], int | None]  # kills it if need be; gives its exit code if it had already ended


def choose_isolation(wanted: Isolation | None) -> Isolation:
    can_sandbox = landlock.version() > 0 and seccomp.available()
    can_sandbox = can_sandbox and os.environ.get("DERIVELAB_ISOLATION") != "process"
    if wanted == "sandbox" and not can_sandbox:
        raise UsageError(_NO_SANDBOX)
    return wanted or ("sandbox" if can_sandbox else "process")


class Launcher:
    """Serves one submission at a time: its live workers can read each other's scratch folders."""

    def __init__(self, isolation: Isolation | None = None) -> None:
        self.isolation, self._wanted = choose_isolation(isolation), isolation
        self.root = Path(tempfile.mkdtemp(prefix="derivelab-"))
        self._template: subprocess.Popen[bytes] | None = None
        self._forks = CAN_FORK
        if self._forks:
            # Started now, so that it loads NumPy while the grader loads the course.
            self._start_template()

    def launch(self, start: Start) -> Process:
        ours, theirs = socket.socketpair()
        if not self._forks:
            return _spawn(msgspec.msgpack.encode(start), ours, theirs)
        if self._template is None or self._template.poll() is not None:
            self._start_template()
        assert self._template
        ask = functools.partial(_ask, self._template, self._control)
        with theirs:
            pid = ask(start, [theirs.fileno()])
        return Process(pid, ours, lambda: ask(pid, []))

    def give_up_sandbox(self) -> None:
        """A worker has found that it does not work here."""
        if self._wanted == "sandbox":
            raise UsageError(_NO_SANDBOX)
        self.isolation = "process"

    def close(self) -> None:
        self._end_template()
        wipe(self.root)

    def _start_template(self) -> None:
        self._end_template()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.settimeout(_TEMPLATE_SECONDS)
        with theirs:
            call = f"template({theirs.fileno()}, {str(self.root)!r})"
            self._template = _python(call, subprocess.DEVNULL, (theirs.fileno(),))

    def _end_template(self) -> None:
        if self._template is not None:
            self._template.kill()
            self._template.wait()
            self._control.close()


def _ask(template: subprocess.Popen, control: socket.socket, request: Start | int, channel: list[int]) -> Any:
    try:
        socket.send_fds(control, [msgspec.msgpack.encode(request)], channel)
        return msgspec.msgpack.decode(control.recv(32))
    except (OSError, msgspec.DecodeError) as error:
        template.kill()
        template.wait()  # so that the next launch starts another
        raise MachineFault("the process that starts workers has stopped") from error


def _python(call: str, pipes: int, keep: tuple[int, ...] = ()) -> "subprocess.Popen[bytes]":
    """A fresh interpreter that knows nothing of the course, the seed or the user's environment."""
    code = (
        "import gc, sys, site; gc.disable(); site.setquit(); "
        f"sys.path[:] = {[*import_path(), str(PACKAGE.parent)]!a}; "
        f"from grader.isolation.sandbox import entry; sys.path.pop(); gc.enable(); entry.{call}"
    )
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(_ONE_THREAD, "1")
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONBREAKPOINT": "0", "MPLBACKEND": "agg"}
    environment["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    # On Windows a virtual environment's python.exe is only a launcher, whose CPU time would stay zero.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-P", "-c", code],
        stdin=pipes,
        stdout=pipes,
        bufsize=0,
        env=environment,
        cwd=Path(python).anchor,
        pass_fds=keep,
        start_new_session=True,
    )


def _spawn(request: bytes, ours: socket.socket, theirs: socket.socket) -> Process:
    """Pipes cannot time out on Windows, so two threads carry their bytes to and from a socket."""
    child = _python(f"spawned({os.getpid()})", subprocess.PIPE)
    assert child.stdin and child.stdout

    def feed(pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            data = framed(request)
            while data:
                data = data[pipe.write(data) :] or theirs.recv(1 << 16)

    def drain(pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while data := pipe.read(1 << 16):
                theirs.sendall(data)
            theirs.shutdown(socket.SHUT_WR)

    threads = [
        threading.Thread(target=feed, args=[child.stdin], daemon=True),
        threading.Thread(target=drain, args=[child.stdout], daemon=True),
    ]
    for thread in threads:
        thread.start()

    def end() -> int | None:
        if sys.platform == "win32":
            child.kill()
            code = child.wait()
        else:
            code = end_child(child.pid)
            child.poll()  # tells Popen that it is gone
        ours.close()
        for thread in threads:
            thread.join(1)
        theirs.close()
        return code

    return Process(child.pid, ours, end)
