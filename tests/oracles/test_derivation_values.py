"""Derivatives and expectations in a derivation, against SymPy, exact formulas and simulation."""

from types import SimpleNamespace

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from random_maths import (
    NOTATIONS,
    NUMPY,
    Formula,
    Formulas,
    entry,
    inner,
    minus,
    numbers_of,
    over,
    plus,
    problem_of,
    product,
    series,
    symbol,
    times,
    values_read,
    written,
)
from scipy import stats

from grader.course.derivations import Symbol

FORMULAS, SAMPLES, STANDARD_ERRORS = 30, 200_000, 5
SYMPY = {
    "log": sympy.log,
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "eye": sympy.eye,
    "inv": lambda matrix: matrix.adjugate("laplace") / matrix.det("laplace"),  # `inv` would simplify
}
DERIVATIVES = {
    "first": ("θ", 1, (r"\frac{d}{d\theta}\left[#\right]", "d/dtheta (#)", "∂/∂θ [#]")),
    "second": ("θ", 2, (r"\frac{d^2}{d\theta^2}\left[#\right]", "d^2/dtheta^2 (#)", "∂²/∂θ² [#]")),
    "gradient": ("w", 1, (r"\nabla_w \left(#\right)", "grad_w (#)", "∇(#)")),
    "Hessian": ("w", 2, (r"\nabla_w^2 \left(#\right)", "grad_w^2 (#)", "∇²(#)")),
}
MEAN = (r"\mathbb{E}\left[#\right]", "E[#]", "𝔼[#]")
VARIANCE = (r"\operatorname{Var}\left(#\right)", "Var(#)", "Var[#]")
COVARIANCE = (r"\operatorname{Cov}(#, #)", "Cov(#, #)", "Cov[#, #]")


def read(problem, position, patterns, *parts):
    """The value in each notation, on one instance."""
    formula = written(patterns, None, *parts)
    lines = [formula.line(notation) for notation in NOTATIONS]
    return [(line, values_read(problem, line)[position]) for line in lines]


def with_symbols(numbers, **symbols):
    matrices = {key: sympy.Matrix(value) for key, value in numbers.items() if isinstance(value, np.ndarray)}
    return SimpleNamespace(**numbers | matrices | symbols | SYMPY)


@pytest.mark.parametrize("kind", DERIVATIVES)
def test_a_derivative_agrees_with_sympy(kind):
    variable, order, patterns = DERIVATIVES[kind]
    problem, non_zero = problem_of(0, variable), 0
    for seed in range(FORMULAS):
        formulas, position = Formulas(seed), seed % len(problem.instances)
        varying = symbol("θ") if variable == "θ" else inner(symbol("w"), formulas.vector("d", 1))
        formula = plus(formulas.scalar(2), times(varying, formulas.scalar(1)))
        numbers = numbers_of(problem.instances[position])
        point = np.ravel(numbers[variable])
        unknowns = sympy.Matrix(sympy.symbols(f"u:{len(point)}"))
        value = formula.value(
            with_symbols(numbers, **{variable: unknowns if variable == "w" else unknowns[0]})
        )
        derivative = sympy.Matrix([value])
        for _ in range(order):
            derivative = derivative.jacobian(unknowns).T
        expected = np.array(
            derivative.xreplace(dict(zip(unknowns, map(sympy.Float, point), strict=True))), float
        )
        non_zero += bool(np.abs(expected).max() > 1e-6)
        for line, got in read(problem, position, patterns, formula):
            assert_allclose(got, expected, rtol=1e-9, atol=1e-10, err_msg=line, strict=True)
    assert non_zero > FORMULAS / 2


