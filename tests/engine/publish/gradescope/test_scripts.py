"""The zip's own two scripts, on a replica of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from elsewhere import LIBRARIES, python_command, run
from support import reference_source, run_cli

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs as root, on Linux"
)
SEED = 918273645546
ASSIGNMENT = f"""
exercises = ["beta_map", "beta_posterior", "plot_error_curves", "derive_coin_mle"]
seed = {SEED}
feedback = "full"
points = {{beta_map = 7, beta_posterior = 2, plot_error_curves = 1}}
due = 2027-03-01 23:59:59
timezone = "Asia/Shanghai"
late = {{percent_per_day = 10}}
limits = {{call_seconds = 1}}
"""
ON_TIME = "2027-03-01T07:59:00.000000-08:00"
RIGHT = {"map_estimate.py": reference_source("map_estimate")}
PLOT = {"model_selection.py": reference_source("model_selection")}
WORKING = "## derive_coin_mle\ndℓ/dθ = H/θ − T/(1 − θ) = 0\n"


def as_nobody(*command):
    return subprocess.run(command, user="nobody", group=65534, extra_groups=[], cwd="/", capture_output=True)


def shared_python():
    """One that every user can run, as on Gradescope."""
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python{}.{}".format(*sys.version_info))):
        if as_nobody("test", "-x", python, "-a", "-r", LIBRARIES).returncode == 0:
            return python
    pytest.skip("no Python here is readable to the user nobody")


def unpack(root):
    """As Gradescope does before it runs setup.sh."""
    home = root / "autograder"
    shutil.unpack_archive(root / "tmp/autograder.zip", home / "source")
    shutil.copy(home / "source/run_autograder", home)
    (home / "run_autograder").chmod(0o755)


@pytest.fixture(scope="module")
def root():
    python = shared_python()
    # pytest's own folders are closed to other users, which would hide a missing chmod.
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        (root / "hw.toml").write_text(ASSIGNMENT)
        built = run_cli("gradescope", "--assignment", "hw.toml", "--out", "tmp/autograder.zip", cwd=root)
        assert built.returncode == 0, built.stderr
        unpack(root)
        assert as_nobody("cat", root / "autograder/source/autograder.json").returncode == 0
        done = run(
            "bash",
            root / "autograder/source/setup.sh",
            cwd=root,
            DERIVELAB_ROOT=root,
            DERIVELAB_PYTHON=python_command(root / "python", python),
        )
        assert done.returncode == 0 and "full marks" in done.stdout, done.stderr
        yield root


@pytest.fixture
def damaged(root):
    yield root / "autograder/source"
    unpack(root)


def submit(root, files, isolation="", created_at=ON_TIME):
    home = root / "autograder"
    for folder in ("submission", "results"):
        shutil.rmtree(home / folder, ignore_errors=True)
        (home / folder).mkdir()
    for name, text in files.items():
        (home / "submission" / name).write_text(text, encoding="utf-8")
    metadata = {"created_at": created_at, "users": [{"email": "student-01@example.com", "id": 1}]}
    (home / "submission_metadata.json").write_text(json.dumps(metadata))
    done = run(home / "run_autograder", cwd=home, DERIVELAB_ROOT=root, DERIVELAB_ISOLATION=isolation)
    text = (home / "results/results.json").read_text()
    assert done.returncode == 0 and str(SEED) not in text + done.stdout + done.stderr
    return json.loads(text)


def beta_map_doing(*lines):
    """Right answers, of which beta_map first runs these lines."""
    body = "".join(f"    {line}\n" for line in lines)
    source = RIGHT["map_estimate.py"].replace("def beta_map(", "def _beta_map(")
    return RIGHT | {
        "map_estimate.py": f"{source}\ndef beta_map(*given):\n{body}    return _beta_map(*given)\n"
    }


def scores(results):
    return {test["name"].rpartition(" ")[2]: test.get("score") for test in results["tests"]}


def is_withheld(results):
    hidden = [test for test in results["tests"] if test["visibility"] == "after_published"]
    return results["extra_data"]["grader_error"] and "not your mark" in results["output"] and len(hidden) == 1


def test_right_answers_earn_full_marks(root, isolation):
    files = beta_map_doing("import fractions, matplotlib.colors") | PLOT | {"hw.md": WORKING + "θ̂ = H/n"}
    results = submit(root, files, isolation)
    earned = {"beta_posterior": 2, "beta_map": 7, "plot_error_curves": 1, "derive_coin_mle": 2}
    assert scores(results) == earned
    assert results["score"] == 12 and not is_withheld(results)
    assert not (root / "autograder/cache/cases").exists(), "the cases in the zip were not used"


def test_a_mistake_is_named_and_lateness_charged(root):
    files = beta_map_doing("return (given[0] + given[2]) / sum(given)")
    results = submit(root, files, created_at="2027-03-02T08:00:00-08:00")
    test = next(test for test in results["tests"] if test["name"].endswith("beta_map"))
    assert test["status"] == "failed" and "mode" in test["output"] and "expected" not in test["output"]
    assert results["score"] == pytest.approx(0.8 * (2 + test["score"]), abs=1e-4)
    assert sum(scores(results).values()) == pytest.approx(results["score"])
    assert "24 h 1 min late, which costs 20%" in results["output"]


def test_a_derivations_false_line_is_named_with_no_counterexample(root):
    test = submit(root, {"hw.md": WORKING + "θ̂ = H/T"})["tests"][0]
    assert (test["name"], test["output_format"]) == ("mle: derive_coin_mle", "text")
    assert "Line 3 is false" in test["output"] and "the left side is" not in test["output"]
    assert "\nlark==" in (root / "autograder/source/requirements.txt").read_text()


def test_nothing_from_a_hidden_run_is_shown(root):
    results = submit(root, beta_map_doing("print('LE' + 'AK', given)", "raise KeyError('LE' + 'AK', given)"))
    assert "LEAK" not in json.dumps(results) and results["score"] == 2


def test_student_code_reaches_nothing_private(root, isolation):
    home = root / "autograder"
    private = [
        home / "source/course/solutions/map_estimate.py",
        home / "source/autograder.json",
        next(home.glob("source/cases/*")),
        home / "submission_metadata.json",
        home / "results/results.json",
        root / "tmp/autograder.zip",
    ]
    # Through libc, so that the kernel has to refuse and not Python.
    files = beta_map_doing(
        "import ctypes, os",
        "assert os.getuid() != 0",
        "libc = ctypes.CDLL(None)",
        "assert libc.close(libc.open(os.__file__.encode(), 0)) == 0",
        f"assert all(libc.open(path, mode) < 0 for path in {list(map(bytes, private))} for mode in (0, 1))",
    )
    assert submit(root, files, isolation)["score"] == 9
    for path in [*private, home / "cache"]:
        assert path.exists() and as_nobody("test", "-r", path, "-o", "-w", path).returncode == 1


@pytest.mark.parametrize("line", ["while True: pass", "bytearray(500 << 20)", "import os; os._exit(0)"])
def test_runaway_code_costs_one_exercise(root, line):
    results = submit(root, beta_map_doing(line), "process")
    assert results["score"] == 2 and not is_withheld(results)


def test_an_empty_submission_is_a_zero_with_its_cause(root):
    results = submit(root, {"hw.pdf": "%PDF-1.7"})
    assert results["score"] == 0 and "hw.pdf is a PDF" in results["output"] and not is_withheld(results)


@pytest.mark.parametrize("code", ["raise SystemError", "import os; os.kill(os.getpid(), 9)"])
def test_a_grader_that_dies_leaves_a_result_that_is_no_mark(root, damaged, code):
    (damaged / "grader/publish/gradescope/running.py").write_text(code)
    assert is_withheld(submit(root, RIGHT))
    assert run("bash", damaged / "run_autograder", "prove", cwd=root, DERIVELAB_ROOT=root).returncode == 1


def test_a_grader_that_hangs_is_stopped_in_time(root, damaged):
    (damaged / "grader/publish/gradescope/running.py").write_text("import time; time.sleep(60)")
    script = root / "autograder/run_autograder"
    assert " 570 " in script.read_text()
    script.write_text(script.read_text().replace(" 570 ", " 1 "))
    assert is_withheld(submit(root, RIGHT))


def test_a_hand_in_time_that_cannot_be_read_is_no_mark(root):
    assert is_withheld(submit(root, RIGHT, created_at="soon"))


def test_setup_installs_python_where_it_is_lacking(root, tmp_path):
    """apt is replaced by scripts that note how they were called."""
    python, log = tmp_path / "python", tmp_path / "log"
    for name in ("apt-get", "add-apt-repository"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {log}\n')
        (tmp_path / name).chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    script = root / "autograder/source/setup.sh"
    done = run("bash", script, cwd=root, DERIVELAB_ROOT=tmp_path, DERIVELAB_PYTHON=python, PATH=path)
    wanted = "python{}.{}".format(*sys.version_info)
    assert log.read_text().endswith(f"deadsnakes/ppa\napt-get install -y {wanted} {wanted}-venv\n")
    assert done.returncode != 0, "no Python came of it, so the build must stop"
