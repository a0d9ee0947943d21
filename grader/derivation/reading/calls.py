"""A name before brackets: a call, a probability, an entry, or after all a product."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.derivation.expression import (
    Expression,
    contains,
    difference,
    either,
    free_indices,
    function,
    joined,
    name,
    node,
    number,
    without_hats,
)
from grader.derivation.faults import Unreadable
from grader.derivation.names import HYPOTHESIS
from grader.derivation.reading import operators
from grader.derivation.reading.derivatives import differentiated
from grader.derivation.reading.moments import conditional_moment, is_moment
from grader.derivation.reading.syntax import Factor, Group, Sum, is_named, lone_factor
from grader.derivation.reading.terms import Operand
from grader.derivation.reading.tokens import Token

if TYPE_CHECKING:
    from grader.derivation.reading.binding import Binder

_BY_ARITY = {
    ("B", 2): "beta",
    ("binom", 2): "binomial",
    ("pinv", 1): "pseudo_inverse",
    ("norm", 1): "norm",
    ("abs", 1): "bars",
    **{(word, count): word for word in ("max", "min") for count in (2, 3)},
}
_DENSITIES = {
    "N": "normal_density",
    "Beta": "beta_density",
    "B": "beta_density",
    "Laplace": "laplace_density",
}
_PLACES = ("x", "X", "D", "data")  # f(x) and g(x; D) are f and g, where these are no symbols


def call(binder: "Binder", factor: Factor, brackets: Group, scripts: list[Token | Group]) -> Operand | None:
    """None where the name and the brackets are separate factors."""
    if not isinstance(factor.atom, Token):
        return None
    scripted = functools.partial(binder.scripted, scripts=scripts) if scripts else None
    if (found := _built_in(binder, factor, brackets) or _probability(binder, factor, brackets)) is not None:
        return Operand(factor.token, found, scripted)
    if factor.token.kind != "NAME" or operators.operator(binder, factor, [Factor(brackets, [])]):
        return None
    count = len(binder.new)
    callee, own_scripts = binder.core(factor)
    if len(binder.new) > count:
        binder.new[-1].parameters = brackets
        return Operand(factor.token, binder.scripted(callee, own_scripts), scripted)
    meaning = binder.names.meaning(callee)
    if meaning and meaning.parameters:
        options = [_applied(binder, callee, meaning.parameters, own_scripts, brackets)]
        is_sum = len(brackets.items) == 1 < len(brackets.items[0])
    elif same := _unchanged(binder, callee, brackets):
        options, is_sum = [binder.scripted(same, own_scripts)], _is_bound(binder, brackets)
    else:
        return None
    if not is_sum:
        return Operand(factor.token, options[0], scripted)
    as_product = joined("product", binder.factor(factor), binder.scripted(binder.group(brackets), scripts))
    return Operand(factor.token, either(binder.scripted(options[0], scripts), as_product))


def _is_bound(binder: "Binder", brackets: Group) -> bool:
    return not brackets.separators and _argument(binder, brackets.items[0]) is not None


def _argument(binder: "Binder", item: Sum) -> Expression | None:
    """None for a lone name that means nothing here, such as the D of L(θ; D)."""
    lone = lone_factor(item)
    if lone and isinstance(lone.atom, Token) and lone.atom.kind != "NUMBER":
        count = len(binder.new)
        try:
            found = binder.factor(lone)
        except Unreadable:
            return None
        is_new = len(binder.new) > count
        del binder.new[count:]
        return None if is_new else found
    return binder.sum(item)


def _built_in(binder: "Binder", factor: Factor, brackets: Group) -> Expression | None:
    text, count, names = factor.token.text, len(brackets.items), binder.names
    if text in names.spellings and count == 1:
        return None
    if count > 1 and is_moment(names, factor, [Factor(brackets, [])]):
        return _moment(binder, factor, brackets)
    if factor.scripts:
        return None
    if (text, count) in _BY_ARITY:
        return function(_BY_ARITY[text, count], *map(binder.sum, brackets.items))
    if text in _DENSITIES and count in (2, 3):
        return _density(binder, text, list(map(binder.sum, brackets.items)))
    if (text, count) in _COMPOSED:
        return _COMPOSED[text, count](*map(binder.sum, brackets.items))
    return None


def _sigmoid(z: Expression) -> Expression:
    return node("quotient", number(1), node("sum", number(1), function("exp", node("negative", z))))


_COMPOSED: dict[tuple[str, int], Callable[..., Expression]] = {
    ("inv", 1): lambda matrix: node("power", matrix, number(-1)),
    ("solve", 2): lambda matrix, vector: node("product", node("power", matrix, number(-1)), vector),
    ("dot", 2): lambda left, right: node("product", left, node("dotted", right)),
    ("eye", 1): lambda size: node("identity", size),
    ("transpose", 1): lambda matrix: node("transpose", matrix),
    ("sigmoid", 1): _sigmoid,
    ("expit", 1): _sigmoid,
    ("logit", 1): lambda p: function("log", node("quotient", p, difference(number(1), p))),
    ("log1p", 1): lambda small: function("log", node("sum", number(1), small)),
    ("outer", 2): lambda left, right: node("product", left, node("transpose", right)),
    ("ones", 1): lambda size: node("stack", number(1), number(1), size, label="i"),
}


def _moment(binder: "Binder", factor: Factor, brackets: Group) -> Expression:
    given = next((at + 1 for at, token in enumerate(brackets.separators) if token.kind == "GIVEN"), None)
    bodies = list(map(binder.sum, brackets.items[:given]))
    written = [_argument(binder, item) for item in brackets.items[given:]] if given else []
    conditions = [item for item in written if item is not None]
    return conditional_moment(binder, factor.token.text, brackets, bodies, conditions)


def _density(binder: "Binder", text: str, arguments: list[Expression]) -> Expression:
    """With only its parameters written, a density is taken at the variable, or at the data."""
    if len(arguments) == 3:
        return function(_DENSITIES[text], *arguments)
    places = [name(key) for key in (binder.names.variable, *binder.names.data) if key]
    places += [node("entry", item, node("index", label="i")) for item in places if binder.is_array(item)]
    options = [function(_DENSITIES[text], place, *arguments) for place in places]
    return either(*options, *([function("beta", *arguments)] if text == "Beta" or not options else []))


def _probability(binder: "Binder", factor: Factor, brackets: Group) -> Expression | None:
    from grader.derivation.reading.binding import NewName

    text, names = factor.token.text, binder.names
    bar = next((at + 1 for at, item in enumerate(brackets.separators) if item.text in "|;"), None)
    known = names.meaning(names.spellings[text]) if text in names.spellings else None
    if factor.token.kind != "NAME" or (known and known.parameters and text not in "pP"):
        return None
    if text not in ("p", "P", "Pr", "π") and (bar is None or known or len(text) > 1 or text == "E"):
        return None
    if bar is None and (known or text == "π"):
        lone = lone_factor(brackets.items[0])
        if not (lone and _argument(binder, brackets.items[0]) == name(names.variable)):
            return None
    relations = [item for item in brackets.separators if item.kind == "RELATION"]
    subjects, conditions = (
        _roles(binder, items) for items in (brackets.items[:bar], brackets.items[bar or 99 :])
    )
    given = {role for role, _ in conditions if role and not role.startswith("+")}
    spelling = "p({}|{})".format(
        ",".join(sorted({role.lstrip("+") for role, _ in subjects})), ",".join(sorted(given))
    ) + "".join(item.text + str(item.start) for item in relations)
    index = next(
        (letter for role, item in subjects if "ᵢ" in role and item for letter in free_indices(item)), ""
    )
    found = names.spellings.get(spelling + "_" if index else spelling)
    if found is None and spelling == "p(Dᵢ|)":
        found = names.spellings.get(f"p(Dᵢ|{names.variable})_")
    if found is None or relations:
        if bar is None and (known or text == "π"):
            return None
        new = NewName(spelling + "_" + index if index else spelling, index, is_probability=True)
        return binder.unknown(new, factor.token)
    if index:
        found = node("entry", found, node("index", label=index))
    values = [item for role, item in subjects + conditions if role == names.variable and item is not None]
    if len(values) > 1:
        raise Unreadable("unread.symbol", factor.token.start)
    found = _at_variable(binder, found, 0, values[0], factor.token) if values else found
    return binder.scripted(
        found, [item for item in factor.scripts if getattr(item, "kind", "") != "SUBSCRIPT"]
    )


def _roles(binder: "Binder", items: list[Sum]) -> list[tuple[str, Expression | None]]:
    """What each argument of a probability is: the data, a sample, the variable, or (with +) a constant."""
    names, found = binder.names, []
    for item in items:
        lone, argument = lone_factor(item), _argument(binder, item)
        bare = without_hats(argument) if argument else None
        while bare and bare.operation == "either":
            bare = bare.parts[0]
        if bare is None:
            role = "D" if is_named(lone, "D", "data", "...", "..") else lone.token.text if lone else "?"
            role = "+" if role == HYPOTHESIS and lone and not lone.scripts else role
        elif _is_coordinate(binder, bare):
            role = names.variable
        elif bare.operation == "entry" and _holds_samples(binder, bare.parts[0]):
            role = "Dᵢ" if free_indices(bare) else "D"
        elif bare.operation == "entry" and bare.parts[0].label == names.variable and free_indices(bare):
            role = names.variable + "ᵢ"
        elif bare.operation == "name" and bare.label in names.data:
            role = bare.label
        elif _holds_samples(binder, bare.parts[0] if bare.operation == "power" else bare):  # x, or xⁿ
            role = "D"
        elif (meaning := names.meaning(bare)) and meaning.is_own and names.varies(bare):
            role = bare.label  # the density of another variable
        else:
            needs = [names.meanings[key] for key in names.needs(bare)]
            is_known = needs and not names.varies(bare) and not any(meaning.is_own for meaning in needs)
            is_constant = is_known and (lone is not None or contains(bare, "identity"))
            role = f"+{lone.token.text if lone else ''}" if is_constant else names.variable
        found.append((role, argument))
    if names.data and {role for role, _ in found} >= set(names.data):
        found = [("D" if role in names.data else role, item) for role, item in found]
    has_data = any(role in ("D", "Dᵢ") for role, _ in found)
    return [(role, item) for role, item in found if not (has_data and role.startswith("+"))]


def _holds_samples(binder: "Binder", array: Expression) -> bool:
    """The data, or samples that the author has defined from them."""
    meaning = binder.names.meaning(array)
    is_defined = meaning and meaning.body and meaning.body.operation == "stack" and not meaning.is_own
    return array.label in binder.names.data or bool(is_defined)


def _is_coordinate(binder: "Binder", argument: Expression) -> bool:
    coordinates, meaning = binder.names.coordinates(), binder.names.meaning(argument)
    return argument in coordinates or bool(meaning and meaning.body in coordinates)


def _applied(
    binder: "Binder",
    callee: Expression,
    parameters: tuple[str, ...],
    scripts: list[Token | Group],
    brackets: Group,
) -> Expression:
    names, token = binder.names, brackets.opening
    primes = [item for item in scripts if isinstance(item, Token) and item.kind == "PRIME"]
    others = [item for item in scripts if not any(item is prime for prime in primes)]
    written = [_argument(binder, item) for item in brackets.items]
    arguments = [item for item in written if item is not None]
    if len(written) == 1 and not arguments and not is_named(lone_factor(brackets.items[0]), *_PLACES):
        binder.sum(brackets.items[0])  # says which name is unknown
    if len(arguments) != len(parameters) or brackets.separators and len(parameters) == 1:
        # The others are known constants, or the data.
        varying = [item for item in arguments if names.varies(without_hats(item)) or not names.needs(item)]
        arguments = [item for item in varying if _is_coordinate(binder, without_hats(item))] or varying[:1]
        parameters = (names.variable,) if names.variable in parameters else parameters[:1]
    if not arguments:
        return binder.scripted(callee, scripts)
    if parameters == (names.variable,):
        return binder.scripted(_at_variable(binder, callee, len(primes), arguments[0], token), others)
    body = binder.scripted(callee, list(primes))
    changes = [(key, item) for key, item in zip(parameters, arguments, strict=False) if item != name(key)]
    changes = [
        (key, item) for key, item in changes if not (key == names.variable and _is_coordinate(binder, item))
    ]
    if changes:
        keys, given = zip(*changes, strict=True)
        body = node("at", body, *given, label=keys)
    if any(contains(item, "solved") and _is_coordinate(binder, without_hats(item)) for item in arguments):
        body = node("solved", binder.scripted(callee, list(primes)))
    return binder.scripted(body, others)


def _at_variable(
    binder: "Binder", callee: Expression, order: int, argument: Expression, token: Token
) -> Expression:
    def by(coordinate: Expression) -> Expression:
        result = callee
        for _ in range(order):
            result = differentiated(binder, result, coordinate, token)
        return result

    if argument.operation == "either":
        return either(*(_at_variable(binder, callee, order, option, token) for option in argument.parts))
    bare = without_hats(argument)
    if _is_coordinate(binder, bare):
        return by(bare) if bare == argument else node("solved", by(bare))
    coordinates = binder.names.coordinates()
    options = [operators.substituted(binder, by(item), item, argument, token) for item in coordinates]
    if argument.operation == "name":  # ℓ(z) may be ℓ itself, thought of as a function of z
        if binder.names.varies(argument) and not binder.is_array(argument):
            options.insert(0, by(argument))
        elif not order and binder.names.meanings[argument.label].body is None:
            options.append(callee)
    return either(*options)


def _unchanged(binder: "Binder", callee: Expression, brackets: Group) -> Expression | None:
    """Where brackets only say what a quantity depends on, as in f(x), r(w) or C(σ, τ). Or x[i]."""
    lones = [lone_factor(item) for item in brackets.items]
    if not all(lone and isinstance(lone.atom, Token) for lone in lones):
        return None
    if brackets.opening.text == "[" and binder.is_array(callee):
        label = ",".join(lone.token.text for lone in lones if lone)
        return binder.entry(callee, Token("SUBSCRIPT", label, brackets.opening.start))
    arguments = [_argument(binder, item) for item in brackets.items]
    if callee.operation == "constant":
        return None if any(item and binder.names.varies(item) for item in arguments) else callee
    needs = binder.names.needs(callee) - {callee.label}
    for lone, argument in zip(lones, arguments, strict=True):
        is_place = argument is None and is_named(lone, *_PLACES)
        if not (
            is_place or (argument is not None and argument.operation == "name" and argument.label in needs)
        ):
            return None
    return callee
