"""Synthetic answers, written and labelled by a model that saw only the stubs."""

import math

import numpy as np


def ridge_objective__wrong_1(w, X, y, lam):
    """concept: lam goes with the sum of squared errors."""
    return np.sum((y - X @ w) ** 2) + lam * np.sum(w**2)


def ridge_objective__wrong_2(w, X, y, lam):
    """concept: the L2 penalty is the norm, not its square."""
    return np.mean((y - X @ w) ** 2) + lam * np.linalg.norm(w)


def ridge_objective__wrong_3(w, X, y, lam):
    """concept: the cost is (SSE + lam |w|^2) / 2n, with the first weight left free."""
    return (np.sum((X @ w - y) ** 2) + lam * np.sum(w[1:] ** 2)) / (2 * len(y))


def ridge_objective__right_1(w, X, y, lam):
    stacked = np.r_[(y - X @ w) / math.sqrt(len(y)), math.sqrt(lam) * w]
    return stacked @ stacked


def ridge_gradient__wrong_1(w, X, y, lam):
    """concept: the 1 / n of the mean drops out of the gradient."""
    return 2 * X.T @ (X @ w - y) + 2 * lam * w


def ridge_gradient__wrong_2(w, X, y, lam):
    """concept: the derivative of lam |w|^2 is lam w."""
    return 2 / len(y) * X.T @ (X @ w - y) + lam * w


def ridge_gradient__wrong_3(w, X, y, lam):
    """concept: the derivative of a sum of squared weights is twice the sum of the weights."""
    return 2 / len(y) * X.T @ (X @ w - y) + 2 * lam * np.sum(w)


def ridge_gradient__right_1(w, X, y, lam):
    return 2 * np.mean([(row @ w - t) * row + lam * w for row, t in zip(X, y, strict=True)], axis=0)


def ridge_closed_form__wrong_1(X, y, alpha):
    """concept: alpha has to be multiplied by n."""
    n, d = X.shape
    return np.linalg.solve(X.T @ X + n * alpha * np.eye(d), X.T @ y)


def ridge_closed_form__wrong_2(X, y, alpha):
    """concept: adding alpha to a matrix adds it to the diagonal."""
    return np.linalg.pinv(X.T @ X + alpha) @ X.T @ y


def ridge_closed_form__wrong_3(X, y, alpha):
    """concept: ridge shrinks every least-squares weight by 1 + alpha."""
    return np.linalg.pinv(X) @ y / (1 + alpha)


def ridge_closed_form__right_1(X, y, alpha):
    d = X.shape[1]
    Q, R = np.linalg.qr(np.vstack([X, math.sqrt(alpha) * np.eye(d)]))
    return np.linalg.solve(R, y @ Q[: len(y)])


def ridge_with_intercept__wrong_1(X, y, alpha):
    """concept: the intercept is one more penalised weight."""
    A = np.column_stack([np.ones(len(y)), X])
    w = np.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ y)
    return w[0], w[1:]


def ridge_with_intercept__wrong_2(X, y, alpha):
    """concept: after centring, the intercept is the mean of y."""
    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ (y - y.mean()))
    return y.mean(), w


def ridge_with_intercept__wrong_3(X, y, alpha):
    """concept: w can be fitted without the intercept, which is then the mean residual."""
    w = np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)
    return np.mean(y - X @ w), w


def ridge_with_intercept__right_1(X, y, alpha):
    Xc = X - X.mean(axis=0)
    A = np.vstack([Xc, math.sqrt(alpha) * np.eye(X.shape[1])])
    w = np.linalg.pinv(A)[:, : len(y)] @ (y - y.mean())
    return np.mean(y - X @ w), w


def ridge_condition_number__wrong_1(X, alpha):
    """concept: the singular values of X are the eigenvalues of X.T X."""
    s = np.linalg.svd(X, compute_uv=False)
    return (s.max() + alpha) / (s.min() + alpha)


def ridge_condition_number__wrong_2(X, alpha):
    """concept: alpha lifts only the smallest eigenvalue."""
    values = np.linalg.eigvalsh(X.T @ X)
    return values[-1] / (values[0] + alpha)


def ridge_condition_number__wrong_3(X, alpha):
    """concept: the Frobenius norm serves as the matrix 2-norm."""
    A = X.T @ X + alpha * np.eye(X.shape[1])
    return np.linalg.norm(A) * np.linalg.norm(np.linalg.inv(A))


def ridge_condition_number__right_1(X, alpha):
    return np.linalg.cond(np.vstack([X, math.sqrt(alpha) * np.eye(X.shape[1])])) ** 2


