import numpy as np
import pytest
from matplotlib.image import imread

from grader.errors import UsageError
from grader.learner import answers, plot
from grader.reports.text import Style


def draw(learner, unit="map_estimate", name="figure.png"):
    with learner.checker() as checker:
        plot.plot(checker, unit, learner.root / name, Style())
    return learner.root / name


def test_it_names_what_is_still_needed(learner):
    learner.answer("beta_posterior", "return a + heads, b + tails")
    done = learner.run("plot", "map_estimate", "--out", "figure.png")
    assert done.returncode == 2 and "still needs beta_log_pdf, beta_map, prior_weight." in done.stderr
    assert not (learner.root / "figure.png").exists()


def test_the_top_is_the_learners_and_the_bottom_the_references(learner, capsys):
    learner.solve("losses")
    right = imread(draw(learner, "losses"))
    assert "Warning" not in capsys.readouterr().out
    learner.file = learner.file.with_name("losses.py")
    learner.answer("squared_loss", "return (y - prediction) ** 2 / 2")
    wrong, half = imread(draw(learner, "losses")), len(right) // 2
    assert "Not passing yet: squared_loss" in capsys.readouterr().out
    assert np.array_equal(right[half:], wrong[half:]) and not np.array_equal(right[:half], wrong[:half])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (["return heads[0]"], "beta_map raised TypeError at map_estimate.py line"),
        (["return (1"], "syntax error"),
        (["import os", "os._exit(1)"], "beta_map ended or crashed"),
        (["while True: pass"], "beta_map did not return within 2 s"),
        (["print(heads)"], "cannot use what beta_map returns"),
    ],
)
def test_a_broken_function_gets_one_line(learner, monkeypatch, body, cause):
    monkeypatch.setitem(answers._GENEROUS, "call_seconds", 2.0)
    learner.solve()
    learner.answer("beta_map", *body)
    with pytest.raises(UsageError, match=cause):
        draw(learner)
    assert not (learner.root / "figure.png").exists()


def test_a_broken_function_that_is_not_needed_costs_nothing(learner):
    learner.solve()
    learner.answer("gaussian_mean_map", "return (1")
    learner.edit("import math", "import math\ninput()")
    assert b"<svg" in draw(learner, name="figure.svg").read_bytes()


def test_a_handout_without_a_screen_saves_the_learners_figure(handout):
    handout.solve()
    done = handout.run("plot", "map_estimate", env={"MPLBACKEND": "agg"})
    assert done.returncode == 0 and "No window" in done.stdout
    height, width, _ = imread(handout.root / "plots" / "map_estimate.png").shape
    assert height < width
