"""Prior, likelihood and posterior, and how the MAP approaches the MLE."""

from typing import Any

import numpy as np
from matplotlib.figure import FigureBase

NEEDS = ("beta_log_pdf", "beta_posterior", "beta_map", "prior_weight")
SIZE = (11, 6.5)

PRIOR = (2.0, 2.0)
EXPERIMENTS = [(5, 5), (10, 7), (100, 70), (1000, 700)]
THETAS = np.linspace(0.002, 0.998, 499)
ORANGE, BLUE = "#E69F00", "#0072B2"


def draw(figure: FigureBase, answers: Any) -> None:
    def density(a: float, b: float) -> np.ndarray:
        return np.exp([answers.beta_log_pdf(theta, a, b) for theta in THETAS.tolist()])

    prior = density(*PRIOR)
    for ax, (n, heads) in zip(figure.subplots(2, 2).flat, EXPERIMENTS, strict=True):
        tails = n - heads
        # Under a flat prior, the posterior is the likelihood scaled to an area of 1.
        likelihood = density(*map(float, answers.beta_posterior(heads, tails, 1.0, 1.0)))
        posterior = density(*map(float, answers.beta_posterior(heads, tails, *PRIOR)))
        mle, mode = answers.beta_map(heads, tails, 1.0, 1.0), answers.beta_map(heads, tails, *PRIOR)
        ax.plot(THETAS, prior, color="grey", linestyle=":", linewidth=2, label="prior, Beta(2, 2)")
        ax.plot(THETAS, likelihood, color=ORANGE, linestyle="--", zorder=3, label="likelihood, scaled")
        ax.plot(THETAS, posterior, color=BLUE, linewidth=2, label="posterior")
        ax.axvline(mle, color=ORANGE, linestyle="--", linewidth=0.8, label=f"MLE = {mle:.4f}")
        ax.axvline(mode, color=BLUE, linewidth=0.8, label=f"MAP = {mode:.4f}")
        title = f"{heads} heads in {n}: the prior's weight is {answers.prior_weight(n, *PRIOR):.1%}"
        ax.set(title=title, xlabel="θ", ylabel="density")
        ax.legend(loc="upper left", fontsize="small")
