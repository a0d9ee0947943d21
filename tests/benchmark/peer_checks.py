"""The assignment's checks as they would usually be written for another grader."""

import json
import os

import numpy as np

CASES = json.loads(os.environ["BENCH_CASES"])  # by exercise: as many as derivelab runs


def bernoulli_mle(function, heads, tails):
    np.testing.assert_allclose(function(heads, tails), heads / (heads + tails), 1e-6, 1e-9)


def beta_map(function, heads, tails, a, b):
    np.testing.assert_allclose(
        function(heads, tails, a, b), (heads + a - 1) / (heads + tails + a + b - 2), 1e-6, 1e-9
    )


def polynomial_features(function, x, degree):
    np.testing.assert_allclose(function(x.copy(), degree), x[:, None] ** np.arange(degree + 1), 1e-6, 1e-9)


def ridge_closed_form(function, X, y, alpha):
    expected = np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)
    np.testing.assert_allclose(function(X.copy(), y.copy(), alpha), expected, 1e-6, 1e-9)


def decompose_error(function, predictions, truth, noise_var):
    parts = [np.mean((predictions.mean(axis=0) - truth) ** 2), predictions.var(axis=0).mean(), noise_var]
    np.testing.assert_allclose(
        function(predictions.copy(), truth.copy(), noise_var), [*parts, sum(parts)], 1e-6, 1e-9
    )


def k_fold(function, n, k, seed):
    rng = np.random.default_rng(seed)
    before = rng.bit_generator.state
    folds = function(n, k, rng)
    sizes = [len(validation) for _, validation in folds]
    assert len(folds) == k and max(sizes) - min(sizes) <= 1 and rng.bit_generator.state != before
    assert sorted(index for _, validation in folds for index in validation) == list(range(n))
    assert all(sorted([*train, *validation]) == list(range(n)) for train, validation in folds)


def seeded_inputs(name, rng):
    rows, columns, count = (int(size) for size in rng.integers(2, 9, 3))
    matrix = rng.normal(size=(rows, columns))
    if name == "bernoulli_mle":
        return rows, count
    if name == "beta_map":
        return rows, count, rng.uniform(1, 9), rng.uniform(1, 9)
    if name == "polynomial_features":
        return matrix[0], count
    if name == "k_fold":
        return rows + count, count, int(rng.integers(1000))
    return matrix, rng.normal(size=rows if name == "ridge_closed_form" else columns), rng.uniform(0.1, 5)


def check_on_seeded_inputs(name, function):
    rng = np.random.default_rng(0)
    for _ in range(CASES[name]):
        globals()[name](function, *seeded_inputs(name, rng))
