"""Single edits of a formula that reach the right answer."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from grader.marking.checks import CheckRun, failed_core
from grader.marking.repair.code import Code, Edit
from grader.marking.repair.finding import FormulaFault
from grader.marking.repair.mathematics import mathematical_edits
from grader.marking.repair.traced import TracedCode
from grader.marking.repair.trials import Miss, Probe, Trials, is_flawless

_MOST_EDITS = 700
_MOST_EDITS_FOR_A_LINE = 150


@dataclass
class Repair:
    edits: list[Edit]  # of one rank. The first is confirmed, and the others pass every probe
    runs: list[CheckRun]


class FormulaSearch:
    def __init__(self, trials: Trials, traced: TracedCode, probe: Probe) -> None:
        self.trials, self.code, self.probe = trials, traced.code, probe
        self.missed: list[tuple[Edit, Miss]] = []
        self.traced = traced
        self._seen = {self.code}

    def repair(self, worst_rank: int) -> Repair | None:
        edits = sorted(mathematical_edits(self.traced, worst_rank), key=lambda edit: edit.rank)
        for _, group in itertools.groupby(edits[:_MOST_EDITS], key=lambda edit: edit.rank):
            if found := self._confirmed(self._passing(group)):
                return found
        return None

    def likely_fault(self) -> FormulaFault | None:
        """From the likeliest edits and the probes alone, for a fault that has been named already."""
        if len(self.probe.case.calls) > 1:  # the budget would cover too few of the edits
            return None
        edits = [edit for edit in mathematical_edits(self.traced, 1) if not _passes_over_a_variable(edit)]
        passing = self._passing(edits[:_MOST_EDITS_FOR_A_LINE])
        return fault_of(self.code, passing) if passing else None

    def _passing(self, edits: Iterable[Edit]) -> list[Edit]:
        new: dict[Code, Edit] = {}
        for edit in edits:
            if (code := self.code.edited(edit)) not in self._seen:
                new.setdefault(code, edit)
        self._seen.update(new)
        misses = list(zip(new.values(), self.trials.misses(list(new), self.probe), strict=True))
        self.missed += [(edit, miss) for edit, miss in misses if miss]
        return [edit for edit, miss in misses if not miss]

    def _confirmed(self, passing: list[Edit]) -> Repair | None:
        """One that passes every check or, failing that, the ordinary ones."""
        found = None
        while passing and (runs := self.trials.confirm(self.code.edited(passing[0]))):
            if is_flawless(runs):
                return Repair(passing, runs)
            if not found and not failed_core(runs):
                found = Repair(passing, runs)
            if not self.trials.learn_from(runs):
                break
            misses = self.trials.misses(
                [self.code.edited(edit) for edit in passing[1:]], self.trials.probes[-1]
            )
            passing = [edit for edit, miss in zip(passing[1:], misses, strict=True) if not miss]
        return found


def _passes_over_a_variable(edit: Edit) -> bool:
    """Its line is where the variable is used, and the fault may be where it is set."""
    return edit.kind == "variable" and edit.discards


def fault_of(code: Code, edits: Iterable[Edit]) -> FormulaFault:
    edits = list(edits)
    places = {place for edit in edits for place in code.places(edit)[:1]}
    return FormulaFault(tuple(dict.fromkeys(edit.kind for edit in edits)), tuple(sorted(places)))
