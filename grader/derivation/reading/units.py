"""A term's factors, taken in the runs that belong together: a call, a derivative, an integral."""

import functools
from typing import TYPE_CHECKING

from grader.derivation.expression import ONE, either, node, number
from grader.derivation.reading import calls, derivatives, operators
from grader.derivation.reading.syntax import Factor, Group, Term, is_named, lone_factor
from grader.derivation.reading.terms import Operand, Operator, Unit, product
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder


def units_of(binder: "Binder", term: Term) -> list[Unit]:
    units: list[Unit] = []
    where = next((at for at in range(len(term) - 1, 0, -1) if _kind(term[at]) == "WHERE"), None)
    items = list(term)
    if where is not None and isinstance(bar := term[where], Factor):
        units.append(Operand(bar.token, operators.evaluated(binder, product(binder, term[:where]), bar)))
        items = items[where + 1 :]
    while items:
        item = items[0]
        if isinstance(item, Token) and item.kind == "SOLVE" and isinstance(matrix := units[-1], Operand):
            units[-1] = Operand(matrix.token, node("power", matrix.whole, number(-1)))  # MATLAB's A \ b
            items.pop(0)
        elif isinstance(item, Token):
            units.append(item)
            items.pop(0)
        elif _may_be_times(items) and units and isinstance(units[-1], Operand):
            meaning = binder.plain("x")
            units.append(Operand(item.token, either(meaning, ONE) if meaning else ONE))
            items.pop(0)
        elif _is_bare_transpose(binder, item) and units and isinstance(units[-1], Operand):
            units[-1] = Operand(units[-1].token, node("transpose", units[-1].whole))
            items.pop(0)
        else:
            unit, count = _next_unit(binder, item, items)
            units.append(unit)
            del items[:count]
    return units


def _kind(item: Factor | Token) -> str:
    return item.kind if isinstance(item, Token) else item.token.kind


def _may_be_times(items: Term) -> bool:
    """As in `H x log(θ)`."""
    spaced = [item for item in items[:2] if isinstance(item, Factor) and item.token.is_spaced]
    return len(spaced) == 2 and is_named(spaced[0], "x") and not spaced[0].scripts


def _is_bare_transpose(binder: "Binder", item: Factor) -> bool:
    """As in `XTX`."""
    return is_named(item, "T") and bool(binder.names.sizes) and "T" not in binder.names.spellings


def _next_unit(binder: "Binder", factor: Factor, items: Term) -> tuple[Operand | Operator, int]:
    """The unit that starts with this factor, and how many of the items it takes."""
    if found := derivatives.leibniz(binder, items):
        return found
    following = items[1] if len(items) > 1 and isinstance(items[1], Factor) else None
    brackets = following.atom if following and isinstance(following.atom, Group) else None
    if brackets and brackets.opening.text not in "([":
        brackets = None
    if following and brackets and (called := calls.call(binder, factor, brackets, following.scripts)):
        return called, 2
    if is_named(factor, "int"):
        return operators.integral(binder, factor, items)
    if operator := operators.operator(binder, factor, items[1:]) or derivatives.differential(binder, items):
        return operator, 1
    core, scripts = binder.core(factor)
    scripted = functools.partial(binder.scripted, scripts=scripts) if scripts else None
    if not isinstance(factor.atom, Group) or factor.token.text in "|‖⟨":
        return Operand(factor.token, scripted(core) if scripted else core), 1
    is_compound = lone_factor(factor.atom.items[0]) is None
    inner = [item for term in factor.atom.items[0] for item in term if isinstance(item, Factor)]
    holds_brackets = any(item.token.text == "(" for item in inner)
    return Operand(factor.token, core, scripted, factor.token.text, is_compound, holds_brackets), 1
