import math

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "A loss judges one prediction. With n predictions there are n losses.",
    "NumPy's arithmetic works entry by entry, so you need no loop.",
    "Take each miss first, and square afterwards. Do not add up, average or halve.",
)


@alternative
def sample_by_sample(y: Array, prediction: Array) -> Array:
    return np.array([math.pow(f - target, 2) for target, f in zip(y, prediction, strict=True)])


@alternative
def multiplied_out(y: Array, prediction: Array) -> Array:
    return y * y - 2 * y * prediction + prediction * prediction


@convention
@earns(0.5)
def halved(y: Array, prediction: Array) -> Array:
    """You included a factor of one half, as some books do. The task's loss has none."""
    return (y - prediction) ** 2 / 2


@convention
@earns(0.5)
def averaged(y: Array, prediction: Array) -> Array:
    """This is the mean squared error, which libraries often call a loss. The task asks for one number for
    each sample.
    """
    return np.mean((y - prediction) ** 2)


@convention
@earns(0.5)
def summed(y: Array, prediction: Array) -> Array:
    """You added the losses up. The task asks for one for each sample."""
    return np.sum((y - prediction) ** 2)


@convention
@earns(0.25)
def halved_and_summed(y: Array, prediction: Array) -> Array:
    """You added the losses up and halved them. The task asks for one for each sample, with no half."""
    return np.sum((y - prediction) ** 2) / 2


@convention
@earns(0.25)
def halved_and_averaged(y: Array, prediction: Array) -> Array:
    """You averaged the losses and halved them. The task asks for one for each sample, with no half."""
    return np.mean((y - prediction) ** 2) / 2


@mistake
def root_mean_square(y: Array, prediction: Array) -> Array:
    """This is the root mean squared error of the whole data set. Return one squared error for each sample."""
    return np.sqrt(np.mean((y - prediction) ** 2))


@mistake
def divided_by_n(y: Array, prediction: Array) -> Array:
    """Each loss is divided by n. A sample's loss does not depend on how many others there are."""
    return (y - prediction) ** 2 / len(y)


@mistake
def absolute_error(y: Array, prediction: Array) -> Array:
    """This is the size of each miss, the absolute loss. The squared loss grows faster."""
    return np.abs(y - prediction)


@mistake
def residual(y: Array, prediction: Array) -> Array:
    """You return the signed gap from prediction to target. It still has to be squared."""
    return y - prediction


@mistake
def signed_error(y: Array, prediction: Array) -> Array:
    """You return each prediction's signed error. It still has to be squared."""
    return prediction - y


@mistake
def difference_of_squares(y: Array, prediction: Array) -> Array:
    """You square target and prediction separately. Subtract first, then square."""
    return y**2 - prediction**2


@mistake
@earns(0.5)
def only_prediction_squared(y: Array, prediction: Array) -> Array:
    """The square applies to the prediction alone. Put brackets round the whole miss."""
    return y - prediction**2


@mistake
def doubled_not_squared(y: Array, prediction: Array) -> Array:
    """You double each miss instead of squaring it. In Python a power is written `**`."""
    return (y - prediction) * 2


@mistake
def sum_for_difference(y: Array, prediction: Array) -> Array:
    """You add target and prediction. A miss is their difference."""
    return (y + prediction) ** 2


@mistake
@earns(0.5)
def every_pair_compared(y: Array, prediction: Array) -> Array:
    """You compare every prediction with every target, as happens when an (n, 1) array meets an (n,) one."""
    return (y[:, None] - prediction) ** 2


@corner_mistake
def squeezed(y: Array, prediction: Array) -> Array:
    """For one sample you return a bare number. The result has the shape of y, even at size 1."""
    return np.squeeze((y - prediction) ** 2)


@corner_mistake
def subtracts_in_place(y: Array, prediction: Array) -> Array:
    """You compute the misses in the caller's array. `-=` changes the argument; make a new array."""
    y -= prediction
    return y**2


@corner_mistake
def close_miss_is_free(y: Array, prediction: Array) -> Array:
    """You count a close prediction as an exact one, as np.isclose does. A small miss still has a loss."""
    return np.where(np.isclose(y, prediction), 0.0, reference.squared_loss(y, prediction))
