"""An exercise's checks as they were drawn: the inputs, and what the reference made of them."""

import functools
from typing import Literal

from msgspec import Struct

from grader.cases.batch import Batch
from grader.testing.marks import Kind
from grader.testing.trial import Call
from grader.wire.messages import Outcome

FORMAT = 1


class Case(Struct, array_like=True, gc=False):
    """A case is judged in one of three ways.

    compare: each call has an expected outcome, so the test's body need not run.
    replay: the calls are made in bulk beforehand, and the body runs on their outcomes.
    live: the body runs and makes each call itself, because it passes a callable.
    """

    mode: Literal["compare", "replay", "live"]
    inputs: bytes
    calls: list[Call]
    mistakes: dict[str, list[Outcome]] = {}  # filled in as needed; a handout has them all


class Check(Struct, dict=True):
    file: str  # from the course's root; empty for the docstring's example
    test: str
    kind: Kind
    title: str
    cases: list[Case]  # smallest first
    scored: bool = True

    @functools.cached_property
    def batch(self) -> Batch:
        return Batch([call for case in self.cases if case.mode != "live" for call in case.calls])


class KnownMistake(Struct, frozen=True):
    id: str
    message: str
    corner: bool


class Recording(Struct):
    format: int
    checks: list[Check]
    mistakes: list[KnownMistake] = []  # only in a handout, which has no marking files
