"""Confirming that a function has one of the course's mistakes, and no other fault on ordinary inputs."""

from dataclasses import replace

from grader.cases.calls import Answer, Fault
from grader.cases.model import Cases, Mistake
from grader.marking.checks import CheckRun, failed_core, failure_on
from grader.marking.diagnosis.mistakes import matching_mistake
from grader.marking.diagnosis.samples import observations


def confirmed_mistake(cases: Cases, core: list[CheckRun], answer: Answer, name: str | None) -> Mistake | None:
    """An explanation may name a mistake beside a second fault, or from one case alone."""
    mistake = next((item for item in cases.mistakes if item.id == name), None)
    if mistake is None:
        return None
    if matching := matching_mistake(replace(cases, mistakes=[mistake]), observations(core), in_corner=False):
        return matching
    naming = [run for run in failed_core(core) if getattr(run.failure, "mistake", None) == name]
    return mistake if naming and _is_named_on_most(cases, naming[0], answer, mistake) else None


def _is_named_on_most(cases: Cases, run: CheckRun, answer: Answer, mistake: Mistake) -> bool:
    try:
        failures = [
            failure_on(cases, run.check, case, [] if case.mode == "live" else outcomes, answer)
            for case, outcomes in run.seen
        ]
    except Fault:
        return False
    names = [failure.mistake for failure in failures if failure]
    return 2 * names.count(mistake.id) > len(names)
