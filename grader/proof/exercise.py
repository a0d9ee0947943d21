"""The proof for one exercise."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.cases.bodies import examples
from grader.cases.calls import LocalAnswer
from grader.cases.drawing import draw_checks, example_check
from grader.cases.mistakes import listed_mistakes
from grader.cases.model import FORMAT, Cases, Mistake, Recording
from grader.cases.raising import require_stated_errors
from grader.cases.store import CaseStore, with_code
from grader.course.code import load_for, marked_functions, reference_function
from grader.course.model import Exercise
from grader.course.reading import read_source, solution_name
from grader.course.replaced import replaced_names
from grader.course.starter import PLACEHOLDER
from grader.errors import GraderError
from grader.grading.grader import Grader
from grader.marking.exercise import grade_exercise
from grader.messages import counted
from grader.proof.impostors import NO_WORK, near_misses
from grader.proof.mutation import mutants
from grader.result import ExerciseResult

LEAST = {"hints": 3, "alternatives": 2, "mistakes": 3, "cases": 100}
_CORNER_KEEPS = 0.5  # of the points, for a right formula that misses a corner
_STARTER_KEEPS = 0.5  # of the points, which a starter with nothing in its gaps must stay below
_AUTHORING_IMPORT = re.compile(r"^from grader\.authoring import (\([^)]*\)|.*)", re.MULTILINE)
_AUTHORING_STAND_IN = (
    "import reference; alternative = mistake = convention = corner_mistake = lambda function: function; "
    "earns = variants = factors = lambda *_, **__: mistake; Factor = object"
)


@dataclass
class ExerciseProof:
    problems: dict[str, str] = field(
        default_factory=dict
    )  # each once, however many seeds show it, with detail
    notes: list[str] = field(default_factory=list)  # what the author should know, though the marks are right
    counts: Counter[str] = field(default_factory=Counter)
    unearned: dict[str, float] = field(default_factory=dict)  # by way of doing no work
    changes: Counter[tuple[str, str]] = field(default_factory=Counter)  # to routes, by kind and outcome


def prove(seeds: int, mutate: bool, exercise: Exercise, grader: Grader) -> ExerciseProof:
    proof = ExerciseProof()
    try:
        _Prover(grader, exercise, proof).prove(seeds, mutate)
    except GraderError as error:
        proof.problems[str(error)] = ""
    return proof


class _Prover:
    def __init__(self, grader: Grader, exercise: Exercise, proof: ExerciseProof) -> None:
        self._grader, self._course, self._exercise, self._proof = grader, grader.course, exercise, proof
        self._solution = self._course.reference_source(exercise)
        self._reference = reference_function(self._course, exercise)
        self._alternatives = marked_functions(self._course, exercise, "alternative")

    def prove(self, seeds: int, mutate: bool) -> None:
        course, exercise, seed = self._course, self._exercise, self._grader.settings.seed
        listed_mistakes(course, exercise)  # marking would go on without them
        hidden = self._grader.cases.get(exercise)
        require_stated_errors(exercise, hidden.checks)
        self._check_contents(hidden)
        self._check_in_workers()
        self._check_starter()
        self._check_data()
        self._check_replaced()
        example_check(course, exercise)  # even where a public test stands in for it
        public = CaseStore(course, "public", seed).get(exercise)
        for function in [self._reference, *self._alternatives]:
            self._expect_pass(function.__name__, self._mark(public, function), "the public tests")
        self._check_verdicts(hidden, f"seed {seed}")
        for later in range(seed + 1, seed + seeds):
            drawn = Recording(FORMAT, draw_checks(course, exercise, "hidden", later))
            self._check_verdicts(with_code(course, exercise, drawn), f"seed {later}")
        self._proof.unearned = {
            name: self._mark(hidden, function).score for name, function in NO_WORK.items()
        }
        if mutate:
            self._check_mutants()

    def _report(self, problem: str, detail: str = "") -> None:
        self._proof.problems.setdefault(problem, detail)

    def _check_contents(self, hidden: Cases) -> None:
        counts = {
            "hints": len([hint for hint in self._exercise.hints if hint.strip()]),
            "cases": sum(len(check.cases) for check in hidden.checks),
            "alternatives": len(self._alternatives),
            "mistakes": len({mistake.variant_of or mistake.id for mistake in hidden.mistakes}),
        }
        self._proof.counts.update({"exercises": 1, "checks": len(hidden.checks), **counts})
        for name, least in LEAST.items():
            if counts[name] < least:
                self._report(f"it has {counted(counts[name], name.removesuffix('s'))}, and needs {least}.")
        if not any(shown for _, shown in examples(self._exercise.docstring)):
            self._report("its docstring has no >>> example with a value.")
        for mistake in hidden.mistakes:
            if not mistake.message:
                self._report(f"the mistake {mistake.id} has no docstring to explain it.")

    def _check_in_workers(self) -> None:
        """As a student's file would be graded: under the limits and the bans."""
        name = self._exercise.name
        self._expect_pass("the reference", self._grade(self._solution), "in a worker")
        stub = self._grade(self._course.unit(self._exercise.unit).stub)
        if stub.score or stub.status != "not_started":
            self._report(f"the stub is {stub.status}, with {stub.score:g} points.")
        marking = self._course.marking_file(self._exercise).read_text(encoding="utf-8-sig")
        marking = _AUTHORING_IMPORT.sub(_AUTHORING_STAND_IN, marking)
        for function in self._alternatives:
            answer = f"{marking}\n\ndef {name}(*arguments):\n    return {function.__name__}(*arguments)\n"
            self._expect_pass(function.__name__, self._grade(answer), "in a worker")

    def _check_starter(self) -> None:
        """An untouched one is never run. What would it earn, once a student has added any line at all?"""
        if not self._exercise.has_starter:
            return
        self._proof.counts["starters"] += 1
        unit = self._course.unit(self._exercise.unit)
        begun = self._grade(unit.holding([self._exercise]).stub.replace(PLACEHOLDER, "assert True"))
        if (share := begun.score / begun.max_score) >= _STARTER_KEEPS:
            self._report(f"its given lines alone earn {share:.0%} of the points. Put more in a SOLUTION.")

    def _check_data(self) -> None:
        """The reference has passed without a copy of the data files. It must also pass with spoilt ones."""
        if names := self._course.data_files([self._exercise.unit]):
            self._proof.counts["exercises with data"] += 1
            result = self._grade(self._solution, dict.fromkeys(names, b"spoilt"))
            self._expect_pass("the reference", result, "beside spoilt copies of the data files")

    def _check_replaced(self) -> None:
        """Does an inherited reference still work beside this course's versions of what it uses?"""
        course, exercise = self._course, self._exercise
        if not (names := replaced_names(course, exercise)):
            return
        files = course.layers.versions(solution_name(exercise.unit))
        if self._grade("\n\n".join(map(read_source, files))).status == "passed":
            return
        exercises = {item.name for item in course.unit(exercise.unit).exercises}
        fault = (
            f"inherited reference fails with your version of {' and '.join(names)}. "
            f"To change it too, run `grader new {exercise.unit}.{exercise.name}`."
        )
        if exercises.issuperset(names):  # its task still stands, and a student can do it another way
            self._proof.notes.append(f"Note on {exercise.name}: its marks are unchanged, but its {fault}")
        else:
            self._report(f"students are given code that leads to a wrong answer: its {fault}")

    def _check_verdicts(self, hidden: Cases, where: str) -> None:
        for function in self._alternatives:
            self._expect_pass(function.__name__, self._mark(hidden, function), where)
        unnamed = {mistake.variant_of for mistake in hidden.mistakes if mistake.variant_of}
        for mistake in hidden.mistakes:
            result = grade_exercise(self._exercise, hidden, hidden.mistaken_answers[mistake.id])
            # Among all choices of options, one may be the task's own, and two may come to the same.
            is_another = result.status == "passed" or result.mistake in hidden.mistaken_answers
            if result.mistake == mistake.id:
                unnamed.discard(mistake.variant_of)
            elif mistake.variant_of and is_another:
                continue
            self._check_mistake(mistake, result, where)
        for name in unnamed:
            self._report(f"no variant of the mistake {name} is given its own name.", f"({where})")
        spoilt = near_misses(self._reference, hidden)
        self._proof.counts["near misses"] = len(spoilt)
        for name, function in spoilt.items():
            if self._mark(hidden, function).status == "passed":
                self._report(f"the reference with {name} gets full marks.", f"({where})")

    def _check_mistake(self, mistake: Mistake, result: ExerciseResult, where: str) -> None:
        name, share = mistake.id, result.score / result.max_score
        if result.status == "passed":
            self._report(f"the mistake {name} gets full marks.", f"({where})")
        elif result.mistake != name:
            self._report(f"the mistake {name} is named {result.mistake}.", f"({where}) {result.message}")
        elif mistake.corner and share < _CORNER_KEEPS:
            self._report(f"the corner mistake {name} loses most of the marks.", f"({where}) {_why(result)}")
        # A share of 0 only turns the general rules off, and leaves what the passed checks earn.
        elif mistake.share and abs(share - mistake.share) > 1e-3:
            self._report(
                f"the mistake {name} is given {mistake.share:.0%} of the points, but gets {share:.0%}.",
                f"({where}) {result.credit}",
            )

    def _check_mutants(self) -> None:
        equivalent: dict[str, str] = {}
        for path in self._course.marking_files(self._exercise):
            equivalent = dict(getattr(load_for(self._course, self._exercise, path), "EQUIVALENT", equivalent))
        for name, source in mutants(self._solution, self._exercise.name).items():
            self._proof.counts["mutants"] += 1
            if self._grade(source).status != "passed":
                continue
            if equivalent.pop(name, ""):
                self._proof.counts["of them equivalent"] += 1
            else:
                self._report(f'the mutant "{name}" survives.')
        for name in equivalent:
            self._report(f'"{name}" is listed as EQUIVALENT, but is no surviving mutant.')

    def _expect_pass(self, name: str, result: ExerciseResult, where: str) -> None:
        if result.status != "passed":
            self._report(f"{name} does not get full marks.", f"({where}) {_why(result)}")

    def _mark(self, cases: Cases, function: Callable) -> ExerciseResult:
        return grade_exercise(self._exercise, cases, LocalAnswer(function))

    def _grade(self, source: str, beside: dict[str, bytes] | None = None) -> ExerciseResult:
        files = {f"{self._exercise.unit}.py": source.encode(), **(beside or {})}
        if _AUTHORING_STAND_IN in source:
            files["reference.py"] = self._solution.encode()
        result = self._grader.grade(files, "", [self._exercise])
        if result.has_grader_error:
            raise GraderError(" ".join(result.attention))
        return result.exercises[0]


def _why(result: ExerciseResult) -> str:
    if not result.failures:
        return result.message
    first = result.failures[0]
    values = f" Expected {first.expected}, got {first.got}." if first.expected else ""
    return " ".join(
        f"[{first.check}] {first.reason}{values} {first.traceback} {first.reproduce[:600]}".split()
    )
