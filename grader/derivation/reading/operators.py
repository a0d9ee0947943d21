"""What stands before its operand: logs, sums, expectations, gradients, integrals and optimisers."""

import functools
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.derivation.expression import (
    ONE,
    TWO,
    ZERO,
    Expression,
    Operation,
    contains,
    either,
    free_indices,
    function,
    name,
    node,
    number,
    without_hats,
)
from grader.derivation.faults import Unreadable
from grader.derivation.reading.derivatives import differentiated, operator_by
from grader.derivation.reading.moments import is_moment, moment, whole_range
from grader.derivation.reading.syntax import Factor, Fraction, Group, Term, is_named
from grader.derivation.reading.terms import Change, Operand, Operator, Reach, product
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder

_FUNCTIONS = {"exp": "exp", "sqrt": "sqrt", "det": "det", "tr": "trace", "sign": "sign", "Γ": "gamma"}
_FUNCTIONS |= {word: word for word in ("sinh", "cosh", "tanh")}
_OPTIMISERS = ("argmax", "argmin", "max", "min")
_SERIES: dict[str, Operation] = {"sum": "series", "sum()": "series", "Σ": "series"}
_SERIES |= {"prod": "series_product", "Π": "series_product"}
_LETTERS = re.compile(r"([a-z])(?:,?([a-z]))?")
_RANGE = re.compile(r"([a-z])(?:,?([a-z]))?=([0-9]|[a-z]\+1)(?:(?:,2)?,?(?:\.\.\.?|:|to),?\w+)?|1≤([a-z])≤\w")
_COMPARED = re.compile(r"(?:1≤)?([a-z])([≠<>≤≥])([a-z])(?:≤\w)?")


def reach_past_sign(term: Term) -> tuple[str, int]:
    """Whether an operator in the term takes later terms too, and where its operand starts."""
    for position, item in enumerate(term[:-1]):
        if isinstance(item, Token):
            continue
        following = term[position + 1]
        brackets = following.atom if isinstance(following, Factor) else None
        if is_named(item, *_OPTIMISERS) and not (isinstance(brackets, Group) and brackets.separators):
            return "always", position + 1
        if is_named(item, "sum", "sum()", "Σ"):
            return "by index", position + 1
        is_fraction = isinstance(item.atom, Fraction) and len(item.atom.top.items[0][0]) == 1
        top = item.atom.top.items[0][0][0] if is_fraction and isinstance(item.atom, Fraction) else None
        is_slashed = (
            position >= 3
            and is_named(term[position - 1], "d", "∂")
            and is_named(term[position - 3], "d", "∂")
        )
        is_derivative = is_named(top, "d", "∂") or is_slashed or (is_named(item, "∇") and item.scripts)
        if is_derivative and position == (3 if is_slashed else 0) and not isinstance(brackets, Group):
            return "perhaps", position + 1
    return "", 0


def operator(binder: "Binder", factor: Factor, following: Term) -> Operator | None:
    token, names = factor.token, binder.names
    if not isinstance(factor.atom, Token) or token.kind not in ("OPERATOR", "NAME"):
        return None
    below = next(
        (item for item in factor.scripts if isinstance(item, Token) and item.kind == "SUBSCRIPT"), None
    )
    above = next((item for item in factor.scripts if isinstance(item, Group)), None)
    text = token.text
    if text in ("Σ", "Π") and below and re.match("[ijk]($|[=≠])", below.text) and following:
        return _series(binder, token, below, above)
    if is_moment(names, factor, following):
        average = functools.partial(moment, binder, text, below)
        return _raised(binder, Operator(token, average, "expectation" if text == "E" else "tight"), above)
    if token.kind == "NAME" and (text in names.spellings or not following):
        return None
    if text in _SERIES:
        is_own_matrix = token.kind == "NAME" and (above is not None or (below and len(below.text) > 1))
        return None if is_own_matrix else _series(binder, token, below, above)
    if text in _OPTIMISERS:
        return Operator(token, _optimiser(binder, token, below), "all")
    if text == "∇" or (text == "∂" and below):
        by = binder.side(below.inner, below.start) if below else _variable(binder, token)
        order = 2 if above and binder.group(above) == TWO else 1
        gradient = operator_by(binder, [by] * order, token)

        def apply(body: Expression) -> Expression:
            """A function of something else, such as g(λ), is differentiated by that."""
            parameters = meaning.parameters if (meaning := names.meaning(body)) else ()
            if below or not parameters or names.variable in parameters:
                return gradient.apply(body)
            own = operator_by(binder, [name(parameters[0])] * order, token)
            return either(own.apply(body), gradient.apply(body))

        return replace(gradient, apply=apply)
    found = _function(binder, token, below)
    return _raised(binder, Operator(token, *found), above) if found else None


