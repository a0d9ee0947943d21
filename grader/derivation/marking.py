"""The mark for a derivation. Every front end comes through `grade_derivation`."""

import bisect
import contextlib
import hashlib
import itertools
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.course.derivations import Derivation
from grader.course.model import Exercise
from grader.derivation import diagnosis
from grader.derivation.checking import Checked, Checker
from grader.derivation.counterexample import counterexample
from grader.derivation.credit import Credit
from grader.derivation.evaluation.values import as_array
from grader.derivation.expression import contains, names_in
from grader.derivation.faults import LIMITS, Refusal, ShapeError, Undefined
from grader.derivation.problem import Problem
from grader.derivation.truth import Instances
from grader.messages import counted, say
from grader.result import ExerciseResult, Failure, Step
from grader.settings import Feedback
from grader.submission.writing import Writing

_NOTES = 5
_LINE_SHOWN = 100
_SEVERITY = ("true", "unread", "false")


@dataclass
class Marked:
    result: ExerciseResult
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)


def grade_derivation(
    exercise: Exercise, problem: Problem, writing: Writing, feedback: Feedback = "full"
) -> Marked:
    """Summary feedback gives only the false line and the mistake's name."""
    marking = _Marking(exercise, problem, writing, feedback)
    try:
        with np.errstate(all="ignore"):
            marking.mark()
    except Refusal as refusal:
        marking.refuse(refusal)
    except RecursionError:
        marking.refuse(Refusal("nesting"))
    return marking.marked


def checker_for(problem: Problem, instances: Instances) -> Checker:
    assert isinstance(problem.context, Derivation)
    is_solving = any(contains(problem.formula(goal.find), "solved") for goal in problem.context.goals)
    return Checker(problem, instances, is_solving)


def shown_verdict(item: Checked) -> str:
    """Empty for a side that claims nothing. Only a step is shown as false or unread."""
    is_shown = item.verdict in _SEVERITY and (item.side.is_step or item.verdict == "true")
    return item.verdict if is_shown else ""


