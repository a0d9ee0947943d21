"""The marking core. Every front end comes through `grade_exercise`, so they cannot disagree."""

import hashlib
import warnings
from collections.abc import Callable
from dataclasses import replace

import msgspec
import numpy as np

from grader.cases.calls import Answer, Error, Fault
from grader.cases.literals import as_text
from grader.cases.model import Cases
from grader.cases.values import WireError, decode
from grader.course.model import Exercise
from grader.marking.checks import CheckRun, failed_core, run_checks
from grader.marking.credit.award import award
from grader.marking.diagnosis.diagnose import diagnose, explaining
from grader.marking.diagnosis.example import better_example
from grader.marking.explanation import Explanation, because, pattern
from grader.marking.failures import describe_change, describe_failure, put_first
from grader.marking.repair.code import Source
from grader.messages import say
from grader.result import ExerciseResult, Failure, Status
from grader.settings import Feedback, Scoring, Settings

_BEHAVIOUR_CASES = 12


def grade_exercise(
    exercise: Exercise,
    cases: Cases,
    answer: Answer,
    feedback: Feedback = "full",
    scoring: Scoring = "fair",
    find_source: Callable[[], Source | None] = lambda: None,
    restart: Callable[[], bool] = lambda: False,
) -> ExerciseResult:
    """Summary feedback holds no hidden value, and nothing that the answer chose.

    `find_source` gives the code that a repair may edit. `restart` is asked after an error, and says whether
    it has given the answer a fresh start that is worth a second run.
    """
    result = ExerciseResult(
        unit=exercise.unit, name=exercise.name, status="passed", max_score=exercise.points
    )
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        runs = run_checks(cases, answer)
        if _status(runs) == "error" and restart():
            runs = run_checks(cases, answer)
        result.cases = sum(len(run.check.cases) for run in runs)
        result.output = _first_output(runs)
        result.failures = [describe_failure(exercise, run) for run in runs if run.failure]
        result.failures += [describe_change(exercise, run.changing) for run in runs if run.changing][:1]
        if result.failures:
            result.status = _status(runs)
            result.behaviour = _behaviour(runs)
            explanation = _explanation(exercise, cases, runs, result.failures[0], feedback)
            if example := better_example(cases, runs, explanation):
                put_first(result.failures, describe_failure(exercise, example))
            if _may_be_repaired(runs):
                explanation = _repaired(exercise, cases, find_source, runs, explanation)
            explanation.write_into(result, feedback)
            award(result, cases, runs, explanation, answer, scoring)
        else:
            result.score = exercise.points
    if feedback == "summary":
        result.output, result.failures = "", [Failure(failure.check) for failure in result.failures]
    return result


def grade_unparsed(
    result: ExerciseResult,
    exercise: Exercise,
    cases: Cases,
    answer: Answer,
    settings: Settings,
    find_source: Callable[[], Source | None],
) -> None:
    """Add to the result of code with a syntax error what its repair shows and earns."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        found = _repaired(exercise, cases, find_source, [], Explanation(""))
        if found.message:
            result.message += "\n\n" + (found.in_full if settings.feedback == "full" else found.message)
            result.mistake = found.mistake
        if found.line and settings.feedback == "full":
            result.failures[0].line, result.failures[0].cell = found.line, found.cell
        if found.is_only_a_slip:
            award(result, cases, [], found, answer, settings.scoring)


def _may_be_repaired(runs: list[CheckRun]) -> bool:
    """A slip can make a loop endless or an array huge. The other faults would only strike again."""
    if isinstance(fault := runs[-1].failure, Fault):
        return fault.kind in ("call_timeout", "too_large")
    return any(run.failure for run in runs)


def _repaired(
    exercise: Exercise,
    cases: Cases,
    find_source: Callable[[], Source | None],
    runs: list[CheckRun],
    plain: Explanation,
) -> Explanation:
    # A right answer does not pay for loading the rules.
    from grader.marking.repair.explain import explain_by_repair

    with explaining():
        if plain.cause != "unfinished" and (source := find_source()):
            return explain_by_repair(exercise, cases, source, runs, plain)
    return plain


def _status(runs: list[CheckRun]) -> Status:
    if isinstance(fault := runs[-1].failure, Fault):
        return fault.status
    return "error" if _ordinary_error(runs) else "failed"


def _explanation(
    exercise: Exercise, cases: Cases, runs: list[CheckRun], first: Failure, feedback: Feedback
) -> Explanation:
    if isinstance(fault := runs[-1].failure, Fault):
        if fault.status == "forbidden":
            return because(
                "forbidden_named" if feedback == "full" else "forbidden_unnamed", name=fault.detail
            )
        if failed_core(runs[:-1]) and (earlier := diagnose(exercise, cases, runs[:-1])):
            return replace(earlier, detail=say("stopped_later", fault=fault.text))
        return because("stopped", f"({fault.detail})" if fault.detail else "", fault=fault.text)
    if found := diagnose(exercise, cases, runs):
        return found
    if error := _ordinary_error(runs):
        if error.kind == "NotImplementedError":
            return because("unfinished")
        return because(
            "undefined_name" if error.name == "NameError" else "raises", f"{error.name}: {error.text}"
        )
    if any(run.failure for run in runs):
        return because("check_failed", first.reason, title=first.check)
    return pattern("changes_argument", first.reason)


def _ordinary_error(runs: list[CheckRun]) -> Error | None:
    return next((run.evidence[-1].outcome.error for run in failed_core(runs) if run.evidence), None)


def _first_output(runs: list[CheckRun]) -> str:
    printed = (item.output for run in runs for _, outcomes in run.seen for item in outcomes if item.output)
    return next(printed, "")


def _behaviour(runs: list[CheckRun]) -> str:
    """Salted with hidden inputs, so that the outputs cannot be guessed back from it."""
    parts: list[object] = [(run.check.test, run.failure is None, run.changing is None) for run in runs]
    if run := next((run for run in runs if run.failure), None):
        parts += [getattr(run.failure, "text", ""), *(item.call.payload for item in run.evidence)]
        for case, outcomes in run.seen[:: max(1, len(run.seen) // _BEHAVIOUR_CASES)]:
            try:
                shown = [
                    item.error.kind if item.error else as_text(decode(item.value), 4) for item in outcomes
                ]
            except WireError:
                shown = []
            parts += [case.calls[0].payload, shown]
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:12]