def linear_log_joint__wrong_1(w, X, y, noise_var, prior_var):
    """concept: normalising constants can be dropped."""
    return -np.sum((y - X @ w) ** 2) / (2 * noise_var) - w @ w / (2 * prior_var)


def linear_log_joint__wrong_2(w, X, y, noise_var, prior_var):
    """concept: the prior has one normalising constant, however many weights there are."""
    r = y - X @ w
    likelihood = -len(y) / 2 * np.log(2 * np.pi * noise_var) - r @ r / (2 * noise_var)
    return likelihood - 0.5 * np.log(2 * np.pi * prior_var) - w @ w / (2 * prior_var)


def linear_log_joint__wrong_3(w, X, y, noise_var, prior_var):
    """concept: the likelihood uses the mean squared error, as the ridge objective does."""
    likelihood = -len(y) / 2 * np.log(2 * np.pi * noise_var) - np.mean((y - X @ w) ** 2) / (2 * noise_var)
    return likelihood - len(w) / 2 * np.log(2 * np.pi * prior_var) - w @ w / (2 * prior_var)


def linear_log_joint__right_1(w, X, y, noise_var, prior_var):
    z = np.r_[y - X @ w, w]
    var = np.repeat([noise_var, prior_var], [len(y), len(w)])
    return -np.sum(z * z / var + np.log(math.tau * var)) / 2


def lambda_from_prior__wrong_1(noise_var, prior_var, n):
    """concept: lam is the ratio of the variances, with no n."""
    return noise_var / prior_var


def lambda_from_prior__wrong_2(noise_var, prior_var, n):
    """concept: going from the sum to the mean multiplies the penalty by n."""
    return n * noise_var / prior_var


def lambda_from_prior__wrong_3(noise_var, prior_var, n):
    """concept: lam is the prior's coefficient 1 / (2 prior_var) over n, whatever the noise."""
    return 1 / (2 * n * prior_var)


def lambda_from_prior__right_1(noise_var, prior_var, n):
    on_penalty, on_mse = 1 / (2 * prior_var), n / (2 * noise_var)
    return on_penalty / on_mse


def prior_var_from_alpha__wrong_1(noise_var, alpha):
    """concept: alpha is the prior variance over the noise variance."""
    return alpha * noise_var


def prior_var_from_alpha__wrong_2(noise_var, alpha):
    """concept: alpha is the prior's precision, whatever the noise."""
    return 1 / alpha


def prior_var_from_alpha__wrong_3(noise_var, alpha):
    """concept: the half in the prior's exponent does not cancel."""
    return noise_var / (2 * alpha)


def prior_var_from_alpha__right_1(noise_var, alpha):
    return math.exp(math.log(noise_var) - math.log(alpha))


def linear_posterior__wrong_1(X, y, noise_var, prior_var):
    """concept: the covariance is the inverse of the ridge matrix, with no noise factor."""
    cov = np.linalg.inv(X.T @ X + noise_var / prior_var * np.eye(X.shape[1]))
    return cov @ X.T @ y, cov


def linear_posterior__wrong_2(X, y, noise_var, prior_var):
    """concept: the mean is cov X.T y, with no division by the noise variance."""
    cov = np.linalg.inv(X.T @ X / noise_var + np.eye(X.shape[1]) / prior_var)
    return cov @ X.T @ y, cov


def linear_posterior__wrong_3(X, y, noise_var, prior_var):
    """concept: the prior's covariance, not its precision, is added to the data's precision."""
    cov = np.linalg.inv(X.T @ X / noise_var + prior_var * np.eye(X.shape[1]))
    return cov @ X.T @ y / noise_var, cov


def linear_posterior__right_1(X, y, noise_var, prior_var):
    n, d = X.shape
    root = np.linalg.pinv(np.vstack([X / math.sqrt(noise_var), np.eye(d) / math.sqrt(prior_var)]))
    return root[:, :n] @ y / math.sqrt(noise_var), root @ root.T


def linear_predictive__wrong_1(X_new, mean, cov, noise_var):
    """concept: only the weights are uncertain."""
    return X_new @ mean, np.diag(X_new @ cov @ X_new.T)


def linear_predictive__wrong_2(X_new, mean, cov, noise_var):
    """concept: the weights are independent, so only the diagonal of cov matters."""
    return X_new @ mean, X_new**2 @ np.diag(cov) + noise_var


def linear_predictive__wrong_3(X_new, mean, cov, noise_var):
    """concept: the variance is noise_var (1 + x cov x), as in the least-squares prediction interval."""
    return X_new @ mean, noise_var * (1 + np.sum(X_new @ cov * X_new, axis=1))


def linear_predictive__right_1(X_new, mean, cov, noise_var):
    return [row @ mean for row in X_new], [noise_var + np.sum(np.outer(row, row) * cov) for row in X_new]
