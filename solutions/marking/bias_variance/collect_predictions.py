from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Fit = Callable[[Array, Array, Array], Array]

POINTS = 1
EQUIVALENT = {"strict=True -> strict=False": "xs and ys have the same number of rows."}
HINTS = (
    "One data set makes one model, and one model makes one row of the result.",
    "Walk through the rows of xs and ys together, and call fit_predict once for each pair.",
    "Give every call the whole of x_test, and stack what comes back so that the first axis counts models.",
)


@alternative
def filling_rows(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    predictions = np.empty((len(xs), len(x_test)))
    for i in range(len(xs)):
        predictions[i] = fit_predict(xs[i], ys[i], x_test)
    return predictions


@alternative
def as_lists(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> list[list[float]]:
    return [list(fit_predict(xs[i].copy(), ys[i].copy(), x_test.copy())) for i in range(len(xs))]


@alternative
def along_an_axis(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    n = xs.shape[1]
    return np.apply_along_axis(lambda row: fit_predict(row[:n], row[n:], x_test), 1, np.hstack([xs, ys]))


@convention
def models_in_columns(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Your result has a column for each model. In the task each model fills a row, and each test point a
    column.
    """
    return reference.collect_predictions(fit_predict, xs, ys, x_test).T


@mistake
def joined_end_to_end(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """You joined the models' predictions into one long vector. Keep a row for each model."""
    return reference.collect_predictions(fit_predict, xs, ys, x_test).ravel()


@mistake
def averaged_models(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """You averaged the models. Their spread is needed later, so keep every model's predictions."""
    return reference.collect_predictions(fit_predict, xs, ys, x_test).mean(axis=0)


@mistake
def predicts_training_inputs(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Each model predicts at its own training inputs. To be compared, all must predict at x_test."""
    return np.array([fit_predict(x, y, x) for x, y in zip(xs, ys, strict=True)])


@mistake
def pooled_data(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """You trained on all the data sets pooled, so the rows are equal. Each model gets only its own."""
    return np.tile(fit_predict(xs.ravel(), ys.ravel(), x_test), (len(xs), 1))


@mistake
def first_data_set_only(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Every row comes from the first data set. Each model needs its own row of xs and ys."""
    return np.tile(fit_predict(xs[0], ys[0], x_test), (len(xs), 1))


@mistake
def last_data_set_only(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Every row holds the last model's predictions. Does each pass of your loop overwrite the others?"""
    return np.tile(fit_predict(xs[-1], ys[-1], x_test), (len(xs), 1))


@mistake
def shared_inputs(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Every model is trained on the first row of xs. The inputs differ between data sets too."""
    return np.array([fit_predict(xs[0], y, x_test) for y in ys])


@mistake
def shared_targets(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Every model is trained on the first row of ys. Each data set has its own targets."""
    return np.array([fit_predict(x, ys[0], x_test) for x in xs])


@convention
@earns(0.25)
def columns_as_data_sets(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """You took the columns of xs and ys as the data sets. In the task each data set is a row."""
    return reference.collect_predictions(fit_predict, xs.T, ys.T, x_test)


@mistake
def inputs_and_targets_swapped(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """You gave fit_predict the targets first and the inputs second. It takes them the other way round."""
    return reference.collect_predictions(fit_predict, ys, xs, x_test)


@mistake
@earns(0.5)
def last_model_missing(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """The last data set has no row in your result. Check where your loop stops."""
    return reference.collect_predictions(fit_predict, xs, ys, x_test)[:-1]


@mistake
@earns(0.5)
def integer_result(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Your predictions are cut to whole numbers, as happens when they are stored in an integer array."""
    return reference.collect_predictions(fit_predict, xs, ys, x_test).astype(int)


@corner_mistake
def squeezed(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """With one model or one test point your result loses an axis. It should always have two."""
    return reference.collect_predictions(fit_predict, xs, ys, x_test).squeeze()


@corner_mistake
def overwrites_targets(fit_predict: Fit, xs: Array, ys: Array, x_test: Array) -> Array:
    """Your predictions are right, but you changed ys, which the caller still needs."""
    predictions = reference.collect_predictions(fit_predict, xs, ys, x_test)
    ys[:, 0] = predictions[:, 0]
    return predictions
