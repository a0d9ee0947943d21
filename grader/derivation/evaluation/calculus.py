"""Derivatives by dual numbers, integrals by quadrature, and optimisers by Newton's method."""

import itertools
import math
from typing import TYPE_CHECKING

import numpy as np

from grader.derivation.evaluation.values import (
    SCALAR,
    Dual,
    Value,
    add,
    as_array,
    basis,
    divide,
    from_array,
    linear,
    multiply,
    shape,
    transpose,
    undifferentiated,
)
from grader.derivation.expression import Expression, node
from grader.derivation.faults import NoValue, Undefined
from grader.derivation.names import HAT

if TYPE_CHECKING:
    from grader.derivation.evaluation.scope import Scope

_TAGS = itertools.count()
_NODES = 801
_NEWTON_STEPS = 25
_WRONG_BENDS = 6
_HALVINGS = 12


def _along(scope: "Scope", key: str, direction: Value, body: Expression) -> Value:
    tag = next(_TAGS)
    moved = scope.where({key: Dual(tag, scope.value_of(key), direction)})
    moved.cost *= 3  # a product of dual numbers takes three products
    result = moved.evaluate(body)
    if isinstance(result, Dual) and result.tag == tag:
        return result.slope
    return multiply(0.0, undifferentiated(result))


def derivative(scope: "Scope", key: str, body: Expression, index: Expression | None = None) -> Value:
    """A number's gradient has the variable's shape. A vector's is a matrix, with a row for each entry."""
    rows, columns = shape(scope.value_of(key))
    if index is not None:
        if columns > 1:
            raise Undefined
        return _along(scope, key, basis(rows, 1, scope.position(index, rows)), body)
    result: Value = 0.0
    for row, column in itertools.product(range(rows), range(columns)):
        direction = basis(rows, columns, row, column)
        change = _along(scope, key, direction, body)
        if SCALAR in (shape(change), (rows, columns)):
            result = add(result, multiply(change, direction))
        elif columns > 1 or min(shape(change)) > 1:
            raise Undefined
        elif shape(change)[1] == 1:
            result = add(result, multiply(change, transpose(direction)))
        else:
            result = add(result, multiply(direction, change))
    return result


def differential(scope: "Scope", key: str, body: Expression) -> Value:
    return _along(scope, key, scope.instance.points[0], body)


def slope(scope: "Scope", key: str, body: Expression, by: Expression) -> Value:
    """The change in `body` over that in `by`, which must be the same whichever way the variable moves."""
    rows, columns = shape(scope.value_of(key))
    directions = [basis(rows, columns, row) for row in sorted({0, rows - 1})]
    changes = [(_along(scope, key, way, body), _along(scope, key, way, by)) for way in directions]
    if shape(changes[0][1]) != SCALAR:
        raise Undefined
    ratios = [divide(*pair) for pair in changes]
    if not np.allclose(as_array(ratios[0]), as_array(ratios[-1]), rtol=1e-7, atol=1e-10):
        raise Undefined
    return ratios[0]


def integral(scope: "Scope", key: str, body: Expression, start: Expression, end: Expression) -> Value:
    """The trapezoid rule, after a change of variable that makes the integrand die away at both ends."""
    low, high = scope.evaluate(start), scope.evaluate(end)
    if not (isinstance(low, float) and isinstance(high, float)) or key in scope.names.arrays:
        raise Undefined
    # The nodes take the place of the outcomes, so nothing else may be using that axis.
    others = scope.names.needs(body) - {key}
    if any(len(as_array(scope.value_of(other))) > 1 for other in others & scope.instance.values.keys()):
        raise Undefined
    points, weights = _quadrature(low, high)
    scope.work.spend(_NODES // 20)
    heights = scope.where({key: points[:, None, None]}).evaluate(body)

    def area(array: np.ndarray) -> np.ndarray:
        weighted = array * weights[:, None, None]
        fine, coarse = weighted.sum(axis=0, keepdims=True), 2 * weighted[::2].sum(axis=0, keepdims=True)
        error = np.abs(fine - coarse).max() + np.abs(weighted[[0, -1]]).max()
        if not error <= 1e-9 * np.abs(weighted).sum():
            raise Undefined
        return fine

    return linear(area, heights)


def _quadrature(low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
    steps, width = np.linspace(-1, 1, _NODES, retstep=True)
    if math.isinf(low) and math.isinf(high):
        # Not so far out that a density underflows and its log or reciprocal is lost.
        return np.sign(high) * np.sinh(4 * steps), np.sign(high) * 4 * width * np.cosh(4 * steps)
    if math.isinf(low) or math.isinf(high):
        distances = np.exp(-12 + 18 * steps)
        points = high - distances if math.isinf(low) else low + distances
        return points, 18 * width * distances
    shares = 1 / (1 + np.exp(-30 * steps))
    return low + (high - low) * shares, 30 * width * (high - low) * shares * (1 - shares)


def optimiser(scope: "Scope", label: tuple[str, int], body: Expression) -> Value:
    """Starts at the solution, where there is one, since most steps that name an optimiser mean it."""
    key, direction = label
    if scope.names.has_kinks(body):
        raise Undefined
    gradient = node("derivative", body, label=key)
    hessian = node("derivative", gradient, label=key)

    def at(point: np.ndarray, expression: Expression) -> np.ndarray:
        value = scope.where({key: from_array(point[None])}).evaluate(expression)
        if isinstance(value, Dual) or len(as_array(value)) > 1:
            raise Undefined
        return direction * as_array(value)[0]

    def is_no_worse(point: np.ndarray, height: float) -> bool:
        try:
            return bool(at(point, body).item() <= height + 1e-12 * abs(height))
        except (Undefined, ArithmeticError, ValueError):
            return False

    solution = scope.names.meanings.get(key + HAT) if key in scope.names.unknowns else None
    is_known = solution and not (solution.body and solution.body.operation == "optimiser")
    point = as_array(scope.value_of(key + HAT if is_known else key))[0]
    if at(point, body).size > 1 or point.shape[1] > 1:
        raise Undefined
    wrong_bends = 0
    for _ in range(_NEWTON_STEPS):
        curvatures, directions = np.linalg.eigh(at(point, hessian))
        if np.abs(curvatures).min() <= 1e-10 * np.abs(curvatures).max():
            raise Undefined
        # Dividing by the curvature's size keeps the step downhill where the function bends the wrong way.
        step = directions @ (directions.T @ at(point, gradient) / np.abs(curvatures)[:, None])
        if np.abs(step).max() <= 1e-10 * (1 + np.abs(point).max()):
            if curvatures.min() > 0:
                return from_array((point - step)[None])
            raise NoValue("no_value.optimiser")
        wrong_bends += curvatures.min() < 0
        if wrong_bends > _WRONG_BENDS:
            break
        height = at(point, body).item()
        tries = (point - step / 2**halving for halving in range(_HALVINGS))
        point = next((other for other in tries if is_no_worse(other, height)), point)
    raise NoValue("no_value.optimiser")
