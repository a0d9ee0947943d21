"""Functions that are further from the task than one small edit. The answers are synthetic."""

import re

import pytest
from homework import grade, one

from grader.grading.grader import Grader
from grader.marking.repair.sizes import in_symbols
from grader.settings import Settings

DESCENT = """w = np.zeros(X.shape[1])
for _ in range(40):
    w = w - 0.002 * X.T @ (X @ w - y)
"""
# Each has the exercise, the body, words of the explanation, and the line of the body that it gives.
EXPLAINED = {
    "unused parameter": ("ridge_objective", "return np.median(np.abs(y - X @ w))", "never uses lam", None),
    "iteration": ("solve_least_squares", DESCENT + "return w", "asks for an exact result", 2),
    "unsettled iteration": ("lasso_fit", DESCENT + "    w = w - 1e-4 * lam\nreturn w", "still changing", 2),
    "simulation": (
        "normal_coverage",
        "return (abs(np.random.normal(size=99)) < k).mean()",
        "draws random",
        1,
    ),
    "intercept": ("ridge_closed_form", "return np.r_[y.mean(), X.T @ y / (1 + alpha)]", "an intercept", 1),
    "total": ("hinge_loss", "gap = np.exp(-y * scores).sum()\nreturn 3 * gap", "makes one number", 1),
    "running total": (
        "squared_loss",
        "total = 0\nfor i in range(len(y)):\n    total += np.cos(y[i] - prediction[i])\nreturn total",
        "makes one number",
        3,
    ),
    "terms": ("laplace_log_prior", "return np.tanh(w / scale)", "as many values as the length of w", None),
    "refusal": ("gram_matrix", "assert X.ndim == 4\nreturn X", "Your own `raise` or `assert`", 1),
    "other axes": ("gram_matrix", "a, b, c = np.shape(X)\nreturn X * a * b * c", "another number of axes", 1),
    "decimal indices": (
        "cross_entropy",
        "return -np.log(probs[0, targets])",
        "decimal numbers is used as",
        1,
    ),
    "second value": (
        "half_sse_gradient",
        "miss = X @ w - y\nreturn miss @ miss, X.T @ miss / len(y)",
        "about the second. This follows another convention than the task's. You averaged",
        2,
    ),
    "edit of one value": (
        "gaussian_mle",
        "return {\n    'size': x,\n    'mean': x.mean(),\n    'var': np.mean((x - x.mean()) ** 4),\n}",
        "about the second and third. Line 6: It looks as if an exponent",
        4,
    ),
    "joined parts": (
        "ridge_with_intercept",
        "A = np.insert(X, 0, 1, axis=1)\nreturn np.linalg.solve(A.T @ A + alpha * np.eye(len(A.T)), A.T @ y)",
        "You penalised the intercept",
        None,
    ),
    "missing part": ("gaussian_mle", "return x.mean()", "The first of them can be found", None),
    "guard": (
        "cross_entropy",
        "tiny = 1e-4\nreturn -(targets * np.log(probs + tiny)).sum(axis=1).mean()",
        "small added constant changes the result. The other one shows",
        2,
    ),
    "penalty": (
        "logistic_loss",
        "z = X @ w\nreturn np.sum(np.logaddexp(0, z) - y * z) + 0.05 * w @ w",
        "a penalty that the task does not have. The other one shows",
        2,
    ),
    "deviation throughout": (
        "gaussian_log_likelihood",
        "return -len(x) * np.log(var) - np.sum((x - mean) ** 2) / (2 * var * var)",
        "taken for its square root",
        1,
    ),
    "layout throughout": (
        "ridge_objective",
        "return (np.sum((w @ X - y) ** 2) + lam * w @ w) / (2 * X.shape[1])",
        "rows and columns exchanged. The other one shows",
        1,
    ),
    "threshold": ("error_rate", "return np.mean((prediction >= 0.5) != y)", "with a threshold", 1),
    "threshold on its own line": (
        "accuracy",
        "up = prediction > 0.5\nreturn np.mean(up == y)",
        "Line 3 or 4",
        None,
    ),
    "total under a reused name": (
        "hinge_loss",
        "gap = np.exp(-y * scores)\ngap = gap.sum()\nreturn gap",
        "makes one number",
        2,
    ),
    "two corners": (
        "mean_between",
        "inside = x[(x > low) & (x < high)]\nreturn inside.mean() if len(inside) else 0.0",
        "does not raise ValueError where the task says that it must, and is wrong at another",
        None,
    ),
}
# Each has the exercise, the body, and words that would be false of it.
UNFOUNDED = {
    "a series is no iteration": (
        "normal_coverage",
        "total = 0\nfor i in range(30):\n    total += np.sin(k + i)\nreturn total",
        "fixed number of rounds",
    ),
    "a settled loop": (
        "lasso_fit",
        "w = 0 * X[0]\nfor _ in range(50):\n    w = np.tanh(X.T @ y) + lam\nreturn w",
        "still changing",
    ),
    "a typed weight for lam": (
        "ridge_objective",
        "return np.mean((y - X @ w) ** 2) + 0.1 * w @ w",
        "is missing",
    ),
    "a clip of the formula": ("soft_threshold", "return np.clip(z, -threshold, threshold) ** 3", "a clip, a"),
    "the right value is there": ("half_sse", "r = y - X @ w\nreturn r @ r, r @ r / 2", "What follows"),
    "a sum along another axis": ("half_sse_gradient", "return np.sum(np.cos(y - X @ w))", "makes one number"),
}


def marked(grader, name, body):
    head = f"import numpy as np\ndef {name}({', '.join(grader.course.exercise(name).parameters)}):\n"
    return one(grade(grader, head + re.sub(r"(?m)^", "    ", body) + "\n", name), name)


@pytest.mark.parametrize(("name", "body", "words", "line"), EXPLAINED.values(), ids=EXPLAINED)
def test_the_cause_is_told(grader, name, body, words, line):
    result = marked(grader, name, body)
    assert words in result.message
    assert result.failures[0].line == (line and line + 2)


@pytest.mark.parametrize(("name", "body", "words"), UNFOUNDED.values(), ids=UNFOUNDED)
def test_no_cause_is_made_up(grader, name, body, words):
    result = marked(grader, name, body)
    assert result.status == "failed" and words not in result.message


def test_summary_feedback_has_the_cause_and_the_mark_but_no_line(grader):
    with Grader(Settings(feedback="summary")) as brief:
        for name, body, words, _ in (EXPLAINED["iteration"], EXPLAINED["second value"]):
            result = marked(brief, name, body)
            assert words in result.message and result.score == marked(grader, name, body).score
            assert not re.search(r"[Ll]ine \d", result.message) and not result.failures[0].line


def test_a_size_between_two_symbols_is_given_neither():
    assert in_symbols((4, 6), {"n": (3, "len(X)"), "d": (5, "len(w)")}) == "(4, d + 1)"
