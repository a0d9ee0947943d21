"""An author's symbols and givens, made ready for checking answers."""

import contextlib
import functools
import random
from collections.abc import Iterator
from typing import cast

import numpy as np
from msgspec.structs import replace

from grader.course.derivations import Context, Derivation
from grader.derivation.definitions import define
from grader.derivation.evaluation.instances import MOST_OUTCOMES, Drawing, TooManyOutcomes
from grader.derivation.evaluation.scope import Instance, Scope, Work
from grader.derivation.evaluation.values import as_array, from_array
from grader.derivation.expression import Expression, name, node, readings
from grader.derivation.faults import Refusal, ShapeError, Undefined, Unreadable
from grader.derivation.names import HAT, Names
from grader.derivation.reading.binding import Binder
from grader.derivation.reading.chains import Chain, Side, chains_of
from grader.derivation.reading.characters import respelled
from grader.derivation.reading.rewriting import rewritten_text
from grader.derivation.reading.rows import rows_of
from grader.derivation.reading.words import Speller
from grader.derivation.truth import Instances, Relation
from grader.errors import UsageError

_INSTANCES = 6
_ATTEMPTS = 300
_SMALL_INSTANCES = 8  # of each size
_USUAL_ALIASES = {"l": "ℓ", "N": "n"}


