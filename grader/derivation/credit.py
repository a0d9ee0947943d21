"""What an answer has to show: the result in its form, some working, and the author's milestones."""

import functools
from collections import Counter
from collections.abc import Iterator

from grader.course.derivations import Derivation, Goal
from grader.derivation.checking import Checked
from grader.derivation.definitions import looseness
from grader.derivation.expression import (
    ONE,
    Expression,
    Operation,
    contains,
    difference,
    free_indices,
    function,
    name,
    names_in,
    node,
    walk,
    without_hats,
)
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances, Place, Relation

_CALCULUS: tuple[Operation, ...] = ("derivative", "slope", "differential", "optimiser", "integral")
_MOMENTS: tuple[Operation, ...] = ("expectation", "covariance")
_SPECIAL_FUNCTIONS = ("beta", "gamma", "factorial", "binomial", "pseudo_inverse")
_UP_TO: dict[str, Relation] = {"": "=", "factor": "factor", "constant": "constant"}


class Credit:
    def __init__(
        self, problem: Problem, derivation: Derivation, instances: Instances, checked: list[Checked]
    ):
        self._problem, self._derivation, self._instances = problem, derivation, instances
        self._names, self._checked = instances.names, checked
        self._targets = [problem.formula(goal.find) for goal in derivation.goals]
        self._stated = [_ingredients(side) for side in (*problem.givens, *self._targets)]
        self._results: dict[int, bool] = {}

    def result(self, goal: Goal) -> Checked | None:
        """The last side that has the result's form, if it is right."""
        for item in reversed(self._checked):
            if item.verdict != "aside" and self._states(item, goal) and not self._is_incidental(item, goal):
                return item
            if item.verdict == "false" and self.attempts(item, goal):
                return None
        return None

    def _is_incidental(self, item: Checked, goal: Goal) -> bool:
        """In an answer with no working, a formula about something else is no result, whatever its value."""
        head = item.head or item.options[0]
        is_about_result = not self._names.needs(without_hats(head)).isdisjoint(self._names.unknowns)
        is_plain_name = head.operation == "name" or head.parts[:1] and head.parts[0].operation == "series"
        is_named = is_plain_name and not any(self._names.meanings[key].is_own for key in names_in(head))
        return bool(is_named) and not is_about_result and head not in self._targets and not self.has_working()

    def attempts(self, item: Checked, goal: Goal) -> bool:
        """Whether a side is offered as the result, be it right or wrong."""
        target = self._problem.formula(goal.find)
        if not (item.head and item.options and item.side.relation in ("=", "∝")):
            return False
        is_about_target = without_hats(item.head) == without_hats(target) or self._instances.are_equal(
            item.head, target
        )
        return is_about_target and self._has_form(item.options[0], goal)

    def right_in_another_form(self, goal: Goal) -> Checked | None:
        target, relation = self._problem.formula(goal.find), _UP_TO[goal.up_to]
        for item in reversed(self._checked):
            is_new = item.verdict == "true" and item.options and not self._is_restated(item.options[0])
            if is_new and self._instances.are_equal(item.options[0], target, relation):
                return item
        return None

    def _states(self, item: Checked, goal: Goal) -> bool:
        target = self._problem.formula(goal.find)
        uses_unknown = any(self._problem.formula(text).label in self._names.unknowns for text in goal.using)
        place: Place = "solution" if uses_unknown else "everywhere"
        for option in item.options:
            if self._has_form(option, goal):
                # A gradient may be given entry by entry.
                sizes = [(letter, size) for letter, size in free_indices(option).items() if size]
                whole = (
                    node("stack", option, ONE, sizes[0][1], label=sizes[0][0]) if len(sizes) == 1 else option
                )
                if self._instances.are_equal(whole, target, _UP_TO[goal.up_to], place):
                    return True
        return False

    def _is_result(self, item: Checked) -> bool:
        if id(item) not in self._results:
            self._results[id(item)] = any(self._states(item, goal) for goal in self._derivation.goals)
        return self._results[id(item)]

    def _has_form(self, side: Expression, goal: Goal) -> bool:
        if not side.parts and side.operation != "name":
            return side.operation == "number" and not goal.powers_of
        allowed = [self._problem.formula(text) for text in goal.using]
        kept = frozenset(item.label for item in allowed if item.operation == "name")
        parts = [self._names.written_out(side, kept)]
        if goal.up_to:
            parts = [part for part in _pieces(parts[0], goal.up_to) if self._names.varies(part)]
        if goal.powers_of and not self._are_powers(parts, goal.powers_of):
            return False
        if goal.plain_logs and any(map(_has_log_of_product, parts)):
            return False
        return all(self._uses_only(part, allowed) for part in parts)

    def _uses_only(self, expression: Expression, allowed: list[Expression]) -> bool:
        operation = expression.operation
        if operation in _MOMENTS:
            return any(
                item.operation in _MOMENTS and self._instances.are_equal(expression, item) for item in allowed
            )
        if operation in (*_CALCULUS, "solved", "constant"):
            return False
        if operation == "function" and expression.label in _SPECIAL_FUNCTIONS and allowed:
            return False
        if operation == "name":
            return not allowed or expression in allowed
        return operation in ("size", "identity") or all(
            self._uses_only(part, allowed) for part in expression.parts
        )

    def _are_powers(self, factors: list[Expression], bases: tuple[str, ...]) -> bool:
        if any(item.operation == "power" and self._names.varies(item.parts[1]) for item in factors):
            return False
        found = [item.parts[0] if item.operation == "power" else item for item in factors]
        wanted = list(map(self._problem.formula, bases))
        return len(found) == len(wanted) and all(
            any(self._instances.are_equal(base, other) for other in found) for base in wanted
        )

    def has_working(self) -> bool:
        """Some true step that bears on the problem, and is neither a given nor the result."""
        for previous, item in zip(self._checked, self._checked[1:], strict=False):
            if item.verdict != "true" or not (item.claim and item.finding):
                continue
            sides = (item.claim.left, item.claim.right)
            if _ingredients(sides[0]) == _ingredients(sides[1]) and item.finding.place == "everywhere":
                continue
            for owner, side in zip((previous, item), sides, strict=True):
                is_new = not (self._is_restated(side) or self._is_result(owner))
                if is_new and (item.finding.place != "everywhere" or self._bears_on_problem(side, item.head)):
                    return True
        alone = [item for item in self._checked if item.options and (item.verdict == "start" or item.defines)]
        if self._is_gradient_rewritten() or any(map(self._is_landmark, alone)):
            return True
        return any(map(self._is_on_the_way, self._checked))

    def _is_on_the_way(self, item: Checked) -> bool:
        """Whether a side reaches a milestone, or holds the result's value in a form that is not yet it."""
        if item.verdict != "true" or not item.options or self._is_restated(item.options[0]):
            return False
        if self._is_result(item):
            return False
        milestones = [self._problem.relation(text) for text in self._derivation.milestones]
        if any(self._reaches(item, [side for _, side in sides]) for sides in milestones):
            return True
        sides = [item.options[0], *([item.claim.left] if item.claim else [])]
        parts = [part for side in sides for part in walk(side) if not self._is_restated(part)]
        parts += [part for side in sides for part in walk(side) if part.operation == "name" and part != side]
        return any(self._instances.are_equal(part, target) for part in parts for target in self._targets)

    def _is_gradient_rewritten(self) -> bool:
        """A gradient straight from the chain rule has the result's form already, and is working too."""
        if not any(
            contains(self._problem.formula(goal.find), "derivative") for goal in self._derivation.goals
        ):
            return False
        sides = [
            item.options[0] for item in self._checked if item.verdict == "true" and self._is_result(item)
        ]
        forms = [_ingredients(self._names.written_out(side, frozenset())) for side in sides]
        return any(form != forms[0] for form in forms)

    def _is_restated(self, side: Expression) -> bool:
        """A given, or a mere name such as ∇J or log L."""
        body = side.parts[0] if side.operation == "slope" else side
        symbols = [item for item in walk(body) if item.operation in ("name", "number")]
        return len(symbols) <= 1 or _ingredients(side) in self._stated

    def _bears_on_problem(self, side: Expression, head: Expression | None) -> bool:
        for item in (side, head or side):
            if contains(item, *_CALCULUS, *_MOMENTS, "solved") and names_in(item):
                return True
            if any(self._names.meanings[key].parameters for key in names_in(item)):
                return True
        own = self._names.written_out(side)
        return any(
            self._is_compound(part) and _ingredients(part) in self._parts_of_givens for part in walk(own)
        )

    def _is_compound(self, part: Expression) -> bool:
        names = self._names
        is_central = names.varies(part) or names.is_random(part) or not (names.variable or names.random)
        return len(part.parts) > 1 and is_central

    @functools.cached_property
    def _parts_of_givens(self) -> list[Counter]:
        bodies = [item.body for item in self._problem.names.meanings.values() if item.body]
        return [_ingredients(part) for body in bodies for part in walk(body) if len(part.parts) > 1]

    def _is_landmark(self, item: Checked) -> bool:
        """An expression on its own is working where it is, in effect, one of the problem's functions."""
        variable = self._names.variable
        if not variable or self._is_result(item) or self._is_restated(item.options[0]):
            return False
        given = [name(key) for key, meaning in self._problem.names.meanings.items() if meaning.parameters]
        landmarks = [*given, *(function("log", each) for each in given)]
        landmarks += [node("derivative", each, label=variable) for each in landmarks]
        places: list[Place] = ["everywhere", "variable_free"]
        return self._names.varies(item.options[0]) and any(
            self._instances.are_equal(signed, landmark, "both", place)
            for signed in (item.options[0], node("negative", item.options[0]))
            for landmark in landmarks
            for place in places
        )

    def milestones_reached(self, before: int) -> int:
        """Up to the furthest one that is reached before this offset."""
        earlier = [item for item in self._checked if item.side.start < before and item.verdict != "aside"]
        for count in range(len(self._derivation.milestones), 0, -1):
            sides = self._problem.relation(self._derivation.milestones[count - 1])
            if any(self._reaches(item, [side for _, side in sides]) for item in earlier):
                return count
        return 0

    def _reaches(self, item: Checked, milestone: list[Expression]) -> bool:
        if len(milestone) == 1:
            loose = looseness(self._names, milestone[0])
            relation: Relation = "both" if len(loose) > 1 else loose.pop() if loose else "="
            # A negative log is as far along as the log.
            signed = [milestone[0], node("negative", milestone[0])] if loose else milestone
            pairs = [
                (option, one) for option in item.options if not self._is_restated(option) for one in signed
            ]
        elif item.verdict == "true" and item.claim and item.finding and item.finding.place != "everywhere":
            relation = "factor"
            pairs = [(difference(item.claim.left, item.claim.right), difference(*milestone[:2]))]
        else:
            return False
        return any(
            self._unworked(side) <= self._unworked(wanted)
            and self._instances.are_equal(side, wanted, relation)
            for side, wanted in pairs
        )

    def _unworked(self, side: Expression) -> set[str]:
        """What is still to be worked out. By value alone, ∇J would reach the milestone of its own formula."""
        whole = self._names.written_out(side)
        unworked = (*_CALCULUS, *_MOMENTS, "solved", "series_product")
        found: set[str] = {item.operation for item in walk(whole) if item.operation in unworked}
        for key in names_in(whole):
            meaning = self._names.meanings[key]
            if meaning.body and (
                self._names.variable in meaning.parameters or self._names.is_random(name(key))
            ):
                found.add(key)
        return {*found, *(["log of a product"] if _has_log_of_product(whole, self._names.variable) else [])}


