"""How each line of an answer was read and judged, for a page that shows this as the student types."""

import contextlib
from dataclasses import dataclass

import numpy as np

from grader.derivation.checking import Checked
from grader.derivation.counterexample import counterexample
from grader.derivation.faults import LIMITS, Refusal
from grader.derivation.latex import latex
from grader.derivation.marking import checker_for, shown_verdict
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances
from grader.settings import Feedback


@dataclass(frozen=True)
class ReadSide:
    row: int  # the line that it starts on, from 0
    last_row: int
    relation: str  # to the side before it; empty for the first of a chain
    latex: str  # empty if it could not be read
    verdict: str  # "true", "false" or "unread"; empty where it claims nothing
    why: str  # a false side's counterexample, or what could not be read
    fault_at: int | None  # the offset in the answer at which reading stopped


def read_sides(problem: Problem, text: str, feedback: Feedback) -> list[ReadSide]:
    """Unlike a mark's steps, these go on past the first false one. Past a limit, there are none."""
    instances = problem.fresh()
    with contextlib.suppress(Refusal, RecursionError), np.errstate(all="ignore"):
        checked = checker_for(problem, instances).check(text)
        instances.work.left = LIMITS["work"] // 4
        return [
            ReadSide(
                row=text.count("\n", 0, item.side.start),
                last_row=text.count(
                    "\n", 0, max(item.side.start, *(token.start for token in item.side.tokens), 0)
                ),
                relation=item.side.relation,
                latex=latex(item.options[0], instances.names) if item.options else "",
                verdict=shown_verdict(item),
                why=_why(problem, instances, item) if feedback == "full" or item.unreadable else "",
                fault_at=item.unreadable.at if item.unreadable else None,
            )
            for item in checked
        ]
    return []


def _why(problem: Problem, instances: Instances, item: Checked) -> str:
    if item.verdict == "false" and item.claim and item.finding:
        with contextlib.suppress(Refusal):
            # In a handout, only the mark knows which values would not give the result away.
            return counterexample(problem, instances, item.claim, item.finding, hides=problem.is_public)
    return str(item.unreadable or "")
