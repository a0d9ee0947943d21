"""An exercise's checks as they were drawn: the inputs, and what the reference made of them."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from grader.cases.calls import Answer, Call, Outcome, Record
from grader.course.marks import Kind

FORMAT = 1
Scale = float | tuple[float, ...]


class RecordedCall(Record):
    payload: bytes
    reference: Outcome | None = None  # left out of handouts
    expected: Outcome | None = None  # set by `agrees` and `expect`
    scale: Scale = 0.0
    rtol: float = 1e-6


class Case(Record):
    """One input of a check. Its mode says how it is judged.

    compare: each call has an expected outcome, so the check's body need not run.
    replay: the calls are made beforehand, with the check's others, and the body runs on their outcomes.
    live: the body runs and makes each call itself, because it passes a callable.
    """

    mode: Literal["compare", "replay", "live"]
    inputs: bytes
    calls: list[RecordedCall]
    mistakes: dict[str, list[Outcome]] = {}  # filled in as needed; a handout has them all


class Check(Struct, dict=True):
    file: str  # from the course's root; empty for the docstring's example
    test: str
    kind: Kind
    title: str
    cases: list[Case]  # smallest first
    scored: bool = True

    @functools.cached_property
    def batch(self) -> list[Call]:
        """The calls that are made beforehand."""
        return [Call(call.payload) for case in self.cases if case.mode != "live" for call in case.calls]


class Mistake(Struct, frozen=True):
    id: str
    message: str
    corner: bool
    share: float | None = None  # of the points under fair scoring, in place of the general rules
    is_convention: bool = False
    variant_of: str = ""  # the function that it is one variant of


class Recording(Struct):
    """What a .cases file holds, after its checksum."""

    format: int
    checks: list[Check]
    mistakes: list[Mistake] = []  # only in a handout, which has no marking files


@dataclass
class Cases:
    """All that marking one exercise takes. A handout has no reference, and no mistake's code."""

    checks: list[Check]
    bodies: dict[tuple[str, str], Callable]  # by a check's file and test
    mistakes: list[Mistake]
    reference: Answer | None
    mistaken_answers: dict[str, Answer]  # by a mistake's id
    fingerprint: str = ""  # of the scored recording
    probes: list[tuple[Check, Case]] = field(default_factory=list)  # for repairs; chosen when first needed
