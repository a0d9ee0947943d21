"""Whatever a worker sends is a message or is refused."""

import contextlib

import msgspec
import pytest
from damage import damaged
from homework import FIRST_TWO, beta_map_doing, grade, lost, make_grader, source
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.cases.calls import Outcome
from grader.cases.values import WireError, encode
from grader.isolation.wire import Done, framed, parse_message

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@seeded
@given(damaged(st.just(msgspec.msgpack.encode(Done([Outcome(encode(1.0), output="text")], False)))))
def test_any_bytes_are_a_message_or_are_refused(data):
    with contextlib.suppress(WireError):
        assert isinstance(parse_message(data), msgspec.Struct)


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
        result = grade(grader, source(beta_map=forging), *FIRST_TWO)
    assert lost(result) == {"beta_map": "error"} and "crashed" not in result.exercises[0].message
