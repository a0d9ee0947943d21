"""What nearly right work earns under fair scoring, and what does not pass for nearly right."""

import math
from dataclasses import dataclass, replace

import msgspec
import numpy as np
import pytest
from variations import CASES, COURSE, graded

from grader.cases.calls import LocalAnswer
from grader.marking.checks import run_checks
from grader.marking.credit.award import award
from grader.marking.exercise import grade_exercise
from grader.marking.explanation import Explanation
from grader.result import ExerciseResult


@dataclass
class Fit:
    slope: float
    intercept: float


def share(result):
    return round(result.score / result.max_score, 2)


def listed_mistake(name, mistake):
    return lambda _, *given: CASES.get(COURSE.exercise(name)).mistaken_answers[mistake].function(*given)


def sweeping(sweeps, strength=1.0):
    def fit(_, X, y, lam):
        w, sizes = np.zeros(X.shape[1]), np.mean(X**2, axis=0)
        for j in np.tile(np.flatnonzero(sizes), sweeps):
            pull = X[:, j] @ (y - X @ w) / len(y) + sizes[j] * w[j]
            w[j] = (pull - np.clip(pull, -strength * lam, strength * lam)) / sizes[j]
        return w

    return fit


def with_ridge(alpha):
    return lambda _, X, y: np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)


NEARLY_RIGHT = {
    "column": ("ridge_closed_form", lambda f, *a: f(*a)[:, None], 0.8),
    "list of arrays": ("ridge_gradient", lambda f, *a: [np.array([item]) for item in f(*a)], 0.8),
    "extra value": ("ridge_closed_form", lambda f, *a: (f(*a), 1.5), 0.8),
    "transposed": ("polynomial_features", lambda f, *a: f(*a).T, 0.8),
    "reversed": ("fit_polynomial", lambda f, *a: f(*a)[::-1], 0.8),
    "swapped": ("linear_posterior", lambda f, *a: f(*a)[::-1], 0.8),
    "dict": ("gaussian_mle", lambda f, x: dict(zip("mv", f(x), strict=True)), 0.8),
    "record": ("fit_line", lambda f, *a: Fit(*f(*a)[::-1]), 0.8),
    "joined": ("ridge_with_intercept", lambda f, *a: np.append(*f(*a)[::-1]), 0.8),
    "row of parts": ("linear_predictive", lambda f, *a: list(zip(*f(*a), strict=True)), 0.8),
    "text": ("bernoulli_mle", lambda f, *a: f"theta = {f(*a)}", 0.8),
    "with callables": ("newton", lambda f, *a: f(*a)[None], 0.8),
    "judged by objective": ("lasso_fit", lambda f, *a: sweeping(200)(f, *a)[:, None], 0.8),
    "random": ("k_fold", lambda f, *a: [{"val": set(v.tolist()), "train": t} for t, v in f(*a)], 0.8),
    "rounded": ("ridge_closed_form", lambda f, *a: f(*a).round(2), 0.8),
    "rounded, no stated value": ("cross_validate", lambda f, *a: round(f(*a), 2), 0.8),
    "rounded column": ("ridge_closed_form", lambda f, *a: f(*a).round(3)[:, None], 0.64),
    "typed pi": ("gaussian_pdf", lambda f, *a: f(*a) * math.sqrt(math.pi / 3.1416), 0.8),
    "typed root": ("normal_coverage", lambda _, k: math.erf(k / 1.41), 0.8),
    "one part": ("linear_posterior", lambda f, *a: (f(*a)[0], np.sin(f(*a)[1])), 0.5),
    "one part alone": ("gaussian_mle", lambda f, x: f(x)[1], 0.4),
    "wrong at a corner too": ("bernoulli_mle", lambda _, h, t: [h / (h + t)], 0.64),
    "changes its argument too": ("squared_loss", lambda f, y, p: [f(y, p), y.fill(7)], 0.76),
    "stops early": ("lasso_fit", sweeping(7), 0.5),
    "samples in columns": ("half_sse", lambda f, w, X, y: f(w, X.T, y), 0.5),
}


@pytest.mark.parametrize(("name", "wrong", "earned"), NEARLY_RIGHT.values(), ids=NEARLY_RIGHT)
def test_nearly_right_work_earns_its_share_under_either_feedback(name, wrong, earned):
    full, summary = graded(name, wrong), graded(name, wrong, feedback="summary")
    assert (share(full), full.credit[:13]) == (earned, f"It earns {earned:.0%} ")
    assert (summary.score, summary.credit) == (full.score, full.credit)
    strict = graded(name, wrong, scoring="strict")
    assert share(strict) <= 0.15 and strict.credit == ""


NOT_NEARLY_RIGHT = {
    "faint penalty": ("min_norm_solution", with_ridge(1e-5)),
    "epsilon": ("cross_entropy", lambda _, t, p: -(t * np.log(p + 3e-5)).sum(axis=1)),
    "another limit": ("lasso_fit", sweeping(100, strength=1.05)),
    "sorted": ("ridge_gradient", lambda f, *a: np.sort(f(*a))),
    "whole numbers": ("ridge_gradient", lambda f, *a: f(*a).round()),
    "wrong column": ("ridge_closed_form", lambda f, X, y, alpha: f(X, y, 3 * alpha)[:, None]),
    "column, wrong for n = 8": ("ridge_closed_form", lambda f, X, y, a: f(X, y, a)[:, None] + (len(y) == 8)),
    "many guesses": ("beta_map", lambda f, *a: [0.1, 0.2, f(*a), 0.3, 0.4]),
    "small enough to round to 0": ("coin_bias_variance", lambda *_: (0.0, 0.0)),
    "an argument handed back": ("decompose_error", lambda _, p, t, noise: (0.0, 0.0, noise, 0.0)),
    "overlapping folds in a dict": ("k_fold", lambda f, *a: [{"t": t, "v": t} for t, _ in f(*a)]),
}


