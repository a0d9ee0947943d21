"""The proof for one derivation, and for the worked derivations of a unit's functions."""

import functools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, get_args

import numpy as np
from msgspec.structs import replace

from grader.course.derivations import Context, Goal, lost_commands
from grader.course.model import Exercise
from grader.course.worked import worked_contexts, worked_texts
from grader.derivation.checking import Checker
from grader.derivation.credit import Credit
from grader.derivation.expression import names_in
from grader.derivation.marking import Marked, grade_derivation
from grader.derivation.problem import Problem, without_answers
from grader.derivation.reading.segments import segments
from grader.errors import GraderError, UsageError, describe
from grader.grading.grader import Grader
from grader.messages import counted
from grader.proof.changes import SOUND, Kind, Route
from grader.proof.contents import content_faults
from grader.proof.exercise import ExerciseProof
from grader.proof.formula_text import span_of
from grader.submission.writing import Writing

NOTATIONS = ("latex", "plain", "unicode")
_Option = TypeVar("_Option")
_HEADING = "## answer\n"
_OTHER_SEEDS = 2  # whose instances are the evidence that a change is harmless


def prove_derivation(seeds: int, mutate: bool, name: str, grader: Grader) -> ExerciseProof:
    return _guarded(functools.partial(_prove_derivation, seeds, mutate, name, grader))


def prove_worked(seeds: int, unit: str, functions: Sequence[str], grader: Grader) -> ExerciseProof:
    return _guarded(functools.partial(_prove_worked, seeds, unit, functions, grader))


def _guarded(prove: Callable[[ExerciseProof], None]) -> ExerciseProof:
    proof = ExerciseProof()
    try:
        with np.errstate(all="ignore"):
            prove(proof)
    except (UsageError, GraderError) as error:
        proof.problems[str(error)] = ""
    except Exception as error:  # an author's file can hold anything, and the others are still to be proved
        proof.problems[f"it cannot be checked. {describe(error)}"] = ""
    return proof


def _prove_derivation(seeds: int, mutate: bool, name: str, grader: Grader, proof: ExerciseProof) -> None:
    exercise = grader.course.exercise(name)
    derivation = grader.course.derivation(exercise)
    proof.problems |= dict.fromkeys(lost_commands(derivation), "")
    problem = Problem(derivation, grader.settings.seed)
    proof.problems |= dict.fromkeys(content_faults(derivation, problem), "")
    if not proof.problems:
        proof.counts.update(
            {
                "derivations": 1,
                "routes": len(derivation.routes),
                "milestones": len(derivation.milestones),
                "false lines": sum(len(mistake.lines) for mistake in derivation.mistakes),
            }
        )
        _Prover(grader, exercise, problem, mutate, proof).prove(seeds)


