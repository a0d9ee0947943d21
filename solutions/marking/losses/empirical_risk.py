from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake

Array = np.ndarray
Loss = Callable[[Array, Array], Array]

POINTS = 1
HINTS = (
    "The true risk is an expected loss. What stands in for an expectation when all you have is a sample?",
    "`loss` is a function. Call it, with the targets first, to get every sample's loss.",
    "Give each of the n losses the same weight, and make the weights sum to 1.",
)


@alternative
def running_mean(loss: Loss, y: Array, prediction: Array) -> float:
    risk = 0.0
    for count, value in enumerate(loss(y, prediction), start=1):
        risk += (value - risk) / count
    return risk


@alternative
def one_sample_at_a_time(loss: Loss, y: Array, prediction: Array) -> float:
    return sum(loss(y[i : i + 1], prediction[i : i + 1])[0] for i in range(len(y))) / len(y)


@alternative
def expectation_under_equal_weights(loss: Loss, y: Array, prediction: Array) -> float:
    return float(np.full(len(y), 1 / len(y)) @ loss(y, prediction))


@convention
@earns(0.25)
def summed(loss: Loss, y: Array, prediction: Array) -> float:
    """This is the total loss, which grows with the data set. The task's risk is the mean loss per sample."""
    return np.sum(loss(y, prediction))


@mistake
def not_reduced(loss: Loss, y: Array, prediction: Array) -> float:
    """You return the samples' losses. The risk is one number that sums them up."""
    return loss(y, prediction)  # type: ignore[return-value]


@mistake
def divided_but_not_added(loss: Loss, y: Array, prediction: Array) -> float:
    """You divide each loss by n, but never add them up."""
    return loss(y, prediction) / len(y)  # type: ignore[return-value]


@mistake
def n_minus_one(loss: Loss, y: Array, prediction: Array) -> float:
    """You divide by n - 1. That correction belongs to variances; a mean needs none."""
    return np.sum(loss(y, prediction)) / (len(y) - 1)


@mistake
def divided_twice(loss: Loss, y: Array, prediction: Array) -> float:
    """You divide by n twice. A mean has done so already."""
    return np.mean(loss(y, prediction)) / len(y)


@convention
@earns(0.5)
def halved(loss: Loss, y: Array, prediction: Array) -> float:
    """You halve the risk, as some books do for the squared loss. In the task, any such factor is inside the
    loss that you are given.
    """
    return np.mean(loss(y, prediction)) / 2


@convention
@earns(0.5)
def arguments_swapped(loss: Loss, y: Array, prediction: Array) -> float:
    """You call the loss with the prediction first, as some libraries do. In the task the targets come first,
    and not every loss is symmetric.
    """
    return float(np.mean(loss(prediction, y)))


@mistake
def always_squared(loss: Loss, y: Array, prediction: Array) -> float:
    """You use the squared loss whatever `loss` is. Call the function that you are given."""
    return np.mean((y - prediction) ** 2)


@mistake
def always_absolute(loss: Loss, y: Array, prediction: Array) -> float:
    """You use the absolute loss whatever `loss` is. Call the function that you are given."""
    return np.mean(np.abs(y - prediction))


@mistake
def always_zero_one(loss: Loss, y: Array, prediction: Array) -> float:
    """You count wrong predictions whatever `loss` is. Call the function that you are given."""
    return np.mean(y != prediction)


@mistake
def loss_squared(loss: Loss, y: Array, prediction: Array) -> float:
    """You square the losses. `loss` has already said what each sample costs."""
    return np.mean(loss(y, prediction) ** 2)


@mistake
def root_taken(loss: Loss, y: Array, prediction: Array) -> float:
    """You take a square root at the end, as for an RMSE. The risk is in the loss's own units."""
    return np.sqrt(np.mean(loss(y, prediction)))


@mistake
def loss_of_means(loss: Loss, y: Array, prediction: Array) -> float:
    """You average the data and then apply the loss, so misses cancel. Apply the loss to each sample first."""
    return loss(y.mean(axis=0, keepdims=True), prediction.mean(axis=0, keepdims=True))[0]


@mistake
def median(loss: Loss, y: Array, prediction: Array) -> float:
    """This is the median loss. A risk is an expectation, in which large losses count in full."""
    return float(np.median(loss(y, prediction)))


@mistake
def worst_sample(loss: Loss, y: Array, prediction: Array) -> float:
    """This is the largest loss. Every sample counts equally in the risk."""
    return np.max(loss(y, prediction))


@mistake
def last_sample_only(loss: Loss, y: Array, prediction: Array) -> float:
    """Only the last sample's loss is counted, as when a loop overwrites its total instead of adding to it."""
    return loss(y, prediction)[-1] / len(y)


@corner_mistake
def divided_by_entries(loss: Loss, y: Array, prediction: Array) -> float:
    """For rows of probabilities you divide by the number of entries in y. A sample is a whole row."""
    return np.sum(loss(y, prediction)) / y.size


@corner_mistake
def losses_made_positive(loss: Loss, y: Array, prediction: Array) -> float:
    """You drop the sign of negative losses. Take them as they come: a negative log density can be below 0."""
    return float(np.mean(np.abs(loss(y, prediction))))


@corner_mistake
def zero_losses_skipped(loss: Loss, y: Array, prediction: Array) -> float:
    """You leave out the samples whose loss is 0. They count towards n like the others."""
    losses = loss(y, prediction)
    return np.sum(losses) / max(1, int(np.count_nonzero(losses)))


@corner_mistake
def overwrites_prediction(loss: Loss, y: Array, prediction: Array) -> float:
    """You write into the caller's prediction. Keep the losses in an array of their own."""
    losses = loss(y, prediction)
    prediction.T[:] = losses
    return float(np.mean(losses))
