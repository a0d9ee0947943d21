"""Running edited code: screening on a few cases, confirming on all, within a budget of calls."""

import ast
import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from grader.cases.calls import Allowance, Call, EditableAnswer, Error, Fault, Outcome
from grader.cases.comparison import outcome_difference
from grader.cases.model import Case, Cases, Check
from grader.cases.tracing import Trace
from grader.cases.values import WireError, decode, holds_axes
from grader.course.model import Exercise
from grader.marking.checks import CheckRun, failure_on, first_call, run_checks
from grader.marking.diagnosis.samples import Observation, right_value
from grader.marking.repair.code import Code
from grader.marking.repair.sizes import sizes_in
from grader.marking.repair.traced import TracedCode

CALLS = 3000
CALLS_ONCE_EXPLAINED = 250
LINES = 400_000
LINES_FOR_FORMULAS = 100_000  # of those
LINES_A_CALL = 150_000  # until the unedited code has shown what it needs
LINES_IF_ENDLESS = 10_000  # in its place, for code that did not return
CONFIRMATIONS = 8
FAULTS = 2  # edits that hang or crash a worker
_LINES_FOR_ANY_CODE = 2500
_PROBES = 4
_CANDIDATES_A_CHECK = 16
_BATCH = 200
_COST_OF_A_BODY, _COST_WITH_CALLBACKS, _COST_OF_DRAWING = 2, 2, 20  # in calls
_LINE_WITH_CALLBACKS = 4  # in lines
_NOT_RUN = Outcome(error=Error("BaseException", "", ""))


@dataclass(eq=False)
class Probe:
    """A case on whose first call edits are screened."""

    check: Check
    case: Case
    call: Call

    @functools.cached_property
    def cost(self) -> int:
        if holds_axes(self.call.payload):
            return _COST_OF_DRAWING
        return _COST_WITH_CALLBACKS if self.call.callables else 1

    @property
    def right(self) -> Any:
        """None where the right outcome is an error, or is not known."""
        outcome = self.case.calls[0].expected or self.case.calls[0].reference
        return right_value(outcome.value) if outcome and not outcome.error else None

    def are_alike(self, got: Outcome, other: Outcome) -> bool:
        try:
            return Observation(self.check, self.case, 0, self.case.calls[0], got, other).behaves_like(other)
        except WireError:
            return False


@dataclass
class Miss:
    """The first probe that some code fails."""

    probe: Probe
    outcome: Outcome