def linear_form(formulas, depth):
    """Linear in the random a and x, so that a product of two needs only their means and variances."""
    if depth == 0:
        average = Formula(r"\bar x", "x_bar", "x̄", lambda at: sum(at.x[i, 0] for i in range(at.n)) / at.n)
        first = Formula("x_1", "x_1", "x₁", lambda at: at.x[0, 0])
        weighted = series(times(entry("y"), entry("x")))
        fitted = inner(product(symbol("X"), symbol("w")), symbol("x"))
        return formulas.random.choice([symbol("a"), average, first, weighted, fitted])
    return formulas.one_of(
        lambda: minus(linear_form(formulas, depth - 1), linear_form(formulas, depth - 1)),
        lambda: plus(linear_form(formulas, depth - 1), formulas.positive(0)),
        lambda: times(formulas.positive(0), linear_form(formulas, depth - 1)),
        lambda: over(linear_form(formulas, depth - 1), formulas.positive(0)),
    )


def exact_mean(polynomial, moments):
    """`moments` has the mean and variance of each independent unknown."""
    terms = sympy.Poly(polynomial, *moments).terms()
    powers = [(1, mean, mean**2 + variance) for mean, variance in moments.values()]
    return sum(
        float(coefficient) * np.prod([own[degree] for own, degree in zip(powers, degrees, strict=True)])
        for degrees, coefficient in terms
    )


def assert_near_mean(got, samples, line):
    assert abs(got.item() - samples.mean()) <= STANDARD_ERRORS * stats.sem(samples) + 1e-12, line


@pytest.mark.parametrize("seed", range(FORMULAS))
def test_second_moments_agree_with_the_formulas_and_with_simulation(seed):
    problem = problem_of(
        seed, a=Symbol(mean="θ", variance="b²"), x=Symbol(shape=("n",), mean="b", variance="θ")
    )
    formulas, numbers = Formulas(seed), numbers_of(problem.instances[0])
    left, right = linear_form(formulas, 2), linear_form(formulas, 1)
    a, *x = sympy.symbols(f"u:{numbers['n'] + 1}")
    moments = {a: (numbers["θ"], numbers["b"] ** 2), **dict.fromkeys(x, (numbers["b"], numbers["θ"]))}
    u, v = (part.value(with_symbols(numbers, a=a, x=sympy.Matrix(x))) for part in (left, right))
    # Any distribution with these moments must do. The checker's own have three outcomes.
    generator = np.random.default_rng(seed)
    draws = [generator.gamma(mean**2 / spread, spread / mean, SAMPLES) for mean, spread in moments.values()]
    us, vs = (sympy.lambdify([a, *x], part)(*draws) + np.zeros(SAMPLES) for part in (u, v))
    centred_u, centred_v = (part - exact_mean(part, moments) for part in (u, v))
    for patterns, parts, polynomial, samples in (
        (MEAN, [times(left, right)], u * v, us * vs),
        (VARIANCE, [left], centred_u**2, (us - us.mean()) ** 2),
        (COVARIANCE, [left, right], centred_u * centred_v, (us - us.mean()) * (vs - vs.mean())),
    ):
        for line, got in read(problem, 0, patterns, *parts):
            assert_allclose(got.item(), exact_mean(polynomial, moments), rtol=1e-9, atol=1e-10, err_msg=line)
            assert_near_mean(got, samples, line)


@pytest.mark.parametrize("seed", range(FORMULAS))
def test_any_function_of_a_count_has_the_binomial_mean_and_variance(seed):
    problem, formulas = problem_of(seed, a=Symbol(trials="n", chance="θ")), Formulas(seed)
    formula = over(minus(symbol("a"), formulas.scalar(2)), plus(symbol("a"), formulas.positive(2)))
    numbers = numbers_of(problem.instances[0])
    counts, distribution = range(numbers["n"] + 1), stats.binom(numbers["n"], numbers["θ"])
    values = np.array([formula.value(SimpleNamespace(**numbers, **NUMPY, a=count)) for count in counts])
    samples = values[distribution.rvs(SAMPLES, random_state=seed)]
    mean = values @ distribution.pmf(counts)
    for patterns, exact, simulated in (
        (MEAN, mean, samples),
        (VARIANCE, (values - mean) ** 2 @ distribution.pmf(counts), (samples - mean) ** 2),
    ):
        for line, got in read(problem, 0, patterns, formula):
            assert_allclose(got.item(), exact, rtol=1e-9, atol=1e-10, err_msg=line)
            assert_near_mean(got, simulated, line)
