import json
import subprocess
import sys
import zipfile

import pytest
from support import run_cli

from grader.course.folder import Course


def test_start_writes_the_selection_and_a_rerun_only_fills_gaps(tmp_path):
    assert run_cli("start", tmp_path, "--unit", "mle", "--exercise", "beta_map").returncode == 0
    folder = tmp_path / "exercises"
    names = {"glossary.md", "map_estimate.md", "map_estimate.py", "mle.md", "mle.py"}
    names |= {"maths.md", "mle_derivations.md"}
    assert {path.name for path in folder.iterdir()} == names
    assert (folder / "mle.py").read_text(encoding="utf-8") == Course().unit("mle").stub
    assert (folder / "map_estimate.py").read_text(encoding="utf-8").count("\ndef ") == 1
    (folder / "mle.py").write_text("mine")
    (folder / "mle.md").write_text("my notes")
    (folder / "map_estimate.py").unlink()
    assert run_cli("start", tmp_path).returncode == 0
    assert {path.name for path in folder.iterdir()} == names
    assert [(folder / name).read_text() for name in ("mle.py", "mle.md")] == ["mine", "my notes"]


def test_a_workspace_remembers_its_course_and_takes_no_ones_answers(clone, tmp_path):
    clone.solve()
    assert run_cli("start", "mine", "--course", "clone", "--seed", 5, cwd=tmp_path).returncode == 0
    result = json.loads(run_cli("list", "--json", cwd=tmp_path / "mine" / "exercises").stdout)
    assert {(item["unit"], item["status"]) for item in result["exercises"]} == {
        ("map_estimate", "not_started")
    }
    assert result["seed"] == 5


def test_a_clone_checks_its_exercises_and_never_its_solutions(clone):
    assert clone.check_json("beta_map", cwd=clone.root / "solutions")["beta_map"]["status"] == "not_started"
    clone.solve()
    assert clone.run("check", "beta_map", cwd=clone.root / "tests" / "hidden").returncode == 0


def test_outside_a_workspace(tmp_path):
    bare, check = run_cli(cwd=tmp_path), run_cli("check", cwd=tmp_path)
    assert bare.returncode == 0 and "grader start DIR" in bare.stdout
    assert check.returncode == 2 and "grader start DIR" in check.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "beta_mop"], "Did you mean beta_map?"),
        (["check", "ridge"], "not part of this workspace"),
        (["hint", "losses"], "is a unit"),
        (["pack", "--out", "exercises/losses.py"], "must name a .zip"),
        (["plot", "losses", "--out", "exercises/losses.py"], "must end in .png"),
        (["start", "exercises/losses.py"], "is a file"),
        (["start", "new", "--unit", "nonsense"], "no unit 'nonsense'"),
    ],
)
def test_a_wrong_call_gets_one_line_and_writes_nothing(learner, arguments, cause):
    before = {path: path.is_file() and path.read_bytes() for path in learner.root.rglob("*")}
    done = learner.run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert {path: path.is_file() and path.read_bytes() for path in learner.root.rglob("*")} == before


@pytest.mark.parametrize(("text", "cause"), [("{", "is damaged"), ('{"format": 2}', "has format 2")])
def test_unreadable_choices_are_not_guessed(learner, text, cause):
    (learner.root / ".derivelab" / "workspace.json").write_text(text)
    done = learner.run("check")
    assert done.returncode == 2 and cause in done.stderr


def test_a_handout_checks_its_notebook_and_promises_no_mark(handout):
    done = handout.run("check")
    assert done.returncode == 1
    text = " ".join(done.stdout.split())
    assert "posterior's mean" in text and "not the final mark" in text
    assert "python -m grader hint beta_map" in text and "skipped" not in text
    refused = handout.run("solution", "beta_map", "--yes")
    assert refused.returncode == 2 and "no solutions" in refused.stderr


def test_pack_zips_the_work_and_warns_of_what_is_unfinished(learner):
    folder = learner.root / "exercises"
    learner.solve()
    learner.answer("posterior_predictive", "from helpers import share", "return share(heads + a, tails + b)")
    (folder / "helpers.py").write_text(
        "def share(x, y):\n    return x / (x + y) * float(open('one.txt').read())\n"
    )
    for name in ("one.txt", "unused.csv", "map_estimate.py~", ".map_estimate.py.swp"):
        (folder / name).write_text("1")
    done = learner.run("pack", cwd=folder)
    assert done.returncode == 0
    assert "unfinished" in done.stdout and "squared_loss" in done.stdout
    assert "posterior_predictive" not in done.stdout
    with zipfile.ZipFile(learner.root / "submission.zip") as archive:
        assert sorted(archive.namelist()) == ["helpers.py", "losses.py", "map_estimate.py", "one.txt"]
    graded = json.loads(learner.run("grade", "submission.zip", "--unit", "map_estimate", "--json").stdout)
    assert graded["score"] == graded["max_score"]


def test_pack_takes_a_handouts_notebook_as_saved(handout):
    done = handout.run("pack")
    assert done.returncode == 0 and "FAIL         beta_map\n" in done.stdout
    with zipfile.ZipFile(handout.root / "submission.zip") as archive:
        assert archive.read("map_estimate.ipynb") == handout.file.read_bytes()


def test_the_learners_side_imports_nothing_of_the_instructors():
    code = (
        "import importlib, pkgutil, sys, grader.learner as package\n"
        "for item in pkgutil.iter_modules(package.__path__, 'grader.learner.'):\n"
        "    importlib.import_module(item.name)\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "grader.learner.watch" in loaded
    assert not loaded & {"grader.proof", "grader.classroom", "grader.publish"}