class Problem:
    """Raises UsageError where the author's mathematics cannot be read."""

    def __init__(self, context: Context, seed: int) -> None:
        self.context, self.is_public = context, bool(context.solved)
        self._seed = 0 if self.is_public else seed
        self._symbols = {_spelling(text): symbol for text, symbol in context.symbols.items()}
        self.names = self._declared()
        self.givens: list[Expression] = []  # each side of each stated given
        self._assumed: list[list[tuple[str, Expression]]] = []
        self._relations: dict[str, list[tuple[str, Expression]]] = {}
        self.instances: list[Instance] = []
        with np.errstate(all="ignore"):
            self._draw(_INSTANCES)  # for the shapes alone, since the assumptions may need the givens
            for text in context.givens:
                self._give(text)
                self.givens += [side for _, side in self.relation(text)]
            self._assumed = [self.relation(text) for text in context.assume]
            self._draw(_INSTANCES)
            self._solve()
            for text in context.definitions:
                self._give(text)

    @functools.cached_property
    def families(self) -> set[str]:
        """The keys of arrays that are defined entry by entry. A result in those is not in their symbols."""
        meanings = self.names.meanings.items()
        return {key for key, meaning in meanings if meaning.body and meaning.body.operation == "stack"}

    def fresh(self) -> Instances:
        """For one answer, whose own definitions go into its own copy of the names."""
        return Instances(self.names.copy(), self.instances, Work())

    def chains(self, text: str, renamed: dict[str, str] | None = None) -> list[Chain]:
        """The first line of the text is a heading. `renamed` gives the symbol that a letter stands for."""
        spellings, answer = self.names.spellings, rewritten_text(text)
        arrays = {spelling for spelling, item in spellings.items() if item.label in self.names.arrays}
        return chains_of(rows_of(answer, Speller(spellings, arrays, answer.text, renamed or {})))

    def relation(self, text: str) -> list[tuple[str, Expression]]:
        """One of the author's formulas: each side, with the relation before it."""
        if text not in self._relations:
            binder = Binder(self.names, Instances(self.names, self.instances, Work()))
            with _reading(text):
                bound = [(side.relation, binder.side(side.tokens, side.start)) for side in self._sides(text)]
            self._relations[text] = [(relation, readings(side, 1)[0]) for relation, side in bound]
        return self._relations[text]

    def formula(self, text: str) -> Expression:
        return self.relation(text)[0][1]

    @functools.cached_property
    def small_instances(self) -> list[Instance]:
        """The smallest first. In a handout they have no solutions."""
        source = random.Random(f"small {self._seed}")
        drawings = [
            Drawing(self._symbols, self.names.variable, self._number, source, size) for size in range(3)
        ]
        drawn = [drawing.instance() for drawing in drawings for _ in range(3 * _SMALL_INSTANCES)]
        return [instance for instance in drawn if self._fits(instance)]

    def _sides(self, text: str) -> list[Side]:
        chains = self.chains(f"\n$${text}$$")
        if len(chains) != 1:
            raise UsageError(f"{text!r} is not one formula.")
        return chains[0].sides

    def _declared(self) -> Names:
        context, symbols = self.context, self._symbols
        names = Names(variable=_spelling(context.variable), data=tuple(map(_spelling, context.data)))
        names.random = frozenset(key for key, item in symbols.items() if item.mean or item.trials)
        names.sizes = tuple(key for key in symbols if any(key in item.shape for item in symbols.values()))
        names.probabilities = tuple(
            key
            for key, item in symbols.items()
            if item.between and 0 <= item.between[0] < item.between[1] <= 1
        )
        names.arrays = {key: len(item.shape) for key, item in symbols.items() if item.shape}
        names.spellings = {key: names.add(key, None) for key in symbols}
        for key in (names.variable, *names.data, *map(_spelling, context.solutions)):
            if key and key not in symbols:
                raise UsageError(f"{key} is not among the symbols.")
        self._alias(names)
        return names

    def _alias(self, names: Names) -> None:
        for alias, spelling in {**_USUAL_ALIASES, **self.context.aliases}.items():
            if _spelling(spelling) in names.spellings:
                names.spellings.setdefault(_spelling(alias), names.spellings[_spelling(spelling)])

    def _give(self, text: str) -> None:
        """Defines the new name on its left. A given with none, such as E[ε] = 0, has to be true."""
        instances, sides = Instances(self.names, self.instances, Work()), self._sides(text)
        with _reading(text):
            is_defined = len(sides) == 2 and define(instances, sides[0], sides[1], is_own=False)
        self._alias(self.names)
        if not is_defined:
            bound = [side for _, side in self.relation(text)]
            if not (len(bound) == 2 and instances.are_equal(bound[0], bound[1])):
                raise UsageError(f"{text!r} neither defines a new name nor is a true equation.")

    def _number(self, text: str, instance: Instance) -> float:
        try:
            return as_array(Scope(self.names, instance, Work()).result(self.formula(text))).item()
        except (Undefined, ShapeError, ValueError):
            raise UsageError(
                f"{text!r} must be a number, in symbols that are declared before its use."
            ) from None

    def _draw(self, count: int) -> None:
        drawing = Drawing(self._symbols, self.names.variable, self._number, random.Random(self._seed))
        drawn: list[Instance] = []
        for attempt in range(count * _ATTEMPTS):
            try:
                instance = drawing.instance(
                    turn=len(drawn) + (attempt // _ATTEMPTS if attempt > _ATTEMPTS else 0)
                )
            except TooManyOutcomes:
                raise UsageError(
                    f"The random symbols have more than {MOST_OUTCOMES} outcomes together."
                ) from None
            # The last may be square, say, where an inverse can exist by chance.
            may_coincide = len(drawn) == count - 1 or attempt > _ATTEMPTS
            if (may_coincide or not drawing.has_coincidence(instance)) and self._fits(instance):
                drawn.append(instance)
            if len(drawn) == count:
                self.instances = drawn
                return
        raise UsageError("No instance meets the assumptions. Narrow the symbols' ranges.")

    def _fits(self, instance: Instance) -> bool:
        variable = self.names.variable
        others = [Instance(instance.values | {variable: point}, instance.axes) for point in instance.points]
        instances = Instances(self.names, [instance, *others], Work())
        return all(
            instances.test(left, cast(Relation, relation), right, "everywhere").holds
            for sides in self._assumed
            for (_, left), (relation, right) in zip(sides, sides[1:], strict=False)
        )

    def _solve(self) -> None:
        for text, formula in self.context.solutions.items():
            self.names.add(_spelling(text) + HAT, self.formula(formula) if formula else None)
        self.names.unknowns = tuple(map(_spelling, self.context.solutions))
        for instance, solved in zip(self.instances, self.context.solved, strict=False):
            instance.values |= {key + HAT: from_array(np.array([rows])) for key, rows in solved.items()}


@contextlib.contextmanager
def _reading(formula: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, Refusal) as error:
        raise UsageError(f"The formula {formula!r} cannot be read. {error}") from None


def _spelling(text: str) -> str:
    return respelled(text, 0)[0].replace("{", "").replace("}", "")


def without_answers(derivation: Derivation) -> Derivation:
    """For a handout: enough to tell a true step from a false one, and no formula that is asked for."""
    problem = Problem(derivation, 0)
    # An unknown that is only said to be an optimiser gives nothing away.
    unknowns = {
        text: formula if problem.formula(formula).operation == "optimiser" else ""
        for text, formula in derivation.solutions.items()
    }
    hidden = [_spelling(text) for text, formula in unknowns.items() if not formula]
    solved = tuple(
        {key: as_array(scope.result(node("solved", name(key))))[0].tolist() for key in hidden}
        for scope in problem.fresh().scopes("everywhere")
    )
    return replace(derivation, solutions=unknowns, solved=solved, milestones=(), routes=(), mistakes=())
