"""A failure is explained by repairing the student's own code, and the repair touches no other mark."""

import re
from pathlib import Path

import pytest
from homework import FIRST_TWO, PARTS, grade, lost, notebook, one, source

from grader.grading.grader import Grader
from grader.learner.notebook import mark_live
from grader.learner.workspace import Workspace
from grader.marking.repair import trials
from grader.result import to_json
from grader.settings import Settings

MARK = "  # FAULT"
BLOCKS = re.split(r"^=== ", (Path(__file__).parent / "repairs.txt").read_text(encoding="utf-8"), flags=re.M)[
    1:
]
CARET = "def squared_loss(y, prediction):\n    miss = y - prediction\n    return miss ^ 2\n"
WRONG_SIZE = PARTS["ridge_closed_form"].replace("shape[1]", "shape[0]")
NO_COLON = PARTS["beta_map"].replace("== 2:", "== 2")


def marked(grader, code, name):
    return one(grade(grader, code, name), name)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.partition("\n")[0])
def test_the_fault_and_its_line_are_found(grader, block):
    head, _, code = block.partition("\n")
    name, _, mistake, *is_slip = head.split()
    faulty = [number for number, line in enumerate(code.split("\n"), 1) if line.endswith(MARK)]
    result = marked(grader, code.replace(MARK, ""), name)
    assert result.status in ("failed", "error", "timeout") and mistake in (result.mistake, result.cause)
    assert result.failures[0].line in (faulty or [None])
    assert result.score == result.max_score / 2 if is_slip else result.score < result.max_score / 2


def test_a_slip_s_fix_is_shown_and_a_formula_s_is_not(grader):
    assert "Write line 3 as `return miss ** 2`." in marked(grader, CARET, "squared_loss").message
    told = marked(grader, source(ridge_closed_form=WRONG_SIZE), "ridge_closed_form").message
    assert "has shape (d, d)" in told and "has shape (n, n)" in told
    assert "one size is used in place of another" in told and "shape[1]" not in told


def test_two_listed_mistakes_are_both_named(grader):
    code = "def squared_loss(y, prediction):\n    miss = y + prediction\n    return miss**2 / 2\n"
    told = marked(grader, code, "squared_loss").message
    assert re.search(r"two faults\. Line 2: You add .* Line 3: .*half", told)


@pytest.mark.parametrize(
    ("head", "formula", "mistake", "fix"),
    [
        ("normal_coverage(k)", "math.erf(k / (2**1/2))", "limit_not_rescaled", "(1/2)"),
        ("lambda_from_prior(noise_var, prior_var, n)", "noise_var / prior_var * n", "times_n", "(prior_var"),
    ],
)
def test_missing_brackets_are_told_beside_the_mistake_that_they_look_like(
    grader, head, formula, mistake, fix
):
    result = marked(grader, f"import math\ndef {head}:\n    return {formula}\n", head.partition("(")[0])
    assert result.mistake == mistake and result.score < result.max_score / 2
    assert "all that it lacks is brackets" in result.message and fix not in result.message


def test_an_edit_that_cuts_off_a_faulty_branch_names_no_mistake(grader):
    code = (
        "def soft_threshold(z, threshold):\n    u = []\n    for v in z:\n"
        "        if v > threshold:\n            u.append(v)\n"
        "        elif v < -threshold:\n            u.append(v - threshold)\n"
        "        else:\n            u.append(0.0)\n    return u\n"
    )
    result = marked(grader, code, "soft_threshold")
    assert result.status == "failed" and "absolute value" not in result.message


def test_a_guard_is_not_blamed_for_the_step_that_it_guards(grader):
    code = (
        "import numpy as np\ndef ridge_with_intercept(X, y, alpha):\n    spread = X.std(axis=0)\n"
        "    spread[spread == 0] = 1\n    Z = (X - X.mean(axis=0)) / spread\n"
        "    w = np.linalg.solve(Z.T @ Z + alpha * np.eye(len(spread)), Z.T @ y) / spread\n"
        "    return y.mean() - X.mean(axis=0) @ w, w\n"
    )
    result = marked(grader, code, "ridge_with_intercept")
    assert result.mistake == "standardised" and result.failures[0].line != 4


