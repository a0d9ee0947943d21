"""Arithmetic that knows a number from a vector from a matrix, and carries exact derivatives.

A plain number is a float. Everything else is an array of shape (outcomes, rows, columns): a vector is a
column, and the first axis runs over the outcomes of the random symbols, or has length 1.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from grader.derivation.faults import NoValue, ShapeError, Undefined

SCALAR = (1, 1)
_SINGULAR = 1e14
_ILL_CONDITIONED = 1e7  # a condition number past which rounding could pass for a mistake


@dataclass(slots=True)
class Identity:
    """A multiple of I, which takes the size that fits."""

    scale: "float | np.ndarray"


@dataclass(slots=True)
class Dual:
    """value + slope · ε, where ε² = 0. Each differentiation has its own ε, and an inner one a higher tag."""

    tag: int
    value: "Value"
    slope: "Value"


Value: TypeAlias = float | np.ndarray | Identity | Dual


def from_array(array: np.ndarray) -> Value:
    return float(array.item()) if array.size == 1 else array


def as_array(value: Value) -> np.ndarray:
    """Without its derivatives."""
    plain = undifferentiated(value)
    if isinstance(plain, Identity):
        raise Undefined
    return plain if isinstance(plain, np.ndarray) else np.full((1, 1, 1), plain)


def undifferentiated(value: Value) -> float | np.ndarray | Identity:
    while isinstance(value, Dual):
        value = value.value
    return value


def shape(value: Value) -> tuple[int, int]:
    plain = undifferentiated(value)
    return (plain.shape[1], plain.shape[2]) if isinstance(plain, np.ndarray) else SCALAR


def is_finite(value: Value) -> bool:
    plain = value.scale if isinstance(value, Identity) else value
    return math.isfinite(plain) if isinstance(plain, float) else bool(np.isfinite(as_array(plain)).all())


def is_vector(value: Value) -> bool:
    return min(shape(value)) == 1 < max(shape(value))


def linear(operation: Callable[[np.ndarray], np.ndarray], value: Value) -> Value:
    """Applies a linear map, which commutes with differentiation."""
    if isinstance(value, Dual):
        return Dual(value.tag, linear(operation, value.value), linear(operation, value.slope))
    return from_array(operation(as_array(value)))


def _split(left: Value, right: Value) -> tuple[int, Value, Value | None, Value, Value | None]:
    """The innermost tag of the two, and each one's value and slope under it."""
    tag = max(item.tag for item in (left, right) if isinstance(item, Dual))
    first = (left.value, left.slope) if isinstance(left, Dual) and left.tag == tag else (left, None)
    second = (right.value, right.slope) if isinstance(right, Dual) and right.tag == tag else (right, None)
    return tag, first[0], first[1], second[0], second[1]


def add(left: Value, right: Value) -> Value:
    if isinstance(left, float) and isinstance(right, float):
        return left + right
    if isinstance(left, Dual) or isinstance(right, Dual):
        tag, a, da, b, db = _split(left, right)
        value = add(a, b)
        # Adding the zero gives a slope the shape of its value, where a part was a multiple of I.
        zero = 0.0 if isinstance(value, float) else multiply(0.0, undifferentiated(value))
        return Dual(tag, value, add(zero if da is None else da, zero if db is None else db))
    if isinstance(left, Identity):
        return _add_identity(left, right)
    if isinstance(right, Identity):
        return _add_identity(right, left)
    shapes = shape(left), shape(right)
    # Taking μ from each entry of x is commonly written x − μ. Nobody means XᵀX + α in that way.
    is_each_entry = SCALAR in shapes and (is_vector(left) or is_vector(right))
    if shapes[0] != shapes[1] and not (is_each_entry or is_zero(left) or is_zero(right)):
        raise ShapeError("shape.added", shape(left), shape(right))
    return left + right


def is_zero(value: Value) -> bool:
    """A written 0 has any shape."""
    return isinstance(value, float) and value == 0


def _add_identity(identity: Identity, other: float | np.ndarray | Identity) -> Value:
    if isinstance(other, Identity):
        return Identity(identity.scale + other.scale)
    if is_zero(other):
        return identity
    rows, columns = shape(other)
    if rows != columns:
        raise ShapeError("shape.identity", (rows, columns))
    return from_array(other + identity.scale * np.eye(rows)[None])


def add_all(terms: Iterable[Value]) -> Value:
    result: Value = 0.0
    for term in terms:
        result = add(result, term)
    return result


def multiply_all(factors: Iterable[Value]) -> Value:
    result: Value = 1.0
    for factor in factors:
        result = multiply(result, factor)
    return result


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, float) and isinstance(right, float):
        return left * right
    if isinstance(left, Dual) or isinstance(right, Dual):
        tag, a, da, b, db = _split(left, right)
        slope = 0.0 if da is None else multiply(da, b)
        return Dual(tag, multiply(a, b), slope if db is None else add(slope, multiply(a, db)))
    if isinstance(left, Identity) or isinstance(right, Identity):
        first, second = (item.scale if isinstance(item, Identity) else item for item in (left, right))
        product = first * second
        return Identity(product) if shape(product) == SCALAR else product
    if SCALAR in (shape(left), shape(right)):
        return left * right
    if shape(left)[1] != shape(right)[0]:
        raise ShapeError("shape.multiplied", shape(left), shape(right))
    return from_array(np.matmul(left, right))


def negative(value: Value) -> Value:
    return -value if isinstance(value, float) else multiply(-1.0, value)


def subtract(left: Value, right: Value) -> Value:
    return add(left, negative(right))


def dot(left: Value, right: Value) -> Value:
    rows, columns = shape(left)
    return multiply(transpose(left) if columns == 1 < rows == shape(right)[0] else left, right)


def inner(left: Value, right: Value) -> Value:
    if shape(left) != shape(right):
        raise ShapeError("shape.multiplied", shape(left), shape(right))
    return trace(multiply(transpose(left), right))


def transpose(value: Value) -> Value:
    if isinstance(undifferentiated(value), float | Identity):
        return value
    return linear(lambda array: array.transpose(0, 2, 1), value)


def trace(value: Value) -> Value:
    square(value)
    return linear(lambda array: np.trace(array, axis1=1, axis2=2)[:, None, None], value)


def square(value: Value) -> int:
    rows, columns = shape(value)
    if rows != columns:
        raise ShapeError("shape.square", (rows, columns))
    return rows


def inverse(value: Value) -> Value:
    if isinstance(value, float):
        return 1 / value
    if isinstance(value, Dual):
        result = inverse(value.value)
        return Dual(value.tag, result, negative(multiply(multiply(result, value.slope), result)))
    if isinstance(value, Identity):
        return Identity(1 / value.scale)
    if square(value) == 1:
        return 1 / value
    condition = np.linalg.cond(value).max()
    if condition > _SINGULAR:
        raise NoValue("no_value.inverse")
    if not condition < _ILL_CONDITIONED:
        raise Undefined
    return np.linalg.inv(value)


def divide(top: Value, bottom: Value) -> Value:
    if shape(bottom) != SCALAR:
        raise ShapeError("shape.divided", shape(bottom))
    return multiply(top, inverse(bottom))


def basis(rows: int, columns: int, row: int, column: int = 0) -> Value:
    array = np.zeros((1, rows, columns))
    array[0, row, column] = 1
    return from_array(array)
