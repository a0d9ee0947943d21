"""What an answer has to show: the result in its form, some working, and the author's milestones."""

import functools
from collections import Counter

from grader.course.derivations import Derivation, Goal
from grader.derivation.checking import Checked
from grader.derivation.expression import (
    ONE,
    Expression,
    contains,
    free_indices,
    function,
    name,
    names_in,
    node,
    walk,
    without_hats,
)
from grader.derivation.form import CALCULUS, MOMENTS, Form
from grader.derivation.milestones import Milestones, ingredients
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances, Place, Relation

_UP_TO: dict[str, Relation] = {"": "=", "factor": "factor", "constant": "constant"}


class Credit:
    def __init__(
        self, problem: Problem, derivation: Derivation, instances: Instances, checked: list[Checked]
    ):
        self._problem, self._derivation, self._instances = problem, derivation, instances
        self._names, self._checked = instances.names, checked
        self._targets = [problem.formula(goal.find) for goal in derivation.goals]
        self._form, self._milestones = Form(problem, instances), Milestones(problem, instances, self._targets)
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
        return is_about_target and self._form.fits(item.options[0], goal)

    def right_in_another_form(self, goal: Goal) -> Checked | None:
        target, relation = self._problem.formula(goal.find), _UP_TO[goal.up_to]
        for item in reversed(self._checked):
            is_new = (
                item.verdict == "true" and item.options and not self._milestones.is_restated(item.options[0])
            )
            if is_new and self._instances.are_equal(item.options[0], target, relation):
                return item
        return None

    def _states(self, item: Checked, goal: Goal) -> bool:
        target = self._problem.formula(goal.find)
        uses_unknown = any(self._problem.formula(text).label in self._names.unknowns for text in goal.using)
        place: Place = "solution" if uses_unknown else "everywhere"
        for option in item.options:
            if self._form.fits(option, goal):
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

    def has_working(self) -> bool:
        """Some true step that bears on the problem, and is neither a given nor the result."""
        for previous, item in zip(self._checked, self._checked[1:], strict=False):
            if item.verdict != "true" or not (item.claim and item.finding):
                continue
            sides = (item.claim.left, item.claim.right)
            if ingredients(sides[0]) == ingredients(sides[1]) and item.finding.place == "everywhere":
                continue
            for owner, side in zip((previous, item), sides, strict=True):
                is_new = not (self._milestones.is_restated(side) or self._is_result(owner))
                if is_new and (item.finding.place != "everywhere" or self._bears_on_problem(side, item.head)):
                    return True
        alone = [item for item in self._checked if item.options and (item.verdict == "start" or item.defines)]
        if self._is_result_rewritten() or any(map(self._is_landmark, alone)):
            return True
        return any(map(self._is_on_the_way, self._checked))

    def _is_on_the_way(self, item: Checked) -> bool:
        """Whether a side reaches a milestone, or holds the result's value in a form that is not yet it."""
        if item.verdict != "true" or not item.options or self._milestones.is_restated(item.options[0]):
            return False
        if self._is_result(item):
            return False
        if any(self._milestones.reaches(item, formula) for formula in self._derivation.milestones):
            return True
        sides = [item.claim.left, item.claim.right] if item.claim else []
        parts = [part for side in sides for part in walk(side) if not self._milestones.is_restated(part)]
        parts += [part for side in sides for part in walk(side) if part.operation == "name" and part != side]
        return any(self._instances.are_equal(part, target) for part in parts for target in self._targets)

    def _is_result_rewritten(self) -> bool:
        """A gradient from the chain rule, or a sum, may have the result's form and be working too."""
        sides = [
            item.options[0] for item in self._checked if item.verdict == "true" and self._is_result(item)
        ]
        is_gradient = any(contains(target, "derivative") for target in self._targets)
        has_sum = not self._derivation.goals[0].using and any(contains(side, "series") for side in sides)
        forms = [ingredients(self._names.written_out(side, frozenset())) for side in sides]
        return (is_gradient or has_sum) and any(form != forms[0] for form in forms)

    def _bears_on_problem(self, side: Expression, head: Expression | None) -> bool:
        for item in (side, head or side):
            if contains(item, *CALCULUS, *MOMENTS, "solved") and names_in(item):
                return True
            if any(self._names.meanings[key].parameters for key in names_in(item)):
                return True
        if any(self._names.meanings[key].is_own for key in names_in(side)):
            return True
        if self._names.varies(side) and len(self._names.symbols(side)) > 2:
            return True
        own = self._names.written_out(side)
        return any(
            self._is_compound(part) and ingredients(part) in self._parts_of_givens for part in walk(own)
        )

    def _is_compound(self, part: Expression) -> bool:
        names = self._names
        is_central = names.varies(part) or names.is_random(part) or not (names.variable or names.random)
        return len(part.parts) > 1 and is_central

    @functools.cached_property
    def _parts_of_givens(self) -> list[Counter]:
        bodies = [item.body for item in self._problem.names.meanings.values() if item.body]
        return [ingredients(part) for body in bodies for part in walk(body) if len(part.parts) > 1]

    def _is_landmark(self, item: Checked) -> bool:
        """An expression on its own is working where it is, in effect, one of the problem's functions."""
        variable = self._names.variable
        if not variable or self._is_result(item) or self._milestones.is_restated(item.options[0]):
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
        for count, formula in reversed(list(enumerate(self._derivation.milestones, 1))):
            if any(self._milestones.reaches(item, formula) for item in earlier):
                return count
        return 0
