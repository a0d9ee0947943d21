import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, matrices, reals

MAX_CONDITION = 1e3
ORDINARY_CONDITION = 50.0
# Terms that cancel leave about 1e-15 of their size, so a right answer needs only this share as its scale.
CANCELLATION = 1e-3

LONG_X = np.sin(np.arange(1201.0))
LONG_Y = np.cos(np.arange(1201.0) ** 2) + LONG_X
NOISE = np.sin(np.arange(3600.0) ** 2)
MANY_FEATURES = (LONG_Y[:36], NOISE[:1800].reshape(50, 36), LONG_X[:50])
MANY_SAMPLES = (LONG_Y[:3], NOISE.reshape(1200, 3), LONG_X[:1200])
SMALL_X = np.array([[1.0, 2.0], [-3.0, 0.5], [2.0, 1.0]])


def vector(*entries):
    return np.array(entries, dtype=float)


def design(x, degree):
    return np.vander(x, degree + 1, increasing=True)


def weight_scale(X, y):
    """The largest weights that targets of this size can call for."""
    return np.linalg.norm(y) / np.linalg.svd(X, compute_uv=False)[-1]


def error_terms(w, X, y):
    """The size of what cancels in each sample's error."""
    return np.abs(X) @ np.abs(w) + np.abs(y)


def highest_degree(x, degree, condition):
    """The highest degree, up to `degree`, whose fit on x is determined and well conditioned."""
    degree = min(degree, len(np.unique(x)) - 1)
    while np.linalg.cond(design(x, degree)) > condition:
        degree -= 1
    return degree


@st.composite
def spread_points(draw, n):
    """n points of (-1, 1), well apart, unevenly spaced and in no order."""
    rng = draw(generators())
    cells = rng.permutation(n) + rng.uniform(0.2, 0.8, n)
    return (2 * cells / n - 1).round(2)


@st.composite
def ordinary_lines(draw):
    n = draw(st.integers(3, 9))
    x = (3 * draw(spread_points(n)) + draw(reals(-3, 3))).round(2)
    return x, draw(arrays(n))


@st.composite
def awkward_lines(draw):
    """Lines whose design matrix has a condition number under 1000."""
    n = draw(st.integers(2, 30))
    repeated = st.lists(st.integers(-1, 1), min_size=n - 2, max_size=n - 2).map(lambda x: vector(1, *x, -1))
    centre, width = draw(st.sampled_from([(0, 1), (0, 0.006), (0, 300), (15, 1), (-15, 1), (50, 150)]))
    return centre + width * draw(spread_points(n) | repeated), draw(awkward_arrays(n))


@st.composite
def ordinary_models(draw):
    n, d = draw(st.integers(2, 7)), draw(st.integers(2, 5))
    return draw(arrays(d, -3, 3)), draw(arrays((n, d), -3, 3)), draw(arrays(n))


@st.composite
def awkward_models(draw):
    n, d = draw(st.integers(1, 12)), draw(st.integers(1, 8))
    return draw(awkward_arrays(d)), draw(awkward_arrays((n, d))), draw(awkward_arrays(n))


@st.composite
def models_in_any_unit(draw):
    """X and y are tiny or large together, so that central differences, exact here, keep their digits."""
    w, X, y = (part / (np.abs(part).max() or 1) for part in draw(awkward_models()))
    unit = draw(st.sampled_from([1.0, 1e-6, 1e5]))
    return w, unit * X, unit * y


@st.composite
def ordinary_systems(draw):
    d = draw(st.integers(2, 4))
    n = d + draw(st.sampled_from([1, 2, 3, 5, 0]))
    return draw(matrices(n, d, ORDINARY_CONDITION)), draw(arrays(n))


@st.composite
def awkward_systems(draw):
    d = draw(st.integers(1, 7))
    n = d + draw(st.integers(0, 12))
    unit = draw(st.sampled_from([1.0, 1e-3, 1e4]))
    return unit * draw(matrices(n, d, MAX_CONDITION)), draw(awkward_arrays(n))


@st.composite
def ordinary_curves(draw):
    degree = draw(st.sampled_from([2, 3, 1, 4]))
    n = degree + draw(st.integers(2, 7))
    x = (1.5 * draw(spread_points(n)) + draw(reals(-0.3, 0.3))).round(2)
    x[x == 0] = 0.01
    return x, draw(arrays(n)), highest_degree(x, degree, ORDINARY_CONDITION)


@st.composite
def awkward_curves(draw):
    degree = draw(st.sampled_from([5, 3, 8, 2, 6, 1, 7, 4, 0]))
    distinct = degree + draw(st.integers(1, 8))
    centre, width = draw(st.sampled_from([(0, 1.2), (0.5, 0.5), (-2, 2), (0, 0.01), (0, 25)]))
    points = centre + width * draw(spread_points(distinct))
    x = np.resize(points, distinct + draw(st.integers(0, 6)))
    return x, draw(awkward_arrays(len(x))), highest_degree(x, degree, MAX_CONDITION)


