from collections.abc import Callable

import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Curves = tuple[Array, Array]

POINTS = 3
HINTS = (
    "Each width is a separate model, with its own fit.",
    "For each width, cut both feature matrices down to the same leading columns, and fit on the training "
    "rows alone.",
    "Use `min_norm_solution`, which works on both sides of the threshold, and score those same weights on "
    "the training rows and on the test rows.",
)


def _curves(
    data: tuple[Array, Array, Array, Array, list[int]],
    fit: Callable[[Array, Array], Array] | None = None,
    score: Callable[[Array], float] = lambda errors: np.mean(errors**2),
    features: Callable[[Array, int], Array] = lambda F, p: F[:, :p],
) -> Curves:
    F_train, y_train, F_test, y_test, widths = data
    train, test = [], []
    for p in widths:
        w = (fit or reference.min_norm_solution)(features(F_train, p), y_train)
        train.append(score(features(F_train, p) @ w - y_train))
        test.append(score(features(F_test, p) @ w - y_test))
    return np.array(train), np.array(test)


def _ridge(alpha: float) -> Callable[[Array, Array], Array]:
    return lambda F, y: F.T @ np.linalg.solve(F @ F.T + alpha * np.eye(len(y)), y)


@alternative
def lstsq_and_lists(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> list[list[float]]:
    curves = _curves(
        (F_train, y_train, F_test, y_test, widths),
        fit=lambda F, y: np.linalg.lstsq(F, y)[0],
        score=lambda errors: sum(e * e for e in errors) / len(errors),
    )
    return [curve.tolist() for curve in curves]


@alternative
def default_pinv(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    return _curves((F_train, y_train, F_test, y_test, widths), fit=lambda F, y: np.linalg.pinv(F) @ y)


@alternative
def with_kernels(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Array:
    errors = np.zeros((2, len(widths)))
    for k, p in enumerate(widths):
        basis = F_train[:, :p].T
        coefficients = np.linalg.pinv(F_train[:, :p] @ basis) @ y_train
        errors[0, k] = np.mean((F_train[:, :p] @ basis @ coefficients - y_train) ** 2)
        errors[1, k] = np.mean((F_test[:, :p] @ basis @ coefficients - y_test) ** 2)
    return errors


@mistake
def swapped(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You return the test errors first. The training errors come first."""
    return reference.double_descent_curve(F_train, y_train, F_test, y_test, widths)[::-1]


@convention
@earns(0.5)
def summed(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You add the squared errors up. The task asks for their mean."""
    return _curves((F_train, y_train, F_test, y_test, widths), score=lambda errors: errors @ errors)


@convention
@earns(0.5)
def halved(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """Your errors carry a factor of one half. The task's mean squared error has none."""
    return _curves((F_train, y_train, F_test, y_test, widths), score=lambda errors: np.mean(errors**2) / 2)


@convention
@earns(0.5)
def half_sum(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You return half the sum of the squared errors. The task asks for their mean, with no half."""
    return _curves((F_train, y_train, F_test, y_test, widths), score=lambda errors: errors @ errors / 2)


@convention
@earns(0.5)
def root_mean_square(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You report root mean squared errors. The task leaves them squared."""
    return _curves(
        (F_train, y_train, F_test, y_test, widths), score=lambda errors: np.sqrt(np.mean(errors**2))
    )


@mistake
def absolute_errors(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You average the absolute errors. Their squares are wanted."""
    return _curves((F_train, y_train, F_test, y_test, widths), score=lambda errors: np.mean(np.abs(errors)))


@mistake
def mean_then_square(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You square the mean error, so errors of opposite sign cancel. Square them first."""
    return _curves((F_train, y_train, F_test, y_test, widths), score=lambda errors: np.mean(errors) ** 2)


@mistake
def norm_not_squared(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You divide the length of the error vector by the count. It is the squared length that adds up the
    squares.
    """
    return _curves(
        (F_train, y_train, F_test, y_test, widths),
        score=lambda errors: float(np.linalg.norm(errors)) / len(errors),
    )


@mistake
def test_divided_by_training_count(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You divide the test errors by the number of training rows. Each mean has its own count."""
    train, test = reference.double_descent_curve(F_train, y_train, F_test, y_test, widths)
    return train, test * len(y_test) / len(y_train)


@mistake
def refitted_on_test(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You fit again on the test data, so your test error is a second training error. Score the weights
    that the training data gave.
    """
    train, _ = reference.double_descent_curve(F_train, y_train, F_test, y_test, widths)
    return train, reference.double_descent_curve(F_test, y_test, F_test, y_test, widths)[0]


@mistake
def fitted_on_both(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """Your fit sees the test rows as well as the training rows. They must be kept for scoring alone."""
    F, y = np.vstack([F_train, F_test]), np.append(y_train, y_test)
    return _curves(
        (F_train, y_train, F_test, y_test, widths),
        fit=lambda block, _: reference.min_norm_solution(F[:, : block.shape[1]], y),
    )


@mistake
def training_error_twice(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """Both of your curves are the training error. The second should be scored on the test rows."""
    return reference.double_descent_curve(F_train, y_train, F_train, y_train, widths)


@mistake
@earns(0.5)
def one_column_too_many(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You use one column more than the width. A width counts columns; it is not a degree."""
    return _curves((F_train, y_train, F_test, y_test, widths), features=lambda F, p: F[:, : p + 1])


@mistake
@earns(0.5)
def one_column_too_few(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You use one column fewer than the width. A slice already leaves out its end."""
    return _curves((F_train, y_train, F_test, y_test, widths), features=lambda F, p: F[:, : p - 1])


@mistake
def last_columns(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You use the last p columns. The first p are wanted."""
    return _curves((F_train, y_train, F_test, y_test, widths), features=lambda F, p: F[:, -p:])


@mistake
def all_columns(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You use all the columns at every width, so your curves are flat."""
    return _curves((F_train, y_train, F_test, y_test, widths), features=lambda F, _: F)


@mistake
def position_for_width(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You use 1, 2, 3, … columns, whatever `widths` holds. Use its entries, not their positions."""
    return reference.double_descent_curve(F_train, y_train, F_test, y_test, range(1, len(widths) + 1))


@mistake
def width_capped_at_rows(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You never use more columns than there are training rows, so your curve stops at the threshold."""
    return _curves(
        (F_train, y_train, F_test, y_test, widths), features=lambda F, p: F[:, : min(p, len(y_train))]
    )


@mistake
def one_fit_truncated(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You fit once on all the columns and cut the weights short. Each width needs its own fit."""
    w = reference.min_norm_solution(F_train, y_train)
    return _curves((F_train, y_train, F_test, y_test, widths), fit=lambda F, _: w[: F.shape[1]])


@convention
@earns(0.5)
def with_an_intercept(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You add a column of ones. The task's model has no intercept."""
    return _curves(
        (F_train, y_train, F_test, y_test, widths),
        features=lambda F, p: np.column_stack([np.ones(len(F)), F[:, :p]]),
    )


@mistake
def light_ridge(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You fit with a small ridge penalty, which lowers the very peak that the curve should show. Use the
    min-norm fit.
    """
    return _curves((F_train, y_train, F_test, y_test, widths), fit=_ridge(1e-3))


@mistake
def solves_normal_equations(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You solve the normal equations as if they had one solution. Past the threshold they have many, and
    rounding picks yours.
    """
    return _curves(
        (F_train, y_train, F_test, y_test, widths), fit=lambda F, y: np.linalg.solve(F.T @ F, F.T @ y)
    )


@mistake
def inverts_singular_matrix(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You invert the matrix of the normal equations. Past the threshold it has no inverse, and what NumPy
    returns is rounding noise.
    """
    return _curves(
        (F_train, y_train, F_test, y_test, widths), fit=lambda F, y: np.linalg.inv(F.T @ F) @ F.T @ y
    )


@mistake
def pair_per_width(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Array:
    """You return a pair for each width. Two arrays are wanted: all the training errors, then all the test
    errors.
    """
    return np.transpose(reference.double_descent_curve(F_train, y_train, F_test, y_test, widths))


@corner_mistake
def widths_sorted(F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]) -> Curves:
    """You sort the widths. The errors must come in the order given."""
    return reference.double_descent_curve(F_train, y_train, F_test, y_test, sorted(widths))


@corner_mistake
def repeats_dropped(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You drop a width that appears again. Each entry of `widths` gets its own entry in both curves."""
    return reference.double_descent_curve(F_train, y_train, F_test, y_test, list(dict.fromkeys(widths)))


@corner_mistake
def assumes_exact_fit(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You take the training error to be zero from the threshold on. With zero or repeated rows or columns
    it need not be.
    """
    train, test = reference.double_descent_curve(F_train, y_train, F_test, y_test, widths)
    return train * (np.array(widths) < len(y_train)), test


@corner_mistake
def changes_the_targets(
    F_train: Array, y_train: Array, F_test: Array, y_test: Array, widths: list[int]
) -> Curves:
    """You compute in place in y_test, which changes the caller's data. Make a new array."""
    curves = reference.double_descent_curve(F_train, y_train, F_test, y_test, widths)
    y_test -= F_test @ reference.min_norm_solution(F_train, y_train)
    return curves