def _raised(binder: "Binder", plain: Operator, exponent: Group | None) -> Operator:
    """As in log²θ."""
    if exponent is None:
        return plain
    return Operator(plain.token, lambda body: binder.scripted(plain.apply(body), [exponent]), plain.reach)


def _of_a_matrix(binder: "Binder", label: str, body: Expression) -> Expression:
    """A multiple of I may have any of the task's sizes."""
    sizes = binder.names.sizes if contains(body, "identity") and not binder.is_array(body) else ()
    bodies = [node("product", body, node("identity", name(size))) for size in sizes] or [body]
    return either(*(function(label, item) for item in bodies))


def _log(binder: "Binder", body: Expression) -> Expression:
    entry = node("entry", body, node("index", label="i"))
    if binder.is_array(body) and binder.always(entry, ZERO, ">"):
        return node("stack", function("log", entry), ONE, node("size", body, label=0), label="i")
    return function("log", body)


def _function(binder: "Binder", token: Token, below: Token | None) -> tuple[Change, Reach] | None:
    text = token.text
    if text == "log":
        if below is None or below.text == "e":
            return functools.partial(_log, binder), "log"
        base = function("log", binder.side(below.inner, below.start))
        return lambda body: node("quotient", function("log", body), base), "log"
    if text in ("tr", "det"):
        return functools.partial(_of_a_matrix, binder, _FUNCTIONS[text]), "tight"
    if text in _FUNCTIONS:
        return functools.partial(function, _FUNCTIONS[text]), "tight"
    if text == "mean":
        return functools.partial(mean, binder), "tight"
    if token.kind == "OPERATOR":
        raise Unreadable("unread.symbol", token.start)
    return None


def _variable(binder: "Binder", token: Token) -> Expression:
    if not binder.names.variable:
        raise Unreadable("unread.derivative", token.start)
    return either(*binder.names.coordinates())


def primed(binder: "Binder", body: Expression, token: Token) -> Expression:
    """By the variable, or by the name that the function is a function of."""
    meaning = binder.names.meaning(body)
    if meaning and meaning.parameters and binder.names.variable not in meaning.parameters:
        return node("derivative", body, label=meaning.parameters[0])
    if body.operation == "derivative":
        return node("derivative", body, label=body.label)
    options = [differentiated(binder, body, _variable(binder, token), token)]
    if meaning and not meaning.parameters and meaning.body and (inner := binder.names.meaning(meaning.body)):
        options += [node("derivative", body, label=key) for key in inner.parameters]
    return either(*options)


