"""Python source as HTML in five colours. A full lexer would take three quarters of a page's time."""

import builtins
import keyword
import re

from markupsafe import Markup, escape

_WORDS = dict.fromkeys(dir(builtins), "nb") | dict.fromkeys(keyword.kwlist, "k")
# Each group is named for its CSS class. An unclosed string still matches, so nothing backtracks.
_TOKEN = re.compile(
    r"""(?P<c>\#.*)
    | (?P<s>[rbfuRBFU]{0,2}(?: (?P<long>'{3}|"{3}) (?:\\[\s\S]|(?!(?P=long))[\s\S])* (?P=long)?
                             | (?P<short>['"]) (?:\\[\s\S]|(?!(?P=short)).)* (?P=short)? ))
    | (?P<m>\.?\d(?:[eE][-+]|[\w.])*)
    | (?P<nf>(?:(?<=\bdef\ )|(?<=\bclass\ ))\w+)
    | \.?\w+""",
    re.VERBOSE,
)


def code_lines(source: str) -> list[Markup]:
    source = re.sub(r"\r\n?", "\n", source.rstrip())
    parts: list[str] = []
    done = 0
    for token in _TOKEN.finditer(source):
        if style := token.lastgroup or _WORDS.get(token[0]):
            parts.append(escape(source[done : token.start()]))
            lines = escape(token[0]).split("\n")
            parts.append("\n".join(f'<span class="{style}">{line}</span>' for line in lines))
            done = token.end()
    parts.append(escape(source[done:]))
    return list(map(Markup, "".join(parts).split("\n")))


def with_code(message: str) -> Markup:
    """A message in which what stands between backticks is set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))
