"""Prior, likelihood and posterior.

Each curve is scaled to a peak of 1. Change the counts and the Beta(a, b) prior, and watch where the
posterior goes.
"""

import math
from typing import Any

import numpy as np

from grader.figures import Axis, Line, Panel, Picture, Slider, Vertical

NEEDS = ("beta_log_pdf", "beta_posterior", "beta_map")
COUNTS = (*range(11), 15, 20, 30, 50, 70, 100, 200, 300, 500, 700)
SLIDERS = (
    Slider("heads", "Heads", COUNTS, 7),
    Slider("tails", "Tails", COUNTS, 3),
    Slider("a", "Prior's a", range(1, 31), 2),
    Slider("b", "Prior's b", range(1, 31), 2),
)

# Closer together at the ends, where a posterior can be narrowest.
THETAS = np.sin(np.linspace(0.001, np.pi / 2 - 0.001, 301)) ** 2


def draw(answers: Any, heads: int, tails: int, a: int, b: int) -> Picture:
    def curve(heads: int, tails: int, a: float, b: float) -> np.ndarray:
        shape = [float(part) for part in answers.beta_posterior(heads, tails, a, b)]
        logs = np.array(answers.beta_log_pdf.each((theta, *shape) for theta in THETAS.tolist()))
        return np.exp(logs - logs.max())

    prior, flat = (float(a), float(b)), (1.0, 1.0)
    # Under a flat prior, the posterior has the likelihood's shape, and the MAP is the MLE.
    mle = answers.beta_map(heads, tails, *flat) if heads or tails else math.nan
    mode = answers.beta_map(heads, tails, *prior) if heads or tails or prior != flat else math.nan
    marks: list[Line | Vertical] = [
        Line(THETAS, curve(0, 0, *prior), "prior", colour="grey", style="dotted"),
        Line(THETAS, curve(heads, tails, *prior), "posterior", colour="blue"),
        Line(THETAS, curve(heads, tails, *flat), "likelihood", colour="orange", style="dashed"),
        Vertical(mode, "MAP", colour="blue"),
        Vertical(mle, "MLE", colour="orange", style="dashed"),
    ]
    if heads or tails:
        peaks = f"The likelihood peaks at the MLE, {mle:.3f}, and the posterior at the MAP, {mode:.3f}."
    else:
        peaks = "With no tosses, the likelihood is flat and the posterior is the prior."
    panel = Panel("Belief about a coin", Axis("θ", -0.02, 1.02), Axis("height / its peak", 0, 1.05), marks)
    return Picture(
        [panel], f"The prior is Beta({a}, {b}), and {heads} of {heads + tails} tosses show heads. {peaks}"
    )
