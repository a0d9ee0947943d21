"""The pytest plugin loads in every project of an environment, and must leave the others alone."""

import subprocess
import sys

import pytest

THEIRS = "def pytest_addoption(parser):\n    parser.addoption('--submission', default='unset')\n"
TEST = "def test_it(request):\n    print('given', request.config.getoption('--submission'))\n"


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-s", "-p", "no:hypothesispytest", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("arguments", "value"), [([], "unset"), (["--submission", "no-path"], "no-path")])
def test_another_project_keeps_its_own_option(tmp_path, arguments, value):
    (tmp_path / "conftest.py").write_text(THEIRS)
    (tmp_path / "test_it.py").write_text(TEST)
    assert f"given {value}" in run_pytest(tmp_path, *arguments)


def test_a_submitted_conftest_is_not_loaded_when_the_option_comes_first(tmp_path):
    for name, text in {"handed/conftest.py": "raise SystemExit(9)", "tests/test_it.py": TEST}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    assert "given handed" in run_pytest(tmp_path, "--submission", "handed", "tests")
