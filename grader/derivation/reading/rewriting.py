"""Layout and shorthand, rewritten as the plain formulas that they stand for before any token is read."""

import html
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from grader.derivation.faults import LIMITS, Refusal

NO_WIDTH = "\ufeff"
Replacement = tuple[int, int, str]  # from, to, and the new text

_EMPHASIS = re.compile(
    r"(?<![A-Za-z0-9α-ω)\]}|‖*])(\*\*)(?=[^\s\d])([^\n]{1,300}?)(?<=\S)\*\*(?![0-9(])"
    r"|(?<![^\s(])(\*)(?=[^\W\d])([^\n*=]{3,100})(?<=\S)\*(?![\w(])"
)
_LABEL = re.compile(
    r"(?:[-—.·]{2,40}+|[…⋯]{1,20}+)[ \t]{0,20}+(?:[(（][\w*＊]{1,3}[)）]|[①-⑳])[ \t]*$", re.MULTILINE
)
_HARD_BREAK = re.compile(r"(?<!\\)\\$", re.MULTILINE)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{2,5});")
_RATIO = r"([^\s:=＝$]{1,60}) ?: ?([^\s:=＝$]{1,60})"
_SHORTHAND = {
    re.compile(r"<(?=[^\s=-])([^<>=\n]{1,60},[^<>=\n]{1,60})(?<=[^\s-])>(?![=\d])"): r"⟨\1⟩",
    re.compile(r"\b(sum|product|prod) over (?:all )?([ijk])\b(?: of\b)?"): r"\1_\2",
    re.compile(r"\bprop(?:\.|ortional)? to\b", re.IGNORECASE): "∝",
    re.compile(r"\b(d[A-Za-z]{1,4})_(d[a-z]{1,5})\b"): r"\1/\2",
    re.compile(rf"(?m)^([ $]*){_RATIO} ?[=＝] ?{_RATIO}(?=[ $]*$)"): r"\1(\2)/(\3) = (\4)/(\5)",
    re.compile(r"\\(?:overset|stackrel)\{(?:\+? ?[cC]|\+|\\\w+\{(?:c|const)\}|const)\}\{?=\}?"): "= const + ",
    re.compile(r"\bgrad_([A-Zl])\b"): r"grad \1",
}
_SLASHED_NUMBER = re.compile(r"^([ \t]*\d{1,2})/ ", re.MULTILINE)
_BAR = re.compile(r"-{3,}|[─—]{2,}")
_OVERHANG = 2  # columns by which a numerator may be wider than its bar

_DEFINITION = re.compile(
    r"\\(?:(?:re|provide|new)+command\*?|def|(?P<operator>DeclareMathOperator\*?))"
    r"\s*\{?\\(?P<name>[A-Za-z]+)\}?(?:\[(?P<count>\d)\]|(?P<marks>(?:#\d)*))(?=\{)"
)
_COMMAND = re.compile(r"\\([A-Za-z]+)(?:\[(2)\])?")
_ARGUMENT = re.compile(r"\s*(?:(\{)|\\[A-Za-z]+|\S)")
_BRACE = re.compile(r"(?<!\\)[{}]")
_LETTER_LABEL = re.compile(r"_(?:\{(?:=:?|:=|\\equiv|\\[,;]|\s)*([ABD-Zabd-z])\}|([ABD-Zabd-z])\b)")
_MOST_LABELS = 40
_LONGEST_ARGUMENT = 1_000
_MACRO_DEPTH = 4


