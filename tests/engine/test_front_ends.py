"""`grade`, `check`, `grader.check` and a handout give the same answer the same verdict."""

import json
import subprocess
import sys

import pytest
from support import run_cli

from grader.learner.notebook import mark_live
from grader.learner.workspace import Workspace, remembered_settings

RIGHT = "np.linalg.lstsq(np.vander(x, degree + 1, increasing=True), y, rcond=None)[0]"
FIT = "def fit_polynomial(x, y, degree):\n    "
# For each exercise: code above it, its definition, and the status and mistake that it must get.
SUBMISSIONS = {
    "right": {
        "fit_polynomial": (
            "from scipy import linalg",
            f"{FIT}import sklearn\n    return {RIGHT}",
            "passed",
            None,
        ),
        "beta_posterior": (
            "import scipy",
            "def beta_posterior(h, t, a, b):\n    return (a + h, b + t) if h >= 0 else scipy.pi",
            "passed",
            None,
        ),
        "beta_map": (
            "",
            'def beta_map(h, t, a, b):\n    "To do."\n    raise NotImplementedError',
            "not_started",
            None,
        ),
    },
    "wrong": {
        "fit_polynomial": (
            "",
            f"def fit_polynomial(x, y):\n    return {RIGHT}",
            "error",
            "changed_signature",
        ),
        "beta_posterior": ("", "def beta_posterior(h, t, a, b):\n    return h[0]", "error", None),
        "beta_map": (
            "",
            "def beta_map(h, t, a, b):\n    return (h + a) / (h + t + a + b)",
            "failed",
            "mean_for_mode",
        ),
    },
    "forbidden": {
        "fit_polynomial": (
            "from numpy import polyfit as fit",
            f"{FIT}return fit(x, y, degree)",
            "forbidden",
            None,
        ),
        "beta_posterior": (
            "from scipy.special import gammaln\ndef helper(x):\n    return gammaln(x)",
            "def beta_posterior(h, t, a, b):\n    return helper(a)",
            "forbidden",
            None,
        ),
        "beta_map": (
            "",
            "def beta_map(h, t, a, b):\n    import mpmath\n    return mpmath.mpf(1)",
            "forbidden",
            None,
        ),
    },
}
SELECTION = [f"--exercise={name}" for name in SUBMISSIONS["right"]]


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    root = tmp_path_factory.mktemp("front ends")
    assert run_cli("start", root / "workspace", *SELECTION).returncode == 0
    assert run_cli("release", "--out", root / "handout", *SELECTION).returncode == 0
    return root / "workspace", root / "handout"


def verdicts(printed, *fields):
    return {item["name"]: tuple(map(item.get, fields)) for item in json.loads(printed)["exercises"]}


@pytest.mark.parametrize("kind", SUBMISSIONS)
def test_they_agree(places, kind):
    workspace, handout = places
    answers, namespace = SUBMISSIONS[kind], {}
    source = "\n".join(["import numpy as np", *(part for item in answers.values() for part in item[:2])])
    for place in places:
        (place / "exercises/answers.py").write_text(source)
    exec(compile(source, workspace / "exercises/answers.py", "exec"), namespace)
    graded = run_cli("grade", workspace / "exercises", *SELECTION, "--json").stdout
    assert verdicts(graded, "status", "mistake") == {name: item[2:] for name, item in answers.items()}

    fields = ("status", "mistake", "score", "message")
    expected = verdicts(graded, *fields)
    assert verdicts(run_cli("check", "--all", "--json", cwd=workspace).stdout, *fields) == expected
    live = Workspace(workspace, remembered_settings(workspace))
    for name in answers:
        result = mark_live(live, namespace[name])
        assert tuple(getattr(result, field) for field in fields) == expected[name]
    # With its own copy of the grader. Its public checks share out partial credit differently.
    command = [sys.executable, "-m", "grader", "check", "--all", "--json"]
    public = subprocess.run(command, cwd=handout, capture_output=True, text=True, timeout=300).stdout
    assert verdicts(public, "status", "mistake", "message") == verdicts(
        graded, "status", "mistake", "message"
    )
