"""Where the sandbox turns out not to work, grading goes on at the lower level and says so."""

import json
import subprocess
import sys

import pytest
from homework import source

from grader.cli import main
from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.isolation.launcher import Launcher, choose_isolation
from grader.settings import Settings

pytestmark = [
    pytest.mark.skipif(choose_isolation(None) != "sandbox", reason="this machine has no sandbox"),
    pytest.mark.usefixtures("own_launcher"),
]
# As in a container whose own filter refuses further ones.
WITHOUT_SECCOMP = """
import errno, os, struct, sys
from grader.cli import main
from grader.isolation.sandbox import seccomp as s

prctl = s.SPECIAL["prctl"][s._ARCHITECTURES[os.uname().machine][0]]
code = [
    (s._LOAD, 0, 0, 0), (s._IF_EQUAL, 0, 3, prctl),
    (s._LOAD, 0, 0, s._ARGUMENTS_OFFSET), (s._IF_EQUAL, 0, 1, s._PR_SET_SECCOMP),
    (s._RETURN, 0, 0, s._FAIL | errno.EPERM), (s._RETURN, 0, 0, s._ALLOW),
]
s.program = lambda: b"".join(struct.pack("HBBI", *item) for item in code)
s._call("prctl", s._PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
s.enforce()
sys.exit(main())
"""


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "hw.py").write_text(source())
    return ["grade", str(tmp_path / "hw.py"), "--exercise", "beta_map", "--json"]


@pytest.fixture
def landlock_denies_numpy(monkeypatch):
    launch = Launcher.launch

    def launching(launcher, start):
        if start.isolation == "sandbox":
            start.readable = [path for path in start.readable if not path.endswith("numpy")]
        return launch(launcher, start)

    monkeypatch.setattr(Launcher, "launch", launching)


def assert_fell_back(out, err):
    result = json.loads(out)
    assert (result["isolation"], result["score"]) == ("process", 3) and "no sandbox" in err


def test_seccomp_is_refused(arguments):
    command = [sys.executable, "-c", WITHOUT_SECCOMP, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert_fell_back(done.stdout, done.stderr)


def test_landlock_denies_a_needed_file(arguments, landlock_denies_numpy, capsys):
    assert main(arguments) == 0
    assert_fell_back(*capsys.readouterr())


def test_a_required_sandbox_is_not_given_up(landlock_denies_numpy):
    with (
        Grader(Settings(exercises=("beta_map",), isolation="sandbox")) as grader,
        pytest.raises(UsageError, match="sandbox is required"),
    ):
        grader.grade({"hw.py": source().encode()}, "s")