class _Prover:
    def __init__(
        self, grader: Grader, exercise: Exercise, problem: Problem, mutate: bool, proof: ExerciseProof
    ) -> None:
        self._grader, self._proof, self._seed = grader, proof, grader.settings.seed
        self._is_thorough, self._random = mutate, random.Random(f"{exercise.name} {self._seed}")
        self._exercise, self._problem = exercise, problem
        self._derivation = grader.course.derivation(exercise)
        self._routes = {
            (route.name, notation): Route(self._problem, _HEADING + getattr(route, notation))
            for route in self._derivation.routes
            for notation in NOTATIONS
        }

    def prove(self, seeds: int) -> None:
        self._check_routes_differ()
        self._check_stub()
        self._check_secrecy()
        for seed in range(self._seed, self._seed + seeds):
            problem, where = (
                self._problem if seed == self._seed else Problem(self._derivation, seed),
                f"seed {seed}",
            )
            self._check_restated(problem, where)
            if not self._check_routes(problem, where):
                return  # each proof below starts from a right route
            self._check_mistakes(problem, where)
            self._check_bare_results(problem, seed, where)
        self._check_routes(Problem(without_answers(self._derivation), 0), "in a handout")
        self._check_milestones()
        self._check_changes()

    def _report(self, problem: str, detail: str = "") -> None:
        self._proof.problems.setdefault(problem, detail)

    def _all_or_one(self, options: list[_Option]) -> list[_Option]:
        return options if self._is_thorough or not options else [self._random.choice(options)]

    def _grade(self, problem: Problem, text: str) -> Marked:
        return grade_derivation(self._exercise, problem, Writing.of(text))

    def _check_routes_differ(self) -> None:
        steps = {
            frozenset(item.options[0] for item in route.checked if item.side.is_step and item.options)
            for (_, notation), route in self._routes.items()
            if notation == NOTATIONS[0]
        }
        if len(steps) < 2:
            self._report(f"it has {counted(len(steps), 'different route')}, and needs 2.")

    def _check_secrecy(self) -> None:
        derivation = self._derivation
        for what, texts in (
            ("the task", [_HEADING + derivation.task]),
            ("a hint", [_HEADING + hint for hint in derivation.hints]),
            ("a definition", [_displays([text]) for text in derivation.definitions]),
        ):
            for text in texts:
                route = Route(self._problem, text)
                credit = Credit(self._problem, derivation, route.instances, route.checked)
                if found := next(filter(None, map(credit.result, derivation.goals)), None):
                    line = text.split("\n")[route.line_at(found.side.start)]
                    self._report(f"{what} gives the result away: {line.strip('$')}")

    def _check_stub(self) -> None:
        files = {"answer.md": self._exercise.stub.encode()}
        (stub,) = self._grader.grade(files, "", [self._exercise]).exercises
        if stub.score or stub.status != "not_started":
            self._report(f"the stub is {stub.status}, with {stub.score:g} points.")

    def _check_routes(self, problem: Problem, where: str) -> bool:
        are_right = True
        for (name, notation), route in self._routes.items():
            marked = self._grade(problem, route.text)
            if marked.result.status != "passed" or marked.notes:
                fault = "gets a note" if marked.result.status == "passed" else "does not get full marks"
                self._report(f'the route "{name}" in {notation} {fault}.', f"({where}) {_why(marked)}")
                are_right = False
        return are_right

    def _check_restated(self, problem: Problem, where: str) -> None:
        task = segments("\n" + self._derivation.task)
        quoted = [segment.text.strip() for segment in task if segment.kind in ("inline", "display")]
        for what, formulas in (("the givens", self._derivation.givens), ("the task's formulas", quoted)):
            # Each alone too, since nothing after a false line counts.
            for chosen in [*([formula] for formula in formulas), formulas]:
                marked = self._grade(problem, _displays(chosen))
                shown = f"({where}) {chosen[0] if len(chosen) == 1 else 'All of them together.'}"
                if marked.result.score:
                    self._report(f"restating {what} earns marks.", shown)
                if marked.result.failures:
                    self._report(f"one of {what} is called false.", f"({where}) {_why(marked)}")

    def _check_mistakes(self, problem: Problem, where: str) -> None:
        for mistake in self._derivation.mistakes:
            for line in mistake.lines:
                for name in self._all_or_one([route.name for route in self._derivation.routes]):
                    text, first = _with_line(self._routes[name, "plain"], line)
                    marked = self._grade(problem, text)
                    result, shown = marked.result, f'the line "{line}" of the mistake {mistake.id}'
                    detail = f'({where}, in the route "{name}") {_why(marked)}'
                    if [failure.line for failure in result.failures] != [first]:
                        self._report(f"{shown} is not called false.", detail)
                    elif result.mistake != mistake.id:
                        self._report(f"{shown} is named {result.mistake}.", detail)

    def _check_bare_results(self, whole: Problem, seed: int, where: str) -> None:
        results = []
        for goal in self._derivation.goals:
            alone = replace(self._derivation, goals=(goal,))
            problem = whole if alone == self._derivation else Problem(alone, seed)
            marks = {line: self._grade(problem, _displays([line])).result for line in self._values_of(goal)}
            for line, result in marks.items():
                if result.score > result.max_score / 2:
                    self._report("the result with no working earns more than half.", f"({where}) {line}")
            results += [line for line, result in marks.items() if result.cause == "no_working"][-1:]
        if len(results) < len(self._derivation.goals):
            self._report("no route gives the result in the task's own symbols.", f"({where})")
            return
        result = self._grade(whole, _displays(results)).result
        if result.score != round(result.max_score / 2, 4):
            self._report("the result with no working does not earn half.", f"({where}) {'; '.join(results)}")

    def _values_of(self, goal: Goal) -> Iterator[str]:
        """A line for each side of a route that has the goal's value, and none of the route's own names."""
        target = self._problem.formula(goal.find)
        relation = "∝" if goal.up_to == "factor" else "="
        constant = " + const" if goal.up_to == "constant" else ""
        for route in self._routes.values():
            for item in route.checked:
                is_own = (
                    not item.options or not names_in(item.options[0]) <= self._problem.names.meanings.keys()
                )
                if is_own or item.verdict != "true":
                    continue
                if any(route.instances.are_equal(side, target, goal.up_to or "=") for side in item.options):
                    start, end = span_of(item.side, route.text)
                    yield f"{goal.find} {relation} {route.text[start:end]}{constant}"

    def _check_milestones(self) -> None:
        for milestone in self._derivation.milestones:
            alone = replace(self._derivation, milestones=(milestone,))
            if not any(
                Credit(self._problem, alone, route.instances, route.checked).milestones_reached(
                    len(route.text)
                )
                for route in self._routes.values()
            ):
                self._report(f'no route reaches the milestone "{milestone}".')

    def _check_changes(self) -> None:
        seeds = range(self._seed + 1, self._seed + 1 + _OTHER_SEEDS)
        unseen = [instance for seed in seeds for instance in Problem(self._derivation, seed).instances]
        for name in dict.fromkeys(route.name for route in self._derivation.routes):
            routes = [self._routes[name, notation] for notation in NOTATIONS]
            changes = [(route, change) for route in routes for change in route.changes()]
            by_kind = [[item for item in changes if item[1].kind == kind] for kind in get_args(Kind)]
            for route, change in (item for group in by_kind for item in self._all_or_one(group)):
                outcome = route.outcome(change, unseen)
                self._proof.changes[change.kind, outcome] += 1
                if outcome not in SOUND:
                    line = change.made_in(route.text).split("\n")[route.line_at(change.span[0])].strip()
                    self._report(f'a change of {change.kind} in the route "{name}" is {outcome}: {line}')