@pytest.mark.parametrize(
    "body",
    [
        "return x.argmax(axis=1), x.sum()",
        "n, d = x.shape\n    return x.sum() / n, d * x.std()",
        "n = x.shape[0]\n    d = x.shape[1]\n    return x.mean(), x.var() * n / (n - 1)",
    ],
)
def test_code_for_a_matrix_is_not_told_that_python_counts_from_zero(grader, body):
    told = marked(grader, f"def gaussian_mle(x):\n    {body}\n", "gaussian_mle").message
    assert "an axis that a vector lacks" in told and "from 0" not in told


def test_a_mistake_is_not_made_up_by_adding_a_matrix(grader):
    code = (
        "import numpy as np\ndef min_norm_solution(X, y):\n    if X.shape[0] > X.shape[1]:\n"
        "        return X.dot(np.linalg.inv(X.T.dot(X))).dot(y)\n"
        "    return np.linalg.inv(X.dot(X.T)).dot(X.T).dot(y)\n"
    )
    result = marked(grader, code, "min_norm_solution")
    assert "shapes do not fit" in result.message and result.mistake != "fitted_values"


def test_a_count_is_not_divided_by_itself_to_reach_a_mistake(grader):
    formula = "heads * math.log(theta) + (1 - heads) * math.log(1 - theta)"
    code = f"import math\ndef bernoulli_log_likelihood(theta, heads, tails):\n    return {formula}\n"
    result = marked(grader, code, "bernoulli_log_likelihood")
    assert result.status != "passed" and "counts the data" not in result.message


def test_a_size_from_matlab_is_written_with_a_plain_index(grader):
    wrong = PARTS["ridge_closed_form"].replace("X.shape[1]", "np.size(X, 2)")
    assert "X.shape[1]" in marked(grader, source(ridge_closed_form=wrong), "ridge_closed_form").message


def test_a_notebook_s_cell_is_given(grader):
    handed = {"hw.ipynb": notebook("import numpy as np", "\n" + CARET)}
    (result,) = grader.grade(handed, "", [grader.course.exercise("squared_loss")]).exercises
    assert (result.failures[0].cell, result.failures[0].line) == (2, 4)
    assert "Line 4 of cell 2:" in result.message


def test_a_live_function_is_repaired_as_a_file_is(grader, tmp_path):
    (path := tmp_path / "cell.py").write_text(CARET)
    exec(compile(CARET, path, "exec"), namespace := {})
    live = mark_live(Workspace(grader.course.root, Settings()), namespace["squared_loss"])
    from_file = marked(grader, CARET, "squared_loss")
    assert (live.message, live.score, live.failures[0].line) == (from_file.message, from_file.score, 3)
    assert sorted(namespace) == ["__builtins__", "squared_loss"]


@pytest.mark.parametrize(
    ("name", "code"),
    [("squared_loss", CARET), ("ridge_closed_form", source(ridge_closed_form=WRONG_SIZE))],
    ids=["slip", "formula"],
)
def test_summary_feedback_has_the_mark_and_the_kind_but_no_line_or_code(grader, name, code):
    with Grader(Settings(feedback="summary")) as brief:
        result, full = marked(brief, code, name), marked(grader, code, name)
    assert (result.score, result.cause) == (full.score, full.cause) and "." in result.cause
    assert not re.search(r"[Ll]ine \d|miss \*|X\.T|has shape", result.message) and not result.failures[0].line


