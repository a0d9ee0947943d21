"""A new symbol on the left of a relation is a definition."""

from grader.derivation.expression import (
    ONE,
    Expression,
    either,
    free_indices,
    joined,
    name,
    names_in,
    node,
    number,
    readings,
    rewritten,
    walk,
)
from grader.derivation.faults import Unreadable
from grader.derivation.names import Names
from grader.derivation.reading.binding import ADDED_CONSTANT, CONSTANT_FACTOR, NEW, Binder, NewName
from grader.derivation.reading.chains import Side
from grader.derivation.reading.operators import default_sizes
from grader.derivation.reading.syntax import lone_factor
from grader.derivation.reading.tokens import Token
from grader.derivation.truth import Instances, Relation

_READINGS = 16
_KEPT_READINGS = 3


def looseness(names: Names, expression: Expression) -> set[Relation]:
    """What its unnamed constants leave open: an added constant, a factor, or both."""
    operation = expression.operation
    if operation == "constant":
        return {"factor" if expression.label else "constant"}
    if operation in ("derivative", "slope", "optimiser") or not expression.parts:
        return set()
    found: set[Relation] = set()
    for part in expression.parts:
        inner = looseness(names, part)
        found |= {"constant"} if inner and operation == "sum" and not names.varies(part) else inner
    if found and operation == "function" and expression.label in ("exp", "log"):
        return {"factor" if expression.label == "exp" else "constant"}
    return found


def define(instances: Instances, head: Side, value: Side, is_own: bool, forgetting: str = "") -> str | None:
    """Gives the one new name in `head` its meaning, and returns its spelling. None if there is no such name.

    Raises Unreadable where the value cannot be read. `forgetting` is a spelling to be defined anew.
    """
    names = instances.names
    reading = names.copy()
    reading.spellings.pop(forgetting, None)
    binder = Binder(reading, instances, allows_new=True)
    try:
        left = readings(binder.side(head.tokens, head.start), 1)[0]
    except Unreadable:
        return None
    if len(binder.new) != 1 or _solved_for_new(left, ONE) is None:
        return None
    (new,) = binder.new
    reading = names.copy()
    reading.meanings = names.meanings  # a formal parameter's meaning outlives its spelling
    binder = Binder(reading, instances)
    parameters = _parameters(Binder(reading, instances), new)
    if parameters is None:
        return None
    binder.indices |= set(new.index)
    options = readings(binder.side(value.tokens, value.start), _READINGS)
    loose = looseness(names, options[0]) | ({"factor"} if value.relation == "∝" else set())
    if new.is_probability and names.varies(options[0]):
        parameters = (names.variable,)
    spelling, is_family = new.spelling, bool(new.index) and new.index in free_indices(options[0])
    if is_family:
        spelling = spelling.rpartition("_")[0] + "_"
    meanings = []
    options = [item for item in options if set(free_indices(item)) <= set(new.index)] or options
    for option in _distinct(instances, options):
        body = _solved_for_new(left, rewritten(option, _without_constants)) or option
        if is_family:
            size = free_indices(body)[new.index] or default_sizes(binder, head.tokens[0], new.index)[0]
            body, parameters = node("stack", body, ONE, size, label=new.index), ()
        if free_indices(body):
            return None
        meanings.append(names.add(spelling, body, parameters, is_own))
        if (shape := instances.shape_of(meanings[-1])) and shape != (1, 1):
            names.arrays[meanings[-1].label] = 2 if min(shape) > 1 else 1
    meaning = either(*meanings)
    if left == NEW and loose:
        meaning = (
            node("sum", meaning, ADDED_CONSTANT)
            if "constant" in loose
            else node("product", meaning, CONSTANT_FACTOR)
        )
    names.spellings[spelling] = meaning
    if is_family:
        names.spellings.setdefault(spelling[:-1], meaning)
    return spelling


def _without_constants(item: Expression) -> Expression:
    return number(item.label) if item.operation == "constant" else item


def _distinct(instances: Instances, options: list[Expression]) -> list[Expression]:
    kept: list[Expression] = []
    for option in [item for item in options if len(options) == 1 or instances.shape_of(item)] or options[:1]:
        if not any(instances.are_equal(option, other) for other in kept):
            kept.append(option)
    return kept[:_KEPT_READINGS]


def _parameters(binder: Binder, new: NewName) -> tuple[str, ...] | None:
    """None where the brackets hold something other than names, so that this is no definition."""
    names, keys = binder.names, []
    for item in new.parameters.items if new.parameters else []:
        lone = lone_factor(item)
        if lone is None or not isinstance(lone.atom, Token) or lone.atom.kind != "NAME":
            return None
        try:
            bound = binder.factor(lone)
        except Unreadable:
            bound = CONSTANT_FACTOR
        if bound == CONSTANT_FACTOR:  # a letter that means nothing yet
            if len(new.parameters.items if new.parameters else []) > 1 and lone.atom.text == "D":
                continue
            bound = names.spellings[lone.atom.text] = names.add(lone.atom.text, None, is_own=True)
        meaning = names.meaning(bound)
        if bound in names.coordinates() or (meaning and meaning.body in names.coordinates()):
            bound = name(names.variable)
        if bound.operation == "name":
            keys.append(bound.label)
        elif not lone.scripts:
            return None
    return tuple(keys)


def _solved_for_new(left: Expression, right: Expression) -> Expression | None:
    """The new name's value, from `s² = ...`, `1/s² = ...`, `m/s² = ...` or `-f = ...`."""
    if left == NEW:
        return right
    parts = left.parts
    holding = [at for at, part in enumerate(parts) if NEW.label in names_in(part)]
    if len(holding) != 1:
        return None
    inner, others = parts[holding[0]], [part for at, part in enumerate(parts) if at != holding[0]]
    match left.operation, holding[0]:
        case "power", 0 if parts[1].operation == "number" and parts[1].label in (2, -1, -2):
            return _solved_for_new(inner, node("power", right, number(1 / parts[1].label)))
        case "quotient", 0:
            return _solved_for_new(inner, node("product", right, parts[1]))
        case "quotient", 1:
            return _solved_for_new(inner, node("quotient", parts[0], right))
        case "negative", 0:
            return _solved_for_new(inner, node("negative", right))
        case "product", _ if all(_is_a_scale(part) for part in others):
            return _solved_for_new(inner, node("quotient", right, joined("product", *others)))
    return None


def _is_a_scale(factor: Expression) -> bool:
    return factor.operation == "quotient" or all(item.operation == "number" for item in walk(factor))
