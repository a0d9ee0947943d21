import re
import runpy
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import special
from support import reference_source

import grader
from grader.learner.start import start
from grader.settings import Settings


@pytest.fixture
def feedback(learner, monkeypatch, capsys):
    monkeypatch.chdir(learner.root)

    def check(function):
        grader.check(function)
        return capsys.readouterr().out

    return check


def test_it_gives_the_feedback_of_the_command(learner, feedback):
    def beta_map(heads, tails, a, b):
        print("tossed", heads)
        return (heads + a) / (heads + tails + a + b)

    text = feedback(beta_map)
    assert "posterior's mean" in text and text.count("tossed") == 1
    learner.answer("beta_map", "print('tossed', heads)", learner.MEAN_FOR_MODE)
    assert text in learner.run("check", "beta_map").stdout


def test_pass_stub_error_and_interruption(feedback):
    def beta_posterior(heads, tails, a, b):
        return a + heads, b + tails

    def beta_map(heads, tails, a, b):
        """Not begun."""
        raise NotImplementedError

    def gaussian_mean_map(x, noise_var, prior_mean, prior_var):
        pass

    def prior_weight(n, a, b):
        return n[0]

    def posterior_predictive(heads, tails, a, b):
        raise KeyboardInterrupt

    assert feedback(beta_posterior).split()[0] == "pass"
    assert feedback(beta_map).split() == ["not", "started", "beta_map", "0", "/", "3"]
    assert "not started" in feedback(gaussian_mean_map)
    assert "return n[0]" in feedback(prior_weight)
    assert "interrupted" in feedback(posterior_predictive)
    assert "There is no exercise" in feedback(lambda: 1)
    assert "function itself" in feedback("beta_map")


def test_what_the_marking_forbids_does_not_pass(tmp_path, monkeypatch, capsys):
    def fit_polynomial(x, y, degree):
        return np.polyfit(x, y, degree)[::-1]

    def beta_log_pdf(theta, a, b):
        return (a - 1) * np.log(theta) + (b - 1) * np.log1p(-theta) - special.betaln(a, b)

    start(tmp_path, Settings())
    monkeypatch.chdir(tmp_path)
    for function, name in [(fit_polynomial, "numpy.polyfit"), (beta_log_pdf, "scipy")]:
        grader.check(function)
        assert f"It uses {name}, which is not allowed" in capsys.readouterr().out
    assert np.polyfit([0, 1], [0, 2], 1)[0] == pytest.approx(2)


def test_it_works_from_a_handouts_own_copy_and_loads_lazily(handout):
    code = (
        "import sys; sys.path.insert(0, '..'); import grader\n"
        "assert 'numpy' not in sys.modules and 'handout' in grader.__file__\n"
        f"def beta_map(heads, tails, a, b): {handout.MEAN_FOR_MODE}\n"
        "def beta_posterior(heads, tails, a, b): return a + heads, b + tails\n"
        "grader.check(beta_map); grader.check(beta_posterior)"
    )
    text = subprocess.check_output([sys.executable, "-c", code], cwd=handout.file.parent, text=True)
    assert "posterior's mean" in text and "not the final mark" in text


def test_hints_start_from_the_live_function_and_share_the_commands_level(learner, feedback, capsys):
    def beta_map(heads, tails, a, b):
        return (heads + a) / (heads + tails + a + b)

    feedback(beta_map)
    for level, asked in enumerate([(), ("beta_map",)], 1):
        grader.hint(*asked)
        text = capsys.readouterr().out
        assert "posterior's mean" in text and text.count("Hint ") == level
    assert "Hint 3" in learner.run("hint", "beta_map").stdout
    learner.answer("prior_weight", "return n[0]")
    grader.hint("prior_weight")
    assert "return n[0]" in capsys.readouterr().out


def test_outside_a_workspace_hints_deepen_and_leave_no_file(tmp_path):
    code = "import grader; grader.hint(); grader.hint('beta_map'); grader.hint('beta_map')"
    text = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert text.startswith("Say which exercise") and re.findall(r"Hint (\d)", text) == ["1", "1", "2"]
    assert not list(tmp_path.iterdir())


def test_the_live_functions_draw_the_figure_that_the_saved_ones_do(learner, monkeypatch, capsys):
    monkeypatch.chdir(learner.root)
    exec(f"{reference_source('losses')}\ngrader.plot('losses', 'live.png')", {"grader": grader})
    learner.solve("losses")
    grader.plot("losses", "saved.png")
    assert capsys.readouterr().out == "Wrote live.png\nWrote saved.png\n"
    assert (learner.root / "live.png").read_bytes() == (learner.root / "saved.png").read_bytes()


def test_in_a_kernel_the_figure_is_displayed(learner, monkeypatch, capsys):
    shown = []
    monkeypatch.chdir(learner.root)
    monkeypatch.setitem(sys.modules, "ipykernel", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=shown.append, Image=bytes))
    halved = "def squared_loss(y, prediction): return (y - prediction) ** 2 / 2"
    exec(f"{reference_source('losses')}\n{halved}\ngrader.plot('losses')", {"grader": grader})
    assert [image[:4] for image in shown] == [b"\x89PNG"] and not (learner.root / "plots").exists()
    assert "Not passing yet: squared_loss" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def hinge_loss(y, scores): return y\ngrader.plot('losses')", "Run the cell of each"),
        ("grader.plot('hinge_loss')", 'grader.plot("losses")'),
        ("grader.plot(print)", "in quotes"),
        ("grader.plot('losses', 'notes.py')", "must end in .png"),
        ("grader.hint(0.7)", "without brackets"),
        ("grader.hint('beta_mop')", "Did you mean"),
    ],
)
def test_a_wrong_call_is_explained_and_raises_nothing(learner, monkeypatch, capsys, code, said):
    monkeypatch.chdir(learner.root)
    exec(code, {"grader": grader})
    assert said in " ".join(capsys.readouterr().out.split())


def test_the_faulty_line_of_a_live_function_is_quoted(feedback, tmp_path):
    cell = tmp_path / "cell.py"
    cell.write_text("\ndef squared_loss(y, prediction):\n    error = y - prediction\n    return error^2\n")
    assert "> line 4 | return error^2\n" in feedback(runpy.run_path(str(cell))["squared_loss"])
