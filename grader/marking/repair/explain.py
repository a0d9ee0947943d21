"""The way in to a repair. It is imported only when an answer has failed."""

import re

from grader.cases.calls import Fault
from grader.cases.model import Cases
from grader.course.model import Exercise
from grader.marking.checks import CheckRun
from grader.marking.explanation import Explanation
from grader.marking.repair.code import Source
from grader.marking.repair.search import search
from grader.marking.repair.text import masked
from grader.marking.repair.trials import LINES_A_CALL, LINES_IF_ENDLESS, Trials
from grader.marking.repair.wording import explained


def explain_by_repair(
    exercise: Exercise, cases: Cases, source: Source, runs: list[CheckRun], plain: Explanation
) -> Explanation:
    """`plain` is the explanation without a repair. The search is the same at both levels of feedback."""
    known = plain if plain.mistake or plain.cause == "stopped" else None
    is_endless = bool(runs) and isinstance(fault := runs[-1].failure, Fault) and fault.status == "timeout"
    if is_endless and not any(re.search(r"\bwhile\b", masked(piece.text)) for piece in source.code.pieces):
        return plain
    with source.open_answer() as answer:
        trials = Trials(exercise, cases, answer, LINES_IF_ENDLESS if is_endless else LINES_A_CALL)
        found = search(trials, source, runs, known)
    return explained(source.code, found, known, plain)
