"""The way in to a repair. It is imported only when an answer has failed."""

from grader.cases.model import Cases
from grader.course.model import Exercise
from grader.marking.checks import CheckRun
from grader.marking.explanation import Explanation
from grader.marking.repair.code import Source
from grader.marking.repair.search import search
from grader.marking.repair.trials import Trials
from grader.marking.repair.wording import explained


def explain_by_repair(
    exercise: Exercise, cases: Cases, source: Source, runs: list[CheckRun], plain: Explanation
) -> Explanation:
    """`plain` is the explanation without a repair. The search is the same at both levels of feedback."""
    known = plain if plain.mistake else None
    with source.open_answer() as answer:
        found = search(Trials(exercise, cases, answer), source, runs, known)
    return explained(source.code, found, known, plain)