def _series(binder: "Binder", token: Token, below: Token | None, above: Group | None) -> Operator:
    kind, label = _SERIES[token.text], below.text if below else ""
    reach: Reach = (
        "series product"
        if kind == "series_product"
        else "bare series"
        if token.text == "sum()" and not below
        else "series"
    )
    last = binder.group(above) if above else None

    def over(body: Expression, letter: str, first: Expression = ONE) -> Expression:
        known = last or free_indices(body).get(letter)
        sizes = [known] if known else default_sizes(binder, token, letter)
        return either(*(node(kind, body, first, size, label=letter) for size in sizes))

    if compared := _COMPARED.fullmatch(label.rpartition("\\")[2]):  # the last row of a \substack
        left, relation, right = compared.groups()
        is_inner = right in binder.indices
        binder.indices |= {left, right}
        pair = [node("index", label=letter) for letter in (left, right)]

        def excluding(body: Expression) -> Expression:
            single = over(node("when", body, *pair, ZERO, label=relation), left)
            return single if is_inner else either(over(single, right), single)

        return Operator(token, excluding, reach)
    if label in binder.names.sizes:  # Σₙ xₙ, where N counts the samples
        binder.indices.add(label)

        def over_index(body: Expression) -> Expression:
            is_index = label in free_indices(body)
            return over(body, label) if is_index else _over_all(binder, kind, token, last, body)

        return Operator(token, over_index, reach)
    if below is None or (label in binder.names.spellings and label not in "ijl"):
        return Operator(token, functools.partial(_over_all, binder, kind, token, last), reach)
    if not (found := _RANGE.fullmatch(label) or _LETTERS.fullmatch(label)):
        raise Unreadable("unread.symbol", below.start)
    groups = [*found.groups(), None, None]
    letters = [letter for letter in (groups[0], groups[1], groups[3]) if letter]
    binder.indices |= set(letters)
    first = ONE
    if groups[2]:
        first = (
            number(float(groups[2]))
            if groups[2].isdigit()
            else node("sum", node("index", label=groups[2][0]), ONE)
        )
    return Operator(
        token, lambda body: functools.reduce(lambda a, b: over(a, b, first), letters, body), reach
    )


def default_sizes(binder: "Binder", token: Token, letter: str) -> list[Expression]:
    """For an index that indexes nothing: the number of samples, or for j perhaps that of features."""
    spellings = binder.names.spellings
    sizes = [spellings[text] for text in ("n" if letter == "i" else "nd") if text in spellings]
    if not sizes and not binder.names.sizes:
        raise Unreadable("unread.range", token.start)
    return sizes or [name(key) for key in binder.names.sizes]


def _over_all(
    binder: "Binder", kind: Operation, token: Token, last: Expression | None, body: Expression
) -> Expression:
    """A sum with no index written runs over those in its term, or else over its vector's entries."""
    if not free_indices(body):
        body = _by_entry(binder, body)
    indices = free_indices(body)
    letters = [letter for letter in indices if letter not in binder.indices] or list(indices) or ["i"]

    def over(term: Expression, letter: str) -> Expression:
        size = last or indices.get(letter) or default_sizes(binder, token, letter)[0]
        return node(kind, term, ONE, size, label=letter)

    return either(*(over(body, letter) for letter in letters), functools.reduce(over, letters, body))


def _by_entry(binder: "Binder", body: Expression) -> Expression:
    """Entry i of a formula that NumPy would apply to each entry of a vector."""
    if body.operation in ("product", "dotted") and (binder.shape_of(body) or (1, 1))[0] > 1:
        return node("entry", body, node("index", label="i"))
    if body.operation in ("name", "solved", "stack"):
        return node("entry", body, node("index", label="i")) if binder.is_array(body) else body
    if body.operation in ("sum", "negative", "product", "dotted", "quotient", "power", "either") or (
        body.operation == "function" and body.label in ("log", "exp", "sqrt", "bars")
    ):
        return node(body.operation, *(_by_entry(binder, part) for part in body.parts), label=body.label)
    return body


def method(binder: "Binder", token: Token, body: Expression) -> Expression:
    if token.text == "transpose":
        return node("transpose", body)
    return mean(binder, body) if token.text == "mean" else _over_all(binder, "series", token, None, body)


def mean(binder: "Binder", body: Expression) -> Expression:
    term = body if free_indices(body) else _by_entry(binder, body)
    letter, size = next(iter(free_indices(term).items()), ("", None))
    if size is None:
        return node("expectation", body)
    return node("quotient", node("series", term, ONE, size, label=letter), size)


