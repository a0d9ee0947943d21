import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Pair = tuple[Array, Array]

POINTS = 3
HINTS = (
    "Each degree gives one polynomial, and that one polynomial is scored twice.",
    "Build the columns of powers of x_train, the constant included, and solve least squares.",
    "The test data take no part in the fit. Score the training coefficients on the powers of x_test.",
)


def _fit(x: Array, y: Array, degree: int) -> Array:
    """Coefficients, highest power first."""
    return np.linalg.lstsq(np.vander(x, degree + 1), y)[0]


def _errors(x_train: Array, y_train: Array, x_test: Array, y_test: Array, fits: list[Array]) -> Pair:
    train = [np.mean((np.polyval(w, x_train) - y_train) ** 2) for w in fits]
    return np.array(train), np.array([np.mean((np.polyval(w, x_test) - y_test) ** 2) for w in fits])


def _residuals(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    fits = [_fit(x_train, y_train, degree) for degree in degrees]
    train = [np.polyval(w, x_train) - y_train for w in fits]
    return np.array(train), np.array([np.polyval(w, x_test) - y_test for w in fits])


@alternative
def normal_equations(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> tuple[list[float], list[float]]:
    train, test = [], []
    for degree in degrees:
        X = np.array([[x**power for power in range(degree + 1)] for x in x_train])
        w = np.linalg.inv(X.T @ X) @ X.T @ y_train
        train.append(sum((X @ w - y_train) ** 2) / len(y_train))
        test.append(sum((np.polyval(w[::-1], x_test) - y_test) ** 2) / len(y_test))
    return train, test


@alternative
def by_projection(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    errors = np.empty((2, len(degrees)))
    for i, degree in enumerate(degrees):
        Q, R = np.linalg.qr(np.vander(x_train, degree + 1))
        explained = Q.T @ y_train
        errors[0, i] = (y_train @ y_train - explained @ explained) / len(y_train)
        errors[1, i] = np.mean((np.polyval(np.linalg.solve(R, explained), x_test) - y_test) ** 2)
    return errors[0], errors[1]


@alternative
def with_polyfit(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    fits = [np.polyfit(x_train, y_train, degree) for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def refitted_on_test_data(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> Pair:
    """You fitted a second polynomial to the test data. The test error scores the polynomial that was
    fitted to the training data.
    """
    return reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)[
        0
    ], reference.polynomial_errors(x_test, y_test, x_test, y_test, degrees)[1]


@mistake
def fitted_on_all_data(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You fitted to the training and test data together. A test point that shaped the fit no longer
    tests it.
    """
    x, y = np.concatenate([x_train, x_test]), np.concatenate([y_train, y_test])
    fits = [_fit(x, y, degree) for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def fitted_on_test_data(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You fitted the polynomials to the test data. Only the training data may shape the fit."""
    fits = [_fit(x_test, y_test, degree) for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def training_error_twice(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> Pair:
    """Both of your results are the training error. Score the second on x_test and y_test."""
    train = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)[0]
    return train, train


@convention
@earns(0.5)
def sum_of_squares(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You added up the squared errors. The task takes their mean, so that sets of different size can be
    compared.
    """
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return train * len(y_train), test * len(y_test)


@convention
@earns(0.5)
def half_sum_of_squares(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """This is half the sum of squared errors, which least squares minimises. The task asks for the plain
    mean.
    """
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return train * len(y_train) / 2, test * len(y_test) / 2


@convention
@earns(0.5)
def halved(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your errors are half the mean squared error. The task's have no ½."""
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return train / 2, test / 2


@convention
@earns(0.5)
def root_mean_square(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You report root mean squared errors. The task asks for the mean squared error itself."""
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return np.sqrt(np.array([train, test]))


@mistake
def absolute_errors(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You averaged the sizes of the residuals. Average their squares."""
    train, test = _residuals(x_train, y_train, x_test, y_test, degrees)
    return np.abs(train).mean(axis=1), np.abs(test).mean(axis=1)


@mistake
def mean_then_squared(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You averaged the residuals and then squared, so they cancel. Square each one first."""
    train, test = _residuals(x_train, y_train, x_test, y_test, degrees)
    return train.mean(axis=1) ** 2, test.mean(axis=1) ** 2


@mistake
def test_divided_by_training_size(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> Pair:
    """You divided the test errors by the number of training points. Each mean has its own count."""
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return train, test * len(y_test) / len(y_train)


@mistake
def degrees_of_freedom(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your training error divides by the points left after counting parameters. That estimates the
    noise; a mean divides by all n.
    """
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return train * len(y_train) / np.maximum(len(y_train) - degrees - 1, 1), test


@mistake
@earns(0.5)
def one_degree_too_low(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your polynomials are one degree too low. A polynomial has one more coefficient than its degree."""
    fits = [_fit(x_train, y_train, degree - 1) for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
@earns(0.5)
def one_degree_too_high(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your polynomials are one degree too high. Check whether your fit takes a degree or a number of
    coefficients.
    """
    fits = [_fit(x_train, y_train, degree + 1) for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def no_constant_term(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your polynomials have no constant term, so they are all forced through the origin."""
    fits = [
        np.append(np.linalg.lstsq(np.vander(x_train, degree + 1)[:, :-1], y_train)[0], 0)
        for degree in degrees
    ]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def coefficients_reversed(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> Pair:
    """You fit with the powers in one order and predict with them in the other. np.polyfit and
    np.vander put the highest first.
    """
    fits = [_fit(x_train, y_train, degree)[::-1] for degree in degrees]
    return _errors(x_train, y_train, x_test, y_test, fits)


@mistake
def positions_for_degrees(
    x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array
) -> Pair:
    """You fitted the degrees 0, 1, 2 and so on. Use the values in degrees, not their positions."""
    return reference.polynomial_errors(x_train, y_train, x_test, y_test, np.arange(len(degrees)))


@mistake
def parts_swapped(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """You returned the test errors first. The order is train_mse, test_mse."""
    train, test = reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
    return test, train


@mistake
def pair_per_degree(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Array:
    """You returned a pair for each degree. Return two arrays: all the training errors, then all the
    test errors.
    """
    return np.transpose(reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees))


@corner_mistake
def degrees_sorted(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your errors are in order of rising degree. Keep the order in which the degrees were given."""
    return reference.polynomial_errors(x_train, y_train, x_test, y_test, np.sort(degrees))


@corner_mistake
def degree_zero_as_line(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """For degree 0 you fit a line. A polynomial of degree 0 is a constant."""
    return reference.polynomial_errors(x_train, y_train, x_test, y_test, np.maximum(degrees, 1))


@corner_mistake
def sorts_data_in_place(x_train: Array, y_train: Array, x_test: Array, y_test: Array, degrees: Array) -> Pair:
    """Your errors are right, but you reordered the caller's training data."""
    order = np.argsort(x_train)
    x_train[:], y_train[:] = x_train[order], y_train[order]
    return reference.polynomial_errors(x_train, y_train, x_test, y_test, degrees)
