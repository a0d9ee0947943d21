"""The weight of what two students share in one exercise, beyond what their other exercises have shown.

Weights are in bits: 8 bits is as surprising as something that one student in 256 does. The constants were
tuned on synthetic classes, as docs/copying.md describes.
"""

import functools
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from grader.classroom.copying.index import MOST_HOLDERS, Index

_RARE_SHARE = 0.05
_FIRST_RARE_FEATURE, _EACH_FURTHER_ONE = 0.5, 0.9  # features overlap, so each counts for less than the last
_COST_OF_DIFFERING = 4.0
_LEAST_TO_SHOW_A_STYLE = 3  # other students
# Students come on their own to a mistake that the course lists, and to a slip that the grader can explain.
_LISTED, _EXPLAINED, _UNEXPLAINED = 0.5, 1.0, 1.5


@dataclass
class Match:
    index: Index
    sharers: int  # the mask of those who have everything that the two answers have in common
    overlap: float
    failing_alike: list[int]
    mistake: str | None = None  # that both have made
    code_bits: float = 0.0
    behaviour_bits: float = 0.0
    rare_shapes: set[int] = field(default_factory=set)

    @property
    def bits(self) -> float:
        """The same code behaves the same, so the two are never added."""
        if self.failing_alike:
            return max(self.code_bits, self.behaviour_bits)
        return self.code_bits - _COST_OF_DIFFERING * (1 - self.overlap)

    @property
    def is_listed(self) -> bool:
        return self.mistake in self.index.background.mistakes


def match(index: Index, first: int, second: int, ring: int, earlier: Sequence[Match]) -> Match:
    """`ring` is the mask of the two and of those who share with them throughout."""
    shared = index.shared(first, second)
    found = Match(
        index, index.sharers(shared), index.overlap(first, second), index.failing_alike(first, second)
    )
    fresh = _without_habits(index, shared, {shape for item in earlier for shape in item.rare_shapes})
    if fresh:
        _weigh_code(found, fresh, ring, earlier)
    if found.failing_alike:
        found.mistake = index.answers[first].mistake or index.answers[second].mistake
        is_habit = fresh != shared and not found.rare_shapes
        is_repeated = found.mistake and any(item.mistake == found.mistake for item in earlier)
        if not is_habit and not is_repeated:
            factor = _LISTED if found.is_listed else _EXPLAINED if found.mistake else _UNEXPLAINED
            in_ring = sum(ring >> student & 1 for student in found.failing_alike[: 2 * MOST_HOLDERS])
            found.behaviour_bits = factor * index.surprise(len(found.failing_alike) - in_ring)
    return found


def _without_habits(index: Index, shared: frozenset[int], counted: set[int]) -> frozenset[int]:
    """A rare idiom that has been counted in another exercise is left out, with all that is built on it."""

    @functools.cache
    def is_habit(feature: int) -> bool:
        if feature not in shared:
            return False
        parts, shape = index.features[feature]
        is_rare = len(index.holders[feature]) <= MOST_HOLDERS + _RARE_SHARE * len(index.answers)
        return is_rare and (shape in counted or any(map(is_habit, parts)))

    return frozenset(feature for feature in shared if not is_habit(feature)) if counted else shared


def _weigh_code(found: Match, shared: frozenset[int], ring: int, earlier: Sequence[Match]) -> None:
    index = found.index
    sharers = index.sharers(shared)
    others = sharers & ~ring
    foreseen = sum(answer.every.keys() >= shared for answer in index.background.foreseen)
    bits = index.surprise(others.bit_count() + foreseen)
    # If those who shared an earlier answer share this one too, it is a style that many have.
    for item in earlier:
        if (both := (item.sharers & others).bit_count()) >= _LEAST_TO_SHOW_A_STYLE:
            bits = min(bits, math.log2((item.sharers & ~ring).bit_count() / both))
    if sharers.bit_count() <= MOST_HOLDERS:
        # A count can show no more than 1 in n. Several rare features at once are rarer than that.
        facts, found.rare_shapes = _rare_features(index, shared, sharers.bit_count())
        ranked = enumerate(sorted(facts, reverse=True))
        beyond = sum(fact * _FIRST_RARE_FEATURE * _EACH_FURTHER_ONE**rank for rank, fact in ranked)
        bits += beyond / math.sqrt(1 + others.bit_count())
    found.code_bits = found.overlap**2 * bits


def _rare_features(index: Index, shared: frozenset[int], sharers: int) -> tuple[list[float], set[int]]:
    """The bits of each rare feature beyond those of its rarest part, and the features' shapes."""
    size = len(index.answers)

    def others(feature: int) -> int:
        is_given = feature not in index.masks
        return size if is_given else len(index.holders[feature]) - sharers + index.foreseen[feature]

    facts: dict[Hashable, float] = {}
    shapes = set()
    for feature in shared:
        (parts, shape), count = index.features[feature], others(feature)
        if count > _RARE_SHARE * size or index.foreseen[feature]:
            continue
        bits = index.surprise(count) - index.surprise(min(map(others, parts), default=size))
        if bits >= 1:
            # Features that always come together are one fact. With no other holder, that cannot be seen.
            fact = ("holders", index.masks[feature]) if count else shape
            facts[fact] = max(facts.get(fact, 0.0), bits)
            shapes.add(shape)
    return list(facts.values()), shapes
