"""Credit for right values: in another form, short of digits, or in only some parts of the result."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from grader.cases.calls import Answer, Outcome
from grader.cases.comparison import difference
from grader.cases.model import Cases, RecordedCall
from grader.cases.values import WireError, decode, encode
from grader.course.marks import MOST_SHARE
from grader.marking.checks import CheckRun, failed_core
from grader.marking.credit.passed import passed_share
from grader.marking.credit.rejudging import rejudged
from grader.marking.diagnosis.forms import other_readers, reads_all
from grader.marking.diagnosis.parts import FoundPart, found_parts, may_hold_a_part
from grader.marking.diagnosis.precision import Precision
from grader.marking.diagnosis.samples import UNCOMPUTABLE, Observation, Sample, observations, sample_from
from grader.messages import listed, ordinal, say

Parts = list[FoundPart | None]
_LEFT_TO_THE_CHECKS = Precision("exact", lambda _: False)


class Credit(NamedTuple):
    share: float
    reason: str


def credits_for_values(
    cases: Cases, runs: list[CheckRun], answer: Answer, is_listed_mistake: Callable[[], bool]
) -> Iterator[Credit]:
    seen = [item for item in observations(runs) if not item.right.error]
    ordinary = [item for item in seen if item.check.kind == "core"]
    if not ordinary or any(item.got.error for item in ordinary):
        return
    core = [run for run in runs if run.check.kind == "core"]
    others = [run for run in runs if run.check.kind != "core"]
    for parts in _readings(seen, ordinary, is_listed_mistake):
        correct = functools.partial(_corrected, parts)
        judged = rejudged(cases, core, answer, correct)
        if len(failed_core(judged)) < len(failed_core(core)) and _is_readable(parts, ordinary):
            passed = passed_share(cases, judged + rejudged(cases, others, answer, correct))
            yield Credit(_share_of(parts, ordinary) * passed, _reason(parts, passed))


def _readings(
    seen: list[Observation], ordinary: list[Observation], is_listed_mistake: Callable[[], bool]
) -> Iterator[Parts]:
    """The ways to read the results that are worth judging."""
    largest = _sample(ordinary[-1].got, ordinary[-1].right, ordinary[-1].call)
    # A check that states no array may accept others than the reference's, as that of an iteration does.
    is_stated = all(item.call.expected for item in ordinary)
    is_open = not is_stated and isinstance(largest.right, list | np.ndarray)
    parts = found_parts(_samples(ordinary)) if may_hold_a_part(largest) else []
    for at, part in enumerate(parts):
        if not part or part.precision.kind != "imprecise":
            continue
        # A small difference can be the very mistake, as with a faint penalty or a zero that is nearly met.
        if is_open or is_listed_mistake() or not all(_stays_near(part, at, item) for item in seen):
            parts[at] = None
    if any(parts):
        yield parts
    for reader in other_readers(largest, 0) if is_open else ():
        yield [FoundPart(reader, False, _LEFT_TO_THE_CHECKS)]


def _is_readable(parts: Parts, ordinary: list[Observation]) -> bool:
    """A reader that is left to the checks has been tried on one sample only."""
    untried = (part.reader for part in parts if part and part.precision is _LEFT_TO_THE_CHECKS)
    return all(reads_all(reader, _samples(ordinary)) for reader in untried)


def _samples(seen: list[Observation]) -> list[Sample]:
    return [_sample(item.got, item.right, item.call) for item in seen]


def _sample(got: Outcome, right: Outcome, call: RecordedCall) -> Sample:
    """With the checks' own tolerance, where a diagnosis would allow more."""
    sample = sample_from(got, right, call)
    sample.rtol = call.rtol
    return sample


def _stays_near(part: FoundPart, at: int, item: Observation) -> bool:
    """A typed constant is as nearly right at the corners as anywhere. An added epsilon is not."""
    if item.got.error:
        return True
    sample = _sample(item.got, item.right, item.call)
    try:
        found = sample.of_part(part.reader(sample), at)
    except UNCOMPUTABLE:
        return True
    is_finite = np.isfinite(found.got).all() and np.isfinite(found.right).all()
    return not is_finite or part.precision.holds(found)


def _corrected(parts: Parts, outcome: Outcome, call: RecordedCall) -> Outcome:
    right = call.expected or call.reference
    if outcome.error or right is None or right.error:
        return outcome
    try:
        sample = _sample(outcome, right, call)
        values = [_corrected_part(sample, at, part) for at, part in enumerate(parts)]
    except (*UNCOMPUTABLE, WireError):
        return outcome
    return replace(outcome, value=encode(tuple(values) if isinstance(sample.right, tuple) else values[0]))


def _corrected_part(sample: Sample, at: int, part: FoundPart | None) -> Any:
    """A wrong part is paid for once, by its share, so the checks see the right one in its place."""
    if part is None:
        return sample.right_parts[at]
    found = sample.of_part(part.reader(sample), at)
    return found.right if part.precision.kind != "exact" and part.precision.holds(found) else found.got


def _share_of(parts: Parts, ordinary: list[Observation]) -> float:
    # A part that only hands an argument back is no work, so having it right earns nothing.
    counted = [part for at, part in enumerate(parts) if not (part and _repeats_an_argument(ordinary, at))]
    shares = [MOST_SHARE ** len(_flaws(part)) for part in counted if part]
    return min(sum(shares) / len(counted), MOST_SHARE) if counted else 0.0


def _repeats_an_argument(ordinary: list[Observation], at: int) -> bool:
    def arguments(item: Observation) -> tuple[Any, ...]:
        return decode(item.call.payload, lambda _: print)

    def repeats(item: Observation, position: int) -> bool:
        return not difference(arguments(item)[position], item.sample().right_parts[at])

    positions = range(min(len(arguments(item)) for item in ordinary))
    return any(all(repeats(item, position) for item in ordinary) for position in positions)


def _flaws(part: FoundPart) -> list[str]:
    flaws = [] if part.is_as_asked else [say("flaw.form")]
    return flaws if part.precision.kind == "exact" else [*flaws, say(f"flaw.{part.precision.kind}")]


def _reason(parts: Parts, passed: float) -> str:
    right = [ordinal(at) for at, part in enumerate(parts) if part]
    if len(right) == len(parts):
        reason = say("right.all")
    else:
        reason = say("right.one" if len(right) == 1 else "right.several", parts=listed(right))
    if flaws := list(dict.fromkeys(flaw for part in parts if part for flaw in _flaws(part))):
        reason = say("apart_from", reason=reason, flaws=listed(flaws))
    return reason if passed == 1 else say("fails_other_checks", reason=reason)
