"""The functions that an expression can name. Each is built from arithmetic that carries derivatives."""

import functools
import math
from collections.abc import Callable

import numpy as np

from grader.derivation.evaluation.values import (
    SCALAR,
    Dual,
    Identity,
    Value,
    add,
    as_array,
    divide,
    from_array,
    inner,
    inverse,
    is_vector,
    multiply,
    negative,
    shape,
    square,
    subtract,
    trace,
    undifferentiated,
)
from grader.derivation.faults import LIMITS, NoValue, Undefined


def _of_a_number(
    plain: Callable, arrays: Callable, slope: Callable[[Value], Value]
) -> Callable[[Value], Value]:
    def apply(value: Value) -> Value:
        if isinstance(value, float):
            return plain(value)
        if isinstance(value, Dual):
            return Dual(value.tag, apply(value.value), multiply(slope(value.value), value.slope))
        # The log of a vector is more likely a general rule, quoted with its own x, than a mistake.
        if isinstance(value, Identity) or shape(value) != SCALAR:
            raise Undefined
        return arrays(value)

    return apply


def _real_log(value: float) -> float:
    if value < 0:
        raise NoValue("no_value.log")
    return math.log(value)


def _not_differentiated(value: Value) -> Value:
    raise Undefined


log: Callable[[Value], Value] = _of_a_number(_real_log, np.log, inverse)
exp: Callable[[Value], Value] = _of_a_number(math.exp, np.exp, lambda value: exp(value))
log_gamma = _of_a_number(math.lgamma, np.vectorize(math.lgamma), _not_differentiated)


def sign(value: Value) -> Value:
    return from_array(np.sign(as_array(value)))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, float) and isinstance(exponent, float):
        if base < 0 and not exponent.is_integer():
            raise NoValue("no_value.root")
        return base**exponent
    if shape(exponent) != SCALAR or isinstance(undifferentiated(exponent), Identity):
        raise Undefined
    if shape(base) != SCALAR or isinstance(undifferentiated(base), Identity):
        return _matrix_power(base, exponent)
    if isinstance(exponent, Dual):
        return exp(multiply(exponent, log(base)))
    if isinstance(base, Dual):
        slope = multiply(exponent, power(base.value, subtract(exponent, 1.0)))
        return Dual(base.tag, power(base.value, exponent), multiply(slope, base.slope))
    if ((as_array(base) < 0) & (as_array(exponent) % 1 != 0)).any():
        raise NoValue("no_value.root")
    return as_array(base) ** as_array(exponent)


def _matrix_power(base: Value, exponent: Value) -> Value:
    if not (isinstance(exponent, float) and exponent.is_integer() and 0 < abs(exponent) <= LIMITS["power"]):
        raise Undefined
    if is_vector(base) and exponent == 2:
        return inner(base, base)
    square(base)
    return functools.reduce(multiply, [base if exponent > 0 else inverse(base)] * int(abs(exponent)))


def root(value: Value) -> Value:
    return power(value, 0.5)


def norm(value: Value) -> Value:
    return multiply(sign(value), value) if shape(value) == SCALAR else root(inner(value, value))


def bars(value: Value) -> Value:
    """|x| is a number's size, a vector's length, and a matrix's determinant."""
    return determinant(value) if min(shape(value)) > 1 else norm(value)


def determinant(value: Value) -> Value:
    square(value)
    if isinstance(value, Dual):
        result = determinant(value.value)
        return Dual(value.tag, result, multiply(result, trace(multiply(inverse(value.value), value.slope))))
    return from_array(np.linalg.det(as_array(value))[:, None, None])


def pseudo_inverse(value: Value) -> Value:
    if isinstance(value, Dual):
        raise Undefined
    return from_array(np.linalg.pinv(as_array(value)))


def _stacked(top: Value, bottom: Value) -> Value:
    bottom = multiply(bottom, from_array(np.eye(shape(top)[1])[None]))  # gives I its size
    rows = shape(top)[0]
    places = np.eye(rows + shape(bottom)[0])[None]
    return add(multiply(places[:, :, :rows], top), multiply(places[:, :, rows:], bottom))


def _extreme(direction: float, *values: Value) -> Value:
    def of_two(left: Value, right: Value) -> Value:
        gap = subtract(left, right)
        if shape(gap) != SCALAR:
            raise Undefined
        return multiply(0.5, add(add(left, right), multiply(direction, norm(gap))))

    return functools.reduce(of_two, values)


def _sinh(value: Value) -> Value:
    return multiply(0.5, subtract(exp(value), exp(negative(value))))


def _cosh(value: Value) -> Value:
    return multiply(0.5, add(exp(value), exp(negative(value))))


def _log_beta(a: Value, b: Value) -> Value:
    return subtract(add(log_gamma(a), log_gamma(b)), log_gamma(add(a, b)))


def _factorial(value: Value) -> Value:
    return exp(log_gamma(add(value, 1.0)))


def _beta_density(x: Value, a: Value, b: Value) -> Value:
    kernel = multiply(power(x, subtract(a, 1.0)), power(subtract(1.0, x), subtract(b, 1.0)))
    return divide(kernel, exp(_log_beta(a, b)))


def _normal_density(x: Value, mean: Value, covariance: Value) -> Value:
    gap = subtract(x, mean)
    rows = shape(gap)[0]
    if shape(covariance) == SCALAR:
        covariance = multiply(covariance, from_array(np.eye(rows)[None]))
    distance = inner(gap, multiply(inverse(covariance), gap))
    volume = multiply((2 * math.pi) ** rows, determinant(covariance))
    return divide(exp(multiply(-0.5, distance)), root(volume))


def _laplace_density(x: Value, centre: Value, scale: Value) -> Value:
    gap = subtract(x, centre)
    kernel = exp(negative(divide(inner(sign(gap), gap), scale)))
    return divide(kernel, power(multiply(2.0, scale), float(shape(gap)[0])))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "log": log,
    "exp": exp,
    "sqrt": root,
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda value: divide(_sinh(value), _cosh(value)),
    "sign": sign,
    "bars": bars,
    "norm": norm,
    "squared_norm": lambda value: inner(value, value),  # unlike a root's square, it is smooth at 0
    "one_norm": lambda value: inner(sign(value), value),
    "inner": inner,
    "det": determinant,
    "trace": trace,
    "pseudo_inverse": pseudo_inverse,
    "stacked": _stacked,
    "max": functools.partial(_extreme, 1.0),
    "min": functools.partial(_extreme, -1.0),
    "gamma": lambda value: exp(log_gamma(value)),
    "beta": lambda a, b: exp(_log_beta(a, b)),
    "factorial": _factorial,
    "binomial": lambda n, k: divide(_factorial(n), multiply(_factorial(k), _factorial(subtract(n, k)))),
    "beta_density": _beta_density,
    "normal_density": _normal_density,
    "laplace_density": _laplace_density,
}
