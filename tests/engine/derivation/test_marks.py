"""What a derivation earns, and what its writer is told."""

import pytest
from writings import marked

DERIVATIVE = "dl/dtheta = H/theta - T/(1 - theta) = 0\n"
FALSE_DERIVATIVE = "dl/dtheta = H/theta + T/(1 - theta) = 0\n"
RESULT = "theta_hat = H/n\n"


@pytest.mark.parametrize(
    ("answer", "share", "cause"),
    [
        (DERIVATIVE + RESULT, 1, ""),
        ("By $H/\\theta = T/(1-\\theta)$, the answer is $H/n$.", 1, ""),
        (DERIVATIVE + RESULT + "So $\\hat\\theta = 7$ is impossible.", 1, ""),
        (RESULT, 1 / 2, "no_working"),
        ("n = H + T\n1 = 1\ntheta_hat = H/n = H/(H + T)", 1 / 2, "no_working"),
        (FALSE_DERIVATIVE + RESULT, 1 / 2, "false_step"),
        (DERIVATIVE + RESULT + "l''(theta) = H/theta^2", 1 / 2, "false_step"),
        (DERIVATIVE, 1 / 3, "no_result"),
        (DERIVATIVE + "theta_hat = H/T", 1 / 3, "false_step"),
        (FALSE_DERIVATIVE + "H*(1 - theta) = T*theta", 0, "false_step"),
        ("n = H + T\nl(theta) = log L(theta)\n1 = 1", 0, "no_result"),
        ("x_bar = (1/n) sum_i x_i", 0, "unfinished_result"),
        (DERIVATIVE + "theta_hat = (1/n) sum_i x_i", 1 / 3, "unfinished_result"),
    ],
)
def test_the_share_of_the_marks(answer, share, cause):
    result = marked("derive_coin_mle", answer).result
    assert (result.score, result.cause) == (pytest.approx(share * result.max_score, abs=1e-4), cause)
    assert (result.status == "passed") == (share == 1)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("derive_posterior_predictive", "q = B(H + a + 1, T + b)/B(H + a, T + b)"),
        ("derive_min_norm_solution", "X w = y\nw_hat = pinv(X) y"),
        ("derive_coin_log_likelihood", "l = log(theta^H) + T log(1 - theta)"),
    ],
)
def test_a_right_value_in_another_form_is_not_the_result(name, answer):
    result = marked(name, answer).result
    assert result.cause == "unfinished_result" and result.score <= result.max_score / 2


def test_a_huge_constant_is_no_result_up_to_a_constant():
    assert marked("derive_squared_loss_likelihood", "Near $10^{16}$ it is lost.").result.score == 0


def test_a_result_may_use_another_that_was_found_before_it():
    answer = "inv(C) = X'X/sigma^2 + I/tau^2\nC = inv(X'X/sigma^2 + I/tau^2)\nm = C X'y/sigma^2"
    assert marked("derive_linear_posterior", answer).result.status == "passed"


def test_only_the_first_false_line_is_reported_with_its_mistake_and_a_small_counterexample():
    answer = "Words.\n\n$$\n\\nabla_w S = -2 X^T y + 2 X^T X w + \\alpha w = 0 \\\\\nw = y\n$$"
    result = marked("derive_ridge_solution", answer).result
    assert result.message == "Line 5 is false. The penalty's term is half of what it should be."
    assert [(failure.line, failure.reason) for failure in result.failures] == [
        (5, "With X = [[2]], y = [3], w = [3], α = 2, the left side is 24 and the right side is 18.")
    ]


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("derive_coin_mle", "l''(theta) = -H/theta^2 + T/(1 - theta)^2", "wrong_sign"),
        ("derive_coin_mle", "l'(theta) = H/(2 theta) - T/(1 - theta)", "factor_of_two"),
        ("derive_coin_mle", "l(theta) = (H/n) log(theta) + (T/n) log(1 - theta)", "factor_of_n"),
        ("derive_coin_mle", "theta_hat = n/H", "upside_down"),
        ("derive_coin_mle", "l''(theta) = -H/theta^3 - T/(1 - theta)^2", "wrong_power"),
        ("derive_ridge_solution", "||Xw||^2 = w^T X X^T w", "wrong_order"),
        ("derive_ridge_from_prior", "lambda = n sigma^2/tau^2", "n_misplaced"),
        ("derive_beta_map", "log p(theta) = (a-1) log(theta) + (b-1) log(1 - theta)", "dropped_constant"),
        ("derive_beta_map", "p(theta) = theta^(b-1) (1 - theta)^(a-1) / B(a, b)", "swapped_symbols"),
        ("derive_map_weighted_mean", "theta_MAP = (H + a - 1)/(n + a + b - 1)", None),
    ],
)
def test_a_pattern_names_the_mistake(name, answer, mistake):
    result = marked(name, answer).result
    assert (result.cause, result.mistake) == ("false_step", mistake)


def test_a_false_step_between_random_sides_is_shown_on_one_outcome():
    (failure,) = marked("derive_bias_variance", "(y - g)^2 = y^2 + g^2").result.failures
    values = dict(item.split(" = ") for item in failure.reason.removeprefix("With ").split(", ")[:3])
    f, noise, g = (float(values[symbol]) for symbol in "fεg")
    assert f"left side is {(f + noise - g) ** 2:.4g} and" in failure.reason


def test_summary_feedback_gives_only_the_line_and_the_mistakes_name():
    result = marked("derive_coin_mle", FALSE_DERIVATIVE, "summary").result
    assert result.message == "Line 2 is false. (chain_rule_sign)"
    assert [(failure.line, failure.reason, failure.got) for failure in result.failures] == [(2, "", "")]


@pytest.mark.parametrize(
    ("name", "answer"),
    [("derive_coin_mle", "theta_hat = 2H/n"), ("derive_variance_of_mean", "Var[xbar] = sigma^2/n^2")],
)
def test_a_handout_neither_repairs_a_wrong_result_nor_shows_its_value(name, answer):
    result = marked(name, answer, is_public=True).result
    assert (result.message, result.failures[0].reason) == ("Line 2 is false.", "")


def test_a_step_that_cannot_be_read_costs_nothing_and_gets_a_caret():
    outcome = marked("derive_coin_mle", DERIVATIVE + "l = H ) T\n" + RESULT)
    assert (outcome.result.status, outcome.attention) == ("passed", [])
    assert [note.split("\n")[1:] for note in outcome.notes] == [["l = H ) T", "      ^"]]


def test_an_unread_step_that_may_have_cost_marks_goes_to_the_instructor():
    outcome = marked("derive_coin_mle", "$$l = \\foo H$$\n" + RESULT)
    assert outcome.result.cause == "no_working" and "could not be read" in outcome.attention[0]


def test_a_definition_that_is_never_used_gets_a_note():
    (note,) = marked("derive_coin_mle", DERIVATIVE + "q = H + 1\n" + RESULT).notes
    assert "line 3 defines q" in note
