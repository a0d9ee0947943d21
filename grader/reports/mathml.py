"""LaTeX, a student's or a lesson's, as MathML that is safe to put on a page."""

import functools
import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from grader.reports.math_layout import for_converter, lay_out
from grader.reports.math_wrapping import WRAPS, allow_breaks

MAX_LENGTH = 2000
_MAX_DEPTH = 40
# A macro can expand a short line without bound, and each \sideset in a row doubles the converter's work.
_EXPANDS = re.compile(r"\\(?:(?:re)?new|def|Declare|sideset)")
_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {
    *("mrow", "mstyle", "mpadded", "mphantom", "mspace", "menclose", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_SWITCH, _SMALL_LENGTH = "true|false", r"[0-2](\.\d{1,4})?em"
# No colour, style, class, link or large size: nothing that could cover or imitate the page's own marks.
_ATTRIBUTES = {
    **dict.fromkeys(["accent", "displaystyle", "fence", "largeop", "movablelimits", "stretchy"], _SWITCH),
    **dict.fromkeys(["width", "minsize", "maxsize", "lspace", "rspace"], _SMALL_LENGTH),
    "columnalign": "left|center|right",
    "form": "prefix|infix|postfix",
    "linethickness": "0",
    "mathvariant": "[a-z-]{1,30}",
    "notation": "[a-z ]{1,40}",
    "scriptlevel": "[0-2]",
    WRAPS: "",
}
_COMMAND = re.compile(r"\\[A-Za-z]")


@functools.lru_cache(maxsize=1024)  # every page of a class quotes the same tasks
def typeset(latex: str, display: bool = False) -> Markup:
    """What cannot be typeset is shown as it was typed."""
    if len(latex) <= MAX_LENGTH and not _EXPANDS.search(latex):
        try:
            tree = convert_to_element(for_converter(latex), display="block" if display else "inline")
            lay_out(tree)
            allow_breaks(tree)
            body = "".join(_markup(child, 0) for child in tree)
        except Exception:  # on broken LaTeX the converter raises its own errors, and Python's too
            return as_typed(latex)
        style = ' displaystyle="true"' if display else ""
        return Markup(f"<math{style}>{body}</math>")
    return as_typed(latex)


def as_typed(text: str) -> Markup:
    return Markup("<code>{}</code>").format(text.strip())


def _markup(element: Element, depth: int) -> str:
    """Written afresh, since the converter's own text passes on whatever markup the student typed."""
    tag, given = element.tag, element.attrib
    if depth > _MAX_DEPTH or tag not in _TOKENS | _LAYOUTS:
        raise ValueError(tag)
    kept = {name: given[name] for name in _ATTRIBUTES if name in given}
    kept = {name: value for name, value in kept.items() if re.fullmatch(_ATTRIBUTES[name], value)}
    if len(element):
        tag = "mrow" if tag in _TOKENS else tag
        body = "".join(_markup(child, depth + 1) for child in element)
    else:
        text = html.unescape(element.text or "")
        if tag == "mi" and _COMMAND.match(text):  # an unknown one, whose braces would be lost
            raise ValueError(text)
        body = html.escape(text)
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    return f"<{tag}{attributes}>{body}</{tag}>"
