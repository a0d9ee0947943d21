import subprocess
import sys

import numpy as np
import pytest
from scipy import special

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
