"""Pictures that are stored inside a notebook or a Markdown text, and what a notebook's cells printed."""

import base64
import binascii
import functools
import re
from typing import Any

from msgspec import Struct, field

from grader.messages import say
from grader.storage import decode_source
from grader.submission.formats import decode_notebook

# Colab, and a Markdown export from Google Docs, paste a picture into the text itself.
PASTED = r"data:image/([\w.+-]{1,20});base64,([\w+/=]*+)"
_LONGEST_OUTPUT = 5000  # characters, from one cell


class _Bundle(Struct):
    """The forms in which one picture is stored, best first."""

    png: Any = field(name="image/png", default=None)
    jpg: Any = field(name="image/jpeg", default=None)
    gif: Any = field(name="image/gif", default=None)
    webp: Any = field(name="image/webp", default=None)
    pdf: Any = field(name="application/pdf", default=None)
    svg: Any = field(name="image/svg+xml", default=None)

    def picture(self) -> tuple[str, bytes] | None:
        """Its extension and its bytes."""
        for extension in _Bundle.__struct_fields__:
            if stored := getattr(self, extension):
                text = _whole(stored)
                # An output's SVG is stored as text, and a pasted one in base 64 like the rest.
                return extension, text.encode(errors="replace") if "<" in text else decoded(text)
        return None


class _OutputBundle(_Bundle):
    plain: Any = field(name="text/plain", default=None)


class _Output(Struct):
    data: _OutputBundle | None = None
    name: Any = None  # of a stream
    text: Any = None

    def printed(self) -> str:
        """Warnings are left out, and so is the text that stands in for a picture."""
        if self.data:
            return "" if self.data.picture() or not self.data.plain else _whole(self.data.plain) + "\n"
        return _whole(self.text or "") if self.name == "stdout" else ""


class PictureCell(Struct, dict=True):
    attachments: dict[str, _Bundle] | None = None
    outputs: list[_Output] | None = None

    @functools.cached_property
    def pasted(self) -> dict[str, bytes]:
        bundles = (self.attachments or {}).items()
        return {name: found[1] for name, bundle in bundles if (found := bundle.picture())}

    @functools.cached_property
    def drawn(self) -> list[tuple[str, bytes]]:
        return [found for item in self.outputs or () if item.data and (found := item.data.picture())]

    @functools.cached_property
    def printed(self) -> str:
        text = "".join(item.printed() for item in self.outputs or ()).rstrip()
        return text if len(text) <= _LONGEST_OUTPUT else f"{text[:_LONGEST_OUTPUT]}\n{say('output_cut')}"


class _Notebook(Struct):
    cells: list[PictureCell] = []


def picture_cells(notebook: bytes) -> dict[int, PictureCell]:
    """By their numbers."""
    return dict(enumerate(decode_notebook(decode_source(notebook).lstrip("\ufeff"), _Notebook).cells, 1))


def _whole(stored: object) -> str:
    """A notebook stores a text whole, or as a list of lines."""
    return "".join(map(str, stored)) if isinstance(stored, list) else str(stored)


def decoded(text: str) -> bytes:
    """Empty if it is damaged."""
    try:
        return base64.b64decode(re.sub(r"[^A-Za-z0-9+/]+", "", text) + "==")
    except binascii.Error:
        return b""
