"""Whether one relation holds: both sides are evaluated on the instances, and never simplified."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from grader.derivation.evaluation.scope import COMPARISONS, Instance, Scope, Work, index_key
from grader.derivation.evaluation.values import SCALAR, Identity, Value, as_array, is_zero, shape, subtract
from grader.derivation.expression import (
    ONE,
    Expression,
    contains,
    free_indices,
    function,
    name,
    node,
    walk,
)
from grader.derivation.faults import NoValue, ShapeError, Undefined
from grader.derivation.names import Names

# Where a relation may hold: everywhere, with only the variable left free, or with every unknown solved.
Place = Literal["everywhere", "variable_free", "solution"]
# Beside the written ones: equal but for an added constant, a factor, or both.
Relation = Literal["=", "<", ">", "≤", "≥", "≠", "constant", "factor", "both"]
LOOSE = ("constant", "factor", "both")
_RELATIVE, _ABSOLUTE = 1e-8, 1e-10
_RESOLVED = 1_000
_LOOSE_INSTANCES = 4


@dataclass
class Finding:
    holds: bool | None  # None where no instance gives both sides a value
    place: Place = "everywhere"
    scope: Scope | None = None  # where it fails
    error: ShapeError | NoValue | None = None


class Instances:
    def __init__(
        self,
        names: Names,
        instances: list[Instance],
        work: Work,
        assumed: dict[str, Expression] | None = None,
    ) -> None:
        self.names, self.instances, self.work = names, instances, work
        scopes = [Scope(names, instance, work) for instance in instances]
        if assumed:
            scopes = [
                scope.where({key: scope.result(item) for key, item in assumed.items()}) for scope in scopes
            ]
        self._scopes: dict[Place, list[Scope]] = {"everywhere": scopes}

    def scopes(self, place: Place) -> list[Scope]:
        if place not in self._scopes:
            unknowns = tuple(
                key for key in self.names.unknowns if place == "solution" or key != self.names.variable
            )
            self._scopes[place] = []
            for scope in self._scopes["everywhere"]:
                try:
                    for key in unknowns:
                        scope.result(node("solved", name(key)))
                    self._scopes[place].append(scope.solved(unknowns))
                except Undefined:
                    continue
        return self._scopes[place]

    def shape_of(self, expression: Expression) -> tuple[int, int] | None:
        first_entries: dict[str, Value] = {index_key(letter): 1.0 for letter in free_indices(expression)}
        for scope in self._scopes["everywhere"]:
            try:
                return shape((scope.where(first_entries) if first_entries else scope).result(expression))
            except Undefined:
                continue
            except ShapeError:
                break
        return None

    def are_equal(
        self, left: Expression, right: Expression, relation: Relation = "=", place: Place = "everywhere"
    ) -> bool:
        return self.test(left, relation, right, place).holds is True

    def test(self, left: Expression, relation: Relation, right: Expression, place: Place) -> Finding:
        if relation in LOOSE and not self.names.variable:
            return Finding(None)
        if relation == "=" and (shared := self.share_optimiser(left, right, place)) is not None:
            return Finding(shared, place, error=None if shared else NoValue("no_value.objectives"))
        if relation == "≠":
            equal = self.test(left, "=", right, place)
            return Finding(None if equal.holds is None else not equal.holds, place)
        indices = free_indices(node("sum", left, right))
        holds: bool | None = None
        valueless: Finding | None = None
        scopes = self.scopes(place)
        scopes = scopes[:_LOOSE_INSTANCES] if relation in LOOSE else scopes
        may_repeat = len(indices) > 1 and any(contains(side, "when", "identity") for side in (left, right))
        for scope in self._each_index(scopes, indices, may_repeat):
            try:
                if not self._holds(left, relation, right, scope):
                    return Finding(False, place, scope)
                holds = True
            except ShapeError as error:
                return Finding(False, place, scope, error)
            except NoValue as error:
                if self._has_one_value(scope, left, right):
                    valueless = valueless or Finding(False, place, scope, error)
            except Undefined:
                continue
        return valueless if valueless and not holds else Finding(holds, place)

    def _each_index(
        self, scopes: list[Scope], indices: dict[str, Expression | None], may_repeat: bool
    ) -> Iterator[Scope]:
        """Two free indices are otherwise taken to differ, since that is so often said only in words."""
        if not indices:
            yield from scopes
            return
        keys = [index_key(letter) for letter in indices]
        for scope in scopes:
            try:
                ranges = [range(1, scope.whole(size or ONE) + 1) for size in indices.values()]
            except (Undefined, ShapeError, ArithmeticError, ValueError):
                continue
            for steps in itertools.product(*ranges):
                if may_repeat or len(set(steps)) == len(steps):
                    yield scope.where(dict(zip(keys, map(float, steps), strict=True)))

    def _has_one_value(self, scope: Scope, *sides: Expression) -> bool:
        """An optimiser that we cannot find makes a step false only where it is the whole side."""
        outcomes = []
        for side in sides:
            try:
                scope.result(side)
                outcomes.append("value")
            except NoValue:
                own = self.names.written_out(side, frozenset())
                is_inner = contains(own, "optimiser") and _optimiser_of(side) is None
                outcomes.append("unknown" if is_inner else "none")
            except (Undefined, ShapeError):
                outcomes.append("unknown")
        return "unknown" not in outcomes and ("value" in outcomes or all(map(_optimiser_of, sides)))

    def _holds(self, left: Expression, relation: Relation, right: Expression, scope: Scope) -> bool:
        if relation in LOOSE:
            return _are_alike(relation, *self.profiles(scope, left, right))
        first, second = scope.result(left), scope.result(right)
        if relation == "=" or (relation in "≤≥" and agree(first, second)):
            return agree(first, second)
        gap = _difference(first, second)
        if gap.shape[1:] != SCALAR:  # between matrices, this is about being positive definite
            if gap.shape[1] != gap.shape[2]:
                raise Undefined
            gap = np.linalg.eigvalsh(gap)
        margin = {"<": -_ABSOLUTE, ">": _ABSOLUTE, "≤": _ABSOLUTE, "≥": -_ABSOLUTE}[relation]
        return bool(COMPARISONS[relation](gap, margin if gap.ndim == 2 or relation in "≤≥" else 0).all())

    def profiles(self, scope: Scope, *sides: Expression) -> list[np.ndarray]:
        """Each side's values, with a row for each value of the variable."""
        scopes = [scope, *(scope.where({self.names.variable: point}) for point in scope.instance.points)]
        values = [[other.result(side) for other in scopes] for side in sides]
        if len({shape(row[0]) for row in values}) > 1:
            _difference(*(row[0] for row in values))
            raise Undefined
        if isinstance(values[0][0], float) and isinstance(values[-1][0], float):
            return [np.array(row)[:, None] for row in values]
        return list(
            np.broadcast_arrays(*(np.array([as_array(item).ravel() for item in row]) for row in values))
        )

    def share_optimiser(self, left: Expression, right: Expression, place: Place) -> bool | None:
        """Two objectives that rise and fall together need no search. None where a search has to decide."""
        if not all(side.operation in ("optimiser", "name", "at") for side in (left, right)):
            return None
        first, second = (_optimiser_of(self.names.written_out(side)) for side in (left, right))
        if not (first and second and first.label[0] == second.label[0] == self.names.variable):
            return None
        if place == "solution" or (left.operation == "at") != (right.operation == "at"):
            return None
        found = []
        for one, other in itertools.product(_increasing_forms(first), _increasing_forms(second)):
            found.append(self.test(one, "both", other, place).holds)
            if found[-1]:
                return True
        return found[0] if self.names.has_kinks(first) or self.names.has_kinks(second) else None


