import itertools
from collections import Counter

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from solutions.model_selection import (
    cross_validate,
    k_fold,
    plot_error_curves,
    polynomial_errors,
    select_degree,
)


@pytest.fixture
def sine():
    """Thirty noisy points of a sine wave, and the wave itself on a grid."""
    legacy = np.random.RandomState(0)
    x, grid = np.sort(legacy.rand(30)), np.linspace(0, 1, 100)
    return x, np.sin(2 * np.pi * x) + 0.2 * legacy.randn(30), grid, np.sin(2 * np.pi * grid)


def test_known_errors_on_the_sine(sine):
    train, test = polynomial_errors(*sine, np.array([1, 4, 15]))
    assert_allclose(test[:2], [0.21590, 0.00804], atol=5e-6)
    assert_allclose(train[2], 0.01994, atol=5e-6)
    assert_allclose(test[2], 41.556, rtol=1e-3)


def test_errors_match_scikit_learn(sine):
    x, y, grid, wave = sine
    model = LinearRegression().fit(np.vander(x, 4), y)
    expected = [[mean_squared_error(v, model.predict(np.vander(u, 4)))] for u, v in ((x, y), (grid, wave))]
    assert_allclose(polynomial_errors(*sine, np.array([3])), expected)


def test_training_error_never_rises_with_degree(sine):
    assert np.all(np.diff(polynomial_errors(*sine, np.arange(16))[0]) < 0)


@pytest.mark.parametrize(("n", "k"), [(2, 2), (10, 3), (11, 4), (7, 7)])
def test_folds_are_those_of_scikit_learn_on_a_shuffled_order(n, k):
    folds = k_fold(n, k, np.random.default_rng(0))
    order = np.concatenate([held for _, held in folds])
    assert sorted(order) == list(range(n))
    for pair, positions in zip(folds, KFold(k).split(order), strict=True):
        assert [sorted(part) for part in pair] == [sorted(order[part]) for part in positions]


def test_every_split_is_equally_likely():
    rng = np.random.default_rng(0)
    counts = Counter(frozenset(k_fold(5, 2, rng)[0][1]) for _ in range(1000))
    assert len(counts) == 10
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_cross_validation_matches_scikit_learn(sine):
    x, y = sine[:2]
    folds, model = k_fold(30, 4, np.random.default_rng(0)), KNeighborsRegressor(3)

    def fit_predict(x_train, y_train, x_val):
        return model.fit(x_train[:, None], y_train).predict(x_val[:, None])

    scores = cross_val_score(model, x[:, None], y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(cross_validate(fit_predict, x, y, folds), -scores.mean())


def test_selection_on_every_order_and_pattern_of_ties():
    for degrees in itertools.permutations([0, 2, 5]):
        for errors in itertools.product([0.0, 0.5, 1.0], repeat=3):
            assert (
                select_degree(np.array(degrees), np.array(errors))
                == min(zip(errors, degrees, strict=True))[1]
            )


def test_plot_on_real_axes():
    ax = Figure().subplots()
    plot_error_curves(ax, np.array([3, 1]), np.array([0.1, 0.5]), np.array([0.9, 0.6]))
    drawn = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert drawn == {"train": [[1, 0.5], [3, 0.1]], "test": [[1, 0.6], [3, 0.9]]}
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["train", "test"]
    assert (ax.get_yscale(), ax.get_xlabel(), ax.get_ylabel()) == ("log", "degree", "mean squared error")
