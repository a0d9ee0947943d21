"""One submission, named by BENCH_SUBMISSION, under plain pytest and Hypothesis."""

import os
import runpy

import peer_checks
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

COUNTS, SIZES, PRIORS = st.integers(1, 1000), st.integers(1, 8), st.floats(1, 9)


def filled(shape):
    return arrays(float, shape, elements=st.floats(-5, 5))


def matrix_with(axis):
    return st.tuples(SIZES, SIZES).flatmap(
        lambda shape: st.tuples(filled(shape), filled(shape[axis]), PRIORS)
    )


INPUTS = {
    "bernoulli_mle": st.tuples(COUNTS, COUNTS),
    "beta_map": st.tuples(COUNTS, COUNTS, PRIORS, PRIORS),
    "polynomial_features": st.tuples(filled(SIZES), SIZES),
    "ridge_closed_form": matrix_with(0),
    "decompose_error": matrix_with(1),
    "k_fold": st.integers(2, 16).flatmap(lambda n: st.tuples(st.just(n), st.integers(2, n), COUNTS)),
}


@pytest.mark.parametrize("name", INPUTS)
def test_exercise(name):
    function = runpy.run_path(os.environ["BENCH_SUBMISSION"])[name]

    @settings(max_examples=peer_checks.CASES[name], deadline=None, database=None, derandomize=True)
    @given(INPUTS[name])
    def check(arguments):
        getattr(peer_checks, name)(function, *arguments)

    check()