@pytest.mark.parametrize(("scoring", "share"), [("fair", 0.5), ("strict", 0)])
def test_a_syntax_error_earns_half_only_under_fair_scoring(scoring, share):
    with Grader(Settings(scoring=scoring)) as made:
        result = marked(made, source(beta_map=NO_COLON), "beta_map")
    assert (result.status, result.score) == ("error", share * result.max_score)


def test_a_slip_earns_half_although_it_calls_a_wrong_exercise(grader):
    for slip in ("y.mean -", "y.mean() −"):
        second = PARTS["ridge_with_intercept"].replace("y.mean() -", slip)
        code = source(ridge_closed_form=WRONG_SIZE, ridge_with_intercept=second)
        result = one(grade(grader, code, "ridge_closed_form", "ridge_with_intercept"), "ridge_with_intercept")
        assert result.score == result.max_score / 2


def test_no_credit_comes_from_a_library_that_is_not_allowed(grader):
    code = "from scipy.special import *\ndef normal_coverage(k):\n    return erf(k / 2**0.5)\n"
    result = marked(grader, code, "normal_coverage")
    assert (result.status, result.score) == ("forbidden", 0)


@pytest.mark.parametrize(
    "trap", ["while True: pass", "__import__('os')._exit(1)", "9 ** 9 ** 9", "np.linalg.lstsq = None"]
)
def test_an_edit_that_hangs_or_breaks_its_worker_costs_no_mark(grader, trap):
    # Only an edit of the test reaches the trap.
    wrong = f"def beta_map(heads, tails, a, b):\n    if a < 0:\n        {trap}\n    return heads * 0.1 + a\n"
    result = grade(grader, source(beta_map=wrong), *FIRST_TWO)
    assert lost(result) == {"beta_map": "failed"} and not result.attention


def test_the_budget_ends_a_search_and_the_result_repeats(grader, monkeypatch):
    code = source(ridge_closed_form=WRONG_SIZE)
    assert len({to_json(grade(grader, code, "ridge_closed_form")) for _ in range(2)}) == 1
    monkeypatch.setattr(trials, "CALLS", 10)
    result = marked(grader, code, "ridge_closed_form")
    assert result.cause == "raises" and "shapes do not fit" in result.message


def test_what_an_edit_leaves_behind_is_not_seen_by_the_next_exercise(grader):
    wrong = (
        "def beta_map(heads, tails, a, b):\n    if a < 0:\n        SHIFT.append(1)\n    return heads + a\n"
    )
    shifted = PARTS["fit_polynomial"].replace("return ", "return len(SHIFT) + ")
    result = grade(grader, source("SHIFT = []", beta_map=wrong, fit_polynomial=shifted), *FIRST_TWO)
    assert lost(result) == {"beta_map": "failed"}


def test_a_column_that_meets_a_vector_is_not_called_a_transpose(grader):
    code = (
        "import numpy as np\ndef lasso_objective(w, X, y, lam):\n    fit = (X @ w).reshape(-1, 1)\n"
        "    return (np.sum((fit - y) ** 2) / 2 + lam * np.abs(w).sum()) / len(y)\n"
    )
    result = marked(grader, code, "lasso_objective")
    assert result.mistake == "penalty_averaged_over_samples" and result.score < result.max_score / 2
    assert "`fit` has shape (n, 1)" in result.message and "transpose" not in result.message


def test_a_length_in_place_of_a_total_is_not_called_a_misplaced_bracket(grader):
    code = (
        "import numpy as np\ndef row_shares(table):\n"
        "    return table / np.sqrt(np.sum(table**2, axis=1))[:, None]\n"
    )
    result = marked(grader, code, "row_shares")
    assert result.status == "failed" and "brackets" not in result.message


def test_a_third_axis_is_not_called_the_second(grader):
    code = "def accuracy(y, prediction):\n    return (prediction.argmax(axis=2) == y).mean()\n"
    told = marked(grader, code, "accuracy").message
    assert "an axis that a vector lacks" in told and "second" not in told
