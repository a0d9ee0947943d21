"""Text for a terminal: safe, wrapped, and coloured only where colour is wanted."""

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
    understands = os.environ.get("TERM") != "dumb" and (sys.platform != "win32" or "WT_SESSION" in os.environ)
    colour = stream.isatty() and understands and not os.environ.get("NO_COLOR")
    return Style(colour, min(shutil.get_terminal_size().columns, 100) if stream.isatty() else 80)


def safe(text: str) -> str:
    """With each control character spelt out, so that it cannot act on the terminal."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"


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
    return _PLAIN.get(character) or greek or folded or character.encode(
        "unicode_escape"
    ).decode(), error.start + 1
