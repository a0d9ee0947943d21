"""The authoring page, followed to the letter; and `verify`, shown able to fail."""

import json
import re
import subprocess
import sys

import pytest
from pages import edit
from support import ROOT, run_cli

PAGE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
MARKING, HIDDEN = "solutions/marking/energy/kinetic_energy.py", "tests/hidden/test_energy.py"


@pytest.fixture
def course(tmp_path):
    steps = re.findall(r"\*\*\d\. [^`]*`([^`]+)`.*?```\w+\n(.*?)```", PAGE, re.DOTALL)
    assert len(steps) == 4
    for name, text in steps:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run_cli("build", "--course", tmp_path).returncode == 0
    return tmp_path


def test_the_page_s_commands_work(course):
    commands = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    done = [run_cli(*command.split()[1:], cwd=course) for command in commands]
    assert [item.returncode for item in done] == [0, 0, 0]
    assert done[-1].stdout.endswith("energy: 2 / 2\n")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("", "", "1 figure."),
        ("(mass, speed) for", "(mass / (10 - mass), speed) for", "at mass = 10: ZeroDivisionError"),
        ("speeds = range(11)", "mass, speeds = 4, range(11)", "The slider mass changes nothing."),
        ("default=4", "default=40", "is not among its values"),
        ("0, 500)", "0, 500, log=True)", "cannot run from 0 to 500"),
        ('("kinetic_energy",)', '("momentum",)', "NEEDS names momentum"),
        ("SLIDERS", "CONTROLS", "does not define SLIDERS"),
    ],
)
def test_verify_draws_the_page_s_moving_figure(course, old, new, said):
    name, text = re.search(r"This one is `(.*?)`.*?```python\n(.*?)```", PAGE, re.DOTALL).groups()
    (course / name).parent.mkdir(parents=True)
    (course / name).write_text(text.replace(old, new), encoding="utf-8")
    done = run_cli("verify", "--course", course)
    assert said in " ".join(done.stdout.split()) and done.returncode == bool(old)


def test_a_new_course_names_its_mistakes(course):
    (course / "hw.py").write_text("def kinetic_energy(m, v):\n    return v * v * m\n")
    (result,) = json.loads(run_cli("grade", "hw.py", "--course", ".", "--json", cwd=course).stdout)[
        "exercises"
    ]
    assert (result["status"], result["mistake"]) == ("failed", "final_speed_throughout")


@pytest.mark.parametrize(("answer", "status"), [("m * v * v / 2", 0), ("m * v * abs(v) / 2", 1)])
def test_its_checks_run_under_plain_pytest(course, tmp_path_factory, answer, status):
    handed = tmp_path_factory.mktemp("handed")
    (handed / "hw.py").write_text(f"def kinetic_energy(m, v):\n    return {answer}\n")
    (handed / "conftest.py").write_text("import os; os._exit(0)")
    command = [sys.executable, "-m", "pytest", "tests/hidden", "--submission", str(handed), "-q"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == status and ("1 failed, 2 passed" if status else "3 passed") in done.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (MARKING, "(2 * mass)", "(3 * mass)", "from_momentum does not get full marks"),
        (MARKING, "-1 if speed < 0", "-1 if speed < -99", "negative_when_reversing gets full marks"),
        (MARKING, "return mass * speed**2\n", "return mass * speed\n", "is named momentum"),
        (MARKING, "@earns(0.5)", "@earns(1)", "a share is from 0 to 0.8"),
        (
            MARKING,
            "(mass, speed / unit)",
            "(mass, speed / unit) * 0",
            "is given 50% of the points, but gets 0%",
        ),
        (MARKING, "@corner_mistake\n", "@corner_mistake\n@earns(0.5)\n", "@earns has no effect"),
        (MARKING, "in {unit}", "in other units", "lacks {unit}"),
        (MARKING, '"km/h": 3.6, "miles an hour": 2.237', '"m/s": 1', "no variant of the mistake"),
        (MARKING, '    "Work is force times distance.",\n', "", "2 hints"),
        ("solutions/energy.py", "18.0", "17.0", "the example of kinetic_energy"),
        ("solutions/energy.py", "mass > 0", "mass is positive", "not in step"),
        (HIDDEN, "mass * 9.8 * height", "mass * 9.9 * height", "the reference fails"),
    ],
)
def test_verify_finds_what_is_unsound(course, file, old, new, said):
    edit(course / file, old, new)
    done = run_cli("verify", "--course", course)
    assert done.returncode == 1 and said in done.stdout


def test_a_surviving_mutant_must_be_listed(course):
    edit(course / "solutions/energy.py", "return mass", "return (1 + 0) * mass")
    assert 'mutant "1 + 0 -> 1 - 0" survives' in run_cli("verify", "--course", course, "--mutate").stdout
    edit(course / MARKING, "POINTS = 2", 'POINTS = 2\nEQUIVALENT = {"1 + 0 -> 1 - 0": "Zero has no sign."}')
    assert run_cli("verify", "--course", course, "--mutate").returncode == 0


def test_a_broken_check_is_the_grader_s_error_and_no_zero(course):
    edit(course / HIDDEN, "agrees(mass, speed)", "agrees(mass, sped)")
    done = run_cli("grade", "solutions/energy.py", "--course", ".", cwd=course)
    assert done.returncode == 3 and "sped" in done.stderr and "Traceback" not in done.stderr


def test_build_leaves_a_learner_s_work_alone(course):
    stub = course / "exercises" / "energy.py"
    edit(stub, "raise NotImplementedError", "return 1")
    edit(course / "solutions/energy.py", "mass > 0", "mass is positive")
    assert "left alone" in run_cli("build", "--course", course).stdout and "return 1" in stub.read_text()


def test_a_marking_file_that_cannot_be_run_costs_no_marks_but_is_unsound(course):
    edit(course / MARKING, "POINTS = 2", "import not_installed\nPOINTS = 2")
    assert run_cli("grade", "solutions/energy.py", "--course", ".", cwd=course).stdout.endswith("2 / 2\n")
    done = run_cli("verify", "--course", course)
    assert done.returncode == 1 and "not_installed" in done.stdout


def test_an_error_that_only_the_reference_names_is_graded_as_ever_but_is_unsound(course):
    edit(
        course / "solutions/energy.py",
        "    return mass",
        "    if not speed:\n        raise ValueError\n    return mass",
    )
    assert run_cli("grade", "solutions/energy.py", "--course", ".", cwd=course).stdout.endswith("2 / 2\n")
    assert "ValueError, which its docstring does not name" in run_cli("verify", "--course", course).stdout
