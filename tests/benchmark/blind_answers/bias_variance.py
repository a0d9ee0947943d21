"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def collect_predictions__wrong_1(fit_predict, xs, ys, x_test):
    """concept: each model is a column."""
    return np.column_stack([fit_predict(xs[i], ys[i], x_test) for i in range(len(xs))])


def collect_predictions__wrong_2(fit_predict, xs, ys, x_test):
    """concept: the data sets share their inputs and differ only in noise."""
    return np.array([fit_predict(xs[0], y, x_test) for y in ys])


def collect_predictions__wrong_3(fit_predict, xs, ys, x_test):
    """concept: each model trains on all the data seen so far."""
    return np.array([fit_predict(xs[: i + 1].ravel(), ys[: i + 1].ravel(), x_test) for i in range(len(xs))])


def collect_predictions__right_1(fit_predict, xs, ys, x_test):
    return np.stack(list(map(fit_predict, xs, ys, [x_test] * len(xs))))


def squared_bias__wrong_1(predictions, truth):
    """concept: errors are squared before the models are averaged."""
    return np.mean((predictions - truth) ** 2, axis=0)


def squared_bias__wrong_2(predictions, truth):
    """concept: the bias is the mean absolute error."""
    return np.mean(np.abs(predictions - truth), axis=0) ** 2


def squared_bias__wrong_3(predictions, truth):
    """concept: the mean prediction is one number over all models and points."""
    return (np.mean(predictions) - truth) ** 2


def squared_bias__right_1(predictions, truth):
    return [
        (math.fsum(column - f) / len(column)) ** 2 for column, f in zip(predictions.T, truth, strict=True)
    ]


def prediction_variance__wrong_1(predictions):
    """concept: a variance always divides by m - 1."""
    deviations = predictions - predictions.mean(axis=0)
    return np.sum(deviations**2, axis=0) / max(len(predictions) - 1, 1)


def prediction_variance__wrong_2(predictions):
    """concept: the variance is taken across the test points."""
    return np.var(predictions, axis=1)


def prediction_variance__wrong_3(predictions):
    """concept: deviations are measured from the grand mean."""
    return np.mean((predictions - predictions.mean()) ** 2, axis=0)


def prediction_variance__right_1(predictions):
    gaps = predictions[:, None] - predictions[None]
    return (gaps**2).mean(axis=(0, 1)) / 2


def decompose_error__wrong_1(predictions, truth, noise_var):
    """concept: the noise term is the square of noise_var."""
    bias2 = np.mean((predictions.mean(axis=0) - truth) ** 2)
    variance = np.mean(predictions.var(axis=0))
    return bias2, variance, noise_var**2, bias2 + variance + noise_var**2


def decompose_error__wrong_2(predictions, truth, noise_var):
    """concept: the total is the MSE against the noiseless truth."""
    bias2 = np.mean((predictions.mean(axis=0) - truth) ** 2)
    return bias2, np.mean(predictions.var(axis=0)), noise_var, np.mean((predictions - truth) ** 2)


def decompose_error__wrong_3(predictions, truth, noise_var):
    """concept: models and test points are pooled for both the bias and the variance."""
    bias2, variance = np.mean(predictions - truth) ** 2, np.var(predictions)
    return bias2, variance, noise_var, bias2 + variance + noise_var


def decompose_error__right_1(predictions, truth, noise_var):
    errors = predictions - truth
    parts = [np.mean([e.mean() ** 2 for e in errors.T]), np.mean([e.var() for e in errors.T]), noise_var]
    return (*parts, sum(parts))


def coin_bias_variance__wrong_1(theta, n, a, b):
    """concept: the estimate is the posterior mean."""
    total = n + a + b
    return ((n * theta + a) / total - theta) ** 2, n * theta * (1 - theta) / total**2


def coin_bias_variance__wrong_2(theta, n, a, b):
    """concept: the prior shifts the estimate but leaves the MLE's variance."""
    return ((n * theta + a - 1) / (n + a + b - 2) - theta) ** 2, theta * (1 - theta) / n


def coin_bias_variance__wrong_3(theta, n, a, b):
    """concept: dividing a variable by c divides its variance by c."""
    total = n + a + b - 2
    return ((n * theta + a - 1) / total - theta) ** 2, n * theta * (1 - theta) / total


def coin_bias_variance__right_1(theta, n, a, b):
    up, down = a - 1, b - 1
    scale = (n + up + down) ** -2.0
    return scale * (up * (1 - theta) - down * theta) ** 2, scale * n * theta * (1 - theta)


def ridge_bias_variance__wrong_1(X, w_true, X_test, noise_var, alpha):
    """concept: the covariance of ridge is noise_var times one inverse, with no sandwich."""
    inverse = np.linalg.inv(X.T @ X + alpha * np.eye(X.shape[1]))
    bias = X_test @ (inverse @ X.T @ X @ w_true - w_true)
    return bias**2, noise_var * np.diag(X_test @ inverse @ X_test.T)


def ridge_bias_variance__wrong_2(X, w_true, X_test, noise_var, alpha):
    """concept: the sandwich is the inverse squared, with no X.T X in the middle."""
    inverse = np.linalg.inv(X.T @ X + alpha * np.eye(X.shape[1]))
    bias = -alpha * X_test @ inverse @ w_true
    return bias**2, noise_var * np.diag(X_test @ inverse @ inverse @ X_test.T)


def ridge_bias_variance__wrong_3(X, w_true, X_test, noise_var, alpha):
    """concept: the weights' squared biases and variances add up separately, with no cross terms."""
    A = np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T)
    return X_test**2 @ (A @ X @ w_true - w_true) ** 2, noise_var * X_test**2 @ np.diag(A @ A.T)


def ridge_bias_variance__right_1(X, w_true, X_test, noise_var, alpha):
    inverse = np.linalg.pinv(np.vstack([X, math.sqrt(alpha) * np.eye(X.shape[1])]))
    on_data, on_prior = np.split(X_test @ inverse, [len(X)], axis=1)
    return alpha * (on_prior @ w_true) ** 2, noise_var * (on_data**2).sum(axis=1)
