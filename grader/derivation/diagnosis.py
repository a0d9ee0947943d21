"""The mistake in a false step: one that the author lists, or a small change that makes it true."""

from dataclasses import dataclass, replace

from grader.course.derivations import Mistake
from grader.derivation import links
from grader.derivation.changes import Change, symbol_changes, term_changes
from grader.derivation.expression import (
    ZERO,
    Expression,
    contains,
    difference,
    walk,
    without_hats,
)
from grader.derivation.faults import ShapeError
from grader.derivation.links import Claim
from grader.derivation.problem import Problem
from grader.derivation.truth import LOOSE, Finding, Instances, Relation
from grader.messages import say

_DROPPED: dict[Relation, str] = {"constant": "dropped_constant", "factor": "dropped_factor"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass(frozen=True)
class Diagnosis:
    mistake: str
    message: str


def listed(
    problem: Problem, mistakes: tuple[Mistake, ...], instances: Instances, claim: Claim, finding: Finding
) -> Diagnosis | None:
    for mistake in mistakes:
        for line in mistake.lines:
            (_, left), (written, right) = problem.relation(line)[-2:]
            known = Claim(left, written, right, claim.may_be_solved, claim.is_between_logs)
            if _is_same_mistake(instances, claim, finding, known):
                return Diagnosis(mistake.id, mistake.message)
    return None


def _is_same_mistake(instances: Instances, claim: Claim, finding: Finding, known: Claim) -> bool:
    """One side has the listed wrong value, and the other has the value that the listed line starts from."""
    names = instances.names
    if (claim.written in "<>≤≥") != (known.written in "<>≤≥"):
        return False
    relations: list[Relation] = [item for item in claim.relations(names) if item in LOOSE] or ["="]
    if relations == ["="] and any(item in LOOSE for item in known.relations(names)):
        relations = known.relations(names)
    if finding.place != "everywhere" and not links.is_named_quantity(names, known.left):
        # An equation in the unknown is the same one when it is rearranged or multiplied through.
        gaps = [without_hats(difference(item.left, item.right)) for item in (claim, known)]
        if all(map(names.varies, gaps)) and instances.are_equal(gaps[0], gaps[1], "factor"):
            return True
    if known.right == ZERO:
        return instances.are_equal(claim.left, known.left) and claim.right == ZERO
    for start, wrong in ((claim.left, claim.right), (claim.right, claim.left)):
        if isinstance(finding.error, ShapeError):
            is_misshapen = isinstance(links.examine(instances, known).error, ShapeError)
            is_same = is_misshapen and _spelled(instances, wrong) == _spelled(instances, known.right)
        else:
            is_same = any(instances.are_equal(wrong, known.right, relation) for relation in relations)
        places = claim.places(names)
        if is_same and any(
            instances.are_equal(start, known.left, item, place) for item in relations for place in places
        ):
            return True
    return False


def _spelled(instances: Instances, side: Expression) -> list[object]:
    """For a side that has no value: its symbols in their order."""
    whole = instances.names.written_out(side)
    return [
        item.label or item.operation
        for item in walk(whole)
        if item.operation in ("name", "transpose", "identity", "function")
    ]


def by_pattern(instances: Instances, claim: Claim, is_first_link: bool, may_point: bool) -> Diagnosis | None:
    """`may_point` allows naming the term. Each message says only what a true repair shows."""
    if claim.written not in "=∝":
        return None
    strict = replace(claim, may_be_solved=False)
    for tried in dict.fromkeys([strict, claim]):
        repairs = [
            change
            for change in term_changes(instances, claim.right)
            if _holds(instances, tried, right=change.changed)
        ]
        where = "right"
        if not repairs and is_first_link and tried.may_be_solved:
            where, changes = "left", term_changes(instances, claim.left)
            repairs = [change for change in changes if _holds(instances, tried, left=change.changed)]
        if len({change.mistake for change in repairs}) == 1:
            return _repaired(repairs, where, may_point)
        if repairs:
            return None
    return _something_dropped(instances, claim) or (_by_symbols(instances, claim) if may_point else None)


def _by_symbols(instances: Instances, claim: Claim) -> Diagnosis | None:
    """Tried last, since so many changes are possible. It speaks only where one of them alone fits."""
    changes = symbol_changes(instances, claim.right)
    fitting = {
        (item.mistake, item.symbols) for item in changes if _holds(instances, claim, right=item.changed)
    }
    fitting = fitting & {("upside_down", ())} or fitting  # which a swap of two symbols can equal
    if len(fitting) != 1:
        return None
    mistake, symbols = fitting.pop()
    return Diagnosis(mistake, say(f"step.{mistake}", symbols=" and ".join(symbols)))


def _holds(
    instances: Instances, claim: Claim, left: Expression | None = None, right: Expression | None = None
) -> bool:
    changed = replace(claim, left=left or claim.left, right=right or claim.right)
    if changed.left.operation == changed.right.operation == "optimiser":  # a search for each would be slow
        return links.share_optimiser(instances, changed)
    return links.examine(instances, changed).holds is True


def _repaired(repairs: list[Change], where: str, may_point: bool) -> Diagnosis:
    first = repairs[0]
    is_certain = may_point and len({(change.detail, change.term) for change in repairs}) == 1
    if not (is_certain and first.detail):
        return Diagnosis(first.mistake, say(f"step.{first.mistake}"))
    part = say("part.inner", side=where)
    if first.term is not None and first.term < len(_ORDINALS):
        part = (
            say("part.whole", side=where)
            if first.term < 0
            else say("part.term", ordinal=_ORDINALS[first.term], side=where)
        )
    return Diagnosis(first.mistake, say(f"repair.{first.detail}", part=part))


def _something_dropped(instances: Instances, claim: Claim) -> Diagnosis | None:
    names, left, right = instances.names, claim.left, claim.right
    is_function = names.varies(left) and names.varies(right) and not contains(left, "derivative", "slope")
    if is_function and claim.relations(names) == ["="] and instances.shape_of(left) == (1, 1):
        places = replace(claim, may_be_solved=False).places(names)
        for relation, mistake in _DROPPED.items():
            if any(instances.are_equal(left, right, relation, place) for place in places):
                return Diagnosis(mistake, say(f"step.{mistake}", variable=names.variable))
    for whole in dict.fromkeys([left, names.written_out(left, frozenset())]):
        if contains(whole, "optimiser", "integral"):  # what is left out there is no term of the result
            break
        shorter = [
            change.changed for change in term_changes(instances, whole) if change.mistake == "extra_term"
        ]
        if any(_holds(instances, replace(claim, may_be_solved=False), left=item) for item in shorter):
            return Diagnosis("missing_term", say("step.missing_term"))
    return None
