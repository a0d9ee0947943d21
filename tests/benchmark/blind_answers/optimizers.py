"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def gradient_descent__wrong_1(gradient, w0, step_size, steps):
    """concept: the update follows the gradient uphill."""
    w = w0.copy()
    for _ in range(steps):
        w = w + step_size * gradient(w)
    return w


def gradient_descent__wrong_2(gradient, w0, step_size, steps):
    """concept: the gradient at the start serves for every step."""
    w, g = w0.copy(), gradient(w0)
    for _ in range(steps):
        w = w - step_size * g
    return w


def gradient_descent__wrong_3(gradient, w0, step_size, steps):
    """concept: step_size is the length of the step, so the gradient is normalised."""
    w = w0.copy()
    for _ in range(steps):
        g = gradient(w)
        w = w - step_size * g / (np.linalg.norm(g) or 1.0)
    return w


def gradient_descent__right_1(gradient, w0, step_size, steps):
    path = [np.array(w0, dtype=float)]
    while len(path) <= steps:
        path.append(path[-1] - step_size * gradient(path[-1]))
    return path.pop()


def sgd_epoch__wrong_1(w, X, y, step_size, order):
    """concept: every row's gradient is taken at the weights from the start of the epoch."""
    errors = X @ w - y
    for i in order:
        w = w - step_size * errors[i] * X[i]
    return w


def sgd_epoch__wrong_2(w, X, y, step_size, order):
    """concept: a single row's gradient is divided by n."""
    for i in order:
        w = w - step_size * (X[i] @ w - y[i]) * X[i] / len(y)
    return w


def sgd_epoch__wrong_3(w, X, y, step_size, order):
    """concept: the weights are updated one after another, not together."""
    w = w.copy()
    for i in order:
        for j in range(len(w)):
            w[j] -= step_size * (X[i] @ w - y[i]) * X[i, j]
    return w


def sgd_epoch__right_1(w, X, y, step_size, order):
    current = np.array(w, dtype=float)
    for i in order:
        contraction = np.eye(len(w)) - step_size * np.outer(X[i], X[i])
        current = contraction @ current + step_size * y[i] * X[i]
    return current


def newton__wrong_1(gradient, hessian, w0, steps):
    """concept: the Hessian is constant, so it is inverted once."""
    w, inverse = w0.copy(), np.linalg.inv(hessian(w0))
    for _ in range(steps):
        w = w - inverse @ gradient(w)
    return w


def newton__wrong_2(gradient, hessian, w0, steps):
    """concept: each coordinate is divided by its own second derivative."""
    w = w0.copy()
    for _ in range(steps):
        w = w - gradient(w) / np.diag(hessian(w))
    return w


def newton__wrong_3(gradient, hessian, w0, steps):
    """concept: the direction solves H p = -g and is then subtracted."""
    w = w0.copy()
    for _ in range(steps):
        w = w - np.linalg.solve(hessian(w), -gradient(w))
    return w


def newton__right_1(gradient, hessian, w0, steps):
    w = np.array(w0, dtype=float)
    for _ in range(steps):
        L = np.linalg.cholesky(hessian(w))
        w = w - np.linalg.solve(L.T, np.linalg.solve(L, gradient(w)))
    return w


def bfgs_update__wrong_1(inverse_hessian, step, gradient_change):
    """concept: the update of the Hessian also serves for its inverse."""
    H, s, y = inverse_hessian, step, gradient_change
    return H + np.outer(y, y) / (y @ s) - np.outer(H @ s, H @ s) / (s @ H @ s)


def bfgs_update__wrong_2(inverse_hessian, step, gradient_change):
    """concept: the same factor stands on both sides, with no transpose."""
    rho = 1 / (step @ gradient_change)
    V = np.eye(len(step)) - rho * np.outer(step, gradient_change)
    return V @ inverse_hessian @ V + rho * np.outer(step, step)


def bfgs_update__wrong_3(inverse_hessian, step, gradient_change):
    """concept: s y^T is the dot product of the two vectors."""
    H, s, y = inverse_hessian, step, gradient_change
    rho, eye = 1 / (y @ s), np.eye(len(s))
    return (eye - rho * (s @ y.T)) @ H @ (eye - rho * (y @ s.T)) + rho * (s @ s.T)


def bfgs_update__right_1(inverse_hessian, step, gradient_change):
    H, s, y = inverse_hessian, step, gradient_change
    u, Hy = s / (s @ y), H @ y
    half = np.outer(u, (s @ y + y @ Hy) * u / 2 - Hy)
    return H + half + half.T


def logistic_loss__wrong_1(w, X, y):
    """concept: the negative log-likelihood is summed over the rows."""
    z = X @ w
    return np.sum(np.logaddexp(0, z) - y * z)


def logistic_loss__wrong_2(w, X, y):
    """concept: the margin form for labels -1 and +1 works on labels 0 and 1."""
    return np.mean(np.logaddexp(0, -y * (X @ w)))


def logistic_loss__wrong_3(w, X, y):
    """concept: cross-entropy is -y log p alone, with no term for label 0."""
    log_p = -np.logaddexp(0, -(X @ w))
    return -np.mean(y * log_p)


def logistic_loss__right_1(w, X, y):
    against = [-z if label else z for z, label in zip(X @ w, y, strict=True)]
    return math.fsum(max(m, 0) + math.log1p(math.exp(-abs(m))) for m in against) / len(y)


def logistic_gradient__wrong_1(w, X, y):
    """concept: the gradient is summed over the rows."""
    p = np.exp(-np.logaddexp(0, -(X @ w)))
    return X.T @ (p - y)


def logistic_gradient__wrong_2(w, X, y):
    """concept: the sigmoid's derivative stays in the gradient."""
    p = np.exp(-np.logaddexp(0, -(X @ w)))
    return X.T @ ((p - y) * p * (1 - p)) / len(y)


def logistic_gradient__wrong_3(w, X, y):
    """concept: the gradient is that of the summed log-likelihood, with neither the minus nor the mean."""
    p = np.exp(-np.logaddexp(0, -(X @ w)))
    return X.T @ (y - p)


def logistic_gradient__right_1(w, X, y):
    sign = 1.0 - 2.0 * y
    miss = np.exp(-np.logaddexp(0, -sign * (X @ w)))
    return np.mean((sign * miss)[:, None] * X, axis=0)
