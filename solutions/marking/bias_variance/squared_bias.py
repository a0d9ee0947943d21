import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
HINTS = (
    "Bias is the error that would remain if you could average away the luck of the training set.",
    "First reduce the m models to one average model. Which axis counts the models?",
    "The order matters: average over the models before anything is squared.",
)


@alternative
def by_loops(predictions: Array, truth: Array) -> list[float]:
    result = []
    for j in range(len(truth)):
        total = 0.0
        for row in predictions:
            total += row[j] - truth[j]
        result.append((total / len(predictions)) ** 2)
    return result


@alternative
def error_less_variance(predictions: Array, truth: Array) -> Array:
    return np.mean((predictions - truth) ** 2, axis=0) - predictions.var(axis=0)


@alternative
def square_expanded(predictions: Array, truth: Array) -> Array:
    mean = np.ones(len(predictions)) @ predictions / len(predictions)
    return mean**2 - 2 * mean * truth + truth**2


@mistake
def squared_before_averaging(predictions: Array, truth: Array) -> Array:
    """You squared each model's error and then averaged. That is the mean squared error, which holds
    the variance as well as the bias.
    """
    return np.mean((predictions - truth) ** 2, axis=0)


@mistake
def not_squared(predictions: Array, truth: Array) -> Array:
    """This is the bias itself, with its sign. The decomposition needs its square."""
    return predictions.mean(axis=0) - truth


@mistake
def reversed_and_not_squared(predictions: Array, truth: Array) -> Array:
    """This is the signed gap from the average prediction up to the truth. It has not been squared."""
    return truth - predictions.mean(axis=0)


@mistake
def absolute_bias(predictions: Array, truth: Array) -> Array:
    """This is the size of the bias. The decomposition needs its square."""
    return np.abs(predictions.mean(axis=0) - truth)


@convention
@earns(0.5)
def mean_over_test_points(predictions: Array, truth: Array) -> Array:
    """You averaged the squared bias over the test points. The task asks for one value for each."""
    return reference.squared_bias(predictions, truth).mean()


@convention
@earns(0.5)
def sum_over_test_points(predictions: Array, truth: Array) -> Array:
    """You added up the squared bias over the test points. The task asks for one value for each."""
    return reference.squared_bias(predictions, truth).sum()


@mistake
def overall_mean_prediction(predictions: Array, truth: Array) -> Array:
    """You averaged the predictions over the test points as well as the models. Each test point has its
    own average prediction.
    """
    return (predictions.mean() - truth) ** 2


@mistake
def wrong_axis(predictions: Array, truth: Array) -> Array:
    """You averaged over the test points, which leaves a value per model. Average over the models."""
    return np.mean(predictions - truth, axis=1) ** 2


@mistake
def overall_mean_squared_error(predictions: Array, truth: Array) -> Array:
    """This is the mean squared error of all models at all points. Bias concerns the average model, at
    each test point.
    """
    return np.mean((predictions - truth) ** 2)


@mistake
def models_not_averaged(predictions: Array, truth: Array) -> Array:
    """This is every model's own squared error. Bias concerns the average of the models."""
    return (predictions - truth) ** 2


@mistake
def summed_predictions(predictions: Array, truth: Array) -> Array:
    """You added up the models' predictions where their average is needed."""
    return (predictions.sum(axis=0) - truth) ** 2


@mistake
def summed_errors(predictions: Array, truth: Array) -> Array:
    """You added up the models' errors where their average is needed."""
    return np.sum(predictions - truth, axis=0) ** 2


@mistake
def median_model(predictions: Array, truth: Array) -> Array:
    """You used the median prediction. Under squared loss the cross term vanishes only around the mean."""
    return (np.median(predictions, axis=0) - truth) ** 2


@mistake
def difference_of_squares(predictions: Array, truth: Array) -> Array:
    """You squared the average prediction and the truth separately. It is their gap that is squared."""
    return predictions.mean(axis=0) ** 2 - truth**2


@mistake
def absolute_errors_averaged(predictions: Array, truth: Array) -> Array:
    """You dropped the signs of the errors before averaging. Errors on opposite sides of the truth
    should cancel.
    """
    return np.abs(predictions - truth).mean(axis=0) ** 2


@mistake
def first_model_only(predictions: Array, truth: Array) -> Array:
    """This is the first model's squared error. Bias concerns the average of all the models."""
    return (predictions[0] - truth) ** 2


@mistake
def variance_instead(predictions: Array, truth: Array) -> Array:
    """This is the spread of the models around their own average. Bias compares that average with the
    truth.
    """
    return predictions.var(axis=0)


@corner_mistake
def squeezed(predictions: Array, truth: Array) -> Array:
    """With one test point your result loses its axis. It should still have length 1."""
    return reference.squared_bias(predictions, truth).squeeze()


@corner_mistake
def subtracts_in_place(predictions: Array, truth: Array) -> Array:
    """Your values are right, but you subtracted in place, which changes the caller's predictions."""
    predictions -= truth
    return predictions.mean(axis=0) ** 2
