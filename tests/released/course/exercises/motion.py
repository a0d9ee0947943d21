"""Bodies in motion."""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = np.ndarray


def mean_speed(distances: Array, time: float) -> float:
    """The whole distance over the time. Raise ValueError where the time is 0.

    >>> mean_speed(np.array([1.0, 5.0]), 2.0)
    3.0
    """
    raise NotImplementedError


def euler_step(velocity: Callable, position: float, time: float) -> float:
    """Where the body is after moving for `time` at its present velocity.

    >>> euler_step(lambda x: 2 * x, 1.0, 0.5)
    2.0
    """
    raise NotImplementedError


def heats(runners: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """One pair of index arrays that splits the runners at random, the smaller half first.

    >>> len(heats(5, np.random.default_rng(0))[0][0])
    2
    """
    raise NotImplementedError


def plot_path(ax: Any, heights: Array) -> None:
    """Draw the heights as one line on the axes.

    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> plot_path(ax, np.array([1.0, 2.0]))
    >>> len(ax.get_lines())
    1
    """
    raise NotImplementedError
