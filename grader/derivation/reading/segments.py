"""An answer's Markdown, cut into the pieces that are read in different ways."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "skipped", "inline", "display", "code"]
_ENVIRONMENTS = "align|aligned|alignat|equation|gather|gathered|multline|eqnarray|split|flalign|displaymath"
_NOT_A_NEW_BLOCK = r"(?:(?!\n[ ]{0,3}#{1,6} ).)"
_PIECE = re.compile(
    r"(?P<comment><!--(?:(?!<!--).)*?-->)"
    r"|(?P<quote>^[^\S\n]*>[^\n]*)"
    r"|^[ \t]*(?:```+|~~~+)[ \t]*\{?math\}?[ \t]*\n(?P<fenced>.*?)^[ \t]*(?:```+|~~~+)"
    r"|^[ \t]*(?:```+|~~~+)[ \t]*\{?(?:python|py|r|julia|matlab)\b[^\n]*\n(?P<code>.*?)^[ \t]*(?:```+|~~~+)"
    r"|(?P<fence>^[ \t]*(?:```+|~~~+)[^\n`]*$)"
    r"|(?P<rule>^[ \t]*(?:[-=*_][ \t]*){3,}$)"
    rf"|\$\$(?P<dollars>{_NOT_A_NEW_BLOCK}*?)\$\$"
    rf"|(?<!\\)\\\[(?P<brackets>(?:(?!(?<!\\)\\\[){_NOT_A_NEW_BLOCK})*?)\\\]"
    rf"|(?P<environment>\\begin\{{(?P<name>(?:{_ENVIRONMENTS})\*?)\}}"
    r"(?:(?!\\begin\{(?P=name)\}).)*?\\end\{(?P=name)\})"
    r"|(?<!\\)\$`?(?P<dollar>(?:(?!\n[ \t]*\n)[^$`])+?)`?\$"
    r"|\\\((?P<parentheses>(?:(?!\n[ \t]*\n|\\\().)+?)\\\)"
    r"|`(?P<ticks>[^`\n]+)`"
    r"|(?P<tag></?(?:br|b|i|u|p|em|strong|div|span|center|details|summary)\b[^<>=\n]{0,80}(?:=\"[^<>\n]{0,80})?>)",
    re.DOTALL | re.MULTILINE,
)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("fenced", "dollars", "brackets", "environment"), "display"),
    **dict.fromkeys(("dollar", "parentheses"), "inline"),
    "ticks": "text",
    "code": "code",
}


@dataclass(frozen=True)
class Segment:
    kind: Kind
    text: str  # without its delimiters
    start: int  # the offset of that text


def segments(text: str) -> list[Segment]:
    """The first line is the heading, which is skipped."""
    done = len(text.partition("\n")[0])
    found = [Segment("skipped", text[:done], 0)]
    for piece in _PIECE.finditer(text, done):
        group = piece.lastgroup or ""
        found.append(Segment("text", text[done : piece.start()], done))
        found.append(Segment(_KINDS.get(group, "skipped"), piece[group], piece.start(group)))
        done = piece.end()
    return [item for item in [*found, Segment("text", text[done:], done)] if item.text]
