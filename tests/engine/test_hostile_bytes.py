"""Any bytes give a result or a clear refusal."""

import contextlib

import msgspec
import numpy as np
import pytest
from homework import PARTS, beta_map_doing, grade, lost, make_grader, notebook, source, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.course.folder import Course
from grader.settings import Limits
from grader.submission.finding import Submission
from grader.submission.notes import skipped_notes
from grader.submission.planning import plan
from grader.testing.comparison import difference
from grader.testing.literals import as_text
from grader.wire.messages import Done, Outcome
from grader.wire.peer import framed, parse_message
from grader.wire.values import WireError, decode, encode

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
EXERCISES = Course().select(exercises=list(PARTS))

ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
ARRAYS = arrays.arrays(
    st.sampled_from(["?", "int64", *"dDe"]), arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
)
VALUES = st.recursive(
    ATOMS | ARRAYS, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=8
)
TREES = st.recursive(
    st.integers(-1, 12) | st.sampled_from([2**62, "<f8", "|O", "0x1", 1.5, None]) | st.binary(max_size=16),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=12,
)
PYTHON_SCRAPS = [*"()[]{}:'\"\\\n\t#%!@=,\0\f", "'''", "def ", "class ", "    ", "beta_map", "import ", "\nx"]


@st.composite
def damaged(draw, originals, scraps=None):
    data = bytearray(draw(originals))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 3))] = draw(st.binary(max_size=3) if scraps is None else scraps)
    return bytes(data)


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


@seeded
@given(damaged(st.just(msgspec.msgpack.encode(Done([Outcome(encode(1.0), output="text")], False)))))
def test_any_bytes_are_a_message_or_are_refused(data):
    with contextlib.suppress(WireError):
        assert isinstance(parse_message(data), msgspec.Struct)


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
    st.sampled_from(["hw.py", "hw.ipynb", "hw.zip"]),
    st.binary(max_size=60)
    | damaged(st.sampled_from([notebook(source()), zipped({"hw.py": source()}), source().encode("utf-16")]))
    | damaged(st.just(source().encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)),
)
def test_any_file_loads_or_is_flagged(name, data):
    submission = Submission({name: data}, EXERCISES, Limits())
    planned = plan(submission, submission.answers)
    assert submission.answers or submission.attention
    assert {name for module in planned.load({}).modules for name in module.functions} == set(
        submission.answers
    )
    assert all(note.startswith(name) for note in skipped_notes([planned]))


@seeded
@given(damaged(st.just(PARTS["fit_polynomial"].encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)))
def test_damage_to_one_function_leaves_the_others_whole(damage):
    text = source(fit_polynomial="\ndef spacer(): return 1\n" + damage.decode() + "\n")
    answers = Submission({"hw.py": text.encode()}, EXERCISES, Limits()).answers
    for name in ("ridge_closed_form", "ridge_with_intercept"):
        assert answers[name].statement.text == PARTS[name].strip()


@pytest.mark.parametrize(
    "text",
    [
        "(" * 100_000,
        "x = " + "1 + " * 100_000 + "1",
        "x = (\n" * 50_000,
        "-" * 200_000 + "1",
        "a" * 400_000 + " b",
    ],
    ids=range(5),
)
def test_monstrous_source_spoils_only_itself(text):
    answers = Submission({"hw.py": source(after=text).encode()}, EXERCISES, Limits()).answers
    assert [answer.statement.error for answer in answers.values()] == [""] * len(PARTS)


@pytest.mark.parametrize(
    "sent",
    [
        b"\xff\xff\xff\xff",
        framed(b"junk"),
        framed(msgspec.msgpack.encode(Done([], False))),
        framed(msgspec.msgpack.encode(Done([Outcome(b"\xc1")] * 100, False))),
    ],
    ids=range(4),
)
def test_a_worker_that_forges_messages_loses_that_exercise(isolation, sent):
    forging = beta_map_doing(
        "import gc, os",
        "server = next(item for item in gc.get_objects() if type(item).__name__ == 'Server')",
        f"server.write({sent!r}); os._exit(0)",
    )
    with make_grader(isolation=isolation) as grader:
        result = grade(grader, source(beta_map=forging))
    assert lost(result) == {"beta_map": "error"} and "crashed" not in result.exercises[0].message
