"""The readings of one term: how far each slash, log, sum and derivative in it reaches."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from grader.derivation.expression import ONE, Expression, either, free_indices, joined, node
from grader.derivation.faults import Unreadable
from grader.derivation.reading.syntax import Term
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder

Change = Callable[[Expression], Expression]
Reach = Literal["tight", "log", "expectation", "series", "bare series", "series product", "derivative", "all"]


@dataclass
class Operand:
    token: Token
    core: Expression
    scripted: Change | None = None  # applies the scripts after its brackets, where it has any
    bracket: str = ""
    is_compound: bool = False  # whether its brackets hold more than one symbol
    holds_brackets: bool = False  # as in [(a + b) + c], where square ones need not be an argument's

    _whole: Expression | None = None

    @property
    def whole(self) -> Expression:
        if self._whole is None:
            self._whole = self.scripted(self.core) if self.scripted else self.core
        return self._whole


@dataclass
class Operator:
    token: Token
    apply: Change
    reach: Reach
    alone: Expression | None = None  # its meaning when nothing follows


Unit = Operand | Operator | Token


def product(binder: "Binder", term: Term) -> Expression:
    return _Readings(binder.units(term), bool(binder.names.sizes)).whole()


class _Readings:
    def __init__(self, units: list[Unit], has_arrays: bool) -> None:
        self._units, self._has_arrays = units, has_arrays
        self._known: dict[tuple[int, int], Expression] = {}

    def whole(self) -> Expression:
        return self._span(0, len(self._units))

    def _span(self, start: int, end: int) -> Expression:
        if (start, end) not in self._known:
            factors, position = [], start
            while position < end and isinstance(unit := self._units[position], Operand):
                factors.append(unit.whole)
                position += 1
            if position < end:
                factors.append(self._from_sign(position, end))
            self._known[start, end] = joined("product", *factors)
        return self._known[start, end]

    def _from_sign(self, start: int, end: int) -> Expression:
        unit = self._units[start]
        token = unit if isinstance(unit, Token) else unit.token
        if start + 1 == end:
            if isinstance(unit, Operator) and unit.alone:
                return unit.alone
            raise Unreadable("unread.unfinished", token.start)
        if isinstance(unit, Operator):
            return either(*self._applications(unit, start + 1, end))
        if token.kind == "SOLVE":
            raise Unreadable("unread.symbol", token.start)
        if token.kind == "SLASH":
            ends = self._denominator_ends(start + 1, end)
            return either(
                *(self._then(node("quotient", ONE, self._span(start + 1, at)), at, end) for at in ends)
            )
        rest = self._span(start + 1, end)
        if token.kind == "TIMES":
            following = self._units[start + 1]
            if self._has_arrays and isinstance(following, Operand):
                return self._then(node("dotted", following.whole), start + 2, end)
            return node("dotted", rest) if self._has_arrays else rest
        if token.kind == "DASH":  # a list's bullet, or a minus
            return either(rest, node("negative", rest))
        return node("negative", rest) if token.text == "-" else rest

    def _then(self, first: Expression, start: int, end: int) -> Expression:
        return joined("product", first, self._span(start, end)) if start < end else first

    def _run_end(self, start: int, end: int) -> int:
        """Where the factors that stand side by side from here come to an end."""
        return next((at for at in range(start, end) if not isinstance(self._units[at], Operand)), end)

    def _denominator_ends(self, start: int, end: int) -> list[int]:
        if not isinstance(first := self._units[start], Operand):
            is_call = isinstance(first, Operator) and self._run_end(start + 1, end) > start + 1
            if is_call and isinstance(first, Operator) and first.reach in ("tight", "log", "expectation"):
                return [start + 2, self._run_end(start + 1, end), self._next_sign(start, end)]
            return [end]
        run_end = self._run_end(start, end)
        joined_up = next((at for at in range(start + 1, run_end) if self._is_spaced(at)), run_end)
        ends = [joined_up, *range(start + 1, run_end + 1)]
        following = self._units[run_end] if run_end + 1 < end else None
        if isinstance(following, Operator) and following.token.text == "sqrt":
            ends.append(run_end + 2)
        if isinstance(following, Operator) and following.reach == "tight":
            ends.append(self._next_sign(start, end))
        return list(dict.fromkeys(ends))

    def _next_sign(self, start: int, end: int) -> int:
        return next((at for at in range(start, end) if isinstance(self._units[at], Token)), end)

    def _is_spaced(self, position: int) -> bool:
        unit = self._units[position]
        return (unit if isinstance(unit, Token) else unit.token).is_spaced

    def _applications(self, operator: Operator, start: int, end: int) -> list[Expression]:
        def reaching(at: int) -> Expression:
            return self._then(operator.apply(self._span(start, at)), at, end)

        first, reach = self._units[start], operator.reach
        if not isinstance(first, Operand):
            is_call = isinstance(first, Operator) and self._run_end(start + 1, end) > start + 1
            is_short = is_call and reach not in ("series", "bare series", "all")
            return [reaching(end), reaching(start + 2)] if is_short else [reaching(end)]
        inside = reaching(start + 1) if reach != "all" else None
        outside = inside
        if first.scripted and reach not in ("series", "series product", "all"):
            outside = self._then(first.scripted(operator.apply(first.core)), start + 1, end)
        if inside is None or outside is None or reach == "series":
            return [reaching(end)]
        if reach == "bare series":
            return [reaching(end), outside] if first.bracket else [reaching(end)]
        if reach == "series product":
            using = [at + 1 for at in range(start, end) if self._has_index(at)]
            return [reaching(at) for at in (end, *using[-1:], self._next_operator(start, end))]
        if reach == "derivative":
            return [inside, reaching(end), outside] if first.bracket else [reaching(end), inside, outside]
        run_end = self._run_end(start, end)
        if not first.bracket:
            return [reaching(run_end), inside, reaching(self._next_operator(start, end))]
        if reach == "log":
            return [inside, outside, reaching(run_end)]
        # E[g]² is never E[g²], which is the very mistake to catch. E(y − g)² can be either.
        if reach == "expectation" and first.is_compound and (first.bracket == "(" or first.holds_brackets):
            return [inside, outside, reaching(run_end)]
        return [outside]

    def _next_operator(self, start: int, end: int) -> int:
        """Or the sign before it."""
        position = next((at for at in range(start, end) if isinstance(self._units[at], Operator)), end)
        while isinstance(self._units[position - 1], Token):
            position -= 1
        return position

    def _has_index(self, position: int) -> bool:
        unit = self._units[position]
        return isinstance(unit, Operand) and bool(free_indices(unit.whole))
