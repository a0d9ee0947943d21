"""The order of a repair: slips in Python, then one edit of the formula, then two faults at once."""

import itertools
from dataclasses import replace

from grader.marking.checks import CheckRun, failed_core
from grader.marking.diagnosis.diagnose import diagnose, is_listed, is_vague
from grader.marking.explanation import Explanation
from grader.marking.repair.code import Place, Source
from grader.marking.repair.extra_values import selections
from grader.marking.repair.finding import Finding
from grader.marking.repair.formula_search import FormulaSearch, fault_of
from grader.marking.repair.notices import first_notice
from grader.marking.repair.slip_search import SlipSearch, State, readings
from grader.marking.repair.trials import CALLS_ONCE_EXPLAINED, Trials, is_flawless
from grader.marking.repair.two_faults import two_faults
from grader.marking.slips.errors import broadcast_notice, translated

_MOST_NODES = 600  # in longer code, the budget would reach too few of the edits
_MOST_SELECTIONS = 2


def search(trials: Trials, source: Source, runs: list[CheckRun], known: Explanation | None) -> Finding:
    """`runs` are those of the code as it was written, and `known` is what they show without a repair."""
    starts, parsed_so_far = readings(source.code)
    unconfirmed = Finding(parsed_so_far.code, parsed_so_far.slips)
    is_in_corner = bool(runs) and not failed_core(runs)
    trials.learn_from(runs)
    if not is_vague(known):
        trials.spend_at_most(CALLS_ONCE_EXPLAINED)
    slips = SlipSearch(trials)
    slips.run(starts)
    if (best := slips.best) and (is_flawless(best.runs) or not is_in_corner):
        return _repaired(trials, Finding(best.code, best.slips), best.runs)
    if not slips.visited:
        return unconfirmed
    # The furthest that the errors themselves lead, and beyond that the first guess that ends them.
    sure = max(slips.visited, key=lambda state: (state.is_sure, not state.error, len(state.slips)))
    guessed = next((state for state in slips.visited if sure.error and not state.error), None)
    assert sure.traced and sure.miss
    is_open = source.depth == "formula" and _may_be_a_formula(known)
    # It comes first because the edits of a long iteration use up the budget.
    notice = first_notice(trials, sure.traced, sure.miss) if is_open else None
    for state in filter(None, [guessed, sure] if source.depth == "formula" else []):
        if found := _beyond_slips(trials, state, known if state is sure else None, is_in_corner):
            return found
    if not sure.is_sure:
        return unconfirmed
    found = Finding(sure.code, sure.slips, _error(sure) if sure.error or is_vague(known) else None)
    if found.error or not is_open:
        return found
    if not (sure.slips or sure.error or is_in_corner) and (kept := _without_extra_values(trials, sure)):
        return kept
    return replace(found, notice=notice)


def _may_be_a_formula(known: Explanation | None) -> bool:
    """Whether a cause is still to be found. One edit can turn a constant into almost anything."""
    return is_vague(known) and not (known and known.cause in ("constant_result", "no_return"))


def _without_extra_values(trials: Trials, state: State) -> Finding | None:
    """The fault of the first choice among the returned values for which one is found."""
    assert state.traced and state.miss
    for code, told in itertools.islice(selections(state.traced, state.miss.probe.right), _MOST_SELECTIONS):
        if not (runs := trials.confirm(code)) or not failed_core(runs):
            return None
        known = diagnose(trials.exercise, trials.cases, runs)
        if not is_vague(known):
            return Finding(state.code, notice=told, rest=known)
        if _may_be_a_formula(known) and (miss := trials.clearest_miss(code)):
            kept = State(code, miss=miss, traced=trials.traced(code, miss))
            if found := _beyond_slips(trials, kept, known, is_in_corner=False):
                return replace(found, code=state.code, notice=told)
    return None


def _beyond_slips(
    trials: Trials, state: State, known: Explanation | None, is_in_corner: bool
) -> Finding | None:
    assert state.traced and state.miss
    found = Finding(state.code, state.slips, _error(state) if state.error else None)
    if state.slips and not state.error and (runs := trials.confirm(state.code)):
        known = diagnose(trials.exercise, trials.cases, runs)
        is_python = all(slip.edit.nature == "python" for slip in state.slips)
        if (is_listed(known) and is_python) or (state.is_sure and not is_vague(known)):
            return replace(found, rest=known)
    if state.error and state.error.kind not in ("ValueError", "IndexError", "ZeroDivisionError"):
        return None
    if len(state.traced.nodes) > _MOST_NODES:
        return None
    trials.expect_work_like(state.code, state.miss.probe)
    formula = FormulaSearch(trials, state.traced, state.miss.probe)
    if not (is_vague(known) or state.slips):
        fault = formula.likely_fault()
        return replace(found, faults=(fault,), is_line_only=True) if fault else None
    repair = formula.repair(2 if is_in_corner else 3)
    if repair and (is_flawless(repair.runs) or not is_in_corner):
        return _repaired(trials, replace(found, faults=(fault_of(state.code, repair.edits),)), repair.runs)
    if _may_be_a_formula(known) and state.is_sure and not is_in_corner and (both := two_faults(formula)):
        return _with_broadcast(state, replace(both, slips=found.slips, error=found.error))
    return None


def _with_broadcast(state: State, found: Finding) -> Finding:
    """A transpose also hides a column that meets a vector. The column is then the fault to tell."""
    is_transposed = found.rest and any("transpose" in fault.kinds for fault in found.faults)
    if is_transposed and not state.error and (notice := _error(state)):
        return replace(found, faults=(), error=notice)
    return found


def _repaired(trials: Trials, found: Finding, runs: list[CheckRun]) -> Finding:
    if is_flawless(runs):
        return replace(found, passes="all")
    rest = diagnose(trials.exercise, trials.cases, runs)
    return replace(found, passes="ordinary", rest=rest if is_listed(rest) else None)


def _error(state: State) -> tuple[Place, Explanation] | None:
    traced = state.traced
    assert traced
    if traced.failing and (explanation := translated(traced)):
        return traced.place(traced.failing), explanation
    if not state.error and (notice := broadcast_notice(traced)):
        return traced.place(notice[0]), notice[1]
    return None
