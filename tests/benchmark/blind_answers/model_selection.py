"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import numpy as np


def polynomial_errors__wrong_1(x_train, y_train, x_test, y_test, degrees):
    """concept: the test error comes from a fit to the test data."""

    def error(x, y, degree):
        A = np.vander(x, degree + 1)
        return np.mean((A @ np.linalg.lstsq(A, y, rcond=None)[0] - y) ** 2)

    return np.array([error(x_train, y_train, d) for d in degrees]), np.array(
        [error(x_test, y_test, d) for d in degrees]
    )


def polynomial_errors__wrong_2(x_train, y_train, x_test, y_test, degrees):
    """concept: the error is the root mean square."""
    train, test = [], []
    for degree in degrees:
        w = np.polyfit(x_train, y_train, degree)
        train.append(np.mean((np.polyval(w, x_train) - y_train) ** 2))
        test.append(np.mean((np.polyval(w, x_test) - y_test) ** 2))
    return np.sqrt(train), np.sqrt(test)


def polynomial_errors__wrong_3(x_train, y_train, x_test, y_test, degrees):
    """concept: a lower degree's fit is the highest degree's fit with its top terms cut off."""
    full = np.polyfit(x_train, y_train, max(degrees))
    train, test = [], []
    for degree in degrees:
        w = full[-(degree + 1) :]
        train.append(np.mean((np.polyval(w, x_train) - y_train) ** 2))
        test.append(np.mean((np.polyval(w, x_test) - y_test) ** 2))
    return np.array(train), np.array(test)


def polynomial_errors__right_1(x_train, y_train, x_test, y_test, degrees):
    n, rows = len(x_train), []
    z = (np.r_[x_train, x_test] - x_train.mean()) / (np.ptp(x_train) or 1.0)
    for degree in degrees:
        A = np.vander(z, int(degree) + 1)
        squares = (A @ np.linalg.lstsq(A[:n], y_train, rcond=None)[0] - np.r_[y_train, y_test]) ** 2
        rows.append((squares[:n].mean(), squares[n:].mean()))
    return tuple(np.array(rows).T)


def k_fold__wrong_1(n, k, rng):
    """concept: every fold has n // k samples, and the rest are never validated."""
    order, size = rng.permutation(n), n // k
    parts = [order[i * size : (i + 1) * size] for i in range(k)]
    return [(np.setdiff1d(order, part), part) for part in parts]


def k_fold__wrong_2(n, k, rng):
    """concept: each fold is a fresh random split."""
    folds = []
    for i in range(k):
        parts = np.array_split(rng.permutation(n), k)
        folds.append((np.concatenate(parts[:i] + parts[i + 1 :]), parts[i]))
    return folds


def k_fold__wrong_3(n, k, rng):
    """concept: positions in the shuffled array are the same as sample indices."""
    order = rng.permutation(n)
    return [(np.delete(order, part), part) for part in np.array_split(order, k)]


def k_fold__right_1(n, k, rng):
    colour = np.argsort(rng.random(n)) % k
    return [(np.flatnonzero(colour != c), np.flatnonzero(colour == c)) for c in range(k)]


def cross_validate__wrong_1(fit_predict, x, y, folds):
    """concept: the errors of all folds are pooled, so larger folds weigh more."""
    errors = [fit_predict(x[train], y[train], x[val]) - y[val] for train, val in folds]
    return np.mean(np.concatenate(errors) ** 2)


def cross_validate__wrong_2(fit_predict, x, y, folds):
    """concept: the model is trained on all the data and only scored by fold."""
    return np.mean([np.mean((fit_predict(x, y, x[val]) - y[val]) ** 2) for _, val in folds])


def cross_validate__wrong_3(fit_predict, x, y, folds):
    """concept: the score is the folds' summed squared error divided by k."""
    total = 0.0
    for train, val in folds:
        total += np.sum((fit_predict(x[train], y[train], x[val]) - y[val]) ** 2)
    return total / len(folds)


def cross_validate__right_1(fit_predict, x, y, folds):
    score = 0.0
    for count, (train, val) in enumerate(folds, start=1):
        miss = y[val] - fit_predict(x[train], y[train], x[val])
        score += (miss @ miss / len(val) - score) / count
    return score


def select_degree__wrong_1(degrees, errors):
    """concept: the position of the least error is the degree."""
    return int(np.argmin(errors))


def select_degree__wrong_2(degrees, errors):
    """concept: degrees count up from 1, so the best is the position of the least error plus 1."""
    return int(np.argmin(errors)) + 1


def select_degree__wrong_3(degrees, errors):
    """concept: the error curve is a U, so the first rise marks the best degree."""
    order = np.argsort(degrees)
    best = order[0]
    for i in order[1:]:
        if errors[i] >= errors[best]:
            break
        best = i
    return int(degrees[best])


def select_degree__right_1(degrees, errors):
    return int(degrees[np.lexsort((degrees, errors))[0]])


def plot_error_curves__wrong_1(ax, degrees, train_errors, test_errors):
    """concept: plotting the log of the errors is a log axis."""
    ax.plot(degrees, np.log10(train_errors), label="train")
    ax.plot(degrees, np.log10(test_errors), label="test")
    ax.set(xlabel="degree", ylabel="log error")
    ax.legend()


def plot_error_curves__wrong_2(ax, degrees, train_errors, test_errors):
    """concept: an error's position in the list is its degree."""
    ax.semilogy(train_errors, label="train")
    ax.semilogy(test_errors, label="test")
    ax.set(xlabel="degree", ylabel="error")
    ax.legend()


def plot_error_curves__wrong_3(ax, degrees, train_errors, test_errors):
    """concept: the degrees can be sorted without their errors."""
    ax.plot(np.sort(degrees), train_errors, label="train")
    ax.plot(np.sort(degrees), test_errors, label="test")
    ax.set(xlabel="degree", ylabel="error", yscale="log")
    ax.legend()


def plot_error_curves__right_1(ax, degrees, train_errors, test_errors):
    order = np.argsort(degrees)[::-1]
    for name, errors in {"test": test_errors, "train": train_errors}.items():
        ax.semilogy(degrees[order], errors[order], "o--", label=name)
    ax.set(xlabel="flexibility", ylabel="mean squared miss")
    ax.legend(loc="upper center")
