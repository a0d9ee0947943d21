import json
import re
import subprocess
import sys

import numpy as np
import pytest
from homework import grade, make_grader, one, source
from support import ROOT, run_cli

MEAN_FOR_MODE = "def beta_map(heads, tails, a, b):\n    return (heads + a) / (heads + tails + a + b)\n"


@pytest.fixture
def homework(tmp_path):
    path = tmp_path / "example.py"
    path.write_text(source(beta_map=MEAN_FOR_MODE))
    return path


def test_the_json_result(homework):
    done = run_cli("grade", homework, "--exercise", "beta_map", "--seed", 7, "--json")
    result = json.loads(done.stdout)
    (exercise,) = result["exercises"]
    assert done.returncode == 0
    assert [result[key] for key in ("format", "student", "max_score", "seed")] == [1, "example", 3, 7]
    assert [exercise[key] for key in ("unit", "status", "mistake")] == [
        "map_estimate",
        "failed",
        "mean_for_mode",
    ]
    assert exercise["cases"] >= 100 and result["score"] == exercise["score"] < 1


def test_cases_depend_on_the_seed_alone(homework, tmp_path):
    def graded(seed, cache):
        arguments = ("grade", homework, "--exercise", "beta_map", "--seed", seed, "--json")
        return json.loads(run_cli(*arguments, env={"DERIVELAB_CACHE": str(tmp_path / cache)}).stdout)[
            "exercises"
        ]

    first = graded(1, "a")
    assert first == graded(1, "a") == graded(1, "b") != graded(2, "a")
    files = list((tmp_path / "a").rglob("*.cases"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(b"damaged")
    assert graded(1, "a") == first


def test_a_failure_s_line_reproduces_it():
    wrong = "def ridge_closed_form(X, y, alpha):\n    return X.T @ y / alpha\n"
    with make_grader() as grader:
        failure = one(grade(grader, source(ridge_closed_form=wrong)), "ridge_closed_form").failures[0]
    namespace = {"np": np}
    exec(wrong, namespace)
    np.testing.assert_allclose(eval(failure.reproduce, namespace), eval(failure.got), rtol=1e-7)
    assert list(failure.inputs) == ["X", "y", "alpha"] and failure.expected != failure.got


def test_an_exception_shows_only_the_student_s_frames():
    text = source(
        "def helper():\n    return np.linalg.inv(np.zeros((2, 2)))",
        beta_map="def beta_map(*_):\n    helper()",
    )
    with make_grader() as grader:
        traceback = one(grade(grader, text)).failures[0].traceback
    assert re.findall(r"(\S+) line \d+, in (\w+)", traceback) == [("hw.py", "beta_map"), ("hw.py", "helper")]
    assert traceback.endswith("LinAlgError: Singular matrix")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent.py"], "no file or folder absent.py"),
        ([".", "--unit", "rige"], "Did you mean ridge?"),
        ([".", "--exercise", "beta_mp"], "Did you mean beta_map?"),
        ([".", "--seed", "x"], "--seed"),
        ([".", "--feedback", "none"], "--feedback"),
        ([".", "--course", "."], "not a course"),
        ([".", "--assignment", "absent.toml"], "absent.toml"),
        ([".", "--frobnicate"], "--frobnicate"),
        ([], "PATH"),
    ],
)
def test_a_wrong_call_gets_one_line_and_status_2(tmp_path, arguments, said):
    done = run_cli("grade", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and said in done.stderr


def test_without_a_sandbox_the_score_is_the_same_and_there_is_one_warning(homework):
    arguments = ("grade", homework, "--exercise", "beta_map", "--exercise", "fit_polynomial", "--json")
    forced = run_cli(*arguments, env={"DERIVELAB_ISOLATION": "process"})
    assert json.loads(forced.stdout) == json.loads(run_cli(*arguments).stdout) | {"isolation": "process"}
    assert forced.stderr.count("Warning") == 1


def test_files_in_the_current_folder_are_never_imported(homework):
    for name in ("numpy", "argparse", "msgspec", "hypothesis"):
        homework.with_name(f"{name}.py").write_text("raise SystemExit(99)")
    done = run_cli("grade", ".", "--exercise", "fit_polynomial", "--json", cwd=homework.parent, env={})
    assert json.loads(done.stdout)["exercises"][0]["status"] == "passed"


@pytest.mark.parametrize(
    ("example", "statuses"),
    [
        ("right", {}),
        ("partly_right", {"beta_log_pdf": "failed", "beta_map": "failed"}),
        ("broken", {"beta_posterior": "error", "beta_map": "timeout", "prior_weight": "error"}),
    ],
)
def test_the_demo_s_examples(example, statuses):
    done = run_cli("grade", ROOT / "docs" / "examples" / f"{example}.py", "--unit", "map_estimate", "--json")
    found = {item["name"]: item["status"] for item in json.loads(done.stdout)["exercises"]}
    assert len(found) == 6 and found == dict.fromkeys(found, "passed") | statuses


COMPLAINING = """
import os, sys
from grader import cli
from grader.grading import attempts
marking = attempts.grade_exercise
attempts.grade_exercise = lambda *given: os.write(1, b"On entry to DLASCL") and marking(*given)
sys.exit(cli.main())
"""


def test_json_stays_clean_when_a_library_writes_to_standard_output(homework):
    """LAPACK does so, from inside the grader, when a check's body passes it a student's NaN."""
    command = [sys.executable, "-c", COMPLAINING, "grade", homework, "--exercise", "beta_map"]
    assert b"DLASCL" in subprocess.check_output(command)
    assert json.loads(subprocess.check_output([*command, "--json"]))["max_score"] == 3
