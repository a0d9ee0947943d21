"""Which pairs are worth weighing, and what each weighs over all the exercises."""

import heapq
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.copying.index import MOST_HOLDERS, Index, as_mask, members_of
from grader.classroom.copying.matches import Match, match

_PARTNERS = 7  # weighed for each student
_RAREST_ANSWERS = 5


@dataclass(frozen=True)
class Pair:
    students: tuple[int, int]
    bits: float
    matches: list[Match]  # those that count, the strongest first


def candidates(indexes: Sequence[Index], size: int) -> set[tuple[int, int]]:
    """Each student with the few who share most of their rare things. Common things are never looked up."""
    combinations = [list(_rarest_answers(indexes, student)) for student in range(size)]
    holders = defaultdict(list)
    for student, keys in enumerate(combinations):
        for key in keys:
            holders[key].append(student)
    found = set()
    for student in range(size):
        together = (holders[key] for key in combinations[student])
        votes = Counter(_votes(item for item in together if len(item) <= MOST_HOLDERS))
        for index in indexes:
            if student in index.answers:
                votes.update(_votes(index.rare_holders(student)))
        del votes[student]
        found |= {(min(student, other), max(student, other)) for other, _ in votes.most_common(_PARTNERS)}
    for index in indexes:
        for alike in index.by_behaviour.values():
            found.update(itertools.combinations(alike, 2) if len(alike) <= MOST_HOLDERS else ())
    return found


def _votes(rare: Iterable[Sequence[int]]) -> dict[int, float]:
    """With a square root, so that several exercises outvote one long answer."""
    votes: dict[int, float] = defaultdict(float)
    for holders in rare:
        for student in holders:
            votes[student] += 1 / len(holders) ** 2
    return {student: math.sqrt(count) for student, count in votes.items()}


def _rarest_answers(indexes: Sequence[Index], student: int) -> Iterator[Hashable]:
    """Answers that are each too common to look up may be rare together."""
    coded = [
        index for index in indexes if student in index.answers and not index.answers[student].is_derivation
    ]
    wholes = [whole for index in coded if (whole := index.whole(student))[0] > 1]
    rarest = [key for _, key in heapq.nsmallest(_RAREST_ANSWERS, wholes)]
    for count in range(2, _RAREST_ANSWERS + 1):
        yield from itertools.combinations(rarest, count)


def weigh(indexes: Sequence[Index], first: int, second: int) -> Pair:
    both = [index for index in indexes if first in index.answers and second in index.answers]
    # True lines of mathematics are alike for good reason.
    both = [
        item for item in both if not item.answers[first].is_derivation or item.failing_alike(first, second)
    ]
    ring = _ring(both, first, second)
    matches: list[Match] = []
    for index in both:
        matches.append(match(index, first, second, ring, matches))
    matches.sort(key=lambda item: -item.bits)
    # A copy may be of some exercises only. Choosing the best few costs the bits that name them.
    totals = itertools.accumulate((item.bits for item in matches), initial=0.0)
    bits, count = max((total - math.log2(math.comb(len(both), at)), at) for at, total in enumerate(totals))
    return Pair((first, second), bits, [item for item in matches[: max(count, 1)] if item.bits > 0])


def _ring(indexes: Sequence[Index], first: int, second: int) -> int:
    """The two, and whoever shares their rare code again and again, which must not make it look common."""
    masks = [index.sharers(index.shared(first, second)) for index in indexes]
    rare = [mask for mask in masks if mask.bit_count() <= 2 * MOST_HOLDERS]
    times = Counter(student for mask in rare for student in members_of(mask))
    often = [student for student, count in times.items() if count >= max(2, times[first] / 2)]
    # Where most of the class has it, it is simply how the exercise is done.
    limit = min(MOST_HOLDERS, max((len(index.answers) for index in indexes), default=0) * 0.6)
    return as_mask({first, second, *(often if len(often) <= limit else [])})