@dataclass
class Rewritten:
    text: str
    origins: list[int] | range  # for each character and the end, its offset in the answer as it was written

    def replace(self, replacements: Iterable[Replacement]) -> None:
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for start, end, new in replacements:
            pieces += [self.text[done:start], new]
            is_in_place = len(new) == end - start
            origins += self.origins[done:end] if is_in_place else self.origins[done:start]
            origins += [] if is_in_place else [self.origins[start]] * len(new)
            done = end
            if len(origins) > 2 * LIMITS["length"]:
                raise Refusal("length")
        if pieces:
            self.text, self.origins = "".join([*pieces, self.text[done:]]), [*origins, *self.origins[done:]]

    def substitute(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> None:
        found = pattern.finditer(self.text)
        self.replace(
            (*item.span(), item.expand(new) if isinstance(new, str) else new(item)) for item in found
        )


def rewritten_text(text: str) -> Rewritten:
    answer = Rewritten(text, range(len(text) + 1))
    answer.substitute(_ENTITY, lambda entity: html.unescape(entity[0]))
    answer.substitute(_HARD_BREAK, "")
    _expand_macros(answer)
    _define_labels(answer)
    answer.replace(_drawn_fractions(answer.text))
    answer.substitute(_EMPHASIS, _without_stars)
    answer.substitute(_LABEL, "")
    for pattern, new in _SHORTHAND.items():
        answer.substitute(pattern, new)
    if len(_SLASHED_NUMBER.findall(answer.text)) > 1:
        answer.substitute(_SLASHED_NUMBER, r"\1) ")
    return answer


def _without_stars(emphasis: re.Match[str]) -> str:
    blank = NO_WIDTH * len(emphasis[1] or emphasis[3])
    return blank + (emphasis[2] or emphasis[4]) + blank


def _define_labels(answer: Rewritten) -> None:
    """A letter under a brace names what stands over it. That is said again, in a sentence at the end."""
    sentences = []
    for found in itertools.islice(re.finditer(r"\\underbrace", answer.text), _MOST_LABELS):
        body, end = _argument(answer.text, found.end())
        if label := _LETTER_LABEL.match(answer.text, end):
            sentences.append(f"\n\nHere ${label[1] or label[2]} = {body}$.")
    end = len(answer.text)
    answer.replace([(end, end, "".join(sentences))] if sentences else [])


def _drawn_fractions(text: str) -> list[Replacement]:
    """Bars of dashes in an equation, with nothing on the lines above and below but their two parts."""
    found: list[Replacement] = []
    lines, start = text.split("\n"), 0
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        bars = list(_BAR.finditer(line)) if re.search("[=∝]", line) else []
        tops, bottoms = _over_bars(above, bars), _over_bars(below, bars)
        if tops and bottoms and (not found or found[-1][1] <= start):
            middle = start + len(above) + 1
            found.append((start, middle, ""))
            for bar, top, bottom in zip(bars, tops, bottoms, strict=True):
                found.append((middle + bar.start(), middle + bar.end(), f"(({top})/({bottom}))"))
            found.append((middle + len(line), middle + len(line) + 1 + len(below), ""))
        start += len(above) + 1
    return [(start, end, _as_derivative(new)) for start, end, new in found]


def _over_bars(line: str, bars: list[re.Match[str]]) -> list[str]:
    parts = [line[max(0, bar.start() - _OVERHANG) : bar.end() + _OVERHANG].strip() for bar in bars]
    is_whole = all(parts) and "".join(parts).replace(" ", "") == "".join(line.split()) and "=" not in line
    return parts if is_whole else []


def _as_derivative(fraction: str) -> str:
    return re.sub(r"^\(\(([d∂].*)\)/\(([d∂].*)\)\)$", r"\\frac{\1}{\2}", fraction)


def _expand_macros(answer: Rewritten) -> None:
    macros: dict[str, tuple[int, str]] = {}
    definitions: list[Replacement] = []
    for found in _DEFINITION.finditer(answer.text):
        if not definitions or definitions[-1][1] <= found.start():
            body, end = _argument(answer.text, found.end())
            count = int(found["count"] or len(found["marks"]) // 2)
            macros[found["name"]] = count, rf"\operatorname{{{body}}}" if found["operator"] else body
            definitions.append((found.start(), end, ""))
    answer.replace(definitions)
    for _ in range(_MACRO_DEPTH if macros or "dv" in answer.text else 0):
        answer.replace(_expansions(answer.text, macros))


def _expansions(text: str, macros: dict[str, tuple[int, str]]) -> Iterator[Replacement]:
    end = 0
    for found in _COMMAND.finditer(text):
        if found.start() < end or found[1] not in (*macros, "dv", "pdv"):
            continue
        end = found.end()
        arguments: list[str] = []
        count, body = macros.get(found[1], (3, ""))
        while len(arguments) < count and (found[1] in macros or text.startswith("{", end)):
            argument, end = _argument(text, end)
            arguments.append(argument)
        if found[1] not in macros:
            body = _physics_derivative(len(arguments), is_second=bool(found[2]))
        for number, argument in enumerate(arguments, 1):
            body = body.replace(f"#{number}", argument)[: LIMITS["length"]]
        yield found.start(), end, body + " " * text[end : end + 1].isalpha()


def _physics_derivative(count: int, is_second: bool) -> str:
    r"""The body of the physics package's \dv or \pdv, for this many arguments."""
    if count == 3:
        return r"\frac{\partial^2 #1}{\partial #2 \partial #3}"
    top, by = ("#1", "#2") if count == 2 else ("", "#1")
    return rf"\frac{{\partial{'^2' * is_second} {top}}}{{\partial {by}{'^2' * is_second}}}"


def _argument(text: str, start: int) -> tuple[str, int]:
    """What is in braces, or else one symbol, and where it ends."""
    found = _ARGUMENT.match(text, start)
    if not (found and found[1]):
        return (found[0].strip(), found.end()) if found else ("", start)
    depth = 0
    for brace in _BRACE.finditer(text, found.end() - 1, found.end() + _LONGEST_ARGUMENT):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[found.end() : brace.start()], brace.end()
    return "", start