def _optimiser_of(side: Expression) -> Expression | None:
    if side.operation == "at" and side.parts[1].operation == "optimiser":
        is_place = sum(item.operation == "name" for item in walk(side.parts[0])) == 1
        return side.parts[1] if is_place and side.parts[0].operation == "power" else None
    return side if side.operation == "optimiser" else None


def _increasing_forms(optimiser: Expression) -> list[Expression]:
    forms = [optimiser.parts[0], function("log", optimiser.parts[0])]
    return forms if optimiser.label[1] > 0 else [node("negative", form) for form in forms]


def _difference(left: Value, right: Value) -> np.ndarray:
    fits_any = any(is_zero(side) or isinstance(side, Identity) for side in (left, right))
    try:
        if shape(left) != shape(right) and not fits_any:
            raise ShapeError("shape.sides")
        gap = subtract(left, right)
    except ShapeError:
        raise ShapeError("shape.sides", shape(left), shape(right)) from None
    return as_array(gap.scale if isinstance(gap, Identity) else gap)


def _size(value: Value) -> float:
    return float(np.abs(as_array(value.scale if isinstance(value, Identity) else value)).max())


def agree(left: Value, right: Value) -> bool:
    if isinstance(left, float) and isinstance(right, float):
        return abs(left - right) <= _RELATIVE * max(abs(left), abs(right)) + _ABSOLUTE
    return (
        float(np.abs(_difference(left, right)).max())
        <= _RELATIVE * max(_size(left), _size(right)) + _ABSOLUTE
    )


def _are_alike(relation: Relation, left: np.ndarray, right: np.ndarray) -> bool:
    noise = _RELATIVE * max(np.abs(left).max(), np.abs(right).max())
    if relation != "factor" and 0 < max(np.ptp(left), np.ptp(right)) < _RESOLVED * noise:
        raise Undefined  # beside so large a constant, any change would pass for rounding
    if relation == "constant":
        return bool(np.abs((left - right) - (left - right)[0]).max() <= noise + _ABSOLUTE)
    if relation == "both":
        noise = _RELATIVE * np.abs(left).max()
        left, right = left - left[0], right - right[0]
    largest = np.unravel_index(np.abs(right).argmax(), right.shape)
    if right[largest] == 0 or left[largest] == 0:
        return bool(np.abs(left).max() == np.abs(right).max() == 0)
    ratio = left[largest] / right[largest]
    if relation == "both":
        return bool(ratio > 0 and np.abs(left - ratio * right).max() <= noise)
    # A density is tiny at some points, so each point is judged by its own size.
    sizes = np.abs(left).max(axis=1, keepdims=True)
    return bool((np.abs(left - ratio * right) <= 1e-7 * sizes + 1e-14 * sizes.max()).all())
