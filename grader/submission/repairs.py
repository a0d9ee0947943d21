"""Rewriting code that this Python refuses, where its meaning is not in doubt."""

import ast
import re

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_SPACES = "\x0b\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f"
_UNSEEN = "\x01-\x08\x0e-\x1f\x7f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
_INVISIBLE = re.compile(f"[{_SPACES}\u3000{_UNSEEN}]")
_OUTSIDE_STRINGS = re.compile(f"(?<!\\\\)(?:{_STRING})|([{_SPACES}])|(\u3000)|([{_UNSEEN}])")
_FIELD = rf"""\{{\{{|\{{(?:[^{{}}"'\n]|{_STRING})*+(?=[{{}}])"""
_F_STRING = re.compile(rf"""(?i)\b(?:fr?|rf)(["'])(?:{_FIELD}|\\.|(?!\1)[^{{\\\n])*+\1""")
# Only short lines, since each unclosed string has the rest of its line scanned again.
_LINE_WITH_F_STRING = re.compile(r"""(?im)^(?=.{0,500}+$).*?[fr]["'].*""")
_NEWER_SYNTAX = re.compile(
    r"""(?i:\b(?:fr?|rf))["'][^{]{0,200}\{|^\s*+(?:type \w+ ?[=\[]|(?:def|class) \w+\[)"""
)


def as_it_looks(text: str) -> str:
    """Outside strings, each invisible character becomes as many plain spaces as it takes up on screen."""
    if not _INVISIBLE.search(text):
        return text
    widths = {1: " ", 2: "  ", 3: ""}
    return _OUTSIDE_STRINGS.sub(lambda found: widths.get(found.lastindex or 0, found[0]), text)


def with_older_f_strings(text: str) -> str:
    """Before 3.12, a field of an f-string can hold neither a backslash nor the f-string's own quote."""

    def rewrite(f_string: re.Match[str]) -> str:
        def literal(found: re.Match[str]) -> str:
            return _without_quotes(found[0]) if set(found[0]) & {f_string[1], "\\", "#"} else found[0]

        return re.sub(_FIELD, lambda field: re.sub(_STRING, literal, field[0]), f_string[0])

    return _LINE_WITH_F_STRING.sub(lambda line: _F_STRING.sub(rewrite, line[0]), text)


def may_be_newer_syntax(line: str) -> bool:
    return bool(_NEWER_SYNTAX.search(line))


def _without_quotes(literal: str) -> str:
    """An expression that has the string's value."""
    try:
        data = ast.literal_eval(literal).encode()
    except (SyntaxError, ValueError):
        return literal
    return f"(0x0{data.hex()}).to_bytes({len(data)}).decode()"
