"""Finding each part of the right result in a function's own, whatever its form and precision."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from grader.cases.comparison import is_numeric
from grader.marking.diagnosis.forms import Reader, as_asked, other_readers, reads_all
from grader.marking.diagnosis.precision import Precision, is_near, precision_of
from grader.marking.diagnosis.samples import UNCOMPUTABLE, Sample


@dataclass(frozen=True)
class FoundPart:
    reader: Reader
    is_as_asked: bool  # in its place and its shape
    precision: Precision


def found_parts(samples: list[Sample]) -> list[FoundPart | None]:
    """For each part of the right result, how it is found in every sample, if it is."""
    return [next(_ways_to_find(samples, at), None) for at in range(len(samples[-1].right_parts))]


def may_hold_a_part(example: Sample) -> bool:
    """If it does not, no part is found in any samples that include it."""
    return any(
        is_near(example.of_part(reader(example), at))
        for at, right in enumerate(example.right_parts)
        if is_numeric(right)
        for reader, _ in _readers(example, at)
    )


def _readers(example: Sample, at: int) -> Iterator[tuple[Reader, bool]]:
    """Each with whether it finds the part as it was asked for."""
    if reads_all(plain := functools.partial(as_asked, at=at), [example]):
        yield plain, True
    yield from ((reader, False) for reader in other_readers(example, at))


def _ways_to_find(samples: list[Sample], at: int) -> Iterator[FoundPart]:
    count = len(samples[-1].right_parts)
    if not all(len(item.right_parts) == count and is_numeric(item.right_parts[at]) for item in samples):
        return
    for reader, is_as_asked in _readers(samples[-1], at):
        try:
            # The largest first, since it is the least likely to be near by chance.
            precision = precision_of(item.of_part(reader(item), at) for item in reversed(samples))
        except UNCOMPUTABLE:
            continue
        if precision:
            yield FoundPart(reader, is_as_asked, precision)
