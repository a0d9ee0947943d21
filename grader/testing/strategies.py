"""Hypothesis strategies that build valid numeric inputs directly.

Hypothesis draws the sizes and a seed, and NumPy fills in the entries. That is far cheaper than
drawing each entry, and it keeps accidental corners (zeros, ties) out of the ordinary cases.
"""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from hypothesis import strategies as st

Shape = int | tuple[int, ...]
Maker = TypeVar("Maker", bound=Callable)

_SEEDS = st.integers(0, 2**32 - 1)
_DRAW_COUNTER = st.shared(st.builds(itertools.count), key="derivelab draw counter")
_SHORT_MATRIX_CONDITION = 30.0
_SHORT_MATRIX_TRIES = 50


def _reused(make: Maker) -> Maker:
    """The same arguments give the same strategy. Hypothesis validates a new one slower than it draws."""
    remembered = functools.lru_cache(maxsize=1024, typed=True)(make)

    @functools.wraps(make)
    def reusing(*arguments: Any, **keywords: Any) -> Any:
        try:
            return remembered(*arguments, **keywords)
        except TypeError:  # a list for a shape, say, which cannot be a key
            return make(*arguments, **keywords)

    return cast(Maker, reusing)


@_reused
@st.composite
def generators(draw: st.DrawFn) -> np.random.Generator:
    """A NumPy generator for use inside a composite strategy."""
    # Hypothesis likes to repeat a drawn value; the counter stops two arrays from coming out equal.
    return np.random.default_rng([draw(_SEEDS), next(draw(_DRAW_COUNTER))])


@_reused
def reals(low: float, high: float) -> st.SearchStrategy[float]:
    """A float strictly between the bounds, never zero, usually with few digits."""
    return generators().map(lambda rng: float(_uniform(rng, (), low, high)))


@_reused
def magnitudes(low: float, high: float) -> st.SearchStrategy[float]:
    """A positive float between the bounds, as likely in one decade as in another."""

    def pick(rng: np.random.Generator) -> float:
        exact = math.exp(rng.uniform(math.log(low), math.log(high)))
        short = float(f"{exact:.2g}")
        return short if rng.random() < 0.7 and low < short < high else exact

    return generators().map(pick)


@_reused
def arrays(shape: Shape, low: float = -5.0, high: float = 5.0) -> st.SearchStrategy[np.ndarray]:
    """An ordinary float64 array: entries strictly between the bounds, none zero, no two equal."""
    return generators().map(lambda rng: _uniform(rng, shape, low, high))


@_reused
def awkward_arrays(shape: Shape) -> st.SearchStrategy[np.ndarray]:
    """A float64 array from the corners: zeros, ties, constant, of one sign, tiny or large."""

    def pick(rng: np.random.Generator) -> np.ndarray:
        plain = _uniform(rng, shape, -5.0, 5.0)
        styles = [
            plain,
            np.zeros_like(plain),
            np.full_like(plain, rng.integers(1, 9) / 2),
            np.where(rng.random(shape) < 0.5, plain, 0.0),
            rng.integers(-2, 3, shape).astype(float),
            -np.abs(plain),
            plain * 1e-6,
            plain * 1e5,
        ]
        return styles[rng.integers(len(styles))]

    return generators().map(pick)


@_reused
def matrices(rows: int, columns: int, condition: float = 1e3) -> st.SearchStrategy[np.ndarray]:
    """A matrix of full rank whose 2-norm condition number is at most `condition`."""

    def pick(rng: np.random.Generator) -> np.ndarray:
        if rng.random() < 0.5:
            # Short entries make a failure readable.
            for _ in range(_SHORT_MATRIX_TRIES):
                short = _uniform(rng, (rows, columns), -3.0, 3.0, short=True)
                if np.linalg.cond(short) <= min(condition, _SHORT_MATRIX_CONDITION):
                    return short
        rank = min(rows, columns)
        left = np.linalg.qr(rng.normal(size=(rows, rank)))[0]
        right = np.linalg.qr(rng.normal(size=(columns, rank)))[0]
        singular_values = rng.uniform(1, 6) * np.geomspace(1, condition ** -rng.random(), rank)
        return (left * singular_values) @ right.T

    return generators().map(pick)


def _uniform(
    rng: np.random.Generator, shape: Shape, low: float, high: float, short: bool = False
) -> np.ndarray:
    exact = np.asarray(rng.uniform(low, high, shape))
    if not short and rng.random() < 0.3:
        return exact
    fewest_decimals = max(1, math.ceil(-math.log10((high - low) / 10)))
    for decimals in range(fewest_decimals, fewest_decimals + 4):
        rounded = np.asarray(exact.round(decimals))
        inside = (low < rounded) & (rounded < high) & (rounded != 0)
        if inside.all() and len(np.unique(rounded)) == rounded.size:
            return rounded
    return exact
