import os
import subprocess
import sys
import threading

import pytest

from grader.learner.watch import Session

RIGHT = "return a + heads, b + tails"


@pytest.fixture
def session(learner):
    with learner.checker() as checker:
        session = Session(checker, None)
        session.begin()
        yield session


def last_frame(capsys):
    return capsys.readouterr().out.split("-" * 79)[-1]


def test_it_follows_the_edit_and_shows_one_failure(learner, session, capsys):
    learner.answer("prior_weight", "return 1.0")
    session.saved()
    learner.answer("beta_map", learner.MEAN_FOR_MODE)
    session.saved()
    frame = last_frame(capsys)
    assert frame.count("FAIL") == 1 and "posterior's mean" in frame and "0/13 passed" in frame
    learner.answer("beta_posterior", RIGHT)
    session.saved()
    frame = last_frame(capsys)
    assert "pass         beta_posterior" in frame and "Next: fix beta_map" in frame and "1/13 passed" in frame


def test_a_save_that_changes_nothing_draws_nothing(learner, session, capsys):
    capsys.readouterr()
    learner.file.write_bytes(learner.file.read_bytes())
    session.saved()
    assert capsys.readouterr().out == ""


def test_a_broken_helper_brings_back_what_had_passed(learner, session, capsys):
    learner.edit("import math", "import math\nSHIFT = 0")
    learner.answer("beta_posterior", f"{RIGHT} + SHIFT")
    session.saved()
    learner.edit("SHIFT = 0", "SHIFT = 1")
    session.saved()
    assert "Next: fix beta_posterior" in last_frame(capsys)


def test_keys(session, capsys):
    for key, shown in [("h", "Hint 1 of 3"), ("h", "Hint 2 of 3"), ("l", "  losses "), ("l", "Hint 2")]:
        session.press(key)
        assert shown in last_frame(capsys)
    session.press("n")
    frame = last_frame(capsys)
    assert "Next: write beta_posterior" in frame and "Hint" not in frame


def test_a_damaged_notebook_is_explained_and_recovered_from(handout, capsys):
    whole = handout.file.read_bytes()
    with handout.checker() as checker:
        session = Session(checker, "beta_map")
        session.begin()
        handout.file.write_bytes(whole[:500])
        session.saved()
        assert "damaged notebook" in last_frame(capsys)
        handout.file.write_bytes(whole)
        session.saved()
    frame = last_frame(capsys)
    assert "posterior's mean" in frame and "Warning" not in frame and "not the final mark" in frame


@pytest.mark.parametrize("stdin", [subprocess.PIPE, subprocess.DEVNULL])
def test_saves_by_rename_are_seen(learner, stdin):
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "watch"],
        cwd=learner.root,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        stdin=stdin,
        stdout=subprocess.PIPE,
        encoding="cp1252",
    ) as process:
        backstop = threading.Timer(300, process.kill)
        backstop.start()
        try:
            assert any("q: quit" in line for line in process.stdout)
            real = learner.file
            for body, shown in [("return a, b", "FAIL         beta_posterior"), (RIGHT, "1/13 passed")]:
                learner.file = real.with_name("map_estimate.py.tmp")
                learner.file.write_bytes(real.read_bytes())
                learner.answer("beta_posterior", body)
                learner.file.replace(real)
                assert any(shown in line for line in process.stdout)
            if process.stdin:
                process.communicate("q\n")
                assert process.returncode == 0
        finally:
            backstop.cancel()
            process.terminate()
