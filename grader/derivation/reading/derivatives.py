"""Derivatives, however they are written, and by whatever they are taken."""

from typing import TYPE_CHECKING

from grader.derivation.expression import (
    TWO,
    Expression,
    contains,
    either,
    name,
    node,
    without_hats,
)
from grader.derivation.faults import Unreadable
from grader.derivation.reading.syntax import Factor, Fraction, Group, Sum, Term, is_named
from grader.derivation.reading.terms import Operand, Operator
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder


_COST = 100  # against one operation of arithmetic


def differentiated(binder: "Binder", body: Expression, by: Expression, token: Token) -> Expression:
    binder.work.spend(_COST)
    if by.operation == "either":
        return either(*(differentiated(binder, body, option, token) for option in by.parts))
    if body.operation == "either":
        return either(*(differentiated(binder, option, by, token) for option in body.parts))
    if by.operation == "transpose":
        gradient = differentiated(binder, body, by.parts[0], token)
        return gradient if contains(body, "derivative") else node("transpose", gradient)
    if contains(by, "solved") or contains(body, "solved"):
        at_solution = node("solved", _by(binder, without_hats(body), without_hats(by), token))
        if contains(by, "solved"):
            return at_solution
        literal = _by(binder, body, by, token)
        is_call = body.operation == "solved"
        return at_solution if is_call else either(literal, at_solution)
    if body.operation == "at" and body.label == (by.label,):  # ∇f(a) is f's gradient, taken at a
        at_argument = node("at", _by(binder, body.parts[0], by, token), *body.parts[1:], label=body.label)
        return either(at_argument, _by(binder, body, by, token)) if binder.names.varies(body) else at_argument
    return _by(binder, body, by, token)


def _by(binder: "Binder", body: Expression, by: Expression, token: Token) -> Expression:
    names, options = binder.names, []
    target, *index = by.parts if by.operation == "entry" else (by,)
    meaning = names.meanings.get(target.label) if target.operation == "name" else None
    if meaning and len(index) < 2 and (meaning.body is None or target.label in names.needs(body)):
        options.append(node("derivative", body, *index, label=target.label))
        # Books differ on which way round a Jacobian goes.
        if (
            not index
            and binder.is_array(target)
            and binder.is_array(body)
            and not contains(body, "derivative")
        ):
            options.append(node("transpose", options[0]))
    if not (meaning and meaning.body is None) and not binder.is_array(by):
        symbols = names.symbols(by)
        if names.variable in symbols or len(symbols) == 1:
            options.append(node("slope", body, by, label=names.variable if len(symbols) > 1 else symbols[0]))
    if not options:
        raise Unreadable("unread.derivative", token.start)
    return either(*options)


def operator_by(binder: "Binder", variables: list[Expression], token: Token) -> Operator:
    def apply(body: Expression) -> Expression:
        for by in variables:
            body = differentiated(binder, body, by, token)
        return body

    # "∇ = ..." leaves the reader to supply the function.
    names = binder.names
    functions = [name(key) for key, item in names.meanings.items() if item.parameters == (names.variable,)]
    try:
        alone = either(*map(apply, reversed(functions))) if functions and token.text in "∇d∂\\" else None
    except Unreadable:
        alone = None
    return Operator(token, apply, "derivative", alone)


