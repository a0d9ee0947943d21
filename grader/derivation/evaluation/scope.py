"""The value of an expression on one instance."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.derivation.evaluation import calculus, values
from grader.derivation.evaluation.functions import FUNCTIONS, power
from grader.derivation.evaluation.values import Identity, Value, add, linear, multiply, shape
from grader.derivation.expression import Expression
from grader.derivation.faults import LIMITS, Refusal, ShapeError, Undefined
from grader.derivation.names import HAT, Names

COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
    "≠": operator.ne,
    "=": operator.eq,
}


@dataclass
class Instance:
    """A value for each declared symbol."""

    values: dict[str, Value]
    # The outcomes form a grid, with an axis for each entry of each random symbol: its name, and its chances.
    axes: list[tuple[str, np.ndarray]] = field(default_factory=list)
    points: list[Value] = field(default_factory=list)  # other values of the variable


@dataclass
class Work:
    """Counts operations, so that the limit falls at the same place on every machine."""

    left: int = LIMITS["work"]
    reserve: int = 0  # kept for the rest of the answer, so that one costly step is only left unjudged

    def spend(self, operations: int) -> None:
        self.left -= operations
        if self.left < 0:
            raise Refusal("work")
        if self.left < self.reserve:
            raise Undefined


class Scope:
    """An instance, with some names given other values. Definitions are worked out when first needed."""

    __slots__ = ("_changed", "_parent", "_results", "_values", "cost", "instance", "names", "work")

    def __init__(
        self,
        names: Names,
        instance: Instance,
        work: Work,
        changes: dict[str, Value] | None = None,
        parent: "Scope | None" = None,
    ) -> None:
        self.names, self.instance, self.work, self._parent = names, instance, work, parent
        self._values = dict(instance.values if changes is None else changes)
        self.cost: int = parent.cost if parent else 1  # of one operation here
        self._changed = frozenset(changes or ())
        self._results: dict[Expression, Value] = {}

    def where(self, changes: dict[str, Value]) -> "Scope":
        return Scope(self.names, self.instance, self.work, changes, self)

    def solved(self, unknowns: tuple[str, ...]) -> "Scope":
        """One after another, since a solution may be in terms of an earlier unknown."""
        scope = self
        for key in unknowns:
            scope = scope.where({key: scope.value_of(key + HAT)})
        return scope

    def result(self, expression: Expression) -> Value:
        """A whole side's value, which is finite. Raises Undefined or ShapeError."""
        if expression not in self._results:
            try:
                value = self.evaluate(expression)
                is_finite = values.is_finite(value)
            except (ArithmeticError, ValueError) as error:  # NumPy's LinAlgError is a ValueError
                raise Undefined from error
            if not is_finite:
                raise Undefined
            self._results[expression] = value
        return self._results[expression]

    def evaluate(self, expression: Expression) -> Value:
        operation = expression.operation
        if operation == "number":
            return expression.label
        if operation == "name":
            return self.value_of(expression.label)
        self.work.spend(self.cost)
        return _RULES[operation](self, expression.label, *expression.parts)

    def value_of(self, key: str) -> Value:
        if key in self._values:
            return self._values[key]
        meaning = self.names.meanings.get(key)  # an index has none
        if self._parent is not None and (meaning is None or self._changed.isdisjoint(meaning.needs)):
            value = self._parent.value_of(key)
        elif meaning is None or meaning.body is None:
            raise Undefined
        else:
            value = self.evaluate(meaning.body)
        self._values[key] = value
        return value

    def whole(self, expression: Expression) -> int:
        value = self.evaluate(expression)
        if not (isinstance(value, float) and value.is_integer()):
            raise Undefined
        return int(value)

    def position(self, index: Expression, size: int) -> int:
        if not 1 <= (position := self.whole(index)) <= size:
            raise Undefined
        return position - 1


def index_key(letter: str) -> str:
    return f"#{letter}"


def _arithmetic(combine: Callable[[Value, Value], Value]) -> Callable[..., Value]:
    def rule(scope: Scope, _: None, first: Expression, *others: Expression) -> Value:
        result = scope.evaluate(first)
        for part in others:
            result = combine(result, scope.evaluate(part))
        return result

    return rule


def _product(scope: Scope, _: None, first: Expression, *others: Expression) -> Value:
    result, pending = scope.evaluate(first), list(others)
    while pending:
        part = pending.pop(0)
        value = scope.evaluate(part)
        try:
            result = _times(result, part, value)
        except ShapeError:
            # In X wᵀw w, a run of factors is one number.
            while pending and shape(value)[0] == 1 < shape(value)[1]:
                part = pending.pop(0)
                value = _times(value, part, scope.evaluate(part))
            if shape(value) != values.SCALAR:
                raise
            result = multiply(result, value)
    return result


def _power(scope: Scope, _: None, *parts: Expression) -> Value:
    base, exponent = map(scope.evaluate, parts)
    if shape(base) != values.SCALAR and isinstance(exponent, float):
        scope.work.spend(scope.cost * int(min(abs(exponent), LIMITS["power"])))
    return power(base, exponent)