@pytest.mark.parametrize(("name", "wrong"), NOT_NEARLY_RIGHT.values(), ids=NOT_NEARLY_RIGHT)
def test_other_faults_earn_only_what_their_checks_do(name, wrong):
    fair, strict = (graded(name, wrong, listed=False, scoring=scoring) for scoring in ("fair", "strict"))
    assert fair.score == strict.score and share(fair) <= 0.15


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("beta_map", "mean_for_mode"),
        ("posterior_predictive", "mode_for_mean"),
        ("ridge_closed_form", "alpha_as_lam"),
        ("ridge_with_intercept", "intercept_penalised"),
        ("lambda_from_prior", "alpha_for_lam"),
        ("squared_bias", "squared_before_averaging"),
        ("cross_validate", "shows_validation_targets"),
        ("min_norm_solution", "faint_ridge"),
        ("lasso_fit", "subgradient_descent"),
    ],
)
def test_the_mistake_that_an_exercise_is_about_stays_low(name, mistake):
    result = graded(name, listed_mistake(name, mistake))
    assert result.mistake == mistake and share(result) <= 0.15


def test_a_convention_is_named_with_the_tasks_own_and_earns_its_share():
    def halved_mean_with_a_free_weight(_, w, X, y, lam):
        return (np.sum((X @ w - y) ** 2) + lam * np.sum(w[1:] ** 2)) / (2 * len(y))

    result = graded("ridge_objective", halved_mean_with_a_free_weight)
    assert result.message.startswith("This follows another convention")
    assert "lam by 1/(2n), and you penalise all weights but the first" in result.message
    assert "The task's factors are 1/n and 1" in result.message and share(result) == 0.25


@pytest.mark.parametrize(("sweeps", "earned"), [(7, 0.5), (30, 0.8)])
def test_an_early_stop_is_named_also_where_only_a_corner_shows_it(sweeps, earned):
    result = graded("lasso_fit", sweeping(sweeps), listed=False)
    assert (result.cause, share(result)) == ("convention.stops_early", earned)


def test_a_listed_mistake_in_another_form_is_named_and_pays_for_both():
    result = graded("ridge_closed_form", lambda f, X, y, alpha: (f(X, y, 2 * alpha), "done"))
    assert (result.mistake, share(result)) == ("alpha_doubled", 0.4)
    assert "not in the form" in result.message


@pytest.mark.parametrize(
    ("name", "in_terms"),
    [
        ("ridge_objective", lambda f, w, X, y, lam: (f(w, X, y, 0), lam * w @ w)),
        ("ridge_gradient", lambda f, w, X, y, lam: (f(w, X, y, 0), 2 * lam * w)),
    ],
)
def test_a_term_that_is_returned_apart_is_not_called_missing(name, in_terms):
    assert graded(name, in_terms).mistake == "not_summed"


def test_a_right_value_after_another_is_not_taken_for_a_mistake():
    result = graded("ridge_objective", lambda f, w, X, y, lam: (f(w, X, y, 0), f(w, X, y, lam)))
    assert (result.cause, share(result)) == ("other_form.exact", 0.8)


def test_a_mistake_is_named_in_terms_that_are_not_added_up():
    def terms(f, x, mean, var):
        return np.array([f(np.array([item]), mean, var**2) for item in x])

    result = graded("gaussian_log_likelihood", terms)
    assert (result.mistake, share(result)) == ("var_as_deviation", 0) and "added up" in result.message


@pytest.mark.parametrize(
    ("name", "wrong", "told"),
    [
        ("ridge_gradient", lambda f, *a: np.sin(f(*a)).sum(), "returns one number"),
        ("half_sse", lambda _, w, X, y: np.sin(X @ w), "as many values as the number of rows of X"),
        ("half_sse", lambda _, w, X, y: np.sin([w[0], y[0]]), "returns several numbers"),
    ],
)
def test_a_number_for_an_array_is_told_as_such_and_the_reverse(name, wrong, told):
    assert told in graded(name, wrong).message


def test_an_authors_share_takes_the_place_of_the_general_rules():
    exercise = COURSE.exercise("fit_line")
    cases = CASES.get(exercise)
    strictly = [msgspec.structs.replace(item, share=0.0) for item in cases.mistakes]
    answer = cases.mistaken_answers["slope_first"]
    assert grade_exercise(exercise, cases, answer).score == 2.4
    assert grade_exercise(exercise, replace(cases, mistakes=strictly), answer).score == 0


@pytest.mark.parametrize(
    ("explanation", "score"),
    [(Explanation("", is_only_a_slip=True), 1.5), (Explanation("", mistake="alpha_doubled"), 0)],
)
def test_a_slip_earns_half_and_a_mistake_beside_another_fault_nothing(explanation, score):
    cases, answer = CASES.get(COURSE.exercise("ridge_closed_form")), LocalAnswer(lambda X, y, alpha: y**3)
    result = ExerciseResult(unit="", name="", status="failed", max_score=3)
    award(result, cases, run_checks(cases, answer), explanation, answer, "fair")
    assert result.score == score
