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


@dataclass
class Repair:
    edits: list[Edit]  # of one rank. The first is confirmed, and the others pass every probe
    runs: list[CheckRun]


class FormulaSearch:
    def __init__(self, trials: Trials, traced: TracedCode, probe: Probe) -> None:
        self.trials, self.code, self.probe = trials, traced.code, probe
        self.missed: list[tuple[Edit, Miss]] = []
        distinct: dict[Code, Edit] = {}
        for edit in sorted(mathematical_edits(traced), key=lambda edit: edit.rank)[:_MOST_EDITS]:
            distinct.setdefault(self.code.edited(edit), edit)
        distinct.pop(self.code, None)
        self._codes = {edit: code for code, edit in distinct.items()}

    def repair(self, worst_rank: int) -> Repair | None:
        for rank, group in itertools.groupby(self._codes, key=lambda edit: edit.rank):
            if rank > worst_rank:
                break
            edits = list(group)
            misses = self.trials.misses([self._codes[edit] for edit in edits], self.probe)
            self.missed += [(edit, miss) for edit, miss in zip(edits, misses, strict=True) if miss]
            if found := self._confirmed([edit for edit, miss in zip(edits, misses, strict=True) if not miss]):
                return found
        return None

    def _confirmed(self, passing: list[Edit]) -> Repair | None:
        """One that passes every check or, failing that, the ordinary ones."""
        found = None
        while passing and (runs := self.trials.confirm(self._codes[passing[0]])):
            if is_flawless(runs):
                return Repair(passing, runs)
            if not found and not failed_core(runs):
                found = Repair(passing, runs)
            if not self.trials.learn_from(runs):
                break
            misses = self.trials.misses([self._codes[edit] for edit in passing[1:]], self.trials.probes[-1])
            passing = [edit for edit, miss in zip(passing[1:], misses, strict=True) if not miss]
        return found


def fault_of(code: Code, edits: Iterable[Edit]) -> FormulaFault:
    edits = list(edits)
    places = {place for edit in edits for place in code.places(edit)[:1]}
    return FormulaFault(tuple(dict.fromkeys(edit.kind for edit in edits)), tuple(sorted(places)))
