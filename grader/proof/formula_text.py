"""Where the sides and factors of a route lie in its text, in any of the three notations.

The reader's tokens say where a side is. Its factors are found here, so that a fault in the reader cannot
hide the very changes that would show it.
"""

import re
from collections.abc import Container, Iterator

from grader.derivation.reading import vocabulary
from grader.derivation.reading.chains import Side

Span = tuple[int, int]
RAISED_DIGITS, LOWERED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_WRAPPERS = {*vocabulary.ACCENTS, *vocabulary.UPRIGHT, *vocabulary.TEXTS, *vocabulary.TRANSPARENT} - {"boxed"}
_SIZE = r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])\s*"
_BEFORE_SIDE = re.compile(rf"(?:\\(?:{'|'.join(sorted(_WRAPPERS))})(?![a-z])\s*\{{?\s*|{_SIZE})*\Z")
_OPENING = re.compile(rf"(?:{_SIZE})?(?:[(\[{{⟨]|\\\{{|\\langle|\\l[vV]ert)")
_CLOSING = re.compile(rf"(?:{_SIZE})?(?:[)\]}}⟩]|\\\}}|\\rangle|\\r[vV]ert)")
_FRACTION = re.compile(r"\\[dt]?frac")
_LEXEME = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z]+|\d+(?:\.\d+)?|\|\||\*\*|.", re.DOTALL)
# Accents, primes, and the characters that are raised or lowered in themselves.
_SUFFIX = re.compile(
    r"[\u0300-\u036f\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1d6a\u1d9c-\u1dbf\u2070-\u209cⱼ¹²³′″'⊤†]+|\.T\b"
)
_SCRIPT = re.compile(r"(?:[_^]|\*\*)\s*-?")
_SPACE = re.compile(r"\s*")


def span_of(side: Side, text: str) -> Span:
    """With the accent or font that comes before its first token, and the scripts after its last."""
    before = _BEFORE_SIDE.search(text, text.rfind("\n", 0, side.start) + 1, side.start)
    start = end = before.start() if before else side.start
    while end <= max(token.start for token in side.tokens):
        end = _with_scripts(text, _group_end(text, end))
    return start, end


def neighbours(text: str, span: Span, symbols: Container[str]) -> Iterator[tuple[Span, Span]]:
    """Each factor and the next, at every depth. A factor is a symbol, call or bracket with its scripts."""
    (at, end), previous = span, None
    while at < end:
        body_end = _group_end(text, at)
        word = text[at:body_end]
        if word.isascii() and word.isalpha() and not (word in vocabulary.WORDS or word in symbols):
            body_end, word = at + 1, word[0]  # as in Xw
        whole_end = _with_scripts(text, body_end)
        opening = _OPENING.match(text, at) or _FRACTION.match(text, at)
        is_name = not opening and any(map(str.isalpha, word))
        if opening:
            yield from neighbours(text, (opening.end(), body_end), symbols)
        elif is_name and word not in symbols and (call := _OPENING.match(text, whole_end)):
            body_end = _group_end(text, whole_end)
            yield from neighbours(text, (call.end(), body_end), symbols)
            whole_end = _with_scripts(text, body_end)
        if opening or is_name or word[0].isdigit():
            yield from [(previous, (at, whole_end))] if previous else []
            previous = at, whole_end
        at = whole_end


def _group_end(text: str, at: int) -> int:
    """Of a bracket, of a command with its arguments, or else of one word, number or sign."""
    if opening := _OPENING.match(text, at):
        at = opening.end()
        while at < len(text) and not _CLOSING.match(text, at):
            at = _group_end(text, at)
        closing = _CLOSING.match(text, at)
        return closing.end() if closing else at
    lexeme = _CLOSING.match(text, at) or _LEXEME.match(text, at)
    if lexeme is None:
        return at
    command = lexeme[0][1:] if lexeme[0].startswith("\\") else ""
    at = lexeme.end()
    for _ in range(2 if command in vocabulary.FRACTIONS else int(command in _WRAPPERS)):
        at = _SPACE.match(text, at).end()  # type: ignore[union-attr]
        at = at + 1 if text[at : at + 1].isalnum() else _group_end(text, at)
    return at


def _with_scripts(text: str, at: int) -> int:
    while found := _SUFFIX.match(text, at) or _SCRIPT.match(text, at):
        at = found.end() if found.re is _SUFFIX else _group_end(text, found.end())
    return at
