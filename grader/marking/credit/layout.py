"""Judging an answer that takes a matrix the other way round on matrices that are that way round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.cases.calls import Answer, Call, Outcome
from grader.cases.model import Cases
from grader.cases.values import decode, encode
from grader.marking.checks import failed_core, run_checks
from grader.marking.diagnosis.arguments import matrix_positions


@dataclass
class _GivenTheTranspose:
    answer: Answer
    position: int

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        return self.answer.run([Call(self._turned(call), call.callables) for call in calls])

    def _turned(self, call: Call) -> bytes:
        arguments = list(decode(call.payload, call.callables.__getitem__))
        if self.position in matrix_positions(arguments):
            arguments[self.position] = arguments[self.position].T
        return encode(tuple(arguments), [])


def passes_when_transposed(cases: Cases, answer: Answer) -> bool:
    """On the task's own layout such an answer mostly raises, which shows nothing of its formula."""
    core = replace(cases, checks=[check for check in cases.checks if check.scored and check.kind == "core"])
    example = decode(core.checks[0].cases[0].calls[0].payload)
    turned = (_GivenTheTranspose(answer, position) for position in matrix_positions(example))
    return any(not failed_core(run_checks(core, item)) for item in turned)
