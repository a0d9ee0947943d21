from collections.abc import Callable

import numpy as np

from grader.authoring import (
    Factor,
    alternative,
    convention,
    corner_mistake,
    earns,
    factors,
    mistake,
    reference,
    variants,
)

Array = np.ndarray
Loss = Callable[[Array, Array], Array]
Penalty = Callable[[Array], float]

POINTS = 2
HINTS = (
    "There are two parts: how badly the model fits, and how complex it is.",
    "The first part is the last exercise. The second comes from calling `penalty` on the weights.",
    "`lam` is the price of one unit of complexity. It touches only the penalty, and nothing else rescales "
    "that.",
)


@alternative
def sample_by_sample(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    total = 0.0
    for value in loss(y, prediction):
        total += value
    return lam * penalty(w) + total / len(y)


@alternative
def from_sum_form(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    alpha = len(y) * lam
    return (np.sum(loss(y, prediction)) + alpha * penalty(w)) / len(y)


@convention
@earns(0.25)
def losses_summed(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You weigh the penalty against the total loss. In the task, `lam` goes with the mean loss."""
    return np.sum(loss(y, prediction)) + lam * penalty(w)


@convention
@earns(0.25)
def penalty_divided_by_n(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You divide the penalty by n along with the losses. In the task, `lam` alone sets its weight."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam / len(y))


@convention
@earns(0.25)
def penalty_times_n(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You count the penalty once for each sample. In the task it counts once."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam * len(y))


@mistake
def penalty_divided_by_d(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """The penalty is divided by the number of weights. Use it as `penalty` gives it."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam / len(w))


@convention
@earns(0.5)
def penalty_halved(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You halve the penalty. In the task, any such factor is inside the function that you are given."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam / 2)


@convention
@earns(0.25)
def penalty_over_two_n(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You divide the penalty by 2n, as some courses do. In the task, `lam` alone sets its weight."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam / (2 * len(y)))


@mistake
def penalty_subtracted(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You subtract the penalty, which rewards complexity. It is a cost."""
    return reference.structural_risk(loss, y, prediction, penalty, w, -lam)


@mistake
def penalty_missing(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """This is the empirical risk alone. The model's complexity plays no part in your result."""
    return reference.empirical_risk(loss, y, prediction)


@mistake
def risk_missing(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """This is the weighted penalty alone. The fit to the data plays no part in your result."""
    return lam * penalty(w)


@mistake
def lam_ignored(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """`lam` has no effect on your result. It sets how much the penalty counts."""
    return reference.structural_risk(loss, y, prediction, penalty, w, 1.0)


@mistake
def lam_squared(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You square `lam`. It weighs the penalty as it is."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam**2)


@mistake
def lam_inverted(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You divide the penalty by `lam`. A larger `lam` should make complexity dearer."""
    return reference.structural_risk(loss, y, prediction, penalty, w, np.reciprocal(lam))


@convention
@earns(0.25)
def lam_on_risk(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """`lam` weighs your data term, like the C of a support vector machine. In the task it weighs
    the penalty.
    """
    return lam * np.mean(loss(y, prediction)) + penalty(w)


@mistake
def lam_on_both(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """`lam` multiplies both of your terms, so it cannot shift the balance between them."""
    return lam * reference.structural_risk(loss, y, prediction, penalty, w, 1.0)


@mistake
def blended(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You blend the two terms with weights that sum to 1. The data term keeps its full weight whatever
    `lam` is.
    """
    return (1 - lam) * np.mean(loss(y, prediction)) + lam * penalty(w)


@mistake
def lam_added(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You add `lam` instead of weighting the penalty by it."""
    return lam + reference.structural_risk(loss, y, prediction, penalty, w, 1.0)


@mistake
def lam_inside_penalty(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You scale the weights by `lam` before the penalty sees them. For a quadratic penalty that counts
    `lam` twice.
    """
    return reference.structural_risk(loss, y, prediction, penalty, lam * w, 1.0)


@mistake
def terms_multiplied(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You multiply the risk by the weighted penalty. They are two costs, and costs add."""
    return np.mean(loss(y, prediction)) * lam * penalty(w)


@mistake
def penalty_squared(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You square the penalty. Use it as `penalty` gives it."""
    return reference.structural_risk(loss, y, prediction, lambda w: penalty(w) ** 2, w, lam)


@mistake
def always_l2(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You use the squared length of w whatever `penalty` is. Call the function that you are given."""
    return reference.structural_risk(loss, y, prediction, lambda w: w @ w, w, lam)


@mistake
def always_l1(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You use the L1 norm of w whatever `penalty` is. Call the function that you are given."""
    return reference.structural_risk(loss, y, prediction, lambda w: np.abs(w).sum(), w, lam)


@mistake
def always_squared_loss(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You use the squared loss whatever `loss` is. Call the function that you are given."""
    return reference.structural_risk(reference.squared_loss, y, prediction, penalty, w, lam)


@convention
@earns(0.5)
def loss_arguments_swapped(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You call the loss with the prediction first, as some libraries do. In the task the targets come first,
    and not every loss is symmetric.
    """
    return reference.structural_risk(loss, prediction, y, penalty, w, lam)


@mistake
def predictions_penalised(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You apply the penalty to the predictions. It measures the weights."""
    return reference.structural_risk(loss, y, prediction, penalty, prediction, lam)


@convention
@earns(0.5)
def first_weight_skipped(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You hide the first weight from the penalty, as if it were an intercept. The task passes all of w."""
    return reference.structural_risk(loss, y, prediction, penalty, w[1:], lam)


@mistake
def losses_not_reduced(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """You add the penalty to each sample's loss and return them all. The risk is one number."""
    return loss(y, prediction) + lam * penalty(w)  # type: ignore[return-value]


@convention
@earns(0.25)
@variants(
    losses=factors("1", "1/2", "1/n", "1/(2n)"),
    weight=factors("1", "1/2", "1/n", "1/(2n)"),
    free={"all of w": 0, "all but the first weight": 1},
)
def other_scaling(
    loss: Loss,
    y: Array,
    prediction: Array,
    penalty: Penalty,
    w: Array,
    lam: float,
    losses: Factor,
    weight: Factor,
    free: int,
) -> float:
    """You multiply the sum of the losses by {losses} and `lam` by {weight}, and you penalise {free}. The
    task's factors are 1/n and 1, and it penalises all of w.
    """
    return losses(len(y)) * float(np.sum(loss(y, prediction))) + weight(len(y)) * lam * penalty(w[free:])


@corner_mistake
def zero_lam_replaced(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """At lam = 0 you still charge a penalty. Zero is a real choice: it leaves the empirical risk."""
    return reference.structural_risk(loss, y, prediction, penalty, w, lam or 1.0)


@corner_mistake
def divided_by_entries(
    loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float
) -> float:
    """For rows of probabilities you divide by the number of entries in y. A sample is a whole row."""
    return np.sum(loss(y, prediction)) / y.size + lam * penalty(w)


@corner_mistake
def shrinks_weights(loss: Loss, y: Array, prediction: Array, penalty: Penalty, w: Array, lam: float) -> float:
    """You change the caller's w. The risk only measures the model."""
    risk = reference.structural_risk(loss, y, prediction, penalty, w, lam)
    w *= lam
    return risk