def _times(left: Value, factor: Expression, value: Value) -> Value:
    return values.dot(left, value) if factor.operation == "dotted" else multiply(left, value)


def _entry(scope: Scope, _: None, array: Expression, *indices: Expression) -> Value:
    value = scope.evaluate(array)
    if isinstance(value, Identity) and len(indices) == 2:
        return value.scale if scope.whole(indices[0]) == scope.whole(indices[1]) else 0.0
    if len(indices) == 1 and shape(value)[0] == 1:
        value = values.transpose(value)
    row, *column = (scope.position(index, size) for index, size in zip(indices, shape(value), strict=False))
    if column:
        return linear(lambda entries: entries[:, row, column[0], None, None], value)
    return linear(lambda entries: entries[:, row, :, None], value)


def _size(scope: Scope, axis: int, array: Expression) -> Value:
    sizes = shape(scope.evaluate(array))
    return float(max(sizes) if axis == 0 and sizes[0] == 1 else sizes[axis])


def _terms(scope: Scope, letter: str, term: Expression, first: Expression, last: Expression) -> list[Value]:
    steps = range(scope.whole(first), scope.whole(last) + 1)
    scope.work.spend(max(0, steps.stop - steps.start))
    return [scope.where({index_key(letter): float(step)}).evaluate(term) for step in steps]


def _stack(scope: Scope, letter: str, *parts: Expression) -> Value:
    rows = _terms(scope, letter, *parts)
    if any(min(shape(row)) > 1 for row in rows):
        raise Undefined
    placed = [
        multiply(values.basis(len(rows), 1, position), row if shape(row)[0] == 1 else values.transpose(row))
        for position, row in enumerate(rows)
    ]
    return values.add_all(placed)


def _when(scope: Scope, relation: str, *parts: Expression) -> Value:
    value, left, right, otherwise = parts
    pair = [values.as_array(scope.evaluate(side)).item() for side in (left, right)]
    return scope.evaluate(value if COMPARISONS[relation](*pair) else otherwise)


def _at(scope: Scope, keys: tuple[str, ...], body: Expression, *arguments: Expression) -> Value:
    changes = {key: scope.evaluate(argument) for key, argument in zip(keys, arguments, strict=True)}
    for key, value in changes.items():
        if key in scope.instance.values and shape(value) != shape(scope.instance.values[key]):
            raise Undefined
    return scope.where(changes).evaluate(body)


def _average(scope: Scope, over: tuple[str, ...] | None, value: Value) -> Value:
    axes = scope.instance.axes

    def average(array: np.ndarray) -> np.ndarray:
        if len(array) == 1:
            return array
        grid = array.reshape(*(len(chances) for _, chances in axes), *array.shape[1:])
        result = grid
        for axis, (symbol, chances) in enumerate(axes):
            if over is None or symbol in over:
                weights = chances.reshape(-1, *[1] * (grid.ndim - axis - 1))
                result = (result * weights).sum(axis=axis, keepdims=True)
        if result.size > array[0].size:
            result = np.broadcast_to(result, grid.shape)
        return result.reshape(-1, *array.shape[1:])

    return value if isinstance(value, float | Identity) else linear(average, value)


def _covariance(scope: Scope, over: tuple[str, ...] | None, *pair: Expression) -> Value:
    left, right = (values.subtract(item, _average(scope, over, item)) for item in map(scope.evaluate, pair))
    return _average(scope, over, multiply(left, values.transpose(right)))


def _identity(scope: Scope, _: None, *size: Expression) -> Value:
    if size and not 1 <= scope.whole(size[0]) <= LIMITS["nesting"]:
        raise Undefined
    return values.from_array(np.eye(scope.whole(size[0]))[None]) if size else Identity(1.0)


def _negative(scope: Scope, _: None, part: Expression) -> Value:
    return values.negative(scope.evaluate(part))


_RULES: dict[str, Callable[..., Any]] = {
    "index": lambda scope, letter: scope.value_of(index_key(letter)),
    "constant": lambda scope, neutral: neutral,
    "identity": _identity,
    "sum": _arithmetic(add),
    "negative": _negative,
    "product": _product,
    "dotted": lambda scope, _, part: scope.evaluate(part),
    "quotient": _arithmetic(values.divide),
    "power": _power,
    "transpose": lambda scope, _, part: values.transpose(scope.evaluate(part)),
    "function": lambda scope, label, *parts: FUNCTIONS[label](*map(scope.evaluate, parts)),
    "entry": _entry,
    "size": _size,
    "series": lambda *given: values.add_all(_terms(*given)),
    "series_product": lambda *given: values.multiply_all(_terms(*given)),
    "stack": _stack,
    "when": _when,
    "derivative": calculus.derivative,
    "slope": calculus.slope,
    "differential": calculus.differential,
    "at": _at,
    "solved": lambda scope, _, body: scope.solved(scope.names.unknowns).evaluate(body),
    "expectation": lambda scope, over, body: _average(scope, over, scope.evaluate(body)),
    "covariance": _covariance,
    "integral": calculus.integral,
    "optimiser": calculus.optimiser,
    "either": lambda scope, _, likeliest, *others: scope.evaluate(likeliest),
}
