"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def laplace_log_prior__wrong_1(w, scale):
    """concept: the normalising constant appears once, not once per weight."""
    return -np.log(2 * scale) - np.sum(np.abs(w)) / scale


def laplace_log_prior__wrong_2(w, scale):
    """concept: the normaliser is that of the one-sided exponential."""
    return -len(w) * np.log(scale) - np.sum(np.abs(w)) / scale


def laplace_log_prior__wrong_3(w, scale):
    """concept: the constant is scale / 2, from the form with a rate."""
    return len(w) * np.log(scale / 2) - np.sum(np.abs(w)) / scale


def laplace_log_prior__right_1(w, scale):
    return -math.fsum(max(v, -v) / scale + math.log(2) + math.log(scale) for v in w)


def lasso_objective__wrong_1(w, X, y, lam):
    """concept: the data term is the plain MSE, as for ridge."""
    return np.mean((y - X @ w) ** 2) + lam * np.sum(np.abs(w))


def lasso_objective__wrong_2(w, X, y, lam):
    """concept: the data term is half the sum of squared errors."""
    return 0.5 * np.sum((y - X @ w) ** 2) + lam * np.sum(np.abs(w))


def lasso_objective__wrong_3(w, X, y, lam):
    """concept: the penalty is averaged over the weights as the errors are over the samples."""
    return 0.5 * np.mean((y - X @ w) ** 2) + lam * np.mean(np.abs(w))


def lasso_objective__right_1(w, X, y, lam):
    return math.dist(y, X @ w) ** 2 / len(y) / 2 + lam * (np.sign(w) @ w)


def lambda_from_laplace__wrong_1(noise_var, scale, n):
    """concept: lam is noise_var / scale, with no n."""
    return noise_var / scale


def lambda_from_laplace__wrong_2(noise_var, scale, n):
    """concept: the data term is the full MSE, so a 2 remains."""
    return 2 * noise_var / (n * scale)


def lambda_from_laplace__wrong_3(noise_var, scale, n):
    """concept: the ridge formula holds with the Laplace variance 2 scale^2."""
    return noise_var / (n * 2 * scale**2)


def lambda_from_laplace__right_1(noise_var, scale, n):
    return (1 / scale) / (n / noise_var)


def soft_threshold__wrong_1(z, threshold):
    """concept: small entries go to zero and large ones are kept whole."""
    return np.where(np.abs(z) > threshold, z, 0.0)


def soft_threshold__wrong_2(z, threshold):
    """concept: the derivative of |u| is sign(z) everywhere, with no dead zone."""
    return z - threshold * np.sign(z)


def soft_threshold__wrong_3(z, threshold):
    """concept: shrinking means subtracting the threshold, whatever the sign."""
    return np.where(np.abs(z) > threshold, z - threshold, 0.0)


def soft_threshold__right_1(z, threshold):
    return np.median([z - threshold, np.zeros(len(z)), z + threshold], axis=0)


def lasso_fit__wrong_1(X, y, lam):
    """concept: the threshold is lam on the summed correlation, with no n."""
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        old = w.copy()
        for j in np.flatnonzero(X.any(axis=0)):
            rho = X[:, j] @ (y - X @ w + X[:, j] * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (X[:, j] @ X[:, j])
        if np.max(np.abs(w - old)) < 1e-6:
            break
    return w


def lasso_fit__wrong_2(X, y, lam):
    """concept: the lasso is the soft-thresholded least-squares fit."""
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    return np.sign(w) * np.maximum(np.abs(w) - lam, 0)


def lasso_fit__wrong_3(X, y, lam):
    """concept: coordinate descent uses the full residual, without adding the weight's own part back."""
    n, d = X.shape
    w = np.zeros(d)
    for _ in range(1000):
        old = w.copy()
        for j in np.flatnonzero(X.any(axis=0)):
            rho = X[:, j] @ (y - X @ w) / n
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / np.mean(X[:, j] ** 2)
        if np.max(np.abs(w - old)) < 1e-6:
            break
    return w


def lasso_fit__right_1(X, y, lam):
    gram, pull = X.T @ X / len(y), X.T @ y / len(y)
    w = np.zeros(len(pull))
    for _ in range(20000):
        old = w.copy()
        for j in np.flatnonzero(np.diag(gram))[::-1]:
            w[j] = 0.0
            rho = pull[j] - gram[j] @ w
            w[j] = (rho - min(lam, max(-lam, rho))) / gram[j, j]
        if np.abs(w - old).max() <= 1e-11 * np.abs(w).max():
            break
    return w
