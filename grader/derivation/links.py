"""The rules for one link of a chain: which relation it claims, and where that has to hold."""

import itertools
from dataclasses import dataclass, replace
from typing import cast

from grader.derivation.definitions import looseness
from grader.derivation.expression import ZERO, Expression, contains, name, names_in, walk
from grader.derivation.faults import LIMITS, ShapeError
from grader.derivation.names import Names
from grader.derivation.truth import LOOSE, Finding, Instances, Place, Relation

MOST_READINGS = 256
_MOST_PAIRS = 1024
_MOST_WORK = LIMITS["work"] // 4  # for one link


@dataclass(frozen=True)
class Claim:
    left: Expression
    written: str  # the relation, as it stands on the page
    right: Expression
    may_be_solved: bool  # whether it is enough that it holds at the solution
    is_between_logs: bool = False

    def relations(self, names: Names) -> list[Relation]:
        """It is true if any one of these holds."""
        if self.written in "<>≤≥≠":
            return [cast(Relation, self.written)]
        loose = looseness(names, self.left) | looseness(names, self.right)
        if self.written == "∝":
            return ["factor", "both"] if self.is_between_logs or "constant" in loose else ["factor"]
        return ["factor", "both"] if len(loose) > 1 else [loose.pop() if loose else "="]

    def places(self, names: Names) -> list[Place]:
        places: list[Place] = ["everywhere"]
        others = {key for key in names.unknowns if key != names.variable}
        taken_by = (item.label for item in walk(self.left) if item.operation == "derivative")
        if others and (self.may_be_solved or others.isdisjoint(taken_by)):
            places.append("variable_free")
        if self.may_be_solved and names.variable in names.unknowns and self.relations(names)[0] not in LOOSE:
            places.append("solution")
        return places


def examine(instances: Instances, claim: Claim) -> Finding:
    """Where it fails in every place, the finding is that of the last, which is the most lenient."""
    findings, relations = [], claim.relations(instances.names)
    for place in claim.places(instances.names):
        for relation in relations:
            finding = instances.test(claim.left, relation, claim.right, place)
            if finding.holds or isinstance(finding.error, ShapeError):
                return finding
            findings.append(finding)
    return findings[-1]


def judge(
    instances: Instances, claim: Claim, lefts: list[Expression], rights: list[Expression]
) -> tuple[Claim, Finding, list[Expression]]:
    """Takes a true reading where there is one. Also gives the right side's readings that stay possible."""
    true: list[tuple[Claim, Finding]] = []
    failed: list[tuple[Claim, Finding]] = []
    work = instances.work
    work.reserve = work.left - _MOST_WORK
    for option in _options(instances, claim, lefts, rights):
        if not (true and true[-1][0].right is option.right):
            finding = examine(instances, option)
            (true if finding.holds else failed).append((option, finding))
    is_cut_short, work.reserve = work.left < work.reserve, 0
    if true:
        return *true[0], [option.right for option, _ in true]
    option, finding = failed[0]
    if is_cut_short or len(failed) == _MOST_PAIRS or MOST_READINGS in (len(lefts), len(rights)):
        return option, Finding(None), rights
    if finding.holds is False and finding.error:  # a reading that has a value is the likelier one
        option, finding = next(
            (item for item in failed if item[1].holds is False and not item[1].error), failed[0]
        )
    return option, finding, rights


def _options(
    instances: Instances, claim: Claim, lefts: list[Expression], rights: list[Expression]
) -> list[Claim]:
    """Between two optimisers, readings that agree without a search spare one for each of the others."""
    pairs = itertools.islice(itertools.product(rights, lefts), _MOST_PAIRS)
    options = [replace(claim, left=left, right=right) for right, left in pairs]
    if len(options) > 1 and lefts[0].operation == rights[0].operation == "optimiser":
        return [option for option in options if share_optimiser(instances, option)] or options
    return options


def share_optimiser(instances: Instances, claim: Claim) -> bool:
    places = claim.places(instances.names)
    return any(instances.share_optimiser(claim.left, claim.right, place) for place in places)


def is_named_quantity(names: Names, head: Expression) -> bool:
    """Whether a chain that starts so has to hold everywhere: it is a derivative or a named function."""
    if contains(head, "solved", "optimiser") or not names.varies(head):
        return False
    if any(item.operation == "at" and names.variable in item.label for item in walk(head)):
        return False
    return contains(head, "derivative", "slope", "differential") or any(
        names.meanings[key].parameters for key in names_in(head)
    )


def is_logarithm(names: Names, side: Expression) -> bool:
    if contains(side, "derivative", "slope"):
        return False
    whole = names.written_out(side, frozenset())
    while whole.operation in ("negative", "dotted") or (
        whole.operation == "product" and len(whole.parts) == 2
    ):
        whole = next((part for part in whole.parts if names.varies(part)), ZERO)
    is_density = whole.operation == "function" and whole.label == "exp"
    return not is_density and any(item.label == "log" for item in walk(whole))


def speaks_of_solution(names: Names, left: Expression, right: Expression) -> bool:
    return any(side in (ZERO, name(names.variable)) or contains(side, "solved") for side in (left, right))
