"""Single changes to the text of a right route, and what the checker makes of each."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.course.derivations import Derivation
from grader.derivation import links
from grader.derivation.checking import Checked, Checker
from grader.derivation.evaluation.scope import Instance, Work
from grader.derivation.expression import contains, walk
from grader.derivation.problem import Problem
from grader.derivation.reading import vocabulary
from grader.derivation.truth import Instances
from grader.proof.formula_text import LOWERED_DIGITS, RAISED_DIGITS, Span, neighbours, span_of

Kind = Literal["sign", "factor", "index", "order"]
Outcome = Literal[
    "caught at the line",
    "caught where a definition is used",
    "of the same value",
    "still true",
    "true only at the solution",
    "unread",
    "caught at another line",
    "not caught",
]
SOUND: tuple[Outcome, ...] = (
    "caught at the line",
    "caught where a definition is used",
    "of the same value",
    "still true",
    "true only at the solution",
)
_OPPOSITE = {"+": "-", "-": "+", "−": "+", "⁺": "⁻", "⁻": "⁺"}
_SIGN = re.compile(r"(?<!_)[-+−⁺⁻]")  # that of M_+ is part of a name
_BEFORE_UNARY_SIGN = re.compile(r"(?:[({\[^,]|\*\*)\s*\Z")
_NUMBER = re.compile(
    rf"(?<![\w.])(?<!_\{{)\d|(?<=frac)\d|(?<=frac\d)\d|(?<![{RAISED_DIGITS}])[{RAISED_DIGITS}]"
)
_DIFFERENTIAL = r"(?:(?<![A-Za-z\\])d|∂|\\partial|∇|\\nabla|grad)"
_BEFORE_ORDER_OF_DERIVATIVE = re.compile(rf"{_DIFFERENTIAL}\s*(?:_?\\?[^\W\d]+)?(?:\^|\*\*)?\{{?\Z")
_ENDS_IN_DIFFERENTIAL = re.compile(r"(?<![A-Za-z\\])d\Z")  # the θ of dθ is no factor
_LOWERED = {"i": "ᵢ", "j": "ⱼ", "k": "ₖ", "1": LOWERED_DIGITS[1]}
_INDEX = re.compile(r"(?:(?<=_)|(?<=_\{)|(?<=_\{[ijk])|(?<=_[ijk]))[ijk](?![a-h=l-z])|[ᵢⱼₖ](?!₌)")
_BEFORE_BOUND_INDEX = re.compile(r"(?:sum|prod|[Σ∑Π∏])(?:_\{?)?[ijkᵢⱼₖ]?\Z")
_BETWEEN_FACTORS = re.compile(r"\s*(?:[*@·]|\\cdot|\\[,;])?\s*")
_TRANSPOSE = re.compile(r"\^\s*(?:T|\\top|\{\s*(?:T|\\top)\s*\})(?![a-z]) ?|ᵀ ?|\.T\b ?")


@dataclass(frozen=True)
class Change:
    kind: Kind
    side: int  # its position among the route's checked sides
    span: Span
    new: str

    def made_in(self, text: str) -> str:
        return text[: self.span[0]] + self.new + text[self.span[1] :]


class Route:
    """One right answer in one notation. The first line of its text is the heading."""

    def __init__(self, problem: Problem, text: str) -> None:
        assert isinstance(problem.context, Derivation)
        self.problem, self.text, self.instances = problem, text, problem.fresh()
        is_solving = any(contains(problem.formula(goal.find), "solved") for goal in problem.context.goals)
        self.checked = Checker(problem, self.instances, is_solving).check(text)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset)

    def following(self, position: int) -> list[Checked]:
        """The next side of this one's chain, if there is one."""
        steps = (item for item in self.checked[position + 1 :] if item.side.is_step)
        return [item for item in [next(steps, None)] if item and item.side.relation]

    def changes(self) -> list[Change]:
        found: dict[str, Change] = {}
        for position, item in enumerate(self.checked):
            following = self.following(position)
            # The name that a line defines has no value to change.
            is_compared = item.verdict == "true" or any(
                other.verdict == "true" and not other.defines for other in following
            )
            if item.side.is_step and item.side.tokens and is_compared:
                span = span_of(item.side, self.text)
                for kind, edits in (
                    ("sign", self._signs(span)),
                    ("factor", self._factors(span)),
                    ("index", self._indices(span, item)),
                    ("order", self._orders(span, item)),
                ):
                    for place, new in edits:
                        change = Change(kind, position, place, new)  # type: ignore[arg-type]
                        found.setdefault(change.made_in(self.text), change)
        found.pop(self.text, None)
        return list(found.values())

    def outcome(self, change: Change, unseen: list[Instance]) -> Outcome:
        """A change that passes is harmless only if instances that the checker did not have show it."""
        changed = Route(self.problem, change.made_in(self.text))
        if [item.side.relation for item in changed.checked] != [item.side.relation for item in self.checked]:
            return "unread"
        before, after = self.checked[change.side], changed.checked[change.side]
        touched = [after, *changed.following(change.side)]
        if false := next((item for item in changed.checked if item.verdict == "false"), None):
            if changed.line_at(false.side.start) in [changed.line_at(item.side.start) for item in touched]:
                return "caught at the line"
            return "caught where a definition is used" if after.defines else "caught at another line"
        if any(item.verdict == "unread" for item in touched):
            return "unread"
        others = Instances(changed.instances.names, unseen, Work())
        is_same_naming = changed.instances.names.meanings.keys() == self.instances.names.meanings.keys()
        if is_same_naming and any(
            others.are_equal(before.options[0], new) for new in after.options if before.options
        ):
            return "of the same value"
        # A link that has become a definition, a case or an aside is no longer checked, which shows nothing.
        places = []
        for old, new in zip(self.checked, changed.checked, strict=True):
            if (
                old.verdict == "true"
                and old.finding
                and old.side.is_step
                and (after.defines or new in touched)
            ):
                finding = links.examine(others, new.claim) if new.verdict == "true" and new.claim else None
                if not (finding and finding.holds):
                    return "not caught"
                places.append((old.finding.place, finding.place))
        if any(was == "everywhere" != now for was, now in places):
            return "true only at the solution"
        return "still true" if places else "not caught"

    def _signs(self, span: Span) -> Iterator[tuple[Span, str]]:
        start, end = span
        if self.text[start] not in _OPPOSITE:
            yield (start, start), "-"
        for sign in _SIGN.finditer(self.text, start, end):
            is_unary = sign.start() == start or _BEFORE_UNARY_SIGN.search(self.text, start, sign.start())
            is_inverse = sign[0] == "⁻" and not _is_raised(self.text[sign.start() - 1])
            yield sign.span(), "" if (is_unary and sign[0] != "+") or is_inverse else _OPPOSITE[sign[0]]

    def _factors(self, span: Span) -> Iterator[tuple[Span, str]]:
        """Each term is doubled, and each number or power is made one larger."""
        for term in re.compile(r"\A\s*|[-+−]\s*").finditer(self.text[span[0] : span[1]]):
            at = span[0] + term.end()
            if not (self.text[at].isdigit() or self.text[at] in _OPPOSITE):
                yield (at, at), "2 "
        for digit in _NUMBER.finditer(self.text, *span):
            if not _BEFORE_ORDER_OF_DERIVATIVE.search(self.text, span[0], digit.start()):
                digits = RAISED_DIGITS if digit[0] in RAISED_DIGITS else "0123456789"
                yield digit.span(), digits[(digits.index(digit[0]) + 1) % 10]

    def _indices(self, span: Span, item: Checked) -> Iterator[tuple[Span, str]]:
        """Each index becomes 1, and each other index of its side."""
        letters = {
            part.label for side in item.options[:1] for part in walk(side) if part.operation == "index"
        }
        for index in _INDEX.finditer(self.text, *span):
            spelling = {key: key for key in _LOWERED} if index[0].isascii() else _LOWERED
            is_own = index[0] in [spelling.get(letter) for letter in letters]
            if is_own and not _BEFORE_BOUND_INDEX.search(self.text, span[0], index.start()):
                is_paired = any(
                    letter in "ijkᵢⱼₖ" for letter in self.text[index.start() - 1 : index.end() + 1 : 2]
                )
                for letter in sorted(letters & spelling.keys()) + ["1"] * (not is_paired):
                    yield index.span(), spelling[letter]

    def _orders(self, span: Span, item: Checked) -> Iterator[tuple[Span, str]]:
        """Neighbouring arrays change places, a quotient is turned over, or a transpose is dropped."""
        text, names = self.text, self.instances.names
        values = {
            spelling: self.instances.shape_of(meaning)
            for spelling, meaning in names.spellings.items()
            if not (meaning.operation == "name" and names.meanings[meaning.label].parameters)
        }
        symbols = {word for word, (_, letter) in vocabulary.WORDS.items() if letter in values} | set(values)
        symbols |= {f"\\{word}" for word in symbols}
        arrays = [
            token.start
            for token in item.side.tokens
            if values.get(token.text.rstrip("\u0302")) not in (None, (1, 1))
        ]
        for pair in neighbours(text, span, symbols):
            (start, middle), (resumed, end) = pair
            first, between, second = text[start:middle], text[middle:resumed], text[resumed:end]
            if _is_operator(first) or _is_operator(second) or _ENDS_IN_DIFFERENTIAL.search(text, 0, start):
                continue
            if text.endswith("frac", 0, start):
                yield (start, end), f" {second}{between}{first} "  # as in \frac1n, which has no braces
            elif between.strip() == "/":
                gap = " " if text[start - 1].isalpha() and second[0].isdigit() else ""  # A2 would be a name
                yield (start, end), gap + second + between + first
            elif _BETWEEN_FACTORS.fullmatch(between) and all(
                any(low <= at < high for at in arrays) for low, high in pair
            ):
                yield (start, end), second + (between or " ") + first
        if arrays:
            yield from ((mark.span(), " ") for mark in _TRANSPOSE.finditer(text, *span))


def _is_raised(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<super>")


def _is_operator(factor: str) -> bool:
    """Half of a derivative, or a word such as `sum` or `log`, has no value of its own."""
    word = re.match(r"\{?\s*\\?([A-Za-z]+|.)", factor)
    assert word
    kind = (vocabulary.COMMANDS.get(word[1]) or vocabulary.SYMBOLS.get(word[1]) or ("NAME",))[0]
    return kind != "NAME" and kind != "OPEN" or word[1] in ("d", "∂", "partial", "Σ", "Π")
