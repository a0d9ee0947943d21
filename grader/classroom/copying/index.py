"""One exercise's answers, indexed by feature and by wrong behaviour."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from grader.classroom.copying.answers import Answer
from grader.classroom.copying.background import Background
from grader.classroom.copying.features import Feature, Features, code_features, line_features

MOST_HOLDERS = 8  # of something that is called rare: a ring of six, and two more by chance


class Index:
    """Students are known by their position in the class. A mask is a set of them, with a bit for each."""

    def __init__(self, name: str, answers: dict[int, Answer], background: Background) -> None:
        self.name, self.answers, self.background = name, answers, background
        self.features: dict[int, Feature] = {}
        self.holders: dict[int, list[int]] = defaultdict(list)
        self.by_behaviour: dict[str, list[int]] = defaultdict(list)
        self._every: dict[int, frozenset[int]] = {}
        self._live: dict[int, frozenset[int]] = {}
        read: dict[tuple[str, ...], tuple[frozenset[int], frozenset[int]]] = {}
        for student, answer in answers.items():
            if answer.pieces not in read:
                found = self.features_of(answer)
                own = {key: item for key, item in found.every.items() if item.shape not in background.given}
                self.features |= own
                read[answer.pieces] = frozenset(own), frozenset(found.live & own.keys())
            self._every[student], self._live[student] = read[answer.pieces]
            for feature in self._every[student]:
                self.holders[feature].append(student)
            if answer.behaviour:
                self.by_behaviour[answer.behaviour].append(student)
        self.masks = {key: as_mask(students) for key, students in self.holders.items() if len(students) > 1}
        self.foreseen = Counter(key for found in background.foreseen for key in found.every)
        self._rarity = {
            key: self.surprise(len(students) - 1 + self.foreseen[key])
            for key, students in self.holders.items()
        }
        self._totals = {student: self._total_rarity(live) for student, live in self._live.items()}
        self._wholes = Counter(self._live.values())

    def features_of(self, answer: Answer) -> Features:
        if answer.is_derivation:
            return line_features(answer.pieces[0])
        return code_features(answer.pieces, self.background.opaque)

    def surprise(self, others: int) -> float:
        """In bits, at a second student's having something that the first and so many others have."""
        return math.log2(max((len(self.answers) - 1) / (others + 1), 1))

    def rare_holders(self, student: int) -> Iterator[list[int]]:
        """The holders of each rare thing that the student has."""
        answer = self.answers[student]
        features = () if answer.is_derivation else self._every[student]
        for holders in [
            self.by_behaviour.get(answer.behaviour, []),
            *map(self.holders.__getitem__, features),
        ]:
            if 1 < len(holders) <= MOST_HOLDERS:
                yield holders

    def whole(self, student: int) -> tuple[int, Hashable]:
        """How many have the student's whole answer, and a key for it."""
        return self._wholes[self._live[student]], (self.name, hash(self._live[student]))

    def failing_alike(self, first: int, second: int) -> list[int]:
        """Everyone who fails as these two do. Empty if the two do not fail in the same way."""
        behaviour = self.answers[first].behaviour
        return (
            self.by_behaviour[behaviour] if behaviour and behaviour == self.answers[second].behaviour else []
        )

    def shared(self, first: int, second: int) -> frozenset[int]:
        return self._every[first] & self._every[second]

    def sharers(self, shared: Iterable[int]) -> int:
        """The mask of those who have all of these features, which two students share."""
        found = -1
        for feature in shared:
            found &= self.masks[feature]
        return max(found, 0)

    def overlap(self, first: int, second: int) -> float:
        """From 0 to 1, with rare features counting for more, and dead code for nothing."""
        total = self._totals[first] + self._totals[second]
        common = self._live[first] & self._live[second]
        return 2 * self._total_rarity(common) / total if total else float(bool(common))

    def _total_rarity(self, features: frozenset[int]) -> float:
        return sum(map(self._rarity.__getitem__, features))


def as_mask(students: Iterable[int]) -> int:
    return sum(1 << student for student in students)


def members_of(mask: int) -> Iterator[int]:
    while mask:
        yield (student := mask.bit_length() - 1)
        mask ^= 1 << student
