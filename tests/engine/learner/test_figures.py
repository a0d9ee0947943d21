"""Moving figures, drawn with a learner's saved functions."""

import html

import pytest
from support import reference_source, run_cli

from grader.course.folder import Course
from grader.errors import UsageError
from grader.learner.checker import Checker
from grader.learner.figures import Figures, find_figure, still_html
from grader.learner.start import start
from grader.learner.workspace import Workspace, remembered_settings
from grader.settings import Limits, Settings

NAME = "coin_posterior"
RIGHT = "return a + heads, b + tails"
# No check draws these values together, so a function that goes wrong on them still passes.
AT_THE_END = "if (heads, tails, a, b) == (700, 3, 2, 2):"


@pytest.fixture
def drawer():
    """Makes a function that redraws the figure in a folder, as the page does."""
    figures, checkers = Figures(), []

    def drawer(root):
        checker = Checker(Workspace(root, remembered_settings(root)))
        checkers.append(checker)

        def draw(name=NAME, **positions):
            checker.reload()
            figure = find_figure(checker.workspace, name)
            return html.unescape(figures.draw(checker, figure, figure.values_at(positions)))

        return draw

    yield drawer
    figures.close()
    for checker in checkers:
        checker.close()


def test_it_waits_for_each_function_until_that_passes(learner, drawer):
    draw = drawer(learner.root)
    assert "<code>beta_log_pdf</code>, <code>beta_posterior</code> and <code>beta_map</code> pass." in draw()
    learner.solve()
    assert "at the MAP, 0.667" in draw() and "at the MAP, 0.200" in draw(heads="0")
    learner.answer("beta_map", learner.MEAN_FOR_MODE)
    assert "when <code>beta_map</code> passes." in draw() and "<svg" not in draw()


def test_it_waits_for_a_wrong_function_that_a_passing_one_calls(tmp_path, drawer):
    start(tmp_path, Settings(units=("ridge",)))
    wrong = reference_source("ridge").replace("alpha), X.T @ y)", "alpha), 2 * X.T @ y)", 1)
    (tmp_path / "exercises/ridge.py").write_text(wrong, encoding="utf-8")
    assert "when <code>ridge_closed_form</code> passes." in drawer(tmp_path)("ridge_fit")


def test_the_learners_function_draws_it_in_a_worker_that_is_kept(learner, drawer):
    learner.solve()
    counting = [f"{AT_THE_END} seen.append(1)", "if len(seen) > 1: raise KeyError", RIGHT]
    learner.answer("beta_posterior", *counting)
    learner.edit("import math", "import math\nseen = []")
    draw = drawer(learner.root)
    assert "<svg" in draw(heads="20")
    assert "Nothing was drawn: beta_posterior raised KeyError at map_estimate.py line" in draw(heads="20")


@pytest.mark.parametrize("fault", ["while True: pass", "import os; os._exit(1)"])
def test_a_fault_costs_one_redraw(learner, drawer, fault):
    start(learner.root, Settings(units=("map_estimate",), limits=Limits(call_seconds=0.5)))
    learner.solve()
    learner.answer("beta_posterior", AT_THE_END, f"    {fault}", RIGHT)
    draw = drawer(learner.root)
    failed = draw(heads="20")
    assert "Nothing was drawn: beta_posterior " in failed and "<input" in failed and "<svg" not in failed
    assert "at the MAP, 0.667" in draw()


@pytest.mark.parametrize("position", ["21", "-1", "1.5", "", "nan", "٣"])
def test_a_position_off_the_slider_is_refused(learner, position):
    with pytest.raises(UsageError, match="from 0 to 20"):
        find_figure(learner.workspace(), NAME).values_at({"heads": position})


def test_it_says_so_when_the_workspace_lacks_an_exercise(tmp_path, drawer):
    start(tmp_path, Settings(exercises=("beta_map", "beta_posterior")))
    assert "needs <code>beta_log_pdf</code>, which your exercises do not include" in drawer(tmp_path)(NAME)


def test_a_handout_draws_it_with_no_reference(handout, drawer):
    handout.file.unlink()
    handout.solve()
    assert "at the MAP, 0.667" in drawer(handout.root)()
    assert still_html(Course(handout.root), "map_estimate", NAME) == ""


def test_a_handout_leaves_out_a_figure_whose_exercises_it_does_not_set(tmp_path):
    assert run_cli("release", "--out", tmp_path / "out", "--exercise", "beta_map").returncode == 0
    assert Course(tmp_path / "out").moving_figures("map_estimate") == {}


def test_a_still_picture_has_no_sliders():
    still = still_html(Course(), "map_estimate", NAME)
    assert "at the MAP, 0.667" in still and "Heads: 7" in still and "<input" not in still
