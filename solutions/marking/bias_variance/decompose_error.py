import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Parts = tuple[float, ...]

POINTS = 3
HINTS = (
    "You already have two of the parts at every test point. What does a new target's noise add?",
    "Find the squared bias and the variance point by point, and only then average over the points.",
    "The cross terms vanish, and noise_var is already in squared units, as the other two parts are.",
)


def _parts(predictions: Array, truth: Array) -> tuple[float, float]:
    return reference.decompose_error(predictions, truth, 0.0)[:2]


def _with_total(bias2: float, variance: float, noise: float) -> Parts:
    return bias2, variance, noise, bias2 + variance + noise


@alternative
def total_first(predictions: Array, truth: Array, noise_var: float) -> Parts:
    total = np.mean((predictions - truth) ** 2) + noise_var
    variance = np.mean(predictions**2) - np.mean(predictions.mean(axis=0) ** 2)
    return total - variance - noise_var, variance, noise_var, total


@alternative
def by_loops(predictions: Array, truth: Array, noise_var: float) -> list[float]:
    m, t = predictions.shape
    bias2 = variance = 0.0
    for j in range(t):
        mean = sum(predictions[:, j]) / m
        bias2 += (mean - truth[j]) ** 2 / t
        variance += sum((value - mean) ** 2 for value in predictions[:, j]) / (m * t)
    return [bias2, variance, noise_var, bias2 + variance + noise_var]


@mistake
def noise_left_out_of_total(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your total leaves out the noise. It is the error against the noiseless truth, but new targets
    are noisy.
    """
    bias2, variance = _parts(predictions, truth)
    return bias2, variance, noise_var, bias2 + variance


@convention
def noise_squared(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You squared noise_var, as if it were a standard deviation. In the task it is a variance."""
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0).mean(), noise_var**2)


@mistake
def noise_as_deviation(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You took the square root of noise_var. All three parts are in squared units."""
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0).mean(), noise_var**0.5)


@mistake
def noise_ignored(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your noise part is zero. Even a perfect model misses a new target, because the target is noisy."""
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0).mean(), 0.0)


@mistake
def noise_shared_among_points(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You divided the noise by the number of test points. Every point carries all of it."""
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0).mean(), noise_var / len(truth))


@mistake
def noise_shared_among_models(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You divided the noise by the number of models. No number of models reduces a new target's noise."""
    return _with_total(
        _parts(predictions, truth)[0], predictions.var(axis=0).mean(), noise_var / len(predictions)
    )


@convention
@earns(0.5)
def divides_by_m_minus_1(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your variance divides by m − 1. The task divides by m, so that the parts add up to the error of these m
    models.
    """
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0, ddof=1).mean(), noise_var)


@mistake
def bias_averaged_before_squaring(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You averaged the bias over the test points and then squared it, so too high at one point cancels
    too low at another.
    """
    return _with_total(np.mean(predictions - truth) ** 2, predictions.var(axis=0).mean(), noise_var)


@mistake
def bias_not_squared(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your first part is the mean of the signed bias. The decomposition needs its square at each point."""
    return _with_total(np.mean(predictions - truth), predictions.var(axis=0).mean(), noise_var)


@mistake
def absolute_bias(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your first part is the mean size of the bias. The decomposition needs its square at each point."""
    return _with_total(
        np.abs(predictions.mean(axis=0) - truth).mean(), predictions.var(axis=0).mean(), noise_var
    )


@mistake
def error_as_bias(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your first part is the models' whole mean squared error, so the total counts the variance twice.
    Bias concerns the average model.
    """
    return _with_total(np.mean((predictions - truth) ** 2), predictions.var(axis=0).mean(), noise_var)


@mistake
def variance_around_truth(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your variance is measured from the truth, so the total counts the bias twice. Measure it from
    the average prediction.
    """
    return _with_total(_parts(predictions, truth)[0], np.mean((predictions - truth) ** 2), noise_var)


@convention
def variance_of_all_entries(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You pooled the whole array into one variance, which counts differences between test points. The task
    finds it at each point, and then averages.
    """
    return _with_total(_parts(predictions, truth)[0], predictions.var(), noise_var)


@mistake
def variance_along_wrong_axis(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your variance is across the test points within each model. It should be across the models at
    each point.
    """
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=1).mean(), noise_var)


@mistake
def deviation_for_variance(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your second part averages standard deviations. It is variances that add up."""
    return _with_total(_parts(predictions, truth)[0], predictions.std(axis=0).mean(), noise_var)


@convention
@earns(0.5)
def summed_over_test_points(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You added up the squared bias and the variance over the test points. In the task each is a mean."""
    bias2, variance = _parts(predictions, truth)
    return _with_total(bias2 * len(truth), variance * len(truth), noise_var)


@convention
@earns(0.5)
def all_summed_over_test_points(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """All four of your values are sums over the test points. In the task each is a mean."""
    return tuple(len(truth) * part for part in reference.decompose_error(predictions, truth, noise_var))


@mistake
@earns(0.5)
def not_averaged_over_test_points(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You returned the squared bias and variance of every test point. Average each over the points."""
    bias2 = reference.squared_bias(predictions, truth)
    return _with_total(bias2, reference.prediction_variance(predictions), noise_var)


@mistake
def bias_and_variance_swapped(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You returned the variance first. The order is bias2, variance, noise, total."""
    bias2, variance = _parts(predictions, truth)
    return _with_total(variance, bias2, noise_var)


@mistake
def total_returned_first(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You returned the total first. The order is bias2, variance, noise, total."""
    bias2, variance = _parts(predictions, truth)
    return bias2 + variance + noise_var, bias2, variance, noise_var


@mistake
def bias_squared_twice_in_total(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your total squares the first part again. That part is already the squared bias."""
    bias2, variance = _parts(predictions, truth)
    return bias2, variance, noise_var, bias2**2 + variance + noise_var


@mistake
def noise_taken_from_bias(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """You subtracted the noise from the squared bias. The truth is noiseless, so there is none in it
    to remove.
    """
    return _with_total(_parts(predictions, truth)[0] - noise_var, predictions.var(axis=0).mean(), noise_var)


@corner_mistake
def zero_noise_replaced(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """When noise_var is 0 you use another value. Zero is a valid variance, not a missing one."""
    return _with_total(_parts(predictions, truth)[0], predictions.var(axis=0).mean(), noise_var or 1.0)


@corner_mistake
def subtracts_in_place(predictions: Array, truth: Array, noise_var: float) -> Parts:
    """Your values are right, but you subtracted in place, which changes the caller's predictions."""
    predictions -= truth
    return reference.decompose_error(predictions, np.zeros_like(truth), noise_var)
