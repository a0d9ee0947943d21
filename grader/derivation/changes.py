"""Small changes to one side of a step. One that makes a false step true tells what the mistake was."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.derivation.expression import (
    ONE,
    TWO,
    Expression,
    contains,
    joined,
    name,
    names_in,
    node,
    number,
    rewritten,
    walk,
)
from grader.derivation.names import Names
from grader.derivation.truth import Instances

_MOST_CHANGES = 400


@dataclass(frozen=True)
class Change:
    mistake: str
    detail: str  # the last part of its message's key
    changed: Expression
    term: int | None = None  # which of the side's own terms, where it is one
    symbols: tuple[str, ...] = ()


def term_changes(instances: Instances, side: Expression) -> list[Change]:
    found = [] if side.operation in ("number", "optimiser") else list(_rescaled(instances, side, -1))
    for change in _inner_changes(instances, side, is_outermost=True):
        if len(found) == _MOST_CHANGES:
            break
        found.append(change)
    return found


def _rescaled(instances: Instances, term: Expression, position: int | None) -> Iterator[Change]:
    yield Change("wrong_sign", "negated", node("negative", term), position)
    if not names_in(term):  # a 1 for a 2 is no lost factor
        return
    yield Change("factor_of_two", "doubled", node("product", TWO, term), position)
    yield Change("factor_of_two", "halved", node("quotient", term, TWO), position)
    if count := instances.names.spellings.get("n"):
        yield Change("factor_of_n", "times_n", node("product", count, term), position)
        yield Change("factor_of_n", "over_n", node("quotient", term, count), position)


def _inner_changes(instances: Instances, item: Expression, is_outermost: bool = False) -> Iterator[Change]:
    parts = item.parts

    def put(position: int, *new: Expression, count: int = 1) -> Expression:
        replaced = (*parts[:position], *new, *parts[position + count :])
        return (
            joined("sum", *replaced)
            if item.operation == "sum"
            else node(item.operation, *replaced, label=item.label)
        )

    arrays = []
    if item.operation == "product" and instances.names.sizes:
        arrays = [at for at, part in enumerate(parts) if instances.shape_of(part) not in (None, (1, 1))]
    for position, part in enumerate(
        parts[:1] if item.operation in ("series", "series_product", "entry") else parts
    ):
        term = position if is_outermost and item.operation == "sum" else None
        if item.operation == "sum" and part.operation != "constant":
            for change in _rescaled(instances, part, term):
                yield replace(change, changed=put(position, change.changed))
            yield Change("extra_term", "removed", put(position), term)
        if position in arrays:
            plain = part.parts[0] if part.operation == "dotted" else part
            yield Change("missing_transpose", "", put(position, node("transpose", plain)))
            for other in (at for at in arrays if at > position):
                moved = (*parts[position + 1 : other + 1], part), (parts[other], *parts[position:other])
                for order in dict.fromkeys(moved):
                    yield Change("wrong_order", "", put(position, *order, count=len(order)))
        for change in _inner_changes(instances, part):
            yield replace(change, changed=put(position, change.changed))


def symbol_changes(instances: Instances, side: Expression) -> list[Change]:
    return list(itertools.islice(_symbol_changes(instances.names, side), _MOST_CHANGES))


def _symbol_changes(names: Names, side: Expression) -> Iterator[Change]:
    if contains(side, "quotient"):
        yield Change("upside_down", "", node("quotient", ONE, side))
    if (count := names.spellings.get("n")) and count in walk(side):
        for exponent in (2, -2):
            yield Change("n_misplaced", "", node("product", node("power", count, number(exponent)), side))
    keys = sorted(key for key in names_in(side) if not names.meanings[key].is_own)
    for first, second in itertools.combinations(keys, 2):
        symbols = first.rstrip("_"), second.rstrip("_")
        yield Change("swapped_symbols", "", _swapped(side, name(first), name(second)), symbols=symbols)
    for changed in _other_powers(side):
        yield Change("wrong_power", "", changed)


def _swapped(side: Expression, first: Expression, second: Expression) -> Expression:
    return rewritten(side, lambda item: {first: second, second: first}.get(item, item))


def _other_powers(item: Expression) -> Iterator[Expression]:
    parts = item.parts
    if item.operation == "power" and parts[1].operation == "number":
        exponent = parts[1].label
        for other in filter(None, (exponent - 1, exponent + 1, 2 * exponent)):
            yield node("power", parts[0], number(other))
    for position, part in enumerate(parts):
        for changed in _other_powers(part):
            yield node(item.operation, *parts[:position], changed, *parts[position + 1 :], label=item.label)