def gradient_scale(w, X, y):
    return np.max(np.abs(X).T @ error_terms(w, X, y))


def assert_stationary(w, X, y):
    d = X.shape[1]
    require(np.shape(w) == (d,), f"The result should be {d} numbers in a row.")
    # Weights right to six digits leave a gradient of a millionth of its terms.
    scale = 1e3 * gradient_scale(reference.solve_least_squares(X, y), X, y)
    assert_close(reference.half_sse_gradient(w, X, y), np.zeros(d), "the loss's gradient there", scale=scale)


@core("fit_line")
@given(data=ordinary_lines())
def test_line(data):
    """It gives the intercept and slope of the best line."""
    x, y = data
    agrees(x, y, scale=weight_scale(design(x, 1), y))


@corner("fit_line")
@given(data=awkward_lines())
@example(data=(vector(3, 1), vector(2, 5)))
@example(data=(vector(2, 2, 5, 2), vector(1, 4, 0, 3)))
@example(data=(vector(-1, 0, 1), vector(1, 0, 1)))
@example(data=(vector(-2, 2), vector(1, 3)))
@example(data=(vector(1, 2, 4), vector(3, 3, 3)))
@example(data=(vector(1, 2, 4), vector(0, 0, 0)))
@example(data=(vector(1, 2, 4), vector(3e-20, 1e-20, 8e-20)))
@example(data=(vector(1, 2, 4), vector(3e20, 1e20, 8e20)))
@example(data=(vector(1, 2, 4), 1e5 + vector(0.3, 0.1, 0.8)))
@example(data=(vector(0, 0.0021), vector(1, 2)))
@example(data=(LONG_X, LONG_Y))
def test_line_corners(data):
    """It holds for two points, repeated x, level data, and tiny or large values."""
    x, y = data
    agrees(x, y, scale=weight_scale(design(x, 1), y))


# At powers of two nothing is rounded, so catching a singular matrix is as right as comparing the x.
@corner("fit_line", cases=20)
@given(
    x=st.sampled_from([1.0, -2.0, 0.5, 4.0, -0.25, 64.0]),
    y=st.integers(1, 8).flatmap(lambda n: arrays(n, -3, 3)),
)
@example(x=2.0, y=vector(1))
@example(x=0.0, y=vector(1, 3))
@example(x=2.0, y=vector(3, 3, 3))
@example(x=-0.5, y=vector(1, 2, 4, 0, 3, 7, 5))
@example(x=4.0, y=LONG_Y[:128])
def test_line_needs_two_places(x, y):
    """It raises ValueError when all x are equal, as they are for one point."""
    agrees(np.full(len(y), x), y)


@promise("fit_line")
@given(data=ordinary_lines())
def test_line_leaves_no_trend(data):
    """The errors that the line leaves have no offset and no trend in x."""
    x, y = data
    assert_stationary(student(x, y), design(x, 1), y)


@core("half_sse")
@given(model=ordinary_models())
def test_half_sse(model):
    """It gives half the sum of the squared errors."""
    agrees(*model, scale=np.sum(error_terms(*model) ** 2))


def with_model_corners(test):
    for model in [
        (vector(2), np.array([[3.0]]), vector(1)),
        (vector(2), SMALL_X[:, :1], vector(1, 4, -2)),
        (vector(2, -1), SMALL_X[:1], vector(3)),
        (vector(2, -1, 3), SMALL_X.T, vector(1, 4)),
        (vector(0, 0), SMALL_X, vector(1, 4, -2)),
        (vector(2, -1), np.zeros((3, 2)), vector(1, 4, -2)),
        (vector(1, 2), SMALL_X, vector(5, -2, 4)),
        (vector(2e-7, -1e-7), SMALL_X, vector(1e-7, 4e-7, 0)),
        (vector(200, -300), SMALL_X, vector(100, 400, 0)),
        (vector(2, -1), 1e20 * SMALL_X, vector(1e20, 4e20, 0)),
        (vector(2, -1), 1e-15 * SMALL_X, vector(1e-15, 4e-15, 0)),
        (vector(1, 2), SMALL_X, 1.000008 * vector(5, -2, 4)),
        MANY_FEATURES,
        MANY_SAMPLES,
    ]:
        test = example(model=model)(test)
    return test


@corner("half_sse")
@given(model=awkward_models())
@with_model_corners
def test_half_sse_corners(model):
    """It holds for one sample, one feature, a perfect fit, and tiny or large values."""
    agrees(*model, scale=CANCELLATION * np.sum(error_terms(*model) ** 2))


@promise("half_sse")
@given(model=ordinary_models())
def test_half_sse_counts_one_miss(model):
    """If one prediction is off by 3 and the rest are exact, the loss is 4.5."""
    w, X, _ = model
    y = X @ w
    y[-1] += 3
    assert_close(student(w, X, y), 4.5, "the loss", scale=np.sum(error_terms(w, X, y) ** 2))


@core("half_sse_gradient")
@given(model=ordinary_models())
def test_gradient(model):
    """It gives the loss's derivative in each weight."""
    agrees(*model, scale=gradient_scale(*model))