def _optimiser(binder: "Binder", token: Token, below: Token | None) -> Change:
    by = _variable(binder, token) if below is None else _optimised(binder, below)
    keys = binder.names.symbols(by)
    if len(keys) != 1:
        raise Unreadable("unread.symbol", token.start)
    label = (keys[0], 1 if token.text.endswith("min") else -1)

    def apply(body: Expression) -> Expression:
        best = node("optimiser", without_hats(body), label=label)
        place = best if by == name(keys[0]) else node("at", by, best, label=(keys[0],))
        # "max A = min B" is often written for the same optimiser.
        return (
            place if token.text.startswith("arg") else either(node("at", body, best, label=label[:1]), place)
        )

    return apply


def _optimised(binder: "Binder", below: Token) -> Expression:
    """The variable in `θ`, `θ ∈ (0, 1)` or `0 < θ < 1`."""
    pieces: list[list[Token]] = [[]]
    for token in below.inner:
        if token.kind == "RELATION":
            pieces.append([])
        else:
            pieces[-1].append(token)
    piece = next((piece for piece in pieces if piece and piece[0].kind == "NAME"), [])
    return without_hats(binder.side(piece, below.start))


def integral(binder: "Binder", factor: Factor, items: Term) -> tuple[Operand, int]:
    end = next((at for at in range(len(items) - 2, 0, -1) if is_named(items[at], "d")), None)
    if end is None or not isinstance(last := items[end + 1], Factor):
        raise Unreadable("unread.integral", factor.token.start)
    spellings = binder.names.spellings
    spelling = last.token.text + "'" * len(last.scripts)
    is_dummy = spelling not in spellings
    variable = binder.names.add(spelling, None, is_own=True) if is_dummy else binder.factor(last)
    if variable.operation != "name":
        raise Unreadable("unread.integral", factor.token.start)
    inside = [item for at, item in enumerate(items[1:end], 2) if at < end or isinstance(item, Factor)]
    binder.names.spellings = {**spellings, spelling: variable}
    try:
        body = product(binder, inside) if inside else ONE
    finally:
        binder.names.spellings = spellings
    limits = [
        binder.group(script) if isinstance(script, Group) else binder.side(script.inner, script.start)
        for script in sorted(factor.scripts, key=lambda script: isinstance(script, Group))
    ]
    if len(limits) != 2:
        limits = list(whole_range(binder.names, binder.names.variable if is_dummy else variable.label))
    return Operand(factor.token, node("integral", body, *limits, label=variable.label)), end + 2


def evaluated(binder: "Binder", body: Expression, bar: Factor) -> Expression:
    if len(bar.scripts) != 1 or not isinstance(bar.scripts[0], Token):
        raise Unreadable("unread.symbol", bar.token.start)
    return evaluated_at(binder, body, bar.scripts[0])


def evaluated_at(binder: "Binder", body: Expression, below: Token) -> Expression:
    """From a subscript such as `θ = θ̂`, `σ² = S/n` or `ŵ`."""
    equals = next((at for at, token in enumerate(below.inner) if token.kind == "RELATION"), -1)
    value = binder.side(below.inner[equals + 1 :], below.start)
    target = binder.side(below.inner[:equals], below.start) if equals > 0 else _variable(binder, below)
    if contains(value, "solved") and not contains(value, "sum", "product", "quotient"):
        return node("solved", body)
    return substituted(binder, body, target, value, below)


def substituted(
    binder: "Binder", body: Expression, target: Expression, value: Expression, token: Token
) -> Expression:
    if target.operation == "either":
        return either(*(substituted(binder, body, option, value, token) for option in target.parts))
    meaning = binder.names.meaning(target)
    if meaning and meaning.body in binder.names.coordinates():
        target = meaning.body or target
    if target.operation == "power" and target.parts[1] == TWO:
        target, value = target.parts[0], function("sqrt", value)
    if target.operation != "name":
        raise Unreadable("unread.symbol", token.start)
    return node("at", body, value, label=(target.label,))
