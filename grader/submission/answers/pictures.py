"""Pictures that are stored inside a notebook or a Markdown text."""

import base64
import binascii
import functools
import re
from typing import Any

from msgspec import Struct, field

from grader.storage import decode_source
from grader.submission.formats import decode_notebook

# Colab, and a Markdown export from Google Docs, paste a picture into the text itself.
PASTED = r"data:image/([\w.+-]{1,20});base64,([\w+/=]*+)"


class _Bundle(Struct):
    """The forms in which one picture is stored, best first. A cell's other output is skipped unread."""

    png: Any = field(name="image/png", default=None)
    jpg: Any = field(name="image/jpeg", default=None)
    gif: Any = field(name="image/gif", default=None)
    webp: Any = field(name="image/webp", default=None)
    pdf: Any = field(name="application/pdf", default=None)
    svg: Any = field(name="image/svg+xml", default=None)

    def picture(self) -> tuple[str, bytes] | None:
        """Its extension and its bytes."""
        for extension in self.__struct_fields__:
            if stored := getattr(self, extension):
                text = "".join(map(str, stored)) if isinstance(stored, list) else str(stored)
                # An output's SVG is stored as text, and a pasted one in base 64 like the rest.
                return extension, text.encode(errors="replace") if "<" in text else decoded(text)
        return None


class _Output(Struct):
    data: _Bundle | None = None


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


class _Notebook(Struct):
    cells: list[PictureCell] = []


def picture_cells(notebook: bytes) -> dict[int, PictureCell]:
    """By their numbers."""
    return dict(enumerate(decode_notebook(decode_source(notebook).lstrip("\ufeff"), _Notebook).cells, 1))


def decoded(text: str) -> bytes:
    """Empty if it is damaged."""
    try:
        return base64.b64decode(re.sub(r"[^A-Za-z0-9+/]+", "", text) + "==")
    except binascii.Error:
        return b""
