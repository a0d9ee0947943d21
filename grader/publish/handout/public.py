"""The public tests and their recordings, with all that a student may not see taken out."""

import ast
import warnings
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.cases.calls import Answer, Error, Outcome
from grader.cases.checksums import pack
from grader.cases.model import FORMAT, Case, Cases, Check, Recording
from grader.cases.store import CaseStore, handout_file
from grader.course.code import load_for
from grader.course.derivations import Derivation
from grader.course.folder import Course
from grader.course.marks import CheckMark, mark_of
from grader.course.model import Exercise
from grader.errors import GraderError, UsageError
from grader.marking.checks import outcomes_on
from grader.marking.exercise import grade_exercise
from grader.publish.shipping import Files
from grader.settings import Progress
from grader.submission.writing import Writing


def public_tests(course: Course, exercises: list[Exercise], progress: Progress) -> Files:
    store, files = CaseStore(course, "public", 0), {}
    store.prepare(exercises, progress)
    for done, exercise in enumerate(exercises):
        progress("Trying the handout", done, len(exercises))
        recording = _for_students(exercise, store.get(exercise))
        paths = {course.layers.name_of(path): path for path in course.check_files(exercise, "public")}
        for check in (check for check in recording.checks if check.file):
            check.file = _name_in_handout(course, paths[check.file])
        files[handout_file(exercise)] = pack(recording)
    progress("Trying the handout", len(exercises), len(exercises))
    for unit in dict.fromkeys(item.unit for item in exercises):
        for path in course.test_files(unit, "public"):
            checked = [item for item in exercises if path in course.check_files(item, "public")]
            if checked and (text := _tests_of(course, path, checked)):
                files[_name_in_handout(course, path)] = text.encode()
    return files


def _name_in_handout(course: Course, path: Path) -> str:
    """A course's test file may have the name of one that it inherits."""
    depth = course.layers.depth(path)
    return f"tests/public/{path.stem}_own{depth}.py" if depth else f"tests/public/{path.name}"


def public_derivation(course: Course, exercise: Exercise) -> Derivation:
    """Without its answers. The course's own first route must still pass."""
    from grader.derivation.marking import grade_derivation
    from grader.derivation.problem import Problem, without_answers

    whole = course.derivation(exercise)
    public = without_answers(whole)
    if whole.routes:
        writing = Writing.of(f"## {exercise.name}\n{whole.routes[0].latex}")
        result = grade_derivation(exercise, Problem(public, 0), writing, "full").result
        if result.status != "passed":
            raise UsageError(
                f"The first route of {exercise.name} would not pass in a handout: {result.message}"
            )
    return public


def _tests_of(course: Course, path: Path, checked: list[Exercise]) -> str | None:
    """A test file without the checks of other exercises, or None if no check is left."""
    chosen = {item.name for item in checked}
    marks = {name: mark_of(test) for name, test in vars(load_for(course, checked[0], path)).items()}
    exercises = {name: mark.exercise for name, mark in marks.items() if isinstance(mark, CheckMark)}
    if not any(exercise in chosen for exercise in exercises.values()):
        return None
    text = path.read_text(encoding="utf-8-sig")
    lines, body = text.split("\n"), ast.parse(text).body
    for before, node in reversed(list(zip(body, body[1:], strict=False))):
        if (
            isinstance(node, ast.FunctionDef)
            and node.name in exercises
            and exercises[node.name] not in chosen
        ):
            del lines[before.end_lineno : node.end_lineno]
    return "\n".join(lines)


def _for_students(exercise: Exercise, whole: Cases) -> Recording:
    """The reference's outputs go out, and each mistake's come in to stand for its code."""
    with warnings.catch_warnings(action="ignore"):
        checks = [
            msgspec.structs.replace(check, cases=[_public_case(whole, check, case) for case in check.cases])
            for check in whole.checks
        ]
    public = replace(whole, checks=checks, reference=None, mistaken_answers={})
    _require_pass(exercise, whole, public)
    _forget_lookalikes(exercise, whole, public)
    return Recording(FORMAT, checks, whole.mistakes)


def _public_case(whole: Cases, check: Check, case: Case) -> Case:
    mistakes = {}
    # Where the test states no value, a mistake that is right there would give one away.
    stated = [call.expected is not None for call in case.calls]
    for name, answer in whole.mistaken_answers.items() if any(stated) else ():
        outcomes = outcomes_on(whole, check, case, answer)
        # A mistake that draws unseeded random numbers has no outputs to be known by.
        if outcomes == outcomes_on(whole, check, case, answer):
            pairs = zip(outcomes, stated, strict=False)
            mistakes[name] = [_bare(outcome) if is_stated else Outcome() for outcome, is_stated in pairs]
    calls = [msgspec.structs.replace(call, reference=None) for call in case.calls]
    return Case(case.mode, case.inputs, calls, mistakes)


def _bare(outcome: Outcome) -> Outcome:
    """An error's text and frames can quote the code that raised it."""
    error = outcome.error and Error(outcome.error.kind, outcome.error.kind, "")
    return Outcome(outcome.value, error, outcome.effects, outcome.changed)


def _require_pass(exercise: Exercise, whole: Cases, public: Cases) -> None:
    """A public test that leans on the solutions works in the course, and would fail every student."""
    assert whole.reference
    try:
        problem = grade_exercise(exercise, public, whole.reference).message
    except GraderError as error:
        problem = str(error)
    if problem:
        raise UsageError(f"The reference {exercise.name} would not pass in a handout: {problem}")


def _name_given(exercise: Exercise, public: Cases, answer: Answer) -> str | None:
    return grade_exercise(exercise, public, answer, scoring="strict").mistake


def _is_repeat(whole: Cases, name: str, given: str | None) -> bool:
    """Whether a variant is taken for a mistake with a name of its own, as those that repeat one must be."""
    variants = {mistake.id for mistake in whole.mistakes if mistake.variant_of}
    return name in variants and given not in variants


def _forget_lookalikes(exercise: Exercise, whole: Cases, public: Cases) -> None:
    """A few public cases cannot tell some mistakes apart, and a wrong name is worse than none."""
    cases, doubtful = [case for check in public.checks for case in check.cases], list(whole.mistaken_answers)
    while doubtful:
        named = {name: _name_given(exercise, public, whole.mistaken_answers[name]) for name in doubtful}
        recorded = {name for case in cases for name in case.mistakes}
        misleading = {
            given
            for name, given in named.items()
            if given != name and given in recorded and not _is_repeat(whole, name, given)
        }
        for case in cases:
            case.mistakes = {name: seen for name, seen in case.mistakes.items() if name not in misleading}
        doubtful = [name for name, given in named.items() if given in misleading]
