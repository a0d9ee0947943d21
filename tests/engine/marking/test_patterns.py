"""General patterns, with the course's own mistakes put out of reach."""

import numpy as np
import pytest
from variations import graded


def guarded_by(test, value):
    return lambda f, *given: value if test(*given) else f(*given)


@pytest.mark.parametrize(
    ("name", "wrong", "pattern"),
    [
        ("ridge_gradient", lambda f, *a: -f(*a), "wrong_sign"),
        ("ridge_gradient", lambda f, *a: f(*a) * 0.37, "constant_factor"),
        ("ridge_gradient", lambda f, *a: f(*a) + 0.37, "constant_offset"),
        ("ridge_gradient", lambda f, *a: f(*a) * len(a[2]) / 2, "size_factor"),
        ("ridge_gradient", lambda f, *a: f(*a) / len(a[0]), "size_factor"),
        ("ridge_gradient", lambda f, *a: f(*a)[:, None], "wrong_shape"),
        ("ridge_gradient", lambda f, *a: f(*a)[::-1], "reversed_order"),
        ("ridge_gradient", lambda f, *a: f(*a).sum(), "summed_too_far"),
        ("ridge_gradient", lambda f, *a: f(*a).round(3), "rounded"),
        ("ridge_gradient", lambda f, *a: str(f(*a)), "wrong_type"),
        ("ridge_gradient", lambda f, *a: None, "no_return"),
        ("ridge_gradient", lambda f, *a: 1.0, "constant_result"),
        ("ridge_gradient", lambda f, w, X, y, lam: f(w, X, y, lam / 2), "argument_scaled"),
        ("ridge_gradient", lambda f, *a: f(*a) + np.sin(a[0]), None),
        ("ridge_objective", lambda f, *a: f(*a) ** 0.5, "square_root"),
        ("ridge_objective", lambda f, *a: f(*a) * (1 + 1e-4 * np.sin(a[3])), "imprecise"),
        ("ridge_closed_form", lambda f, X, y, alpha: f(X, y, alpha * len(y)), "argument_size_factor"),
        ("gaussian_log_likelihood", lambda f, x, m, v: f(x, m, v**2), "argument_squared"),
        ("gaussian_log_likelihood", lambda f, x, m, v: f(x, m, v) + 0.9 * len(x), "missing_term"),
        ("gaussian_mle", lambda f, x: f(x)[::-1], "parts_swapped"),
        ("gaussian_mle", lambda f, x: f(x)[1], "wrong_parts"),
        ("gaussian_mle", lambda f, x: (x.mean(), x.var(ddof=1)), "size_factor"),
        ("gaussian_mle", lambda f, x: (x.mean(), np.ptp(x)), "one_part_wrong"),
        ("polynomial_errors", lambda f, *a: np.array(f(*a)) * 3, "constant_factor"),
        ("polynomial_features", lambda f, *a: f(*a).T, "transposed"),
        ("polynomial_features", lambda f, *a: f(*a)[:, :-1], "last_missing"),
        ("beta_map", lambda f, h, t, a, b: f(h, t, b, a), "arguments_swapped"),
        ("beta_map", guarded_by(lambda h, t, a, b: h + t + a + b == 2, 0.5), "missing_error"),
        ("beta_map", guarded_by(lambda h, t, a, b: h + t == 0 and a > 1, 0.123), "wrong_at_a_corner"),
    ],
)
def test_a_pattern_is_named_only_where_it_holds(name, wrong, pattern):
    result = graded(name, wrong, listed=False)
    assert (result.status, result.mistake) == ("failed", pattern)
