"""What a student typed into an LMS's text box, which comes as an HTML file."""

import html
import re

from grader.storage import decode_source

_MOST_BYTES = 200_000
_TAG = r"<[/!]?([A-Za-z]\w*+)[^<>]*+>"
_BLOCKS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li"}
_PLAIN = {*_BLOCKS, "br", "ul", "span", "b", "strong", "i", "em"}
_FRAME = {"doctype", "html", "head", "meta", "title", "body"}


def plain_text_of(path: str, data: bytes) -> str | None:
    """None unless it is HTML that text can stand for. A table, a picture or a superscript needs the file."""
    if not path.lower().endswith((".html", ".htm")) or len(data) > _MOST_BYTES:
        return None
    page = decode_source(data).lstrip("\ufeff")
    tags = [name.lower() for name in re.findall(_TAG, page)]
    if "\0" in page or "line-through" in page or not {*_PLAIN, *_FRAME}.issuperset(tags):
        return None
    page = re.sub(r"(?i)<title>[^<]*+</title>", "", page)
    lines = html.unescape(re.sub(_TAG, _break_for, page)).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()


def _break_for(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    return "\n\n" if name in _BLOCKS else "\n" if name == "br" else ""
