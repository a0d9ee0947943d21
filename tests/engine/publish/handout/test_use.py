"""A handout in a student's hands."""

import json
import shutil
import sys
import zipfile

import pytest
from elsewhere import make_venv, python_command, run
from support import ROOT, reference_source, run_cli

from grader.course.folder import Course
from grader.publish.handout.notebook import notebook_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the clean environment is made of links")
ASSIGNMENT = """
title = "Homework 1"
exercises = ["beta_map", "beta_posterior"]
seed = 5
allowed = ["mpmath"]
points = {beta_map = 7}
limits = {call_seconds = 0.25}
"""
HEAD = "def beta_map(heads, tails, a, b):\n"
MEAN = HEAD + "    return (heads + a) / (heads + tails + a + b)\n"
RIGHT = (
    HEAD + "    import mpmath\n"
    "    if heads + tails + a + b == 2:\n        raise ValueError\n"
    "    return float(mpmath.mpf(heads + (a - 1)) / (heads + tails + (a - 1) + (b - 1)))\n"
)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("instructor")
    (folder / "hw.toml").write_text(ASSIGNMENT)
    for form in ("script", "notebook"):
        done = run_cli("release", "--assignment", "hw.toml", "--out", form, "--format", form, cwd=folder)
        assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def clean_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    python = make_venv(folder / "venv")
    assert "No module named 'grader'" in run(python, "-c", "import grader", cwd=folder).stderr
    return python


@pytest.fixture(params=["alone", "beside derivelab"])
def python(request, clean_python):
    return clean_python if request.param == "alone" else sys.executable


def unpack(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path / "my 作业")
    return tmp_path / "my 作业" / archive.stem


@pytest.fixture
def handout(released, tmp_path):
    return unpack(released / "script.zip", tmp_path)


def check(python, handout, source):
    (handout / "exercises/map_estimate.py").write_text(source)
    done = run(python, "-m", "grader", "check", "beta_map", "--json", cwd=handout)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)["exercises"][0]


def test_check_names_a_mistake_and_uses_the_assignments_points(python, handout):
    result = check(python, handout, MEAN)
    assert (result["status"], result["mistake"], result["max_score"]) == ("failed", "mean_for_mode", 7)


def test_check_applies_the_assignments_libraries_and_limits(clean_python, handout):
    assert check(clean_python, handout, RIGHT)["status"] == "passed"
    assert check(clean_python, handout, RIGHT.replace("mpmath", "jinja2"))["status"] == "forbidden"
    assert "0.25 s" in check(clean_python, handout, HEAD + "    while True: pass\n")["message"]
    assert "mpmath" in (handout / "requirements.txt").read_text()


def test_pytest_runs_the_chosen_exercises_only(python, handout):
    (handout / "exercises/map_estimate.py").write_text(reference_source("map_estimate") + "\n" + RIGHT)
    done = run(python, "-m", "pytest", "-v", cwd=handout)
    assert done.returncode == 0 and "PASSED" in done.stdout and "gaussian" not in done.stdout, done.stdout
    (handout / "exercises/map_estimate.py").write_text(MEAN)
    assert run(python, "-m", "pytest", "--exitfirst", cwd=handout).returncode == 1


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_sets_up_checks_hints_and_packs(handout, tmp_path):
    def make(*words):
        return run("make", *words, cwd=handout, PYTHON=python_command(tmp_path / "python"))

    first = make("check")
    assert "Setting up" in first.stderr and "not started" in first.stdout, first.stderr
    assert make("check", "UNIT=nothing").stderr.startswith("grader: There is no")
    hint = make("hint", "ON=beta_map")
    assert "Hint 1" in hint.stdout and "Setting up" not in hint.stderr
    # A Python without the libraries hands over to .venv.
    assert "Hint 2" in run(sys.executable, "-S", "-m", "grader", "hint", "beta_map", cwd=handout).stdout
    (handout / "exercises/map_estimate.py").write_text(reference_source("map_estimate"))
    done = make("check")
    assert done.returncode == 0 and "not the final mark" in done.stdout
    assert make("pack").returncode == 0
    graded = run_cli("grade", handout / "submission.zip", "--exercise", "beta_map", "--json")
    assert json.loads(graded.stdout)["score"] == 3


def test_a_python_without_the_libraries_says_what_to_do(handout):
    done = run(sys.executable, "-S", "-m", "grader", "check", cwd=handout)
    assert done.returncode == 2 and "make check" in done.stderr and done.stderr.count("\n") == 1


def test_the_whole_folder_can_be_handed_in(handout):
    (handout / "exercises/map_estimate.py").write_text(reference_source("map_estimate"))
    result = json.loads(run_cli("grade", handout, "--exercise", "beta_map", "--json").stdout)
    assert (result["score"], result["attention"]) == (3, [])


def test_a_notebook_runs_and_is_graded_as_saved(python, released, tmp_path):
    handout = unpack(released / "notebook.zip", tmp_path)
    path = handout / "exercises/map_estimate.ipynb"
    notebook = json.loads(path.read_text(encoding="utf-8"))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    next(cell for cell in code if cell["source"][0].startswith("def beta_map"))["source"] = [MEAN]
    path.write_text(json.dumps(notebook))
    cells = ["".join(cell["source"]) for cell in code]
    done = run(python, "-c", "\n".join([*cells, "print(grader.__file__)"]), cwd=path.parent)
    assert "not started" in done.stdout and "mode" in done.stdout and str(handout) in done.stdout, done.stderr
    result = json.loads(run_cli("grade", path, "--exercise", "beta_map", "--json").stdout)
    assert (result["exercises"][0]["mistake"], result["notes"]) == ("mean_for_mode", [])
    checked = json.loads(run(python, "-m", "grader", "check", "beta_map", "--json", cwd=handout).stdout)
    assert checked["exercises"][0]["mistake"] == "mean_for_mode"


@pytest.mark.parametrize("name", Course().unit_names)
def test_each_stub_follows_its_step_of_the_lesson(name):
    unit, lesson = Course().unit(name), (ROOT / "exercises" / f"{name}.md").read_text(encoding="utf-8")
    cells = json.loads(notebook_of(unit, unit, lesson))["cells"]
    texts = ["".join(cell["source"]) for cell in cells]
    assert len({cell["id"] for cell in cells}) == len(cells)
    assert all(line.strip() in "\n".join(texts) for line in lesson.split("\n"))
    for exercise in unit.exercises:
        at = texts.index(exercise.stub)
        assert f"`{exercise.name}`" in texts[at - 1].partition("\n")[0]
        assert texts[at + 1] == f"grader.check({exercise.name})"


def test_a_unit_without_a_lesson_still_has_every_stub():
    unit = Course().unit("map_estimate")
    texts = ["".join(cell["source"]) for cell in json.loads(notebook_of(unit, unit, ""))["cells"]]
    assert [text for text in texts if text.startswith("def ")] == [item.stub for item in unit.exercises]


def test_the_course_inside_a_wheel_stays_out(tmp_path):
    package = tmp_path / "site" / "grader"
    shutil.copytree(ROOT / "grader", package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("solutions", "exercises", "tests/public"):
        shutil.copytree(ROOT / name, package / "bundled" / name)
    done = run_cli("release", "--out", tmp_path / "hw", "--exercise", "beta_map", cwd=package.parent, env={})
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "hw.zip") as archive:
        assert [name for name in archive.namelist() if "bundled" in name or "solutions" in name] == []
