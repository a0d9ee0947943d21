import re

import pytest

from grader.learner.watch import Session

MODE = "return (heads + a - 1) / (heads + tails + a + b - 2)"


@pytest.mark.parametrize(
    ("body", "failure", "step", "is_about_the_method"),
    [
        (
            "return (heads + a) / (heads + tails + a + b)",
            "posterior's mean",
            "Find the step that the message",
            True,
        ),
        ("return (heads + a", "never closed", "Mend the error", False),
        ("return heads[0]", "TypeError", "Mend the error", False),
        ("import scipy; return scipy.pi", "uses scipy", "Write that part yourself", False),
        (MODE, "ValueError", "Keep your method", False),
        (
            "return math.sin(heads * a) + math.cos(tails * b)",
            "wrong value",
            "the failing input by hand",
            True,
        ),
    ],
)
def test_a_hint_starts_from_the_present_failure(learner, body, failure, step, is_about_the_method):
    learner.answer("beta_map", body)
    text = " ".join(learner.run("hint", "beta_map").stdout.split())
    assert text.index(failure) < text.index(step)
    if not is_about_the_method:
        assert "Hint" not in text
        text = " ".join(learner.run("hint", "beta_map").stdout.split())
    assert text.index(step) < text.index("Hint 1 of 3") and "Hint 2" not in text


def test_a_mended_failure_is_not_mentioned_again(learner):
    learner.answer("beta_map", learner.MEAN_FOR_MODE)
    learner.run("hint", "beta_map")
    learner.solve()
    text = learner.run("hint", "beta_map").stdout
    assert text.split()[0] == "pass" and "Start here" not in text and "Hint 2 of 3" in text


def test_watch_gives_the_same_first_step(learner, capsys):
    learner.answer("beta_map", MODE)
    with learner.checker() as checker:
        session = Session(checker, "beta_map")
        session.begin()
        session.press("h")
    assert "Keep your method" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["check", "list", "hint", "pack"])
def test_a_handout_shows_no_points(handout, command):
    text = handout.run(command).stdout
    assert "beta_map" in text and not re.search(r"\d / \d|point|%|earn", text)
