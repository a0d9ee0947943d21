"""Double descent: the exact risk, and flatness."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, promise, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes, reals


@st.composite
def sizes(draw):
    """(n, p), well away from the threshold on either side."""
    rng = draw(generators())
    small = int(rng.integers(2, 30))
    large = small + int(rng.integers(3, 30))
    return (small, large) if rng.random() < 0.5 else (large, small)


@core("isotropic_risk")
@given(size=sizes(), signal=reals(0.2, 9), noise_var=magnitudes(0.05, 5))
def test_risk_ordinary(size, signal, noise_var):
    """It gives the risk on both sides of the threshold."""
    agrees(*size, signal, noise_var)


def around_the_threshold(test):
    for n in (1, 2, 3, 10, 10**6):
        for p in range(max(1, n - 2), n + 3):
            test = example(n=n, p=p, signal=2.0, noise_var=0.5)(test)
    return test


@corner("isotropic_risk")
@given(
    n=st.integers(1, 40), p=st.integers(1, 40), signal=magnitudes(1e-9, 1e9), noise_var=magnitudes(1e-9, 1e9)
)
@around_the_threshold
@example(n=4, p=10, signal=0.0, noise_var=1e-12)
@example(n=10, p=4, signal=0.0, noise_var=1e-12)
@example(n=5, p=5, signal=0.0, noise_var=1e-12)
@example(n=10**6, p=1, signal=2.0, noise_var=0.5)
@example(n=1, p=10**6, signal=2e24, noise_var=5e29)
def test_risk_corners(n, p, signal, noise_var):
    """It is infinite just where it should be, and holds for no signal and for tiny and huge values."""
    agrees(n, p, signal, noise_var)


@promise("isotropic_risk")
@given(size=sizes(), signal=reals(0.2, 9), noise_var=magnitudes(0.05, 5))
def test_risk_mirrors(size, signal, noise_var):
    """Swapping n and p keeps the cost of the noise; the wide fit also loses the signal that it cannot see."""
    small, large = sorted(size)
    tall = student(large, small, signal, noise_var)
    require(isinstance(tall, int | float), "The risk should be one number.")
    unseen = signal * (large - small) / large
    assert_close(student(small, large, signal, noise_var), tall + unseen, "the risk with n and p swapped")


@st.composite
def hessians(draw):
    d = draw(st.integers(2, 5))
    root = draw(arrays((d, d), -2, 2))
    return (root @ root.T + np.eye(d)).round(1)


@st.composite
def awkward_hessians(draw):
    root = draw(awkward_arrays((draw(st.integers(1, 6)), draw(st.integers(1, 6)))))
    return root @ root.T


@core("flatness_penalty")
@given(hessian=hessians(), std=magnitudes(0.05, 3))
def test_flatness_ordinary(hessian, std):
    """It gives the expected rise in a bowl that curves in every direction."""
    agrees(hessian, std)


@corner("flatness_penalty")
@given(hessian=awkward_hessians(), std=magnitudes(1e-8, 1e5))
@example(hessian=np.array([[3]], dtype=float), std=0.5)
@example(hessian=np.array([[2, -1], [-1, 3]], dtype=float), std=0.0)
@example(hessian=np.zeros((2, 2)), std=0.5)
@example(hessian=np.array([[1, -1], [-1, 1]], dtype=float), std=0.5)
@example(hessian=np.diag([4.0, 0.0, 1.0]), std=1.0)
@example(hessian=np.array([[2e-14, 1e-14], [1e-14, 3e-14]], dtype=float), std=1e-9)
@example(hessian=np.diag(np.arange(60.0)) + 0.5, std=3e20)
def test_flatness_corners(hessian, std):
    """It holds with flat directions, one weight or many, no jitter, and tiny and huge values."""
    agrees(hessian, std)


@promise("flatness_penalty")
@given(hessian=hessians(), std=magnitudes(0.05, 3))
def test_flatness_is_an_average(hessian, std):
    """It equals the mean rise over a set of jitters that has the same mean and covariance."""
    d = len(hessian)
    jitters = std * np.sqrt(d) * np.vstack([np.eye(d), -np.eye(d)])
    rises = [jitter @ hessian @ jitter / 2 for jitter in jitters]
    assert_close(student(hessian, std), float(np.mean(rises)), "the expected rise")
