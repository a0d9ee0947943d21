"""Judging an answer again, as if its results had been put right in some fixed way."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.cases.calls import Answer, Call, Fault, Outcome
from grader.cases.model import Case, Cases, Check, RecordedCall
from grader.cases.values import WireError
from grader.marking.checks import CheckRun, failure_on

Correction = Callable[[Outcome, RecordedCall], Outcome]


@dataclass
class _CorrectedAnswer:
    """For the calls that a check's body makes itself."""

    answer: Answer
    correct: Correction
    recorded: Iterator[RecordedCall]

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        return [self.correct(outcome, next(self.recorded)) for outcome in self.answer.run(calls)]


def rejudged(cases: Cases, runs: list[CheckRun], answer: Answer, correct: Correction) -> list[CheckRun]:
    """The runs, without the failures that the correction removes. None is added."""
    judged = []
    for run in runs:
        is_open = run.failure and not isinstance(run.failure, Fault)
        if is_open and all(_passes(cases, run.check, *seen, answer, correct) for seen in run.seen):
            run = replace(run, failure=None)
        judged.append(run)
    return judged


def _passes(
    cases: Cases, check: Check, case: Case, outcomes: Sequence[Outcome], answer: Answer, correct: Correction
) -> bool:
    # A live case is run again, since its body watches what the answer does with the callables.
    known = [] if case.mode == "live" else list(map(correct, outcomes, case.calls))
    later = itertools.chain(case.calls[len(known) :], itertools.repeat(case.calls[-1]))
    try:
        return not failure_on(cases, check, case, known, _CorrectedAnswer(answer, correct, later))
    except (Fault, WireError):
        return False
