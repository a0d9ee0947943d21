"""Text for a terminal: safe, wrapped, coloured only where colour is wanted, and a progress bar."""

import codecs
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from dataclasses import dataclass
from typing import TextIO

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_PROCESS_ESCAPES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
# Controls, and the marks that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN = dict(zip("−–—×·‘’“”≤≥≠≈→‖√∞½²³ᵀΣ", [
    *("-", "-", "--", "x", "*", "'", "'", '"', '"', "<=", ">=", "!=", "~", "->", "||"),
    *("sqrt", "inf", "1/2", "^2", "^3", "^T", "sum"),
], strict=True))  # fmt: skip


@dataclass(frozen=True)
class Style:
    colour: bool = False
    width: int = 80

    def paint(self, text: str, *names: str) -> str:
        if not self.colour or not text:
            return text
        return f"\x1b[{';'.join(str(_CODES[name]) for name in names)}m{text}\x1b[0m"

    def wrap(self, text: str, indent: int = 0, label: str = "") -> str:
        """`text` made safe and wrapped, hanging after `label`. Its own line breaks are kept."""
        lead = " " * indent + label
        lines = [
            part
            for line in safe(text).split("\n")
            for part in textwrap.wrap(line, max(self.width - len(lead), 20), break_on_hyphens=False) or [""]
        ]
        return lead + f"\n{' ' * len(lead)}".join(lines)


def style_for(stream: TextIO) -> Style:
    colour = understands_escapes(stream) and not os.environ.get("NO_COLOR")
    return Style(colour, min(shutil.get_terminal_size().columns, 100) if stream.isatty() else 80)


def understands_escapes(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb" and _enable_escapes(stream)


def _enable_escapes(stream: TextIO) -> bool:
    """A Windows console shows escapes as text until it is told not to. Before Windows 10 it refuses."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(handle, mode.value | _PROCESS_ESCAPES))
    return True


def bar(done: int, total: int, width: int = 24) -> str:
    filled = width * done // max(total, 1)
    return f"[{'#' * filled}{'-' * (width - filled)}] {done}/{total}"


def show_progress(task: str, done: int, total: int) -> None:
    """Redrawn in place on a terminal, and wiped at the end. A log gets only a first line."""
    if sys.stderr.isatty():
        line = f"{bar(done, total)} {task}" if done < total else ""
        print(f"\r{line:<79.79}\r", end="", file=sys.stderr, flush=True)
    elif done == 0:
        print(f"{task} ({total} to do) ...", file=sys.stderr, flush=True)


def safe(text: str) -> str:
    """With each control character spelt out, so that it cannot act on the terminal."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def spell_out_what_cannot_be_shown() -> None:
    """On a console that is not UTF-8, print "sigma^2" for "σ²"."""
    codecs.register_error("derivelab", _spell)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="derivelab")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    name = unicodedata.name(character, "").replace("LAMDA", "LAMBDA")
    greek = name.rpartition(" ")[2].lower() if name.startswith("GREEK") else ""
    folded = unicodedata.normalize("NFKD", character).replace("−", "-").encode("ascii", "ignore").decode()
    escaped = character.encode("unicode_escape").decode()
    return _PLAIN.get(character) or greek or folded or escaped, error.start + 1


def shell_command(*words: str) -> str:
    """As a user can paste it."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
