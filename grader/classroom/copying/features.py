"""What one answer can have in common with another: small pieces of its dataflow, each reduced to a number."""

import ast
import re
import textwrap
import warnings
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.copying.dataflow import Dataflow, Line, Term, TooLarge

_DEPTH = 3
_MOST_CHARACTERS = 40_000
_UNORDERED = {"Add", "Mult", "Eq", "NotEq", "And", "Or", "BitAnd", "BitOr", "maximum", "minimum", "either"}
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError, TooLarge)
_COMMENT_OR_DOCSTRING = re.compile(r'#.*|"""[^"]*"""' r"|'''[^']*'''")
_LAYOUT = re.compile(r"\\(?:left|right|[Bb]igg?[lr]?|q?quad)\b|\\[,;!\\]|[\s$&{}.,]")


class Feature(NamedTuple):
    parts: tuple[int, ...]  # the smaller features that it implies
    shape: int  # the same whichever parameters it is applied to, and so in every exercise


@dataclass
class Features:
    """Of one answer, by their numbers."""

    every: dict[int, Feature] = field(default_factory=dict)
    live: set[int] = field(default_factory=set)  # those that are not dead code
    by_line: dict[Line, set[int]] = field(default_factory=dict)  # those that decide whether a line is marked


def code_features(pieces: Sequence[str], opaque: Collection[str]) -> Features:
    """`pieces` are the function, and then its helpers."""
    flow = Dataflow(opaque)
    try:
        if sum(map(len, pieces)) > _MOST_CHARACTERS:
            raise TooLarge
        for piece, source in enumerate(pieces[1:], 1):
            flow.read(_parse(source), piece)
        module = _parse(pieces[0])
        flow.read(module)
        for node in module.body:
            if isinstance(node, ast.FunctionDef):
                flow.call(node)
    except _UNREADABLE:
        return _as_one_feature(pieces[0])
    return _of_terms(flow.terms, flow.live())


def line_features(text: str) -> Features:
    """A derivation's lines of mathematics, apart from their spacing. Its quoted task is left out."""
    found = Features()
    for row, line in enumerate(text[:_MOST_CHARACTERS].split("\n")):
        if re.search("[=∝＝]|propto", line) and not line.lstrip().startswith(">"):
            number = _number(_LAYOUT.sub("", line))
            found.every[number], found.by_line[0, row] = Feature((), number), {number}
    found.live = set(found.every)
    return found


def _parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(textwrap.dedent(source))


def _of_terms(terms: list[Term], live: set[Term]) -> Features:
    """Each term gives a feature for each depth to which its parts are followed, and two for its spelling."""
    found = Features()
    numbers: dict[Term, list[int]] = {}
    for term in terms:
        label = _number(term.label)
        shape = label if term.line else 0
        own = {label: Feature((), shape)}
        chain = [label]
        for depth in range(_DEPTH):
            parts = [numbers[part][depth] for part in term.parts]
            if parts:
                shapes = [found.every[part].shape for part in parts]
                number = _combine(chain[-1], parts, term.label in _UNORDERED)
                own[number] = Feature((chain[-1], *parts), _combine(label, shapes, term.label in _UNORDERED))
            chain.append(number if parts else label)
        numbers[term] = chain
        if term.line:
            found.by_line.setdefault(term.line, set()).add(chain[1])
        if term in live:
            found.live.update(own)
        if term.spelling or term.label in _UNORDERED:
            spelling = _number(f"{term.label} as {term.spelling}")
            own[spelling] = Feature((label,), spelling)
            spelt = _combine(spelling, [label, *(numbers[part][0] for part in term.parts)], False)
            own[spelt] = Feature((chain[1], spelling), _combine(spelling, [own[chain[1]].shape], False))
        found.every |= own
    return found


def _as_one_feature(source: str) -> Features:
    """Few answers cannot be parsed, so each of their pieces would look rare. Only the whole is compared."""
    source = source[:_MOST_CHARACTERS]
    names: dict[str, int] = {}
    bare = re.sub(
        r"(?<![.\w])[^\W\d]\w*",
        lambda name: f"v{names.setdefault(name[0], len(names))}",
        _COMMENT_OR_DOCSTRING.sub("", source),
    )
    number = _number("".join(bare.split()))
    lines = {(0, row): {number} for row in range(source.count("\n") + 1)}
    return Features({number: Feature((), number)}, {number}, lines)


def _number(text: str) -> int:
    """Unlike the hash of a string, this is the same in every run."""
    return zlib.crc32(text.encode(errors="surrogatepass"))


def _combine(head: int, parts: Iterable[int], is_unordered: bool) -> int:
    return hash((head, *(sorted(parts) if is_unordered else parts)))
