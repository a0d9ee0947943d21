from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Fit = Callable[[Array, Array, Array], Array]
Folds = list[tuple[Array, Array]]

POINTS = 3
HINTS = (
    "Each pair of indices is a small experiment with its own training set and test set.",
    "For each pair, train a new model on the training indices and predict at the validation inputs.",
    "Use the validation targets only to score. Reduce each fold to one error before combining the folds.",
)


def _residuals(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> list[Array]:
    return [fit_predict(x[train], y[train], x[held]) - y[held] for train, held in folds]


def _mean_of_mses(residuals: list[Array]) -> float:
    return float(np.mean([np.mean(fold**2) for fold in residuals]))


@alternative
def by_loops(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    total = 0.0
    for train, held in folds:
        x_train, y_train = np.array([x[i] for i in train]), np.array([y[i] for i in train])
        predictions = fit_predict(x_train, y_train, np.array([x[i] for i in held]))
        for i, prediction in zip(held, predictions, strict=True):
            total += (prediction - y[i]) ** 2 / len(held)
    return total / len(folds)


@alternative
def predicting_everywhere(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    errors = []
    for train, held in folds:
        mask = np.isin(np.arange(len(x)), train)
        errors.append(
            np.mean((fit_predict(x[mask], y[mask], x) - y) ** 2, where=np.isin(range(len(x)), held))
        )
    return sum(errors) / len(errors)


@mistake
def shows_validation_targets(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You show fit_predict the targets that it is scored on. That is leakage: a model that memorises
    would look perfect.
    """
    return _mean_of_mses([fit_predict(x, y, x[held]) - y[held] for _, held in folds])


@mistake
def trained_on_validation_fold(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """Each model is trained on the very fold that it is scored on. Train it on the training indices."""
    return reference.cross_validate(fit_predict, x, y, [(held, held) for _, held in folds])


@mistake
def targets_as_inputs(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You pass the validation targets as fit_predict's third argument. It takes the inputs to predict
    at, and must never see those targets.
    """
    return _mean_of_mses([fit_predict(x[train], y[train], y[held]) - y[held] for train, held in folds])


@mistake
def training_error(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You score each model on its own training data. Score it on the validation indices."""
    return reference.cross_validate(fit_predict, x, y, [(train, train) for train, _ in folds])


@mistake
def scored_on_all_samples(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You score each model on all the samples, its training data included. Score it on its validation
    set alone.
    """
    return reference.cross_validate(fit_predict, x, y, [(train, np.arange(len(x))) for train, _ in folds])


@mistake
@earns(0.5)
def pairs_reversed(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You train on the validation indices and score on the training ones. Each pair has the training
    indices first.
    """
    return reference.cross_validate(fit_predict, x, y, [(held, train) for train, held in folds])


@convention
@earns(0.5)
def weighted_by_fold_size(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You pooled all the squared errors, so a larger fold counts for more. In the task every fold has the
    same weight.
    """
    return float(np.mean(np.concatenate(_residuals(fit_predict, x, y, folds)) ** 2))


@mistake
def sum_over_folds(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You added up the folds' errors. Take their mean."""
    return reference.cross_validate(fit_predict, x, y, folds) * len(folds)


@mistake
def sum_within_folds(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You add up the squared errors within each fold. Each fold's error is their mean."""
    return float(np.mean([fold @ fold for fold in _residuals(fit_predict, x, y, folds)]))


@mistake
def sum_of_everything(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """This is the sum of all the squared errors. Average within each fold, and then over the folds."""
    return float(sum(fold @ fold for fold in _residuals(fit_predict, x, y, folds)))


@mistake
def divides_by_samples(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You divided the sum of the folds' errors by the number of samples. It is a mean over the folds."""
    return reference.cross_validate(fit_predict, x, y, folds) * len(folds) / len(x)


@mistake
def divides_by_k_minus_1(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You divided by one less than the number of folds. This is a plain mean, not a variance."""
    return reference.cross_validate(fit_predict, x, y, folds) * len(folds) / max(len(folds) - 1, 1)


@convention
@earns(0.5)
def root_of_each_fold(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You averaged the folds' root mean squared errors. The task averages the mean squared errors
    themselves.
    """
    return float(np.mean([np.sqrt(np.mean(fold**2)) for fold in _residuals(fit_predict, x, y, folds)]))


@convention
@earns(0.5)
def root_of_the_mean(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You took a square root at the end. The task asks for the mean squared error itself."""
    return reference.cross_validate(fit_predict, x, y, folds) ** 0.5


@mistake
def absolute_errors(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You averaged the sizes of the residuals. Average their squares."""
    return float(np.mean([np.abs(fold).mean() for fold in _residuals(fit_predict, x, y, folds)]))


@mistake
def mean_then_squared(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You average each fold's residuals and then square, so they cancel. Square each one first."""
    return float(np.mean([fold.mean() ** 2 for fold in _residuals(fit_predict, x, y, folds)]))


@convention
@earns(0.5)
def halved(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """Your result is half the mean squared error. The task's has no ½."""
    return reference.cross_validate(fit_predict, x, y, folds) / 2


@mistake
def first_fold_only(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """This is the first fold's error alone. Is your return inside the loop?"""
    return reference.cross_validate(fit_predict, x, y, folds[:1])


@mistake
def last_fold_only(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """This is the last fold's error alone. Does each pass of your loop overwrite the one before?"""
    return reference.cross_validate(fit_predict, x, y, folds[-1:])


@mistake
def best_fold(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You returned the best fold's error. That is the luckiest split; the estimate is the mean of them
    all.
    """
    return min(float(np.mean(fold**2)) for fold in _residuals(fit_predict, x, y, folds))


@mistake
@earns(0.7)
def folds_not_averaged(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> list[float]:
    """You returned every fold's error. Return one number, their mean."""
    return [float(np.mean(fold**2)) for fold in _residuals(fit_predict, x, y, folds)]


@corner_mistake
def training_indices_ignored(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """You train on everything outside the validation set. Use the training indices given, which may be
    fewer.
    """
    return reference.cross_validate(
        fit_predict, x, y, [(np.delete(np.arange(len(x)), held), held) for _, held in folds]
    )


@corner_mistake
def overwrites_targets(fit_predict: Fit, x: Array, y: Array, folds: Folds) -> float:
    """Your error is right, but you changed the caller's y."""
    error = reference.cross_validate(fit_predict, x, y, folds)
    y[folds[-1][1]] = 0
    return error
