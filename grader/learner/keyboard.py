"""Single key presses, without waiting for Enter."""

import contextlib
import os
import re
import select
import signal
import stat
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def key_presses() -> Iterator[Callable[[], str]]:
    """Gives a function that returns the keys pressed since it was last called. A pipe may send them too."""
    with _unbuffered():
        yield _pressed


def _pressed() -> str:
    """Never waits: on Windows, a thread that waits on standard input makes NumPy's import hang."""
    with contextlib.suppress(OSError):
        # An arrow or function key is an escape sequence, whose letters are not commands.
        return re.sub(r"\x1b(\[[\d;]*|O)?.?", "", _waiting_input()).lower()
    return ""


def _waiting_input() -> str:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        if os.isatty(0):
            key = msvcrt.getwch() if msvcrt.kbhit() else ""
            return f"\x1b{msvcrt.getwch()}" if key in ("\x00", "\xe0") else key
        is_waiting = stat.S_ISREG(os.fstat(0).st_mode) or _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]
    else:
        is_waiting = select.select([0], [], [], 0)[0]
    return os.read(0, 1024).decode("latin-1") if is_waiting else ""


@contextlib.contextmanager
def _unbuffered() -> Iterator[None]:
    if sys.platform == "win32" or not os.isatty(0):
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(0)
    # The shell takes the terminal back on Ctrl-Z.
    resumed = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(0))
    try:
        tty.setcbreak(0, termios.TCSANOW)
        yield
    finally:
        signal.signal(signal.SIGCONT, resumed)
        with contextlib.suppress(termios.error):
            termios.tcsetattr(0, termios.TCSADRAIN, before)