def leibniz(binder: "Binder", items: Term) -> tuple[Operand | Operator, int] | None:
    """A derivative that starts at the first item, as a fraction or with a slash, and the items it takes."""
    first = items[0]
    assert isinstance(first, Factor)
    if isinstance(first.atom, Fraction):
        top, bottom = first.atom.top.items[0], first.atom.bottom.items[0]
        d = top[0][0]
        if not (
            isinstance(d, Factor) and _is_d(d) and _is_d(bottom[0][0]) and len(bottom) == 1 < len(bottom[0])
        ):
            return None
        body = [top[0][1:], *top[1:]] if len(top[0]) > 1 else []
        unit, taken = _derivative(binder, d, body, bottom[0])
        if taken < len(bottom[0]):
            raise Unreadable("unread.derivative", first.token.start)
        if isinstance(unit, Operand) and first.scripts:
            unit = Operand(first.token, binder.scripted(unit.core, first.scripts))
        return unit, 1
    if (above := _inside(first)) and len(items) > 2 and getattr(items[1], "kind", "") == "SLASH":  # (∂f)/(∂x)
        found = leibniz(binder, [*above, *items[1:]])
        return (found[0], found[1] - len(above) + 1) if found else None
    if isinstance(first.atom, Group) and not first.scripts and len(items) > 1:  # (d/dθ) f
        inside = first.atom.items[0][0]
        is_short = len(first.atom.items[0]) == 1 and isinstance(inside[0], Factor)
        is_slashed = len(inside) == 4 and _is_d(inside[0]) and isinstance(inside[1], Token)
        found = leibniz(binder, inside) if is_short and is_slashed else None
        return (found[0], 1) if found and isinstance(found[0], Operator) else None
    if not _is_d(first):
        return None
    slash = next((at for at, item in enumerate(items) if isinstance(item, Token)), len(items))
    if not (slash + 1 < len(items) and getattr(items[slash], "kind", "") == "SLASH"):
        return None
    bracketed = _inside(items[slash + 1])
    below = bracketed or items[slash + 1 :]
    if not (len(below) > 1 and _is_d(below[0])):
        return None
    unit, taken = _derivative(binder, first, [items[1:slash]] if slash > 1 else [], below)
    return unit, slash + 1 + (1 if bracketed else taken)


def _inside(item: Factor | Token) -> Term:
    """The contents of brackets such as (∂θ), or else nothing."""
    if not (isinstance(item, Factor) and isinstance(item.atom, Group) and not item.scripts):
        return []
    first, *others = item.atom.items[0]
    is_plain = not others and len(first) > 1 and all(isinstance(part, Factor) for part in first)
    return first if is_plain and _is_d(first[0]) else []


def differential(binder: "Binder", items: Term) -> Operator | None:
    """As in dJ = ∇Jᵀ dw, where the d may also be a number of dimensions."""
    d, names = items[0], binder.names
    if not (
        isinstance(d, Factor) and is_named(d, "d") and not d.scripts and len(items) > 1 and names.variable
    ):
        return None
    if not isinstance(items[1], Factor) or items[1].token.kind not in ("NAME", "OPEN"):
        return None

    def apply(body: Expression) -> Expression:
        if not names.varies(body):
            return node("product", binder.factor(d), body)
        change = node("differential", body, label=names.variable)
        if (meaning := names.meaning(body)) and meaning.parameters:  # dJ may be short for its gradient
            change = either(change, node("derivative", body, label=names.variable))
        return either(change, node("product", binder.factor(d), body)) if "d" in names.spellings else change

    return Operator(d.token, apply, "tight")


def _is_d(item: Factor | Token) -> bool:
    return is_named(item, "d", "∂", "δ")


def _derivative(binder: "Binder", d: Factor, body: Sum, below: Term) -> tuple[Operand | Operator, int]:
    is_second = bool(d.scripts)
    if is_second and not (isinstance(d.scripts[0], Group) and binder.group(d.scripts[0]) == TWO):
        raise Unreadable("unread.derivative", d.token.start)
    is_mixed = is_second and len(below) > 3 and _is_d(below[2])
    factors = below[1:4:2] if is_mixed else below[1:2]
    variables = [binder.factor(item) for item in factors if isinstance(item, Factor)]
    if len(variables) < len(factors):
        raise Unreadable("unread.derivative", d.token.start)
    if is_second and not is_mixed:
        (by,) = variables
        variables = [by.parts[0] if by.operation == "power" and by.parts[1] == TWO else by] * 2
    operator = operator_by(binder, variables, d.token)
    return Operand(d.token, operator.apply(binder.sum(body))) if body else operator, 2 * len(factors)
