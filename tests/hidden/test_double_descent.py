"""Hidden checks of the unit `double_descent`."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, in_either_form, promise, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators

EPSILON = np.finfo(float).eps


def rank_is_plain(X, floor):
    """Whether every usual cut-off, relative or absolute, finds the true rank of X.

    A zero singular value is computed as rounding noise, which now and then exceeds the default cut-off
    of `pinv` or `lstsq`. A right answer would then fail by bad luck, so no such matrix is ever set.
    """
    values = np.linalg.svd(X, compute_uv=False)
    rank = np.count_nonzero(values > 1e-10 * values[0])
    if rank and values[rank - 1] < max(values[0] / 1e3, floor):
        return False
    for matrix, ceiling in ((X, 5e-16), (X.T, 5e-16), (X.T @ X, 1e-13), (X @ X.T, 1e-13)):
        if rank == min(matrix.shape):
            continue
        # Each of these takes its own route through LAPACK, and rounds in its own way.
        for computed in (
            np.linalg.svd(matrix, full_matrices=False)[1],
            np.linalg.svd(matrix, compute_uv=False),
            np.linalg.lstsq(matrix, np.ones(len(matrix)))[3],
        ):
            if computed[rank] > min(EPSILON / 2 * computed[0], ceiling):
                return False
    return True


def plain_matrix(rng, n, d, spoil=None, widths=None):
    """An (n, d) matrix whose rank is plain at each of `widths`: full, unless `spoil` lowers it."""
    floor = 2e-4 if spoil else 1.0  # for the least singular value that is not zero
    while True:
        X = rng.integers(1, 30, (n, d)) * rng.choice([-0.1, 0.1], (n, d))
        X = spoil(rng, X.round(1)) if spoil else X.round(1)
        blocks = [X[:, :p] for p in widths or [d]]
        if all(
            rank_is_plain(block, floor) and (spoil or np.linalg.matrix_rank(block) == min(block.shape))
            for block in blocks
        ):
            return X


def with_zeros_and_repeats(rng, X):
    for _ in range(rng.integers(1, 4)):
        lines = X if rng.random() < 0.5 else X.T
        target, source = rng.permutation(len(lines))[[0, -1]]
        lines[target] = lines[source] if rng.random() < 0.6 else 0
    return X


def stretched(rng, X):
    left, values, right = np.linalg.svd(X, full_matrices=False)
    return (left * np.geomspace(3, 3 * 10 ** -rng.uniform(0, 3), len(values))) @ right


def floats(*values):
    return np.array(values, dtype=float)


def weight_scale(X, y, w0=0.0):
    """The size of the terms that cancel in a fit, with room for methods that square the condition number."""
    inverse = np.linalg.pinv(X, rtol=1e-10)
    return 10 * float(np.linalg.norm(inverse, 2) * np.linalg.norm(y) + np.linalg.norm(w0))


@st.composite
def wide_systems(draw, least_spare=0):
    """(X, y, w0) with independent rows: at or past the interpolation threshold."""
    rng, n = draw(generators()), draw(st.integers(2, 4))
    d = n + rng.integers(least_spare, 5)
    return plain_matrix(rng, n, d), draw(arrays(n)), draw(arrays(d))


@st.composite
def awkward_systems(draw, spoil):
    n, d = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    X = plain_matrix(draw(generators()), n, d, spoil)
    return X, draw(awkward_arrays(n)), draw(awkward_arrays(d))


TALL = floats([1, 2], [3, -1], [-2, 0.5])
WIDE = floats([1, 3, -2], [2, -1, 0.5])
COSINES = np.cos(np.outer(np.arange(40), np.arange(60) + 0.5) * np.pi / 60)
LONG = np.sin(np.arange(260.0) ** 2).reshape(130, 2)


def any_shape(test):
    for system in [
        (floats([2]), floats(3), floats(-1)),
        (floats([1, -2, 2]), floats(3), floats(1, 1, -4)),
        (floats([1], [-2], [2]), floats(3, 1, 4), floats(5)),
        (TALL, floats(1, -2, 4), floats(3, 1)),
        (WIDE, floats(0, 0), floats(3, 1, 2)),
        (WIDE, floats(1, -2), floats(0, 0, 0)),
        (WIDE, floats(1e-12, -2e-12), floats(3e-12, 1e-12, 2e-12)),
        (floats([2e-4, 0, 0], [0, 3e-4, 4e-4]), floats(1, -2), floats(3, 1, 2)),
        (floats([2e6, 0, 0], [0, 3e6, 4e6]), floats(1e30, -2e30), floats(3e24, 1e24, 2e24)),
        (floats([2, 0, 0], [0, 0.0021, 0]), floats(1, -2), floats(3, 1, 2)),
        (np.eye(40) + COSINES[:, :40] / 20, np.sin(np.arange(40)), np.ones(40)),
        (LONG, np.sin(np.arange(130)), floats(3, 1)),
    ]:
        test = example(system=system)(test)
    return given(system=awkward_systems(stretched))(test)


def any_rank(test):
    for system in [
        (floats([0]), floats(3), floats(-1)),
        (np.zeros((2, 3)), floats(1, -2), floats(3, 1, 2)),
        (floats([1, 0], [2, 0], [-2, 0]), floats(1, -2, 4), floats(3, 1)),
        (floats([1, 2, -2], [0, 0, 0]), floats(1, -2), floats(3, 1, 2)),
        (floats([1, 1], [0, 0]), floats(1, -2), floats(3, 1)),
        (floats([1, 1], [0, 0], [1, 1]), floats(1, -2, 4), floats(3, 1)),
        (floats([1, 0, 0], [1, 0, 0]), floats(1, 4), floats(3, 1, 2)),
    ]:
        test = example(system=system)(test)
    return given(system=awkward_systems(with_zeros_and_repeats))(test)


def agrees_on_fit(*arguments):
    agrees(*arguments, scale=weight_scale(*arguments))


def assert_fits_by_moving_along_rows(X, y, w, w0):
    require(np.shape(w) == w0.shape, "The result should hold one weight for each column of X.")
    scale = weight_scale(X, y, w0)
    assert_close(X @ w, y, "the predictions on the training rows", scale=100 * scale)
    unseen = np.linalg.svd(X)[2][len(X) :]
    assert_close(
        unseen.T @ unseen @ w, unseen.T @ unseen @ w0, "the part of w that X cannot see", scale=100 * scale
    )


@core("min_norm_solution")
@given(system=wide_systems())
def test_min_norm_ordinary(system):
    """It gives the shortest exact fit when there are at least as many columns as rows."""
    agrees_on_fit(*system[:2])


@corner("min_norm_solution")
@any_shape
def test_min_norm_any_shape(system):
    """It holds for tall X too, for one row or column, and for tiny, huge and ill-conditioned data."""
    agrees_on_fit(*system[:2])


@corner("min_norm_solution")
@any_rank
def test_min_norm_any_rank(system):
    """It holds when rows or columns are zero or repeated."""
    agrees_on_fit(*system[:2])


@promise("min_norm_solution")
@given(system=wide_systems(least_spare=1))
def test_min_norm_wastes_nothing(system):
    """With columns to spare it fits every row, and has no part that the rows cannot see."""
    X, y, w0 = system
    assert_fits_by_moving_along_rows(X, y, student(X, y), np.zeros_like(w0))


@core("descent_limit")
@given(system=wide_systems())
def test_limit_ordinary(system):
    """It gives the end of the descent when there are at least as many columns as rows."""
    agrees_on_fit(*system)


@corner("descent_limit")
@any_shape
def test_limit_any_shape(system):
    """It holds for tall X too, from any start, and for tiny, huge and ill-conditioned data."""
    agrees_on_fit(*system)


@corner("descent_limit")
@any_rank
def test_limit_any_rank(system):
    """It holds when rows or columns are zero or repeated."""
    agrees_on_fit(*system)


@promise("descent_limit")
@given(system=wide_systems(least_spare=1))
def test_limit_remembers_its_start(system):
    """With columns to spare it fits every row, and keeps the part of the start that the rows cannot see."""
    X, y, w0 = system
    assert_fits_by_moving_along_rows(X, y, student(X, y, w0), w0)


@st.composite
def layers(draw, least=2, entries=arrays):
    n, d, p = (draw(st.integers(least, 5)) for _ in range(3))
    if draw(generators()).random() < 0.25:
        n = p = d
    return draw(entries((n, d))), draw(entries((d, p)))


def sum_scale(X, W):
    return float((np.abs(X) @ np.abs(W)).max())


@core("relu_features")
@given(layer=layers())
def test_relu_ordinary(layer):
    """It gives the output of every unit on every input."""
    agrees(*layer, scale=sum_scale(*layer))


@corner("relu_features")
@given(layer=layers(1, awkward_arrays))
@example(layer=(floats([2]), floats([3])))
@example(layer=(floats([2]), floats([-3])))
@example(layer=(floats([1, -1]), WIDE))
@example(layer=(TALL, floats([1], [2])))
@example(layer=(floats([1, 1], [0, 0]), floats([1, 2], [-1, -2])))
@example(layer=(TALL * 1e-8, WIDE * 1e-8))
@example(layer=(TALL * 1e20, WIDE * 1e20))
@example(layer=(COSINES[:, :2], np.tile(WIDE, 50)))
def test_relu_corners(layer):
    """It holds for one input or unit, for sums of exactly zero, and for tiny and huge values."""
    agrees(*layer, scale=sum_scale(*layer))


@promise("relu_features")
@given(layer=layers())
def test_relu_splits_the_sum(layer):
    """A unit and its mirror image share the weighted sum: one puts out its size, the other nothing."""
    X, W = layer
    got = student(X, np.hstack([W, -W]))
    require(np.shape(got) == (len(X), 2 * W.shape[1]), "There should be a row per input, a column per unit.")
    unit, mirror = np.hsplit(got, 2)
    assert_close(unit - mirror, X @ W, "a unit minus its mirror image", scale=sum_scale(X, W))
    assert_close(unit + mirror, np.abs(X @ W), "a unit plus its mirror image", scale=sum_scale(X, W))


@st.composite
def sweeps(draw):
    """Rising widths on both sides of the threshold, and at it."""
    rng, n, t = draw(generators()), draw(st.integers(3, 5)), draw(st.integers(2, 6))
    widths = [int(rng.integers(2, n)), n, n + int(rng.integers(1, 4))]
    columns = widths[-1] + int(rng.integers(0, 3))
    F_train = plain_matrix(rng, n, columns, widths=widths)
    return F_train, draw(arrays(n)), draw(arrays((t, columns), -3, 3)), draw(arrays(t)), widths


@st.composite
def awkward_sweeps(draw):
    rng, (n, t, columns) = draw(generators()), (draw(st.integers(1, 6)) for _ in range(3))
    widths = rng.integers(1, columns + 1, rng.integers(1, 5)).tolist()
    spoil = with_zeros_and_repeats if rng.random() < 0.6 else None
    F_train = plain_matrix(rng, n, columns, spoil, widths=widths)
    return F_train, draw(awkward_arrays(n)), draw(arrays((t, columns))), draw(awkward_arrays(t)), widths


def agrees_on_curve(F_train, y_train, F_test, y_test, widths):
    train_scale = float(np.mean(y_train**2))
    agrees(F_train, y_train, F_test, y_test, widths, scale=(train_scale, train_scale + np.mean(y_test**2)))


def as_list_or_array(check, *data, widths):
    """The widths may be taken for a list or for an array. A failure shows them as a list."""
    return in_either_form(check, (*data, widths), (*data, np.array(widths)))


@core("double_descent_curve")
@given(sweep=sweeps())
def test_curve_ordinary(sweep):
    """It gives both errors at widths below, at and past the number of training rows."""
    as_list_or_array(agrees_on_curve, *sweep[:-1], widths=sweep[-1])


PROBES = floats([2, 1, -1], [0.5, -3, 1], [1, 1, 4])


@corner("double_descent_curve")
@given(sweep=awkward_sweeps())
@example(sweep=(floats([2]), floats(3), floats([1]), floats(4), [1]))
@example(sweep=(WIDE, floats(1, -2), PROBES, floats(3, 1, 2), [3, 1, 2]))
@example(sweep=(WIDE, floats(1, -2), PROBES, floats(3, 1, 2), [1, 3, 3, 1]))
@example(sweep=(WIDE, floats(1, -2), PROBES[:1], floats(3), [2]))
@example(sweep=(WIDE, floats(0, 0), PROBES, floats(3, 1, 2), [1, 2, 3]))
@example(sweep=(WIDE, floats(1e-9, -2e-9), PROBES, floats(3e-9, 1e-9, 2e-9), [1, 2, 3]))
@example(sweep=(floats([2e-4, 0, 0], [0, 3e-4, 4e-4]), floats(1, -2), PROBES, floats(3, 1, 2), [2, 3]))
@example(sweep=(floats([2, 0, 0], [0, 0.0021, 0]), floats(1, -2), PROBES, floats(3, 1, 2), [2, 3]))
@example(sweep=(floats([0, 1, 1], [0, 0, 0]), floats(1, -2), PROBES, floats(3, 1, 2), [1, 2, 3]))
@example(sweep=(floats([1, 0, 0], [1, 0, 0]), floats(1, 4), PROBES, floats(3, 1, 2), [1, 2, 3]))
@example(sweep=(floats(np.arange(1, 61) / 60), floats(2e20), COSINES, np.ones(40), [*range(60, 0, -5)]))
@example(sweep=(LONG, np.sin(np.arange(130)), LONG[::-1] + 1, np.cos(np.arange(130)), [1, 2]))
def test_curve_corners(sweep):
    """It holds for widths in any order or repeated, single rows, and zero or repeated features."""
    as_list_or_array(agrees_on_curve, *sweep[:-1], widths=sweep[-1])


@promise("double_descent_curve")
@given(sweep=sweeps())
def test_curve_interpolates(sweep):
    """From the threshold on, the fit is exact, so shifting the targets shows up in the test error alone."""
    F_train, y_train, _, y_test, widths = sweep
    shift = y_test[0]
    expected = floats([0, 0], [shift**2, shift**2])

    def interpolates(*sweep):
        assert_close(
            student(*sweep), expected, "the training and test errors", scale=100 * np.mean(y_train**2)
        )

    as_list_or_array(interpolates, F_train, y_train, F_train, y_train + shift, widths=widths[1:])
