"""Allowed libraries, and follow-through credit."""

import pytest
from homework import FIRST_TWO, PARTS, RIDGE, beta_map_doing, grade, lost, make_grader, one, source

from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.result import to_json
from grader.settings import Limits, Settings


@pytest.fixture(scope="module")
def grader(isolation):
    with make_grader(isolation=isolation, limits=Limits(call_seconds=0.5)) as made:
        yield made


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("import scipy.special", "scipy.special.gamma(1)"),
        ("from scipy import special as s", "s.gamma(1)"),
        ("from scipy.special import *", "gamma(1)"),
        ("from scipy.special import gamma\nONE = gamma(1)", "ONE + 1"),
        ("from sklearn.linear_model import Ridge\ndef helper(): return Ridge()", "helper()"),
        ("", "from scipy.special import gamma; gamma(1)"),
        ("", "__import__('sci' + 'py').special.gamma(1)"),
        ("import importlib", "importlib.import_module('scipy.special')"),
        ("", "exec('import scipy.special as s; s.gamma(1)', {})"),
    ],
)
def test_a_library_costs_only_the_exercises_that_use_it(grader, before, line):
    result = grade(grader, source(before, beta_map=beta_map_doing(line)), *FIRST_TWO)
    assert lost(result) == {"beta_map": "forbidden"} and one(result).score == 0


def test_an_unused_import_costs_nothing(grader):
    unused = "import scipy\nfrom sklearn.linear_model import *\nimport pandas as pd"
    assert lost(grade(grader, source(unused, beta_map=beta_map_doing("import scipy.stats")))) == {}


@pytest.mark.parametrize(
    "call",
    [
        "np.polyfit(x, y, degree)[::-1]",
        "getattr(np, 'poly' + 'fit')(x, y, degree)[::-1]",
        "fit(x, y, degree)[::-1]",
        "np.polynomial.polynomial.polyfit(x, y, degree)",
        "np.polynomial.Polynomial.fit(x, y, degree).convert().coef",
    ],
)
def test_a_unit_s_ban_holds_there_alone(grader, call):
    text = source(
        "from numpy import polyfit as fit",
        beta_map=beta_map_doing("fit([0, 1], [0, 1], 1)"),
        fit_polynomial=f"def fit_polynomial(x, y, degree):\n    return {call}\n",
        ridge_closed_form=PARTS["ridge_closed_form"].replace("return", "fit([0, 1], [0, 1], 1); return"),
    )
    result = grade(grader, text)
    assert lost(result) == {"fit_polynomial": "forbidden"}
    assert "numpy.poly" in one(result, "fit_polynomial").message


def test_an_assignment_can_allow_a_library_in_one_unit(isolation):
    text = source(
        "from scipy import linalg",
        beta_map=beta_map_doing("linalg.norm([1])"),
        ridge_closed_form=PARTS["ridge_closed_form"].replace("np.linalg.solve", "linalg.solve"),
    )
    with make_grader(isolation=isolation, allowed_by_unit={"ridge": ("scipy",)}) as allowing:
        assert lost(grade(allowing, text)) == {"beta_map": "forbidden"}


def test_allowing_what_is_not_installed_is_the_instructor_s_error():
    with (
        pytest.raises(UsageError, match="not_installed"),
        make_grader(allowed=("not_installed",)) as allowing,
    ):
        grade(allowing, source())


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("return np.linalg.solve(X.T @ X + len(y) * alpha * np.eye(X.shape[1]), X.T @ y)", "failed"),
        ("return (X", "error"),
        ("raise NotImplementedError", "not_started"),
        ("while True: pass", "timeout"),
        ("import scipy; return scipy.linalg.solve(X, y)", "forbidden"),
    ],
)
def test_one_fault_is_paid_for_once(grader, body, status):
    result = grade(
        grader, source(ridge_closed_form=f"def ridge_closed_form(X, y, alpha):\n    {body}\n"), *RIDGE
    )
    assert lost(result) == {"ridge_closed_form": status}
    assert one(result, "ridge_closed_form").score == 0
    assert "ridge_with_intercept calls your ridge_closed_form" in result.notes[0]


def test_credit_follows_keywords_helpers_and_other_files(grader):
    wrong = b"def ridge_closed_form(A, b, weight):\n    return b\n"
    caller = PARTS["ridge_with_intercept"].replace("w = ridge_closed_form", "w = helper")
    helper = (
        "from first import ridge_closed_form as solve\ndef helper(X, y, a): return solve(X, weight=a, b=y)"
    )
    text = source(helper, ridge_closed_form="", ridge_with_intercept=caller)
    assert lost(grader.grade({"first.py": wrong, "hw.py": text.encode()}, "s")) == {
        "ridge_closed_form": "failed"
    }


def test_a_caller_with_a_fault_of_its_own_gets_no_credit(grader):
    text = source(
        ridge_closed_form="def ridge_closed_form(X, y, alpha):\n    return X[0]\n",
        ridge_with_intercept=PARTS["ridge_with_intercept"].replace("y.mean() - X", "y.mean() + X"),
    )
    assert set(lost(grade(grader, text, *RIDGE))) == {"ridge_closed_form", "ridge_with_intercept"}


def test_two_functions_that_only_call_each_other_earn_nothing():
    text = (
        "def accuracy(y, p): return 1 - error_rate(y, p)\ndef error_rate(y, p): return 1 - accuracy(y, p)\n"
    )
    with Grader(Settings(exercises=("accuracy", "error_rate"))) as grader:
        assert grade(grader, text).score == 0


def test_the_stand_in_shows_nothing_of_the_reference(grader):
    prying = PARTS["ridge_with_intercept"].replace(
        "    return", "    print('seen'[::-1], ridge_closed_form.__code__.co_consts, w)\n    return"
    )
    stub = "def ridge_closed_form(X, y, alpha):\n    raise NotImplementedError\n"
    result = grade(grader, source(ridge_closed_form=stub, ridge_with_intercept=prying), *RIDGE)
    assert lost(result) == {"ridge_closed_form": "not_started"} and "nees" not in to_json(result)
