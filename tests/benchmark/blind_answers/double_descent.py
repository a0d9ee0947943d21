"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def min_norm_solution__wrong_1(X, y):
    """concept: a small ridge penalty makes the normal equations give the min-norm solution."""
    return np.linalg.solve(X.T @ X + 0.01 * np.eye(X.shape[1]), X.T @ y)


def min_norm_solution__wrong_2(X, y):
    """concept: the pseudo-inverse keeps the singular values as they are, and only transposes."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ np.diag(s) @ U.T @ y


def min_norm_solution__wrong_3(X, y):
    """concept: the least norm comes from setting the surplus weights to zero."""
    k = min(X.shape)
    w = np.zeros(X.shape[1])
    w[:k] = np.linalg.lstsq(X[:, :k], y, rcond=None)[0]
    return w


def min_norm_solution__right_1(X, y):
    w = np.zeros(X.shape[1])
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    for u, value, v in zip(U.T, s, Vt, strict=True):
        if value > 1e-13 * s[0]:
            w += (u @ y) / value * v
    return w


def descent_limit__wrong_1(X, y, w0):
    """concept: gradient descent reaches the min-norm solution from any start."""
    return np.linalg.pinv(X) @ y


def descent_limit__wrong_2(X, y, w0):
    """concept: the whole start survives, added to the min-norm solution."""
    return w0 + np.linalg.pinv(X) @ y


def descent_limit__wrong_3(X, y, w0):
    """concept: X.T X is the projector onto the row space."""
    return np.linalg.pinv(X) @ y + (np.eye(len(w0)) - X.T @ X) @ w0


def descent_limit__right_1(X, y, w0):
    _, s, Vt = np.linalg.svd(X)
    null = Vt[np.count_nonzero(s > 1e-13 * s[0]) :]
    return np.linalg.pinv(X, rcond=1e-13) @ y + null.T @ (null @ w0)


def relu_features__wrong_1(X, W):
    """concept: the ReLU acts on the inputs, before the weights."""
    return np.maximum(X, 0) @ W


def relu_features__wrong_2(X, W):
    """concept: a ReLU unit puts out 1 when it is active."""
    return (X @ W > 0).astype(float)


def relu_features__wrong_3(X, W):
    """concept: random features are always scaled by the root of their number."""
    return np.maximum(X @ W, 0) / np.sqrt(W.shape[1])


def relu_features__right_1(X, W):
    Z = np.einsum("ij,jk->ik", X, W)
    return (Z + abs(Z)) / 2


def double_descent_curve__wrong_1(F_train, y_train, F_test, y_test, widths):
    """concept: a narrow model is the full fit with its other weights cut off."""
    w = np.linalg.pinv(F_train) @ y_train
    train = [np.mean((F_train[:, :p] @ w[:p] - y_train) ** 2) for p in widths]
    test = [np.mean((F_test[:, :p] @ w[:p] - y_test) ** 2) for p in widths]
    return np.array(train), np.array(test)


def double_descent_curve__wrong_2(F_train, y_train, F_test, y_test, widths):
    """concept: the test error comes from a fit to the test data."""

    def error(F, y):
        return np.mean((F @ np.linalg.pinv(F) @ y - y) ** 2)

    train = [error(F_train[:, :p], y_train) for p in widths]
    return np.array(train), np.array([error(F_test[:, :p], y_test) for p in widths])


def double_descent_curve__wrong_3(F_train, y_train, F_test, y_test, widths):
    """concept: both errors are divided by the number of training samples."""
    n, train, test = len(y_train), [], []
    for p in widths:
        w = np.linalg.pinv(F_train[:, :p]) @ y_train
        train.append(np.sum((F_train[:, :p] @ w - y_train) ** 2) / n)
        test.append(np.sum((F_test[:, :p] @ w - y_test) ** 2) / n)
    return np.array(train), np.array(test)


def double_descent_curve__right_1(F_train, y_train, F_test, y_test, widths):
    W = np.zeros((F_train.shape[1], len(widths)))
    for column, p in enumerate(widths):
        W[:p, column] = np.linalg.lstsq(F_train[:, :p], y_train, rcond=1e-13)[0]
    return tuple(((F @ W - y[:, None]) ** 2).mean(axis=0) for F, y in ((F_train, y_train), (F_test, y_test)))


def isotropic_risk__wrong_1(n, p, signal, noise_var):
    """concept: the asymptotic formula, with no -1, is exact."""
    if p == n:
        return np.inf
    if p < n:
        return noise_var * p / (n - p)
    return signal * (1 - n / p) + noise_var * n / (p - n)


def isotropic_risk__wrong_2(n, p, signal, noise_var):
    """concept: the variance has p on top on both sides of the threshold."""
    if abs(n - p) <= 1:
        return np.inf
    return signal * max(0, 1 - n / p) + noise_var * p / (abs(n - p) - 1)


def isotropic_risk__wrong_3(n, p, signal, noise_var):
    """concept: the bias is the square of the shrinkage, so the missed share is squared."""
    if p <= n - 2:
        return noise_var * p / (n - p - 1)
    if p >= n + 2:
        return signal * (1 - n / p) ** 2 + noise_var * n / (p - n - 1)
    return np.inf


def isotropic_risk__right_1(n, p, signal, noise_var):
    small, large = sorted((n, p))
    room = large - small - 1
    return signal * (p - small) / p + noise_var * small / room if room > 0 else math.inf


def flatness_penalty__wrong_1(hessian, std):
    """concept: the second-order Taylor term has no half."""
    return std**2 * np.trace(hessian)


def flatness_penalty__wrong_2(hessian, std):
    """concept: only the largest eigenvalue measures sharpness."""
    return 0.5 * std**2 * np.linalg.eigvalsh(hessian)[-1]


def flatness_penalty__wrong_3(hessian, std):
    """concept: the expected rise is the rise when every weight moves by std."""
    jitter = np.full(len(hessian), std)
    return 0.5 * jitter @ hessian @ jitter


def flatness_penalty__right_1(hessian, std):
    return sum(nudge @ hessian @ nudge / 2 for nudge in std * np.eye(len(hessian)))
