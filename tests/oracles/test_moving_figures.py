"""Each moving figure shows what it is there to show."""

import functools

import numpy as np
import pytest

from grader.course.figures import read_figure
from grader.course.folder import Course
from grader.learner.answers import reference_answers
from grader.learner.figures import picture_of

COURSE = Course()
FILES = {name: path for unit in COURSE.unit_names for name, path in COURSE.moving_figures(unit).items()}


@functools.cache
def prepared(name):
    figure = read_figure(FILES[name])
    return figure, reference_answers(COURSE, map(COURSE.exercise, figure.needs))


def panels(name, **values):
    figure, answers = prepared(name)
    return picture_of(figure, answers, figure.values_at({}) | values).panels


def marks(name, panel=0, **values):
    return {mark.label: mark for mark in panels(name, **values)[panel].marks}


def values_of(name, slider):
    return next(item.values for item in prepared(name)[0].sliders if item.name == slider)


@pytest.mark.parametrize("name", FILES)
def test_axes_and_legends_stay_still_and_colour_is_never_the_only_sign(name):
    def frame(**values):
        return [(item.x, item.y, [mark.label for mark in item.marks]) for item in panels(name, **values)]

    for slider in prepared(name)[0].sliders:
        assert frame(**{slider.name: slider.values[0]}) == frame(**{slider.name: slider.values[-1]})
    for panel in panels(name):
        named = [mark for mark in panel.marks if mark.label]
        looks = {(type(mark), getattr(mark, "style", None) or mark.shape) for mark in named}
        assert len(looks) == len(named)


def test_a_hundred_times_the_tosses_make_the_likelihood_ten_times_narrower():
    few, many = (marks("coin_likelihood", tosses=tosses)["likelihood"] for tosses in (10, 1000))
    assert few.x[few.y.argmax()] == many.x[many.y.argmax()] == pytest.approx(0.7)
    assert few.y.sum() / many.y.sum() == pytest.approx(10, rel=0.1)


def test_the_posterior_is_the_prior_times_the_likelihood():
    shown = marks("coin_posterior", a=5)
    product = shown["prior"].y * shown["likelihood"].y
    assert shown["posterior"].y == pytest.approx(product / product.max())
    assert (shown["MLE"].x, shown["MAP"].x) == pytest.approx((0.7, 11 / 15))


def test_degree_nine_swings_until_there_are_more_points():
    def furthest(**values):
        shown = marks("polynomial_fit", **values)
        return np.abs(shown["fit"].y - shown["sin 2πx"].y).max()

    assert furthest(degree=9) > 1 > 0.4 > max(furthest(degree=3), furthest(degree=9, points=100))


def test_the_best_penalty_is_far_from_both_ends():
    shown = marks("ridge_fit", 1)
    errors = shown["from the truth"].y
    assert min(errors[0], errors[-1]) > 50 * errors.min()
    assert np.all(np.diff(shown["from the data"].y) > 0)


def test_bias_falls_and_variance_rises_and_noise_favours_a_low_degree():
    shown = marks("many_fits", 1)
    assert np.all(np.diff(shown["variance"].y) > 0) and shown["bias²"].y[5:].max() < 1e-4
    best = [marks("many_fits", 1, noise=noise)["total"].y.argmin() for noise in (0, 0.1, 0.4)]
    assert best == [11, 5, 3]


def test_cross_validation_chooses_a_good_degree_for_any_number_of_points():
    for points in values_of("validation_curve", "points"):
        shown = marks("validation_curve", 1, points=points)
        assert np.all(np.diff(shown["training"].y) < 0)
        assert shown["test"].y[shown["chosen"].x] < 1.2 * shown["test"].y.min()


def test_the_lasso_starts_with_the_right_three_and_the_other_path_is_ridges():
    lasso, ridge = marks("lasso_paths"), marks("lasso_paths", 1)
    lams = lasso["0"].x
    now = lams.index(0.6)
    assert not lasso["0"].y[:, now].any() and lasso["1.2"].y[now] > 0 and lasso["0"].y[:, 0].all()
    X, y = (prepared("lasso_paths")[0].draw.__globals__[name] for name in "XY")
    exact = [np.linalg.solve(X.T @ X + len(X) * lam * np.eye(8), X.T @ y) for lam in lams]
    assert ridge["0"].y == pytest.approx(np.transpose(exact)[3:], abs=1e-6)


def test_a_far_sample_drags_only_the_squared_loss():
    shown = [marks("outlier_loss", far=far) for far in values_of("outlier_loss", "far")]
    assert {item["hinge's t"].x for item in shown} == {0}
    assert np.all(np.diff([item["squared's t"].x for item in shown]) > 0)


def test_descent_zigzags_above_a_step_of_one_and_diverges_above_two():
    for size in values_of("descent_path", "step_size"):
        across = marks("descent_path", step_size=size)["path"].y
        assert (across[1] < 0, abs(across[-1]) > abs(across[0])) == (size > 1, size > 2)


def test_the_peak_follows_the_rows_and_a_penalty_removes_it():
    for rows in values_of("double_descent_peak", "rows"):
        shown = marks("double_descent_peak", rows=rows, alpha=1)
        test, peak = shown["test"].y, shown["test"].x.index(rows)
        assert test.argmax() == peak and test[-1] < test[:peak].min() < test[0]
        assert shown["test, with the penalty"].y[peak] < test[:peak].min()
    noisy = marks("double_descent_peak", noise=1)["test"]
    assert noisy.y[-1] > noisy.y[: noisy.x.index(40)].min()
