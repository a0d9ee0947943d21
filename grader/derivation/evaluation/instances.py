"""Random instances of the declared symbols, and small ones to show as counterexamples."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grader.course.derivations import Symbol
from grader.derivation.evaluation.scope import Instance
from grader.derivation.evaluation.values import Value, from_array

Formula = Callable[[str, Instance], float]  # the value of an author's formula, on the symbols drawn so far
ANY = "any"
MOST_OUTCOMES = 5_000
_POINTS = 4
_SMALL_NUMBERS = ([1, 2, 3, -1, 4, -2], [0.5, 0.25, 0.75, 1.5, -0.5], [0.1, 0.2, 0.4, 0.8, 0.05])
# Each has mean 0 and variance 1.
_EVEN, _SKEWED = ([-1.0, 1.0], [0.5, 0.5]), ([-0.5, 2.0], [0.8, 0.2])


class TooManyOutcomes(Exception):
    pass


@dataclass
class Drawing:
    """Uses `random()` alone, the one method whose sequence Python promises to keep."""

    symbols: dict[str, Symbol]
    variable: str
    formula: Formula
    source: random.Random
    smallness: int | None = None  # 0 for the smallest instances, and None for those that decide what is true

    def instance(self, turn: int | None = None) -> Instance:
        """Instances drawn in turn cover each value of a symbol that has few."""
        instance = Instance({})
        entries: dict[str, list[np.ndarray]] = {}
        for key, symbol in self.symbols.items():
            shape = self._shape(symbol, instance)
            if symbol.mean or symbol.trials:
                entries[key] = [self._distribution(key, symbol, instance) for _ in range(shape[0] * shape[1])]
            else:
                instance.values[key] = self._value(key, symbol, shape, turn)
        grid = [len(chances) for _, chances in instance.axes]
        if math.prod(grid) > MOST_OUTCOMES:
            raise TooManyOutcomes
        positions = iter(np.indices(grid).reshape(len(grid), math.prod(grid)))
        for key, outcomes in entries.items():
            columns = np.stack([values[next(positions)] for values in outcomes], axis=1)
            instance.values[key] = columns.reshape(-1, *self._shape(self.symbols[key], instance))
        if symbol_of_variable := self.symbols.get(self.variable):
            shape = self._shape(symbol_of_variable, instance)
            instance.points = [
                self._value(self.variable, symbol_of_variable, shape, None) for _ in range(_POINTS)
            ]
        return instance

    def has_coincidence(self, instance: Instance) -> bool:
        wholes = [instance.values[key] for key, symbol in self.symbols.items() if symbol.whole]
        return len(set(map(str, wholes))) < len(wholes)

    def _shape(self, symbol: Symbol, instance: Instance) -> tuple[int, int]:
        rows, columns, *_ = [int(self.formula(size, instance)) for size in symbol.shape] + [1, 1]
        return rows, columns

    def _value(self, key: str, symbol: Symbol, shape: tuple[int, int], turn: int | None) -> Value:
        numbers = [
            self._number(key, symbol, turn if shape == (1, 1) else None) for _ in range(math.prod(shape))
        ]
        array = np.array(numbers, float).reshape(shape)
        if symbol.positive_definite:
            array = array @ array.T + np.eye(len(array))
        return from_array(array[None])

    def _number(self, key: str, symbol: Symbol, turn: int | None) -> float:
        if symbol.whole:
            low, high = symbol.whole
            if self.smallness is not None:
                is_size = any(key in other.shape for other in self.symbols.values())
                low = 1 if is_size else low
                high = min(high, low + self.smallness + (0 if is_size else 2))
            elif turn is not None and high - low == 1:
                return float(low + turn % 2)
            return float(self._one_of(range(low, high + 1)))
        return self._real(symbol)

    def _real(self, symbol: Symbol) -> float:
        low, high = symbol.between or (-2.0, 3.0)
        if self.smallness is not None:
            fitting = [[item for item in row if low <= item <= high] for row in _SMALL_NUMBERS]
            return float(self._one_of(list(itertools.chain(*fitting))[: 3 + self.smallness] or [low]))
        if symbol.between:
            return low + (high - low) * self.source.random()
        return self._one_of([-1, 1]) * (0.3 + 1.2 * self.source.random())

    def _one_of(self, options: "range | list") -> float:
        return options[int(self.source.random() * len(options))]

    def _distribution(self, key: str, symbol: Symbol, instance: Instance) -> np.ndarray:
        """One entry's outcomes. Their chances become an axis of the instance."""
        if symbol.trials:
            trials, chance = int(self.formula(symbol.trials, instance)), self.formula(symbol.chance, instance)
            counts = range(trials + 1)
            chances = [math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in counts]
            instance.axes.append((key, np.array(chances)))
            return np.array(counts, float)
        mean = self._real(Symbol()) if symbol.mean == ANY else self.formula(symbol.mean, instance)
        if symbol.variance == ANY:
            spread = self._real(Symbol(between=(0.5, 2)))
        else:
            spread = math.sqrt(self.formula(symbol.variance, instance))
        outcomes, weights = map(np.array, self._standard_distribution())
        instance.axes.append((key, weights))
        return mean + spread * outcomes

    def _standard_distribution(self) -> tuple[list[float], list[float]]:
        """Skewed, and each entry's in its own way, so that nothing holds but what is stated."""
        if self.smallness is not None:
            return _EVEN if self.smallness < 2 else _SKEWED
        outcomes = np.array([self.source.random(), 1 + self.source.random(), 4 + 2 * self.source.random()])
        chances = np.array([1 + self.source.random(), 0.5 + self.source.random(), 0.4])
        chances /= chances.sum()
        outcomes -= outcomes @ chances
        outcomes /= math.sqrt(outcomes**2 @ chances)
        return list(outcomes), list(chances)