def _ingredients(expression: Expression) -> Counter:
    """Equal for two ways of writing one formula that differ only in order and layout."""
    layout = ("sum", "product", "quotient", "negative", "dotted", "transpose", "solved", "identity")
    counted: Counter = Counter()
    pending = [expression]
    while pending:
        item = pending.pop()
        if item.operation not in layout and item != ONE:
            counted[item.operation, None if item.operation in ("index", "series") else item.label] += 1
        pending += item.parts[:1] if item.operation in ("series", "series_product") else item.parts
    return counted


def _pieces(expression: Expression, up_to: str) -> Iterator[Expression]:
    """Its factors, or its terms."""
    splits = ("product", "dotted", "quotient") if up_to == "factor" else ("sum",)
    if expression.operation in splits:
        for part in expression.parts:
            yield from _pieces(part, up_to)
    else:
        yield expression


def _has_log_of_product(expression: Expression, involving: str = "") -> bool:
    logs = [
        item.parts[0] for item in walk(expression) if item.operation == "function" and item.label == "log"
    ]
    if involving:  # log(2πσ²) is as worked out as it needs to be
        logs = [item for item in logs if sum(part.label == involving for part in walk(item)) > 1]
    return any(contains(item, "product", "power", "quotient", "series_product") for item in logs)