@corner("half_sse_gradient")
@given(model=models_in_any_unit())
@with_model_corners
def test_gradient_corners(model):
    """It holds for one sample, one feature, a perfect fit, and tiny or large values."""
    agrees(*model, scale=gradient_scale(*model))


@promise("half_sse_gradient")
@given(model=ordinary_models())
def test_gradient_is_the_slope(model):
    """It matches how the loss changes when one weight moves."""
    w, X, y = model
    rises = [reference.half_sse(w + h, X, y) - reference.half_sse(w - h, X, y) for h in np.eye(len(w))]
    assert_close(student(w, X, y), np.array(rises) / 2, "the slopes", scale=gradient_scale(w, X, y))


@core("solve_least_squares")
@given(system=ordinary_systems())
def test_solution(system):
    """It gives the weights with the least squared error."""
    agrees(*system, scale=weight_scale(*system))


@corner("solve_least_squares")
@given(system=awkward_systems())
@example(system=(np.array([[2.0]]), vector(3)))
@example(system=(SMALL_X[:, :1], vector(1, 4, -2)))
@example(system=(np.array([[0.0, 2.0], [3.0, 0.0]]), vector(1, 4)))
@example(system=(np.array([[1.0, 2.0], [0.0, 0.0], [1.0, 2.0], [1.0, -1.0]]), vector(1, 4, -2, 3)))
@example(system=(np.array([[1.0, 1.0], [1.0, 1.003], [1.0, 0.997]]), vector(1, 4, -3)))
@example(system=(SMALL_X, vector(0, 0, 0)))
@example(system=(SMALL_X, vector(1e-9, 4e-9, -2e-9)))
@example(system=(1e15 * SMALL_X, vector(1, 4, -2)))
@example(system=(1e-15 * SMALL_X, vector(1, 4, -2)))
@example(system=MANY_FEATURES[1:])
@example(system=MANY_SAMPLES[1:])
def test_solution_corners(system):
    """It holds for one feature, repeated rows, similar columns, and tiny or large values."""
    agrees(*system, scale=weight_scale(*system))


@corner("solve_least_squares")
def test_solution_in_a_small_unit():
    """Features a million times smaller get weights a million times larger."""
    y = vector(1, 4, -2)
    w = reference.solve_least_squares(SMALL_X, y)
    plain, large = student(SMALL_X, y), student(1e-6 * SMALL_X, y)
    if np.shape(plain) == np.shape(large) == w.shape and np.allclose(plain, w, rtol=0.01):
        shrunk = 0 < np.linalg.norm(large) < 0.9999e6 * np.linalg.norm(w)
        require(not shrunk, "The weights are too small.", mistake="epsilon_on_diagonal")
    assert_close(large, 1e6 * w, "the weights")


@promise("solve_least_squares")
@given(system=ordinary_systems())
def test_solution_is_stationary(system):
    """The gradient of the loss vanishes at the solution."""
    assert_stationary(student(*system), *system)


@core("fit_polynomial")
@given(data=ordinary_curves())
def test_polynomial(data):
    """It gives the best polynomial's coefficients, constant first."""
    x, y, degree = data
    agrees(x, y, degree, scale=weight_scale(design(x, degree), y))


@corner("fit_polynomial")
@given(data=awkward_curves())
@example(data=(vector(2), vector(3), 0))
@example(data=(vector(1, 4, 2), vector(3, 1, 8), 0))
@example(data=(vector(2, 2, 2), vector(3, 1, 8), 0))
@example(data=(vector(1, 0, -2), vector(3, 1, 8), 2))
@example(data=(vector(1, 0, 1, -1, 1), vector(3, 1, 8, 2, 0), 2))
@example(data=(vector(1, 0, 2, -1), vector(3, 1, 5, -1), 2))
@example(data=(vector(1, 0, 2, -1), vector(0, 0, 0, 0), 2))
@example(data=(vector(1, 0, 2, -1), vector(3e-20, 1e-20, 8e-20, 2e-20), 2))
@example(data=(vector(1, 0, 2, -1), vector(3e20, 1e20, 8e20, 2e20), 2))
@example(data=(vector(0, 0.0021), vector(1, 2), 1))
@example(data=(1.1 * LONG_X[:200], LONG_Y[:200], 8))
@example(data=(LONG_X, LONG_Y, 2))
def test_polynomial_corners(data):
    """It holds for degree 0, high degrees, just enough points, repeated x, and tiny or large values."""
    x, y, degree = data
    agrees(x, y, degree, scale=weight_scale(design(x, degree), y))


@promise("fit_polynomial")
@given(data=ordinary_curves(), coefficients=arrays(5))
def test_polynomial_is_recovered(data, coefficients):
    """Points that lie on a polynomial give back its coefficients."""
    x, _, degree = data
    w, X = coefficients[: degree + 1], design(x, degree)
    assert_close(student(x, X @ w, degree), w, "the coefficients", scale=weight_scale(X, X @ w))
