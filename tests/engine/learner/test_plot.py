import numpy as np
import pytest
from matplotlib.image import imread

from grader.errors import UsageError
from grader.learner import answers
from grader.learner.plot import plot
from grader.reports.text import Style


def draw(desk, unit="map_estimate", name="figure.png"):
    plot(desk.checker(), unit, desk.root / name, Style())
    return desk.root / name


def test_it_names_what_is_still_needed(desk):
    desk.answer("beta_posterior", "return a + heads, b + tails")
    done = desk.run("plot", "map_estimate", "--out", "figure.png")
    assert done.returncode == 2 and "still needs beta_log_pdf, beta_map, prior_weight." in done.stderr
    assert not (desk.root / "figure.png").exists()


def test_the_top_is_the_learners_and_the_bottom_the_references(desk, capsys):
    desk.solve("losses")
    right = imread(draw(desk, "losses"))
    assert "Warning" not in capsys.readouterr().out
    desk.file = desk.file.with_name("losses.py")
    desk.answer("squared_loss", "return (y - prediction) ** 2 / 2")
    wrong, half = imread(draw(desk, "losses")), len(right) // 2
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
def test_a_broken_function_gets_one_line(desk, monkeypatch, body, cause):
    monkeypatch.setitem(answers._GENEROUS, "call_seconds", 2.0)
    desk.solve()
    desk.answer("beta_map", *body)
    with pytest.raises(UsageError, match=cause):
        draw(desk)
    assert not (desk.root / "figure.png").exists()


def test_a_broken_function_that_is_not_needed_costs_nothing(desk):
    desk.solve()
    desk.answer("gaussian_mean_map", "return (1")
    desk.edit("import math", "import math\ninput()")
    assert b"<svg" in draw(desk, name="figure.svg").read_bytes()


def test_a_handout_without_a_screen_saves_the_learners_figure(handout):
    handout.solve()
    done = handout.run("plot", "map_estimate", env={"MPLBACKEND": "agg"})
    assert done.returncode == 0 and "No window" in done.stdout
    height, width, _ = imread(handout.root / "plots" / "map_estimate.png").shape
    assert height < width