def _with_line(route: Route, line: str) -> tuple[str, int]:
    """The route with the line put in before its last chain, and the number that the line has there."""
    at = max(item.side.start for item in route.checked if item.side.is_step and not item.side.relation)
    for segment in segments(route.text):
        if segment.kind == "display" and segment.start <= at < segment.start + len(segment.text):
            at = segment.start - 1
    at = route.text.rfind("\n", 0, at) + 1
    return f"{route.text[:at]}$${line}$$\n{route.text[at:]}", route.line_at(at) + 1


def _displays(formulas: Sequence[str]) -> str:
    return _HEADING + "\n\n".join(f"$${formula}$$" for formula in formulas)


def _why(marked: Marked) -> str:
    failures = [f"{failure.got} {failure.reason}" for failure in marked.result.failures]
    return " ".join([marked.result.message, *failures]).strip() + "".join(
        f"\n{note}" for note in marked.notes
    )


def _prove_worked(
    seeds: int, unit: str, functions: Sequence[str], grader: Grader, proof: ExerciseProof
) -> None:
    course, first = grader.course, grader.settings.seed
    texts, contexts = worked_texts(course.layers, unit)[1], worked_contexts(course.layers, unit)
    known = {item.name for item in course.unit(unit).exercises}
    for name in {*texts, *contexts} - known:
        proof.problems[f"the section {name} is that of no function of {unit}."] = ""
    for name in contexts.keys() & known - texts.keys():
        proof.problems[f"the section {name} is not in {unit}.md."] = ""
    for name in (name for name in functions if name in texts):
        if name not in contexts:
            chains = Problem(Context(symbols={}), first).chains(texts[name])
            if any(side.is_step for chain in chains for side in chain.sides[1:]):
                proof.problems[f"{name} has steps in {unit}.md, and no section here."] = ""
            continue
        proof.counts["worked derivations"] += 1
        for seed in range(first, first + seeds):
            try:
                problem = Problem(contexts[name], seed)
            except UsageError as error:
                proof.problems[f"in the section {name}: {error}"] = ""
                break
            steps = [
                item
                for item in Checker(problem, problem.fresh(), True).check(texts[name])
                if item.side.is_step
            ]
            if seed == first:
                proof.counts["worked steps"] += sum(
                    item.verdict == "true" and not item.defines for item in steps
                )
            for item in (item for item in steps if item.verdict in ("false", "unread")):
                line = texts[name].split("\n")[texts[name].count("\n", 0, item.side.start)].strip()
                detail = f"(seed {seed}) {item.unreadable or ''}"
                proof.problems.setdefault(f"a step of {name} in {unit}.md is {item.verdict}: {line}", detail)
