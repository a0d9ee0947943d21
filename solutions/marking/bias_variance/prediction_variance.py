import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Variance asks how much the models disagree with one another. The truth plays no part.",
    "Treat each column as m draws of one random prediction.",
    "Measure each entry from its own column's mean, and give all m models the same weight.",
)


@alternative
def from_moments(predictions: Array) -> Array:
    return np.mean(predictions**2, axis=0) - predictions.mean(axis=0) ** 2


@alternative
def from_pairs(predictions: Array) -> Array:
    return np.mean((predictions[:, None] - predictions[None]) ** 2, axis=(0, 1)) / 2


@alternative
def by_loops(predictions: Array) -> list[float]:
    result = []
    for column in predictions.T.tolist():
        mean = sum(column) / len(column)
        result.append(sum((value - mean) ** 2 for value in column) / len(column))
    return result


@convention
@earns(0.5)
def divides_by_m_minus_1(predictions: Array) -> Array:
    """You divided by m − 1, which gives the unbiased estimate. The task divides by m, so that the parts add
    up to the error of these m models.
    """
    return predictions.var(axis=0, ddof=1)


@mistake
def standard_deviation(predictions: Array) -> Array:
    """This is the standard deviation. It is variances that add up in the decomposition."""
    return predictions.std(axis=0)


@mistake
def sample_standard_deviation(predictions: Array) -> Array:
    """This is a standard deviation, and it divides by m − 1. The decomposition needs the variance,
    dividing by m.
    """
    return predictions.std(axis=0, ddof=1)


@convention
@earns(0.25)
def wrong_axis(predictions: Array) -> Array:
    """You took the variance along each row, as if the models were in the columns. In the task each model is a
    row, and each test point a column.
    """
    return predictions.var(axis=1)


@mistake
def wrong_axis_and_count(predictions: Array) -> Array:
    """You measured how each model varies across the test points, and divided by one less than the
    count. Compare the models at each point, dividing by m.
    """
    return predictions.var(axis=1, ddof=1)


@convention
@earns(0.25)
def all_entries_pooled(predictions: Array) -> Array:
    """You pooled the whole array into one variance. The task asks for one at each test point."""
    return predictions.var()


@convention
@earns(0.5)
def mean_over_test_points(predictions: Array) -> Array:
    """You averaged the variance over the test points. The task asks for one value for each."""
    return predictions.var(axis=0).mean()


@mistake
def sum_of_squares(predictions: Array) -> Array:
    """You added up the squared deviations but did not divide by the number of models."""
    return predictions.var(axis=0) * len(predictions)


@mistake
def divides_by_test_points(predictions: Array) -> Array:
    """You divided by the number of test points. The average is over the models."""
    return predictions.var(axis=0) * len(predictions) / predictions.shape[1]


@mistake
def variance_of_the_average(predictions: Array) -> Array:
    """You divided by m twice, which gives the variance of the models' average. We want that of a
    single model.
    """
    return predictions.var(axis=0) / len(predictions)


@mistake
def not_centred(predictions: Array) -> Array:
    """You measured the predictions from zero. Variance measures them from their mean."""
    return np.mean(predictions**2, axis=0)


@mistake
def centred_on_overall_mean(predictions: Array) -> Array:
    """You measured from the mean of the whole array. Each test point has its own mean prediction."""
    return np.mean((predictions - predictions.mean()) ** 2, axis=0)


@mistake
def centred_on_each_model(predictions: Array) -> Array:
    """You measured each model from its own mean over the test points. Measure from the mean of the
    models at each point.
    """
    return np.mean((predictions - predictions.mean(axis=1, keepdims=True)) ** 2, axis=0)


@mistake
def absolute_deviations(predictions: Array) -> Array:
    """You averaged the sizes of the deviations. Variance averages their squares."""
    return np.abs(predictions - predictions.mean(axis=0)).mean(axis=0)


@mistake
def mean_not_squared(predictions: Array) -> Array:
    """You subtracted the mean prediction from the mean square. The two have different units: a square
    is missing.
    """
    return np.mean(predictions**2, axis=0) - predictions.mean(axis=0)


@convention
@earns(0.25)
def all_entries_pooled_and_corrected(predictions: Array) -> float:
    """You pooled the whole array into one variance, and divided by one less than the count. The task asks for
    one at each test point, and divides by m.
    """
    return np.var(predictions, ddof=1)


@corner_mistake
def squeezed(predictions: Array) -> Array:
    """With one test point your result loses its axis. It should still have length 1."""
    return predictions.var(axis=0).squeeze()


@corner_mistake
def centres_in_place(predictions: Array) -> Array:
    """Your values are right, but you centred in place, which changes the caller's predictions."""
    predictions -= predictions.mean(axis=0)
    return np.mean(predictions**2, axis=0)


@corner_mistake
def close_models_agree(predictions: Array) -> Array:
    """You treat models that nearly agree as equal, as np.allclose does. A small spread still counts."""
    return reference.prediction_variance(predictions) * (not np.allclose(predictions, predictions[0]))
