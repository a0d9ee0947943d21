import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Find one number per sample that is positive exactly when the score has the label's sign.",
    "That number is the margin. The loss is 0 from a margin of 1 upwards, and rises with slope 1 as the "
    "margin falls below it.",
    "Work out each shortfall, then replace the negative ones with 0. np.maximum compares entry by entry; "
    "np.max does not.",
)


@alternative
def case_by_case(y: Array, scores: Array) -> Array:
    losses = []
    for label, score in zip(y, scores, strict=True):
        margin = score if label == 1 else -score
        losses.append(0 if margin >= 1 else 1 - margin)
    return np.array(losses)


@alternative
def from_absolute_value(y: Array, scores: Array) -> Array:
    shortfall = y * (y - scores)
    return (shortfall + np.abs(shortfall)) / 2


@mistake
def no_floor(y: Array, scores: Array) -> Array:
    """Your loss turns negative for margins beyond 1. A sample that is safely right costs nothing, and earns
    nothing either.
    """
    return 1 - y * scores


@mistake
def perceptron(y: Array, scores: Array) -> Array:
    """This is the perceptron's loss, which is content with any positive margin. The hinge asks for a margin
    of 1.
    """
    return np.maximum(0, -y * scores)


@mistake
def margin_sign(y: Array, scores: Array) -> Array:
    """You reward scores of the wrong sign. A larger margin should lower the loss."""
    return np.maximum(0, 1 + y * scores)


@mistake
def excess_for_shortfall(y: Array, scores: Array) -> Array:
    """You charge for the margin beyond 1. The loss is for falling short of it."""
    return np.maximum(0, y * scores - 1)


@mistake
def minimum_for_maximum(y: Array, scores: Array) -> Array:
    """You keep the negative shortfalls and drop the positive ones. It should be the other way round."""
    return np.minimum(0, 1 - y * scores)


@mistake
def floor_at_one(y: Array, scores: Array) -> Array:
    """Your loss never goes below 1. Its floor is 0."""
    return np.maximum(1, 1 - y * scores)


@mistake
def labels_ignored(y: Array, scores: Array) -> Array:
    """You treat every label as +1. For a label of -1, a negative score is the good one."""
    return np.maximum(0, 1 - scores)


@convention
@earns(0.25)
def labels_zero_and_one(y: Array, scores: Array) -> Array:
    """You turn the labels into 0 and 1, so a negative sample's score has no effect. The task's margin uses -1
    and +1.
    """
    return np.maximum(0, 1 - (y > 0) * scores)


@convention
@earns(0.5)
def labels_converted_again(y: Array, scores: Array) -> Array:
    """You convert the labels as if they were 0 and 1. In the task they are -1 and +1 already."""
    return np.maximum(0, 1 - (2 * y - 1) * scores)


@mistake
def sign_of_score(y: Array, scores: Array) -> Array:
    """You use only the sign of each score. The hinge also depends on its size."""
    return np.maximum(0, 1 - y * np.sign(scores))


@mistake
def zero_one(y: Array, scores: Array) -> Array:
    """This is the 0-1 loss. The hinge grows with the shortfall, and starts before the sign is wrong."""
    return 1.0 * (y * scores <= 0)


@mistake
def only_wrong_signs(y: Array, scores: Array) -> Array:
    """You charge only the misclassified samples. A right sign with a margin under 1 has a loss too."""
    return np.where(y * scores <= 0, 1 - y * scores, 0.0)


@mistake
def squared(y: Array, scores: Array) -> Array:
    """This is the squared hinge. The plain hinge rises in a straight line."""
    return reference.hinge_loss(y, scores) ** 2


@mistake
def absolute_value(y: Array, scores: Array) -> Array:
    """You also charge for margins beyond 1. Those cost nothing."""
    return np.abs(1 - y * scores)


@mistake
def capped_at_one(y: Array, scores: Array) -> Array:
    """Your loss stops at 1. The hinge keeps rising as a wrong score grows."""
    return np.clip(1 - y * scores, 0, 1)


@mistake
def difference_for_margin(y: Array, scores: Array) -> Array:
    """You subtract the score from the label. For a label of -1 that gets the direction wrong."""
    return np.maximum(0, y - scores)


@mistake
@earns(0.5)
def misplaced_bracket(y: Array, scores: Array) -> Array:
    """The score multiplies the 1 as well as the label. Work out the margin first, then its shortfall."""
    return np.maximum(0, (1 - y) * scores)


@convention
@earns(0.5)
def averaged(y: Array, scores: Array) -> Array:
    """You averaged the losses, as libraries often do. The task asks for one for each sample."""
    return reference.hinge_loss(y, scores).mean()


@convention
@earns(0.5)
def summed(y: Array, scores: Array) -> Array:
    """You added the losses up. The task asks for one for each sample."""
    return reference.hinge_loss(y, scores).sum()


@mistake
@earns(0.5)
def largest_only(y: Array, scores: Array) -> Array:
    """You return only the worst sample's shortfall. np.max reduces an array; np.maximum compares entry by
    entry.
    """
    return np.max(1 - y * scores)


@mistake
def margins_added(y: Array, scores: Array) -> Array:
    """You combine all the samples into one margin, as a dot product does. Each sample has its own."""
    return np.maximum(0, 1 - y @ scores)


@mistake
@earns(0.5)
def integer_losses(y: Array, scores: Array) -> Array:
    """Your losses are cut to whole numbers, as in an array made with np.zeros_like(y): the labels are
    integers.
    """
    return reference.hinge_loss(y, scores).astype(int)


@corner_mistake
def zero_score_is_free(y: Array, scores: Array) -> Array:
    """A score of exactly 0 costs nothing in your version. Its margin is a whole unit short."""
    return reference.hinge_loss(y, scores) * (scores != 0)


@corner_mistake
def squeezed(y: Array, scores: Array) -> Array:
    """For one sample you return a bare number. The result has the shape of y, even at size 1."""
    return reference.hinge_loss(y, scores).squeeze()


@corner_mistake
def multiplies_in_place(y: Array, scores: Array) -> Array:
    """You compute the margins in the caller's scores. `*=` changes the argument; make a new array."""
    scores *= y
    return np.maximum(0, 1 - scores)
