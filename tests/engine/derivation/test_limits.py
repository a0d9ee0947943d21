"""Past a limit comes a refusal that names it, and never a hang or a crash."""

import pytest
from support import ROOT
from writings import marked

from grader.derivation.faults import LIMITS

PAST = {
    "tower": ("power", "$$9^{9^{9^9}} = H$$"),
    "plain tower": ("power", "H = 9^9^9^9"),
    "brackets": ("symbols", "H = " + "(" * 5000 + "H" + ")" * 5000),
    "fewer brackets": ("nesting", "H = " + "(" * 41 + "H" + ")" * 41),
    "braces": ("nesting", "$$H = " + "{" * 5000 + "H" + "}" * 5000 + "$$"),
    "fractions": ("nesting", "$$H = " + "\\frac{1}{" * 500 + "H" + "}" * 500 + "$$"),
    "long": ("length", "Words. " * 8000),
    "steps": ("steps", "n = H + T\n" * 501),
    "wide": ("symbols", "H = " + "H + " * 600 + "H"),
    "long sum": ("work", "$$\\sum_{i=1}^{999999999} H = H$$"),
    "derivatives": ("work", ("l" + "'" * 30 + " = H\n") * 5),
}


@pytest.mark.parametrize(("limit", "answer"), PAST.values(), ids=PAST)
def test_an_answer_past_a_limit_is_refused(limit, answer):
    outcome = marked("derive_coin_mle", answer)
    assert (outcome.result.status, outcome.result.score) == ("error", 0)
    assert f" {LIMITS[limit]:,}" in outcome.result.message and outcome.attention


def test_one_costly_step_is_only_left_unchecked():
    outcome = marked("derive_coin_mle", "l" + "'" * 12 + " = H\nH/theta = T/(1 - theta)\ntheta_hat = H/n")
    assert outcome.result.status == "passed" and "line 2 was not checked" in outcome.notes[0]


def test_an_answer_at_the_limits_is_marked():
    deep = "(" * 39 + "H" + ")" * 39
    answer = "dl/dtheta = H/theta - T/(1 - theta)\n" * 490 + f"theta_hat = {deep}/n"
    assert marked("derive_coin_mle", answer).result.status == "passed"


def test_a_students_text_is_never_run(tmp_path):
    target = tmp_path / "made"
    outcome = marked("derive_coin_mle", f"theta_hat = __import__('os').mkdir({str(target)!r})")
    assert outcome.result.score == 0 and not target.exists()


def test_the_page_on_notation_states_every_limit():
    page = (ROOT / "exercises/maths.md").read_text(encoding="utf-8").partition("## Limits")[2]
    assert [name for name, limit in LIMITS.items() if f" {limit:,}" not in page] == []
