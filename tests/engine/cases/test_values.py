"""Plain data comes back as it was sent, and any other bytes are refused."""

import contextlib

import msgspec
import numpy as np
import pytest
from damage import damaged
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.cases.comparison import difference
from grader.cases.literals import as_text
from grader.cases.values import PAIRS, TooLarge, WireError, decode, decode_as_lists, encode, encode_result

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
ROOM = 1 << 16
INDICES = arrays(np.int64, st.integers(0, 4))
ODD_INDICES = INDICES | arrays(st.sampled_from(["?", "d", "i", ">i8"]), 2) | arrays(np.int64, (1, 2))
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
ARRAYS = arrays(st.sampled_from(["?", "int64", *"dDe"]), array_shapes(min_dims=0, min_side=0, max_side=3))
VALUES = st.recursive(
    ATOMS | ARRAYS, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=8
)
TREES = st.recursive(
    st.integers(-1, 12) | st.sampled_from([2**62, "<f8", "|O", "0x1", 1.5, None]) | st.binary(max_size=16),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=12,
)


@seeded
@given(VALUES)
def test_plain_data_comes_back_as_it_was_sent(value):
    assert repr(decode(encode(value))) == repr(value)


@pytest.mark.parametrize("kind", [np.int64, np.uint64, np.int32, np.float32, np.bool_])
def test_numbers_keep_their_class(kind):
    array, single = decode(encode((np.ones(2, kind), kind(1))))
    assert type(array[0]) is type(single) is kind


@seeded
@given(st.binary(max_size=40) | TREES.map(msgspec.msgpack.encode) | damaged(VALUES.map(encode)))
def test_any_bytes_are_a_value_that_can_be_judged_or_are_refused(data):
    with contextlib.suppress(WireError), np.errstate(all="ignore"):
        value = decode(data)
        for expected in (0.123456, np.full((2, 1), 0.123456), (0.123456, np.ones(2))):
            assert difference(value, expected)
        assert len(as_text(value)) < 1000


@pytest.mark.parametrize(
    "data",
    [
        b"\x92\x00" * 100_000 + b"\x00",
        b"\xdd\xff\xff\xff\xff",
        msgspec.msgpack.encode([3, "<f8", [0, 2**40], b""]),
    ],
    ids=range(3),
)
def test_bombs_are_refused(data):
    with pytest.raises(WireError):
        decode(data)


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
            read(msgspec.msgpack.encode([PAIRS, pairs]))
