"""Mending the converter's MathML, so that a browser sets it as TeX would."""

import html
import re
from xml.etree.ElementTree import Element

_NONE, _THIN = "0em", "0.17em"
_SCRIPTS = {"msub": 2, "msup": 2, "msubsup": 3, "munder": 2, "mover": 2, "munderover": 3}  # and their parts
_ROWS = {"math", "mrow", "mstyle", "mtd", "msqrt", "mpadded", "mphantom", "menclose"}
_FUNCTION = re.compile(r"[A-Za-z]{2,}")
_WITH_LIMITS = {"min", "max", "argmin", "argmax", "lim", "sup", "inf", "∑", "∏"}
_LIMITS = {"msub": "munder", "msubsup": "munderover"}
_SIGNS, _BARS, _OPENING, _CLOSING = set("+−±∓"), set("|‖"), set("([{⟨"), set(")]}⟩")
_UNSPACED = {*_BARS, *_OPENING, *_CLOSING, *"/∇∂⊤∞."}
_ORDINARY = {*_CLOSING, *"⊤!∞…⋯"}  # operators to the converter, though what follows treats them as values
_MISTAKEN_FOR_LETTERS = set(":;±∓")
_ACCENTS = {"^": "ˆ", "~": "˜", "¯": "¯"}
# The converter misreads these commands and environments.
_REWRITES = (
    (r"\\arg\s*(?:\\,\s*)?\\?(min|max)(?![A-Za-z])", r"\\operatorname{arg\1}"),
    (r"\\(begin|end)\{(?:aligned|split)\}", r"\\\1{align*}"),
    (r"\\(?:begin|end)\{(?:equation|gather|gathered)\*?\}", " "),
    (r"\\mathrm\{([A-Za-z])\}", r"\\text{\1}"),
    (r"\\sim(?![A-Za-z])", r"\\thicksim"),
    (r"\\tag", r"\\qquad\\tag"),  # or an equation's number looks like a factor
)


def for_converter(latex: str) -> str:
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    return latex


def lay_out(element: Element, is_script: bool = False) -> None:
    """The tree is changed in place."""
    if element.tag in _SCRIPTS:
        _mend_scripts(element)
    for place, child in enumerate(element):
        lay_out(child, is_script or (element.tag in _SCRIPTS and place > 0))
    text = _text(element)
    if element.tag == "mi" and re.fullmatch("[Α-Ω]", text):
        element.attrib.setdefault("mathvariant", "normal")
    elif element.tag == "mi" and (_FUNCTION.fullmatch(text) or text in _MISTAKEN_FOR_LETTERS):
        element.tag = "mo"
    if element.tag == "mo":
        if text in _BARS and "minsize" not in element.attrib:
            element.attrib.setdefault("stretchy", "false")
        if is_script or text in _UNSPACED:
            element.attrib.update(lspace=_NONE, rspace=_NONE)
    if element.tag in _ROWS:
        _space_row(list(element))
        _break_lines(element)


def _mend_scripts(element: Element) -> None:
    if (
        extra := len(element) - _SCRIPTS[element.tag]
    ) > 0:  # a matrix's brackets arrive as parts of their own
        element[: extra + 1] = [_holding("mrow", element[: extra + 1])]
    if element.tag == "mover" and _text(element[-1]) in _ACCENTS:
        element.set("accent", "true")
        element[-1].text = _ACCENTS[_text(element[-1])]
        element[-1].set("stretchy", "false")
    elif element.tag == "msup" and _text(element[1]) in ("′", "″"):  # a font's primes are raised already
        element.tag = "mrow"
    elif element.tag in _LIMITS and _text(element[0]) in _WITH_LIMITS:
        element.tag = _LIMITS[element.tag]
        element[0].set("movablelimits", "true")


def _space_row(row: list[Element]) -> None:
    """A browser would set "T log x" as "Tlogx", and the sign in "= -1" as a subtraction."""
    bars = 0
    follows_value = False
    for item, after in zip(row, [*row[1:], None], strict=False):
        symbol = _operator(item)
        core = _core(item)
        if _FUNCTION.fullmatch(symbol):
            is_tight = after is None or (item.tag != "munder" and _operator(after) in _OPENING)
            core.attrib.update(lspace=_THIN if follows_value else _NONE, rspace=_NONE if is_tight else _THIN)
        elif symbol in _SIGNS and not follows_value:
            core.attrib.update(lspace=_NONE, rspace=_NONE)
        elif symbol == "…":
            core.attrib.update(lspace=_NONE, rspace=_THIN)
        if symbol in _BARS:
            bars += 1
            follows_value = bars % 2 == 0
        elif item.tag != "mspace":
            follows_value = not symbol or symbol in _ORDINARY


def _break_lines(row: Element) -> None:
    """Browsers ignore a line break, so the lines become a table's rows."""
    lines: list[list[Element]] = [[]]
    for child in row:
        if child.get("linebreak") == "newline":
            lines.append([])
        else:
            lines[-1].append(child)
    if len(lines) > 1:
        rows = [_holding("mtr", [_holding("mtd", line)]) for line in lines if line]
        row[:] = [_holding("mtable", rows)]
        row[0].set("displaystyle", "true")


def _holding(tag: str, children: list[Element]) -> Element:
    element = Element(tag)
    element.extend(children)
    return element


def _core(element: Element) -> Element:
    """What the scripts, if there are any, are attached to."""
    return _core(element[0]) if element.tag in _SCRIPTS and len(element) else element


def _operator(element: Element) -> str:
    core = _core(element)
    return _text(core) if core.tag == "mo" else ""


def _text(element: Element) -> str:
    return html.unescape(element.text or "")