class Trials:
    def __init__(self, exercise: Exercise, cases: Cases, answer: EditableAnswer, lines_a_call: int) -> None:
        self.exercise, self.cases, self._answer = exercise, cases, answer
        self.probes: list[Probe] = []
        self._calls, self._lines, self._lines_a_call = CALLS, LINES, lines_a_call
        self._confirmations, self._faults = CONFIRMATIONS, FAULTS
        self._confirmed: dict[Code, list[CheckRun]] = {}
        self._verdicts: dict[tuple[object, ...], bool] = {}  # by the outcomes on a probe
        for check, case in _telling_cases(cases):
            self._add_probe(check, case)

    @property
    def is_spent(self) -> bool:
        return min(self._calls, self._lines) <= 0 or self._faults < 0

    def spend_at_most(self, calls: int) -> None:
        self._calls = min(self._calls, calls)

    def learn_from(self, runs: list[CheckRun]) -> bool:
        """The first case that failed becomes a probe. False if there is no new one."""
        for run in runs:
            shown = {id(item.call) for item in run.evidence}
            for case in run.check.cases if run.failure else ():
                if any(id(call) in shown for call in case.calls):
                    count = len(self.probes)
                    self._add_probe(run.check, case)
                    return len(self.probes) > count
        return False

    def misses(self, codes: Sequence[Code], first: Probe | None = None) -> list[Miss | None]:
        """None for each code that passes every probe."""
        found: list[Miss | None] = [None] * len(codes)
        for probe in sorted(self.probes, key=lambda item: item is not first):
            pending = [at for at, miss in enumerate(found) if miss is None]
            for at, outcome in zip(pending, self.screen([codes[at] for at in pending], probe), strict=True):
                if not self._passes(codes[at], probe, outcome):
                    found[at] = Miss(probe, outcome)
        return found

    def clearest_miss(self, code: Code) -> Miss | None:
        """One with an error, if there is any, since an error shows where it is."""
        found = None
        for probe in sorted(self.probes, key=lambda item: len(item.case.calls) > 1):  # the cheap ones first
            (outcome,) = self.screen([code], probe)
            if (outcome.error or not found) and not self._passes(code, probe, outcome):
                found = Miss(probe, outcome)
                if outcome.error:
                    break
        return found

    def screen(self, codes: Sequence[Code], probe: Probe, is_traced: bool = False) -> list[Outcome]:
        """Code that the budget does not reach gets an error."""
        outcomes: list[Outcome] = []
        stopped: set[int] = set()
        while len(outcomes) < len(codes) and not self.is_spent:
            start = len(outcomes)
            if start in stopped:
                outcomes.append(_NOT_RUN)
                continue
            end = min(
                [start + min(_BATCH, self._calls // probe.cost + 1), *(at for at in stopped if at > start)]
            )
            versions = [code.version(is_traced) for code in codes[start:end]]
            weight = _LINE_WITH_CALLBACKS if probe.call.callables else 1
            allowance = Allowance(self._lines_a_call // weight, self._lines // weight)
            try:
                screened = self._answer.screen(versions, probe.call, allowance)
            except Fault as fault:
                self._faults -= 1
                stopped.add(start + fault.position % len(versions))
                continue
            outcomes += screened.outcomes
            self._calls -= len(screened.outcomes) * probe.cost
            self._lines -= screened.lines * weight
        return outcomes + [_NOT_RUN] * (len(codes) - len(outcomes))

    def expect_work_like(self, code: Code, probe: Probe) -> None:
        """From now on, an edit that runs far more lines than this code is taken to be endless."""
        before = self._lines
        self.screen([code], probe)
        used = before - self._lines
        self._lines = min(self._lines, LINES_FOR_FORMULAS)
        self._lines_a_call = 5 * used + _LINES_FOR_ANY_CODE

    def traced(self, code: Code, miss: Miss) -> TracedCode:
        (outcome,) = self.screen([code], miss.probe, is_traced=True)
        trace = Trace()
        with contextlib.suppress(WireError, TypeError, msgspec.DecodeError):
            trace = msgspec.json.decode(decode(outcome.value), type=Trace)
        function = ast.parse(code.pieces[-1].text).body[0]
        names = [item.arg for item in function.args.args] if isinstance(function, ast.FunctionDef) else []
        sizes = sizes_in(self.exercise, names, _arguments(miss.probe.case))
        return TracedCode(code, trace, miss.outcome.error, sizes)

    def confirm(self, code: Code) -> list[CheckRun] | None:
        """Every check, as in marking. None if the budget is spent."""
        if code not in self._confirmed and self._confirmations > 0 and self._faults >= 0:
            self._confirmations -= 1
            runs = self._confirmed[code] = run_checks(self.cases, self._answer.edited(code.version()))
            if isinstance(fault := runs[-1].failure, Fault):
                if fault.kind == "interrupted":
                    raise KeyboardInterrupt
                self._faults -= FAULTS
        return self._confirmed.get(code)

    def _add_probe(self, check: Check, case: Case) -> None:
        if all(item.case is not case for item in self.probes) and (
            call := first_call(self.cases, check, case)
        ):
            self.probes.append(Probe(check, case, call))

    def _passes(self, code: Code, probe: Probe, outcome: Outcome) -> bool:
        if outcome.error:
            expected = probe.case.calls[0].expected
            return (
                outcome is not _NOT_RUN and expected is not None and not outcome_difference(outcome, expected)
            )
        key = (probe, outcome.value, outcome.effects)
        if key not in self._verdicts or len(probe.case.calls) > 1:
            try:
                self._verdicts[key] = self._judged(code, probe, outcome)
            except WireError:
                return False
            except Fault:
                self._faults -= 1
                return False
        return self._verdicts[key]

    def _judged(self, code: Code, probe: Probe, outcome: Outcome) -> bool:
        case, first = probe.case, probe.case.calls[0]
        if first.expected and outcome_difference(outcome, first.expected, first.scale, first.rtol):
            return False
        if first.expected and len(case.calls) == 1 and case.mode != "replay":
            return True
        if self.is_spent:
            return False
        self._calls -= len(case.calls) * probe.cost * _COST_OF_A_BODY
        known = [] if case.mode == "live" else [outcome]
        for call in case.calls[1:] if known else ():
            known += self.screen([code], Probe(probe.check, case, Call(call.payload)))
        # Many edits change nothing, and the body may go on to make many calls of its own.
        key = (probe, *(part for item in known or [outcome] for part in (item.value, item.effects)))
        if not known or key not in self._verdicts:
            answer = self._answer.edited(code.version())
            self._verdicts[key] = not failure_on(self.cases, probe.check, case, known, answer)
        return self._verdicts[key]


def is_flawless(runs: list[CheckRun]) -> bool:
    return not any(run.failure or run.changing for run in runs)


def _telling_cases(cases: Cases) -> list[tuple[Check, Case]]:
    """Ordinary cases in which no two sizes or numbers are alike by chance, the best first."""
    if not cases.probes:
        found = [
            (check, case)
            for check in cases.checks
            if check.kind == "core" and check.scored
            for case in check.cases[:: max(1, len(check.cases) // _CANDIDATES_A_CHECK)]
            if case.calls
        ]
        cases.probes = sorted(found, key=lambda item: _flaws(item[1]))[:_PROBES]
    return cases.probes


def _flaws(case: Case) -> tuple[bool, int, int]:
    arguments, expected = _arguments(case), case.calls[0].expected
    arrays = [item for item in arguments if isinstance(item, np.ndarray)]
    numbers = [item for item in arguments if isinstance(item, int | float)]
    sizes = {size for item in arrays for size in item.shape}
    flaws = sum(size < 3 for size in sizes) + sum(size < 2 or size + 1 in sizes for size in sizes)
    flaws += sum(
        2 * (len(set(item.shape)) < item.ndim) + (np.count_nonzero(item) * 2 <= item.size) for item in arrays
    )
    flaws += 2 * sum(item in (0, 1) for item in numbers) + len(numbers) - len(set(numbers))
    is_direct = expected is not None and expected.error is None and len(case.calls) == 1
    return not is_direct, int(flaws), len(case.calls[0].payload)


def _arguments(case: Case) -> tuple[object, ...]:
    return decode(case.calls[0].payload, lambda _: print)
