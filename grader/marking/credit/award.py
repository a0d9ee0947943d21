"""The score of a function that fails some check, and the line that says how it was reached."""

import contextlib
import functools
from collections.abc import Iterator

from grader.cases.calls import Answer
from grader.cases.model import Cases
from grader.cases.values import WireError
from grader.marking.checks import CheckRun, failed_core
from grader.marking.credit.layout import passes_when_transposed
from grader.marking.credit.listed import confirmed_mistake
from grader.marking.credit.passed import is_constant, passed_share
from grader.marking.credit.values import Credit, credits_for_values
from grader.marking.diagnosis.iteration import stops_early
from grader.marking.diagnosis.samples import observations
from grader.marking.explanation import Explanation
from grader.messages import say
from grader.result import ExerciseResult
from grader.settings import Scoring

HALF = 0.5


def award(
    result: ExerciseResult,
    cases: Cases,
    runs: list[CheckRun],
    explanation: Explanation,
    answer: Answer,
    scoring: Scoring,
) -> None:
    if result.status == "forbidden":
        return
    best = Credit(passed_share(cases, runs), say("for.checks"))
    if scoring == "fair":
        # Of equal credits the first is taken, so the checks' share stays unless another beats it.
        best = max([best, *_credits(cases, runs, explanation, answer)], key=lambda credit: credit.share)
        # A handout, which has no reference, shows no points: its few cases do not give the mark.
        if cases.reference:
            result.credit = say("earns" if best.share else "earns_none", share=best.share, reason=best.reason)
    result.score = round(result.max_score * best.share, 4)


def _credits(
    cases: Cases, runs: list[CheckRun], explanation: Explanation, answer: Answer
) -> Iterator[Credit]:
    if explanation.is_only_a_slip:
        yield Credit(HALF, say("for.slip"))
    runs = [run for run in runs if run.check.scored]
    core = [run for run in runs if run.check.kind == "core"]
    if not failed_core(core) or is_constant(core):
        return
    with contextlib.suppress(WireError):  # a result after the first failure has not been read before
        # Confirming can take many calls, and seldom bears on the mark unless the mistake has a share.
        confirmed = functools.cache(lambda: confirmed_mistake(cases, core, answer, explanation.mistake))
        has_share = any(item.id == explanation.mistake and item.share is not None for item in cases.mistakes)
        if has_share and (mistake := confirmed()) and mistake.share is not None:
            yield Credit(mistake.share, say("for.convention" if mistake.is_convention else "for.mistake"))
            return
        yield from credits_for_values(cases, runs, answer, is_listed_mistake=lambda: bool(confirmed()))
        if stops_early(observations(core)) and not confirmed():
            yield Credit(HALF, say("for.early_stop"))
        if explanation.cause == "convention.layout" and passes_when_transposed(cases, answer):
            yield Credit(HALF, say("for.layout"))
