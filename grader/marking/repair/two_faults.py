"""Edits that turn a function into one of the course's mistakes, and so show two faults at once.

An edit can also create a mistake that the student never made. So a mistake is named only where a second,
separate edit undoes it, or where it is the only one that the likeliest edits lead to.
"""

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.cases.calls import Outcome
from grader.cases.model import Mistake
from grader.cases.values import WireError, decode
from grader.marking.checks import failed_core, outcomes_on
from grader.marking.diagnosis.diagnose import diagnose
from grader.marking.diagnosis.samples import UNCOMPUTABLE
from grader.marking.explanation import Explanation
from grader.marking.repair.code import Edit, overlap
from grader.marking.repair.finding import Finding
from grader.marking.repair.formula_search import FormulaSearch, fault_of
from grader.marking.repair.trials import Miss, Probe, Trials, is_flawless

_MOST_LINKS = 40
_FOLLOWED = 2  # links for which a second edit is looked for


@dataclass(frozen=True)
class Link:
    """With this edit, the function behaves like this mistake."""

    edit: Edit
    mistake: Mistake


def two_faults(search: FormulaSearch) -> Finding | None:
    links = _links(search)
    return _both_listed(search, links) or _one_listed(search, links)


def _links(search: FormulaSearch) -> list[Link]:
    trials, probe = search.trials, search.probe
    mistakes = [item for item in trials.cases.mistakes if not item.corner]
    targets = [(item, outcome) for item in mistakes if (outcome := _outcome_of(trials, item, probe))]
    sized = [(item, outcome, _magnitude(outcome)) for item, outcome in targets]
    links = []
    for edit, miss in search.missed:
        if miss.probe is probe and not (edit.discards and edit.kind == "term") and not miss.outcome.error:
            size = _magnitude(miss.outcome)
            near = (item for item in sized if math.isclose(size, item[2], rel_tol=0.01))
            links += [Link(edit, item) for item, theirs, _ in near if probe.are_alike(miss.outcome, theirs)]
    for other in (item for item in trials.probes if item is not probe and item.check.kind == "core"):
        links = links[: 4 * _MOST_LINKS]
        outcomes = trials.screen([search.code.edited(link.edit) for link in links], other)
        links = [
            link
            for link, outcome in zip(links, outcomes, strict=True)
            if not (theirs := _outcome_of(trials, link.mistake, other)) or other.are_alike(outcome, theirs)
        ]
    # A variant may act like a mistake that has a name of its own, and is then no rival to it.
    named = {link.edit for link in links if not link.mistake.variant_of}
    links = [link for link in links if not (link.mistake.variant_of and link.edit in named)]
    return [link for link in links[:_MOST_LINKS] if _varies(trials, link.mistake)]


def _varies(trials: Trials, mistake: Mistake) -> bool:
    """A mistake that always gives 0, say, is reached by any edit that ruins the formula."""
    outcomes = filter(None, (_outcome_of(trials, mistake, probe) for probe in trials.probes))
    return len({(outcome.value, outcome.effects) for outcome in outcomes}) > 1


def _both_listed(search: FormulaSearch, links: list[Link]) -> Finding | None:
    """Each of two edits leaves a listed mistake, and together they leave none."""
    code, trials = search.code, search.trials
    pairs = [
        (first, second)
        for first, second in itertools.combinations(links, 2)
        if first.mistake != second.mistake and not overlap(first.edit, second.edit)
    ]
    misses = trials.misses([code.edited(first.edit, second.edit) for first, second in pairs], search.probe)
    pairs = [pair for pair, miss in zip(pairs, misses, strict=True) if not miss]
    if not pairs:
        return None
    least = min(first.edit.rank + second.edit.rank for first, second in pairs)
    pairs = [(first, second) for first, second in pairs if first.edit.rank + second.edit.rank == least]
    if len({frozenset(link.mistake.id for link in pair) for pair in pairs}) > 1:
        return None
    first, second = pairs[0]
    runs = trials.confirm(code.edited(first.edit, second.edit))
    left_by_first, left_by_second = _confirmed(search, first), _confirmed(search, second)
    if not runs or failed_core(runs) or not left_by_first or not left_by_second:
        return None
    faults = [
        replace(
            fault_of(code, (item.edit for pair in pairs for item in pair if item.mistake == link.mistake)),
            mistake=undone,
        )
        for link, undone in ((first, left_by_second), (second, left_by_first))
    ]
    faults.sort(key=lambda fault: fault.places)
    return Finding(code, faults=tuple(faults), passes="all" if is_flawless(runs) else "ordinary")


def _one_listed(search: FormulaSearch, links: list[Link]) -> Finding | None:
    by_mistake: dict[str, list[Link]] = {}
    for link in sorted(links, key=_doubt):
        by_mistake.setdefault(link.mistake.id, []).append(link)
    groups = [[link for link in group if _doubt(link) == _doubt(group[0])] for group in by_mistake.values()]
    if not groups:
        return None
    best = groups[0][0]
    is_alone = all(_doubt(group[0]) > _doubt(best) for group in groups[1:])
    chosen = groups[0] if is_alone and _doubt(best) <= (False, 2) else None
    chosen = chosen or next((group for group in groups[:_FOLLOWED] if _can_be_undone(search, group[0])), None)
    if chosen and not _skips_a_line(search, chosen[0].edit) and (rest := _confirmed(search, chosen[0])):
        return Finding(
            search.code, faults=(fault_of(search.code, (link.edit for link in chosen)),), rest=rest
        )
    return None


def _skips_a_line(search: FormulaSearch, edit: Edit) -> bool:
    """An edit that cuts off a branch may only be hiding the fault in it."""
    edited = search.trials.traced(search.code.edited(edit), Miss(search.probe, Outcome()))
    return not search.traced.lines_run <= edited.lines_run


def _doubt(link: Link) -> tuple[bool, int]:
    """To take a factor away or to add one is the easiest way to make up a mistake."""
    return link.edit.discards or link.edit.kind == "factor", link.edit.rank


def _can_be_undone(search: FormulaSearch, link: Link) -> bool:
    others = [edit for edit, _ in search.missed if edit.rank < 3 and not overlap(edit, link.edit)]
    return None in search.trials.misses(
        [search.code.edited(link.edit, edit) for edit in others], search.probe
    )


def _confirmed(search: FormulaSearch, link: Link) -> Explanation | None:
    trials = search.trials
    runs = trials.confirm(search.code.edited(link.edit))
    found = diagnose(trials.exercise, trials.cases, runs) if runs and failed_core(runs) else None
    return found if found and found.mistake == link.mistake.id else None


def _outcome_of(trials: Trials, mistake: Mistake, probe: Probe) -> Outcome | None:
    kept, answers = probe.case.mistakes, trials.cases.mistaken_answers
    if mistake.id not in kept and mistake.id in answers:
        kept[mistake.id] = outcomes_on(trials.cases, probe.check, probe.case, answers[mistake.id])
    return next((outcome for outcome in kept.get(mistake.id, [])[:1] if not outcome.error), None)


def _magnitude(outcome: Outcome) -> float:
    """Results that differ in this need no full comparison."""

    def total(value: Any) -> float:
        if isinstance(value, list | tuple):
            return sum(map(total, value))
        return float(np.abs(value).sum()) if isinstance(value, np.ndarray) else abs(float(value or 0))

    try:
        return total(decode(outcome.value))
    except (WireError, *UNCOMPUTABLE):
        return math.nan