class _Marking:
    def __init__(self, exercise: Exercise, problem: Problem, writing: Writing, feedback: Feedback) -> None:
        assert isinstance(problem.context, Derivation)
        self._problem, self._derivation, self._writing = problem, problem.context, writing
        self._feedback, self._instances = feedback, problem.fresh()
        self._text = "\n".join(line.text for line in writing.lines)
        self._starts = [0, *itertools.accumulate(len(line.text) + 1 for line in writing.lines)]
        self._result = ExerciseResult(
            unit=exercise.unit,
            name=exercise.name,
            status="failed",
            max_score=exercise.points,
            kind="derivation",
            location=writing.place(writing.lines[0]),
            source=self._text[: LIMITS["length"]],
        )
        self.marked = Marked(self._result)

    def mark(self) -> None:
        if len(self._text) > LIMITS["length"]:
            raise Refusal("length")
        goals, result = self._derivation.goals, self._result
        checker = checker_for(self._problem, self._instances)
        checked = checker.check(self._text)
        credit = Credit(self._problem, self._derivation, self._instances, checked)
        false = next((item for item in checked if item.verdict == "false"), None)
        end = false.side.start if false else len(self._text)
        results = [credit.result(goal) for goal in goals]
        result.cases = len(self._problem.instances)
        result.steps = self._steps([item for item in checked if item.side.start <= end])
        if all(results):
            share = 0.5 if false or not credit.has_working() else 1.0
        else:
            share = 0.5 * credit.milestones_reached(end) / (len(self._derivation.milestones) or 1)
        result.score = round(share * result.max_score, 4)
        if false:
            is_result = any(credit.attempts(false, goal) for goal in goals)
            self._explain(false, is_result)
        elif share == 1:
            result.status = "passed"
        elif all(results):
            self._say("no_working")
        else:
            self._say_what_is_missing(credit, checked, results)
        self._note_unread([item for item in checked if item.side.start < end], share)
        last = min((item.side.start for item in results if item), default=len(self._text))
        self._note_unused([item for item in checked if item.side.start < last], checker.used)

    def refuse(self, refusal: Refusal) -> None:
        place = self._result.location if refusal.at is None else self._place(refusal.at)
        self._result.status, self._result.score, self._result.steps = "error", 0.0, []
        self._say("past_limit", place=place, limit=refusal)
        self.marked.notes, self.marked.attention = [], [f"{self._result.name}: {self._result.message}"]

    def _say(self, key: str, **values: object) -> None:
        self._result.cause, self._result.message = key, say(key, **values)

    def _say_what_is_missing(
        self, credit: Credit, checked: list[Checked], results: list[Checked | None]
    ) -> None:
        goal = self._derivation.goals[results.index(None)]
        wrong = [item for item in checked if item.verdict == "aside" and credit.attempts(item, goal)]
        if other := credit.right_in_another_form(goal):
            self._say("unfinished_result", line=self._line_name(other.side.start), form=goal.form)
        elif wrong and not wrong[-1].side.sentence.is_case:
            self._say("wrong_result", line=self._line_name(wrong[-1].side.start), form=goal.form)
        else:
            self._say("no_result", form=goal.form)

    def _explain(self, false: Checked, is_result: bool) -> None:
        problem, instances, result = self._problem, self._instances, self._result
        claim, finding, at = false.claim, false.finding, false.side.start
        assert claim and finding
        # In a handout, a value at the solution or a repair of the last line would give the result away.
        is_at_solution = finding.place != "everywhere" or any(
            contains(side, "solved") for side in (claim.left, claim.right)
        )
        hides = problem.is_public and (is_result or is_at_solution)
        found, example = None, ""
        instances.work.left = LIMITS["work"] // 4
        with contextlib.suppress(Refusal):  # an explanation that is too long a search never costs the mark
            result.behaviour = self._behaviour(false)
            example = counterexample(problem, instances, claim, finding, hides)
            found = diagnosis.listed(problem, self._derivation.mistakes, instances, claim, finding)
            if found is None and not false.defines and not (hides and is_result):
                found = diagnosis.by_pattern(instances, claim, false.head == claim.left, may_point=not hides)
        if found is None and isinstance(finding.error, ShapeError):
            found = diagnosis.Diagnosis("shapes_do_not_fit", say("step.shapes_do_not_fit"))
        self._say("false_step", line=self._line_name(at))
        line = self._writing.lines[self._row(at)]
        failure = Failure(say("every_step_is_true"), line=line.number, cell=line.cell)
        result.failures, result.mistake = [failure], found.mistake if found else None
        if self._feedback == "summary":
            result.message += f" ({found.mistake})" if found else ""
        else:
            result.message += f" {found.message}" if found else ""
            failure.reason = example
            failure.got = line.text.strip()[: 3 * _LINE_SHOWN]

    def _behaviour(self, false: Checked) -> str:
        assert false.claim
        values: list[object] = []
        for side in (false.claim.left, false.claim.right):
            try:
                value = as_array(self._instances.scopes("everywhere")[0].result(side))
                values.append([f"{entry:.6g}" for entry in value.ravel()])
            except (Undefined, ShapeError):
                values.append(sorted(names_in(side)))
        return hashlib.sha256(repr(values).encode()).hexdigest()[:12]

    def _steps(self, checked: list[Checked]) -> list[Step]:
        worst: dict[int, Any] = {}
        for item in checked:
            if shown_verdict(item):
                row = self._row(item.side.start)
                worst[row] = max(item.verdict, worst.get(row, "true"), key=_SEVERITY.index)
        lines = self._writing.lines
        return [Step(lines[row].number, verdict, lines[row].cell, row) for row, verdict in worst.items()]

    def _note_unread(self, checked: list[Checked], share: float) -> None:
        faults = [item.unreadable for item in checked if item.verdict == "unread" and item.side.is_step]
        by_row = {self._row(fault.at): fault for fault in reversed(faults) if fault}
        for row, fault in sorted(by_row.items())[:_NOTES]:
            text, column = self._writing.lines[row].text.replace("\t", " "), fault.at - self._starts[row]
            cut = max(0, column - _LINE_SHOWN // 2) if len(text) > _LINE_SHOWN else 0
            caret = " " * _width(text[cut:column]) + "^"
            shown = text[cut : cut + _LINE_SHOWN]
            self.marked.notes.append(
                say("step_unread", place=self._place(fault.at), why=fault, text=shown, caret=caret)
            )
        if by_row and share < 1:
            place, count = self._place(by_row[min(by_row)].at), counted(len(by_row), "line")
            self.marked.attention.append(
                say("unread_steps", name=self._result.name, count=count, place=place)
            )

    def _note_unused(self, checked: list[Checked], used: set[str]) -> None:
        spellings = self._instances.names.spellings
        followed = {item.head for item in checked if item.claim}
        # Neither a word nor a probability is a slip for a symbol.
        short = [item for item in checked if len(item.defines.partition("_")[0]) in (1, 2)]
        for item in [item for item in short if item.side.is_step][:_NOTES]:
            if used.isdisjoint(names_in(spellings[item.defines])) and item.head not in followed:
                symbol = item.defines.rstrip("_")
                self.marked.notes.append(say("never_used", place=self._place(item.side.start), name=symbol))

    def _row(self, offset: int) -> int:
        return min(bisect.bisect(self._starts, offset), len(self._writing.lines)) - 1

    def _place(self, offset: int) -> str:
        return self._writing.place(self._writing.lines[self._row(offset)])

    def _line_name(self, offset: int) -> str:
        line = self._writing.lines[self._row(offset)]
        return f"{line.number}" if line.cell is None else f"{line.number} of cell {line.cell}"


def _width(text: str) -> int:
    """In a terminal's columns."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(bool(unicodedata.combining(character)) for character in text)
