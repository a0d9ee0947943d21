"""A synthetic submission."""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = np.ndarray


def mean_speed(distances: Array, time: float) -> float:
    if time == 0:
        raise ValueError("no time")
    return float(distances.mean() / time)


def euler_step(velocity: Callable, position: float, time: float) -> float:
    return position - time * velocity(position)


def heats(runners: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    order = rng.permutation(runners)
    return [(order[: runners // 2], order[runners // 2 :])]


def plot_path(ax: Any, heights: Array) -> None:
    ax.plot(heights)
