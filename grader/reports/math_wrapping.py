"""Places at which a long formula may go on in a new line. Chromium breaks no line of MathML by itself."""

import html
import re
from xml.etree.ElementTree import Element

WRAPS = "data-wraps"  # marks a row of pieces, which templates/maths.css lets wrap. Elsewhere it does nothing
_LONG, _LONG_IN_BRACKETS = 16, 22  # symbols in a row, of which a phone shows about 25
_LONGEST_PIECE = 12
_ROWS = {"math", "mrow", "mstyle", "mtd", "msqrt", "mpadded", "menclose"}
_BREAKS_AFTER = set("=<>≤≥≠≈∝≡∼→⇒⟹⇔⟺+−±∓·⋅×,;")
_OPENING, _CLOSING = set("([{⟨"), set(")]}⟩")
_TALL = {"mfrac", "munder", "munderover", "mtable"}
_TALL_BRACKET = "2em"
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=\S)\xa0(?=\S)")


def allow_breaks(element: Element) -> int:
    """The tree is changed in place. Returns how many symbols it holds."""
    if not len(element):
        text = html.unescape(element.text or "")
        if element.tag == "mtext" and len(text) > _LONG:
            element.text = html.escape(_SPACE_BETWEEN_WORDS.sub(" ", text))
        return len(text)
    sizes = {child: allow_breaks(child) for child in element}
    size = sum(sizes.values())
    brackets = [child for child in element if child.get("fence") == "true"]
    is_long = size > (_LONG_IN_BRACKETS if brackets else _LONG)
    if element.tag in _ROWS and is_long and len(pieces := _pieces(list(element), sizes)) > 1:
        # A bracket now grows only with its own piece, which may be lower than its partner's.
        if brackets and any(part.tag in _TALL for part in element.iter()):
            for bracket in brackets:
                bracket.set("minsize", _TALL_BRACKET)
        row = Element("mrow", {WRAPS: ""})
        row.extend(pieces)
        element[:] = [row]
    return size


def _pieces(row: list[Element], sizes: dict[Element, int]) -> list[Element]:
    """Each ends at a sign, as a line of TeX's does, or else before it grows too long."""
    pieces = [Element("mrow")]
    size = depth = 0
    for before, item in zip([None, *row], row, strict=False):
        is_full = size + sizes[item] > _LONGEST_PIECE
        # A sign alone would lose its spacing, and a short bracket reads better whole.
        if before is not None and size > 1 and (is_full or depth <= 0) and _may_break(before, item, is_full):
            pieces.append(Element("mrow"))
            size = 0
        pieces[-1].append(item)
        size += sizes[item]
        depth += (_symbol(item) in _OPENING) - (_symbol(item) in _CLOSING)
    return pieces


def _may_break(before: Element, item: Element, is_full: bool) -> bool:
    if _symbol(before) in _BREAKS_AFTER:
        return "rspace" not in before.attrib  # which a negative number's sign has
    # A matrix's brackets are its neighbours in the row, and grow with it only in one piece.
    is_attached = _symbol(before) in _OPENING or item.tag == "mtable"
    is_attached |= item.tag == "mo" and _symbol(item) not in _OPENING
    return is_full and not is_attached


def _symbol(element: Element) -> str:
    return html.unescape(element.text or "") if element.tag == "mo" else ""
