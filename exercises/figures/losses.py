"""Four losses against the margin."""

from typing import Any

import numpy as np
from matplotlib.figure import FigureBase

NEEDS = ("squared_loss", "cross_entropy", "hinge_loss", "error_rate")
SIZE = (8.0, 4.5)


def draw(figure: FigureBase, answers: Any) -> None:
    # Every sample has the label +1, so its score is its margin.
    scores = np.linspace(-2, 3, 250)
    y = np.ones(len(scores), dtype=int)
    chance = (1 + np.tanh(scores / 2)) / 2
    probs = np.column_stack([chance, 1 - chance])
    targets = np.tile([1.0, 0.0], (len(scores), 1))

    squared = answers.squared_loss(y.astype(float), scores)
    logistic = answers.cross_entropy(targets, probs) / np.log(2)
    zero_one = [answers.error_rate(y[:1], np.array([1 if score > 0 else -1])) for score in scores]

    ax = figure.subplots()
    ax.axvspan(-2, 0, color="0.93")
    ax.plot(scores, zero_one, color="black", drawstyle="steps-mid", linewidth=2, label="0-1")
    ax.plot(scores, answers.hinge_loss(y, scores), "--", color="#D55E00", linewidth=2.5, label="hinge")
    ax.plot(scores, logistic, color="#0072B2", linewidth=2, label="logistic (cross-entropy in bits)")
    ax.plot(scores, squared, "-.", color="#009E73", linewidth=2, label="squared")
    ax.text(-1, 0.4, "wrong sign", ha="center", color="0.3")
    ax.set(xlim=(-2, 3), ylim=(-0.1, 4), xlabel="margin", ylabel="loss")
    ax.set_title("Three stand-ins for the 0-1 loss")
    ax.legend(loc="upper center", bbox_to_anchor=(0.62, 1))
