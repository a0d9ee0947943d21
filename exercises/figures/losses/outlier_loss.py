"""One far sample, two losses.

A sample's score is x − t, so the threshold t divides the two labels. Move one sample further to the right,
where it is more clearly correct, and watch each loss's best threshold. Where several tie, the
middle one is shown.
"""

from typing import Any

import numpy as np

from grader.figures import Axis, Line, Mark, Panel, Picture, Points, Slider, Vertical

NEEDS = ("squared_loss", "hinge_loss")
SLIDERS = (Slider("far", "The far sample's x", [halves / 2 for halves in range(3, 29)], 10),)

OTHERS = [-1.5, -1.2, -0.8, -0.4, 0.4, 0.8, 1.2]
LABELS = np.array([-1, -1, -1, -1, 1, 1, 1, 1])
THRESHOLDS = np.arange(-80, 161) / 40


def draw(answers: Any, far: float) -> Picture:
    x = np.array([*OTHERS, far])
    squared = np.sum(answers.squared_loss.each((LABELS.astype(float), x - t) for t in THRESHOLDS), axis=1)
    hinge = np.sum(answers.hinge_loss.each((LABELS, x - t) for t in THRESHOLDS), axis=1)
    by_squared, by_hinge = _best(squared), _best(hinge)
    samples: list[Mark] = [
        Points(x[LABELS < 0], -1, "label −1", shape="cross"),
        Points(x[LABELS > 0], 1, "label +1"),
        Points(far, 1, "far sample", shape="ring"),
        Vertical(by_hinge, "hinge's t", colour="blue"),
        Vertical(by_squared, "squared's t", colour="orange", style="dashed"),
    ]
    totals: list[Mark] = [
        Line(THRESHOLDS, hinge - hinge.min(), "hinge", colour="blue"),
        Line(THRESHOLDS, squared - squared.min(), "squared", colour="orange", style="dashed"),
    ]
    wrong = [int(np.sum(LABELS * (x - t) <= 0)) for t in (by_hinge, by_squared)]
    return Picture(
        [
            Panel("The best thresholds", Axis("x", -2, 14.5), Axis("label", -2, 2), samples),
            Panel(
                "The loss of each threshold",
                Axis("threshold t", -2, 4),
                Axis("total loss − its least", -0.4, 16),
                totals,
            ),
        ],
        f"With the far sample at {far:g}, the hinge loss chooses t = {by_hinge:.2f} and gets {wrong[0]} "
        f"of the 8 samples wrong. The squared loss chooses t = {by_squared:.2f} and gets {wrong[1]} wrong.",
    )


def _best(totals: np.ndarray) -> float:
    """The middle one, where several thresholds tie."""
    return float(np.median(THRESHOLDS[totals <= totals.min() + 1e-9]))
