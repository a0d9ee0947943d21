"""Finding each part of the right result in a function's own, whatever its form and precision."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from grader.cases.comparison import is_numeric
from grader.marking.diagnosis.forms import Reader, as_asked, other_readers
from grader.marking.diagnosis.precision import Precision, precision_of
from grader.marking.diagnosis.samples import UNCOMPUTABLE, Sample


@dataclass(frozen=True)
class FoundPart:
    reader: Reader
    is_as_asked: bool  # in its place and its shape
    precision: Precision


def found_parts(samples: list[Sample]) -> list[FoundPart | None]:
    """For each part of the right result, how it is found in every sample, if it is."""
    return [next(_ways_to_find(samples, at), None) for at in range(len(samples[-1].right_parts))]


def _ways_to_find(samples: list[Sample], at: int) -> Iterator[FoundPart]:
    count = len(samples[-1].right_parts)
    if not all(len(item.right_parts) == count and is_numeric(item.right_parts[at]) for item in samples):
        return
    plain: Reader = functools.partial(as_asked, at=at)
    for reader in itertools.chain([plain], other_readers(samples, at)):
        try:
            precision = precision_of([item.of_part(reader(item), at) for item in samples])
        except UNCOMPUTABLE:
            continue
        if precision:
            yield FoundPart(reader, reader is plain, precision)
