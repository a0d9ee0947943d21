"""From a class's stored results to the pairs that stand out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.classroom.copying.answers import Answer, answers_in
from grader.classroom.copying.background import Background, background_of
from grader.classroom.copying.index import MOST_HOLDERS, Index
from grader.classroom.copying.matches import Match
from grader.classroom.copying.pairs import Pair, candidates, weigh
from grader.course.folder import Course
from grader.result import Result

ENOUGH_RARE_MISTAKES = 3
_MARGIN, _MARGIN_IN_TINY_CLASS = 8.0, 2.2  # in bits, and in bits for each doubling of the class
_LEAST_COINCIDENCE = 5.0
_LEAST_FOR_ONE_ANSWER = 1.5  # times the bits of 1 in n


@dataclass(frozen=True)
class Evidence:
    pairs: list[Pair]  # those that stand out from chance, the strongest first
    coincidences: list[Pair]  # each with its rare matches, which are not enough
    needed_bits: float
    unknown: list[str]  # exercises that the course lacks, so that nothing could be discounted as given


def find_evidence(results: Iterable[Result], course: Course | None) -> Evidence:
    """The pairs hold positions in `results`."""
    answers: dict[str, dict[int, Answer]] = defaultdict(dict)
    size = 0
    for size, result in enumerate(results, 1):
        for answer in answers_in(result):
            answers[answer.name][size - 1] = answer
    indexes, unknown = [], []
    for name, written in answers.items():
        if course and (exercise := course.find(name)):
            background = background_of(course, exercise)
        else:
            mistakes = {answer.mistake for answer in written.values() if answer.mistake}
            background = Background(mistakes=mistakes, opaque=set(answers))
            unknown.append(name)
        indexes.append(Index(name, written, background))

    weighed = [weigh(indexes, *students) for students in sorted(candidates(indexes, size))]
    weighed.sort(key=lambda pair: -pair.bits)
    needed = _needed_bits(size)
    pairs = [pair for pair in weighed if _stands_out(pair, needed)]
    weaker = [pair for pair in weighed if not _stands_out(pair, needed)]
    return Evidence(pairs, _coincidences(weaker, pairs), needed, unknown)


def _stands_out(pair: Pair, needed_bits: float) -> bool:
    """In a small class even a mistake that nobody else makes weighs little, so mistakes are also counted."""
    mistakes = sum(_is_rare_mistake(item) and item.behaviour_bits > 0 for item in pair.matches)
    return pair.bits >= needed_bits or mistakes >= ENOUGH_RARE_MISTAKES


def _needed_bits(size: int) -> float:
    """The largest coincidence that is expected among so many pairs, and a margin."""
    size = max(size, 2)
    return math.log2(math.comb(size, 2)) + min(_MARGIN, _MARGIN_IN_TINY_CLASS * math.log2(size))


def rings(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """The pairs that are linked through a student, in the order of their strongest."""
    by_student = defaultdict(list)
    for pair in pairs:
        for student in pair.students:
            by_student[student].append(pair)
    found = []
    for pair in pairs:
        linked, waiting = {}, list(pair.students)
        while waiting:
            for other in by_student.pop(waiting.pop(), []):
                linked[other.students] = other
                waiting += other.students
        if linked:
            found.append(sorted(linked.values(), key=lambda item: (-item.bits, item.students)))
    return found


def _coincidences(weaker: Sequence[Pair], stronger: Sequence[Pair]) -> list[Pair]:
    """One pair stands for all who share the same thing."""
    seen = {_what_is_shared(item) for pair in stronger for item in pair.matches}
    found = []
    for pair in weaker:
        striking = list(filter(_is_striking, pair.matches))
        if not seen.issuperset(map(_what_is_shared, striking)):
            seen.update(map(_what_is_shared, striking))
            found.append(Pair(pair.students, sum(item.bits for item in striking), striking))
    return sorted(found, key=lambda pair: -pair.bits)


def _what_is_shared(item: Match) -> tuple[str, object]:
    return item.index.name, tuple(item.failing_alike) if _is_rare_mistake(item) else item.sharers


def _is_striking(item: Match) -> bool:
    least = _LEAST_FOR_ONE_ANSWER * item.index.surprise(0)
    return _is_rare_mistake(item) or item.code_bits >= max(least, _LEAST_COINCIDENCE)


def _is_rare_mistake(item: Match) -> bool:
    most = min(max(2, len(item.index.answers) // 5), MOST_HOLDERS)
    return 1 < len(item.failing_alike) <= most and not item.is_listed
