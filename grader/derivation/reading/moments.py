"""E, Var and Cov: over the random symbols, or where there are none, over the variable's density."""

import math
from typing import TYPE_CHECKING

from grader.derivation.expression import (
    ONE,
    ZERO,
    Expression,
    difference,
    either,
    node,
    number,
)
from grader.derivation.faults import Unreadable
from grader.derivation.names import Names
from grader.derivation.reading.syntax import Factor, Group, Term
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder


def is_moment(names: Names, factor: Factor, following: Term) -> bool:
    """E(w) may be a student's own function, and Var may be an own name as well as the operator."""
    text, first = factor.token.text, following[0] if following else None
    brackets = first.atom if isinstance(first, Factor) and isinstance(first.atom, Group) else None
    if not (names.random or _densities(names)):
        return False
    if text in names.spellings:
        return bool(brackets) and text in ("Var", "Cov")
    if names.random:
        return first is not None and text in ("E", "Var", "V", "D", "Cov")
    is_own_function = text == "E" and brackets and brackets.opening.text == "(" and not brackets.separators
    return bool(brackets and text in ("E", "Var", "Cov") and not is_own_function)


def moment(binder: "Binder", kind: str, below: Token | None, *bodies: Expression) -> Expression:
    """A subscript may name what is averaged over, or only remind the reader that something is random."""
    names = binder.names
    if not names.random:
        return either(*(_under(names, density, kind, bodies) for density in _densities(names)))
    spelled = [names.spellings.get(token.text) for token in below.inner] if below else []
    needs = frozenset().union(*(names.needs(item) for item in spelled if item is not None))
    over = tuple(sorted(needs & names.random))
    options: list[tuple[str, ...] | None] = [over, None] if over else [None]
    if below and not over and len(names.random) > 1:  # E_D: over the data, which may leave the noise
        options += [(symbol,) for symbol in sorted(names.random)]
    return either(*(_averaged(kind, option, bodies) for option in options))


def conditional_moment(
    binder: "Binder", kind: str, brackets: Group, bodies: list[Expression], conditions: list[Expression]
) -> Expression:
    names = binder.names
    fixed = {item.label for item in conditions if names.is_random(item)}
    if len(bodies) > (2 if kind == "Cov" else 1) or not fixed <= names.random:
        raise Unreadable("unread.symbol", brackets.separators[0].start)
    if not names.random:
        if not any(map(names.varies, bodies)):  # such as the next toss, for which there is no symbol
            raise Unreadable("unread.symbol", brackets.separators[0].start)
        return either(*(_under(names, density, kind, tuple(bodies)) for density in _densities(names)))
    return _averaged(kind, tuple(sorted(names.random - fixed)) if fixed else None, tuple(bodies))


def angled_mean(binder: "Binder", body: Expression, bracket: Token) -> Expression:
    """A physicist's ⟨x⟩."""
    names = binder.names
    if not (names.random or (_densities(names) and names.varies(body))):
        raise Unreadable("unread.symbol", bracket.start)
    return moment(binder, "E", None, body)


def whole_range(names: Names, key: str) -> tuple[Expression, Expression]:
    return (ZERO, ONE) if key in names.probabilities else (number(-math.inf), number(math.inf))


def _averaged(kind: str, over: tuple[str, ...] | None, bodies: tuple[Expression, ...]) -> Expression:
    if kind == "E":
        return node("expectation", bodies[0], label=over)
    return node("covariance", bodies[0], bodies[-1], label=over)


def _densities(names: Names) -> list[Expression]:
    """The posterior and the prior."""
    spellings = f"p({names.variable}|D)", f"p({names.variable}|)"
    return [names.spellings[spelling] for spelling in spellings if spelling in names.spellings]


def _under(names: Names, density: Expression, kind: str, bodies: tuple[Expression, ...]) -> Expression:
    def mean(*factors: Expression) -> Expression:
        body = node("product", *factors, density)
        return node("integral", body, *whole_range(names, names.variable), label=names.variable)

    if kind == "E":
        return mean(bodies[0])
    return difference(mean(bodies[0], bodies[-1]), node("product", mean(bodies[0]), mean(bodies[-1])))
