"""A coin's likelihood.

Change the number of tosses and the share of heads, and watch the place and the width of the peak.
"""

from typing import Any

import numpy as np

from grader.figures import Axis, Line, Panel, Picture, Slider, Vertical

NEEDS = ("bernoulli_log_likelihood", "bernoulli_mle")
SLIDERS = (
    Slider("tosses", "Tosses", (10, 20, 30, 50, 70, 100, 200, 300, 500, 700, 1000), 10),
    Slider("share", "Share of heads", [tenths / 10 for tenths in range(11)], 0.7),
)

THETAS = np.linspace(0, 1, 1001)


def draw(answers: Any, tosses: int, share: float) -> Picture:
    heads = round(share * tosses)
    tails = tosses - heads
    logs = np.array(answers.bernoulli_log_likelihood.each((theta, heads, tails) for theta in THETAS.tolist()))
    drop = logs - logs.max()
    estimate = answers.bernoulli_mle(heads, tails)
    theta, peak = Axis("θ", -0.02, 1.02), Vertical(estimate, "MLE", colour="orange", style="dashed")
    likelihood = Line(THETAS, np.exp(drop), "likelihood", colour="blue")
    log_likelihood = Line(THETAS, drop, "log-likelihood", colour="blue")
    likely = THETAS[np.exp(drop) >= 0.5]
    return Picture(
        [
            Panel("The likelihood", theta, Axis("likelihood / its peak", 0, 1.05), [likelihood, peak]),
            Panel("Its logarithm", theta, Axis("log-likelihood − its peak", -20, 1), [log_likelihood, peak]),
        ],
        f"With {heads} of {tosses} tosses showing heads, both curves peak at the MLE, {estimate:.2f}. "
        f"The likelihood is at least half of its peak from θ = {likely[0]:.3f} to {likely[-1]:.3f}.",
    )
