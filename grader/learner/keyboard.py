"""Single key presses, without waiting for Enter."""

import contextlib
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def key_presses() -> Iterator[Callable[[], str]]:
    """Gives a function that returns the keys pressed since it was last called. A pipe may send them too."""
    pressed: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        with contextlib.suppress(OSError):
            while keys := _read():
                # An arrow or function key is an escape sequence, whose letters are not commands.
                pressed.put("" if keys.startswith("\x1b") else keys)

    with _unbuffered():
        threading.Thread(target=listen, daemon=True).start()
        yield lambda: "".join(pressed.get() for _ in range(pressed.qsize())).lower()


def _read() -> str:
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import msvcrt

        key = msvcrt.getwch()
        if key in "\x00\xe0":
            return f"\x1b{msvcrt.getwch()}"
        return "q" if key == "\x03" else key
    return os.read(0, 64).decode("latin-1")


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
