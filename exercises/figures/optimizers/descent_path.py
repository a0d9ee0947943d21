"""Gradient descent in a narrow valley.

The Hessian's eigenvalues are 1 across the valley and 0.1 along it. Try every step size, from the smallest
to the largest.
"""

from typing import Any

import numpy as np

from grader.figures import Axis, Line, Mark, Panel, Picture, Points, Slider

NEEDS = ("gradient_descent",)
MOST_STEPS = 40
SLIDERS = (
    Slider("step_size", "Step size η", [twentieths / 20 for twentieths in range(1, 45)], 1.7),
    Slider("steps", "Steps", range(1, MOST_STEPS + 1), 20),
)

CURVATURES, START = np.array([0.1, 1.0]), np.array([-4.0, 1.2])
ANGLES, RADII = np.linspace(0, 2 * np.pi, 73), np.arange(1, 8) * 0.4
CONTOURS = (np.outer(RADII, np.cos(ANGLES)) / np.sqrt(CURVATURES[0]), np.outer(RADII, np.sin(ANGLES)))


def draw(answers: Any, step_size: float, steps: int) -> Picture:
    points = [START]
    for _ in range(steps):
        points.append(answers.gradient_descent(lambda w: CURVATURES * w, points[-1], step_size, 1))
    along, across = np.transpose(points)
    losses = np.square(points) @ CURVATURES / 2
    path: list[Mark] = [
        Line(*CONTOURS, "equal loss", colour="grey", style="thin"),
        Line(along, across, "path", colour="blue"),
        Points(along, across, colour="blue"),
        Points(along[0], across[0], "start", shape="ring"),
        Points(0, 0, "minimum", shape="cross"),
    ]
    last = np.format_float_positional(losses[-1], 3, fractional=False, trim="-")
    progress = [Line(range(steps + 1), losses, "loss", colour="blue")]
    return Picture(
        [
            # The ranges have the shape of the panel, so that right angles look right.
            Panel("The path", Axis("w₁", -4.8, 2.2), Axis("w₂", -2.5, 2.5), path),
            Panel("The loss", Axis("step", 0, MOST_STEPS), Axis("loss", 1e-7, 1e4, log=True), progress),
        ],
        f"With η = {step_size:g}, the path {_course(step_size)}. "
        f"The loss starts at {losses[0]:.2f}, and is {last} after step {steps}.",
    )


def _course(step_size: float) -> str:
    if step_size <= 1:
        return "descends to the valley's floor and creeps along it"
    if step_size < 2:
        return "zigzags across the valley, a little less each time"
    if step_size == 2:
        return "bounces between the valley's walls, and never settles"
    return "climbs higher up the valley's walls with each step"
