"""The bulk comparison and the short wire form give what the general paths give."""

import subprocess
import sys

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.cases.batch import Batch
from grader.testing.comparison import outcome_difference
from grader.testing.trial import Call
from grader.wire import index_pairs
from grader.wire.messages import Error, Outcome
from grader.wire.values import TooLarge, WireError, decode, decode_as_lists, encode, encode_result

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
ROOM = 1 << 16
FINITE = st.floats(-1e9, 1e9)
FLOAT_ARRAYS = arrays(float, array_shapes(max_dims=2, min_side=0, max_side=3), elements=FINITE)
FLOATS = FINITE | FLOAT_ARRAYS
PARTS = (
    FLOATS | st.integers() | st.just(np.inf) | st.just(np.array([1.0, np.inf])) | st.lists(FINITE, max_size=2)
)
SCALES = st.sampled_from([0.0, 1e4, (0.0, 1e6), (1e6, 0.0, 1.0)])
NUDGES = st.sampled_from([0.0, 1e-12, 9e-7, 1.1e-6, -1.1e-6, 1e-4, 1.0, np.nan])
INDICES = arrays(np.int64, st.integers(0, 4))
ODD_INDICES = INDICES | arrays(st.sampled_from(["?", "d", "i", ">i8"]), 2) | arrays(np.int64, (1, 2))


def values_of(parts):
    return parts | st.lists(parts, min_size=1, max_size=3).map(tuple)


def returning(value):
    return Outcome(encode_result(value, ROOM))


def nudged(draw, value):
    if type(value) in (tuple, list):
        return type(value)(nudged(draw, part) for part in value)
    if type(value) is np.ndarray:
        return np.reshape([nudged(draw, item) for item in value.ravel().tolist()], value.shape)
    return (
        value * (1 + draw(NUDGES)) + draw(st.sampled_from([0, 0, 0, 1e-6])) if draw(st.booleans()) else value
    )


def verdicts(draw, parts, others):
    """Those of the batch, and those of the strict comparison."""
    values = draw(st.lists(values_of(parts), min_size=1, max_size=4))
    calls = [
        Call(b"", None, returning(value), draw(SCALES), draw(st.sampled_from([1e-6, 1e-3])))
        for value in values
    ]
    with np.errstate(all="ignore"):
        outcomes = [returning(draw(st.just(nudged(draw, value)) | others)) for value in values]
        strict = [
            not outcome_difference(got, call.expected, call.scale, call.rtol)
            for call, got in zip(calls, outcomes, strict=True)
        ]
        return Batch(calls).plainly_right(outcomes), strict


@seeded
@given(st.data())
def test_a_batch_of_floats_gets_the_strict_verdicts(data):
    bulk, strict = verdicts(data.draw, FLOATS, st.nothing())
    assert bulk == strict


@seeded
@given(st.data())
def test_a_batch_never_clears_what_the_strict_comparison_refuses(data):
    bulk, strict = verdicts(data.draw, PARTS, values_of(PARTS))
    assert all(passes for cleared, passes in zip(bulk, strict, strict=True) if cleared)


@pytest.mark.parametrize(
    "got",
    [
        returning(np.ones((3, 2))),
        returning(np.ones((2, 3)).view(np.int64)),
        Outcome(returning(np.ones((2, 3))).value, Error("ValueError", "ValueError", "")),
    ],
    ids=["transposed", "the same bits as integers", "an error beside the value"],
)
def test_the_right_numbers_in_another_guise_are_not_cleared(got):
    right = returning(np.ones((2, 3)))
    assert Batch([Call(b"", None, right)] * 3).plainly_right([right, got, right]) == [True, False, True]


def test_a_call_that_expects_no_value_is_not_cleared():
    raising = Outcome(error=Error("ValueError", "ValueError", ""))
    calls = [Call(b""), Call(b"", None, raising), Call(b"", None, returning(1))]
    assert Batch(calls).plainly_right([Outcome(), Outcome(), returning(2)]) == [False] * 3


@seeded
@given(
    st.lists(st.tuples(INDICES, INDICES) | st.tuples(INDICES, ODD_INDICES) | st.lists(INDICES), max_size=3)
)
def test_index_pairs_arrive_as_they_do_in_the_general_form(value):
    short = encode_result(value, ROOM)
    (general,) = decode(encode_result([value], ROOM))
    assert repr(decode(short)) == repr(general)
    assert repr(decode_as_lists(short)) == repr([[item.tolist() for item in pair] for pair in value])


def test_index_pairs_are_short_and_keep_to_the_size_limit():
    folds = [(np.arange(100), np.arange(3))] * 2
    assert len(encode_result(folds, ROOM)) < len(encode(folds)) / 4
    assert decode_as_lists(encode(folds)) == decode_as_lists(encode_result(folds, ROOM))
    with pytest.raises(TooLarge):
        encode_result(folds, 1600)


@pytest.mark.parametrize(
    "pairs",
    [[[[0.5], [1]]], [[[True], [1]]], [[[0]]], [[[[0]], [1]]], [[b"0", [1]]], [[[], []]] * 1001, None],
)
def test_forged_index_pairs_are_refused(pairs):
    for read in (decode, decode_as_lists):
        with pytest.raises(WireError):
            read(msgspec.msgpack.encode([index_pairs.TAG, pairs]))


LOAD_EVERY_BODY = """
import re, sys
from grader.cases.bodies import body_of
from grader.cases.recording import Check
from grader.course.folder import Course

course = Course()
for path in course.root.glob("tests/[hp]*/test_*.py"):
    for test in re.findall(r"^def (test\\w+)", path.read_text(encoding="utf-8"), re.M):
        body_of(course, None, Check(str(path), test, "core", "", []))
        assert "hypothesis" not in sys.modules, test
        print(test)
"""


def test_no_check_of_the_course_needs_hypothesis_to_be_replayed():
    done = subprocess.run(
        [sys.executable, "-c", LOAD_EVERY_BODY], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0 and "test_combine_corners" in done.stdout, done.stderr
