"""The proof that a course's marks are right."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from grader.course.assignment import chosen_exercises
from grader.course.data import IN_COURSE
from grader.course.derivations import DERIVATIONS
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.jobs import JobDied, run_jobs, usable_cores
from grader.messages import counted
from grader.proof.derivation import prove_derivation, prove_worked
from grader.proof.exercise import ExerciseProof, prove
from grader.proof.figures import prove_figure
from grader.proof.given import given_faults
from grader.proof.inherited import as_installed, idle_replacements
from grader.proof.omissions import omissions
from grader.proof.questions import question_faults
from grader.proof.stubs import out_of_step
from grader.settings import Progress, Settings

NO_WORK_SHARE = 0.05


@dataclass(frozen=True)
class _Task:
    subject: str  # the function or file that its problems are about
    prove: Callable[[Grader], ExerciseProof]


def verify(
    settings: Settings, seeds: int, mutate: bool, jobs: int | None, progress: Progress
) -> tuple[list[str], str]:
    """The problems, and a line that sums up."""
    course = Course(settings.course)
    is_whole = not (settings.units or settings.exercises)
    skipped = as_installed(course) if is_whole else []
    functions, derivations = _selection(course, settings, skipped)
    units = [course.unit(name) for name in dict.fromkeys(exercise.unit for exercise in functions)]
    with_files = is_whole or bool(units)  # the proof of one derivation looks at no other file
    problems = [*omissions(course, units), *idle_replacements(course)] if with_files else []
    problems += _name_faults(course, functions, derivations, with_files)
    problems += question_faults(course, [unit.name for unit in units])
    for unit in units:
        problems += given_faults(course, unit)
        with contextlib.suppress(UsageError):  # a derivation's own proof says why its file cannot be read
            for name in out_of_step(course, unit):
                problems.append(f"exercises/{name} is not in step with its solutions. Run `grader build`.")
    tasks = list(_tasks(course, functions, derivations, seeds, mutate))
    whole, unearned = ExerciseProof(), Counter[str]()
    setup = functools.partial(Grader, replace(settings, points={}, feedback="full"))
    progress("Verifying", 0, len(tasks))
    proofs = run_jobs(setup, _prove, tasks, min(jobs or usable_cores(), len(tasks))) if tasks else []
    for done, (task, proof) in enumerate(proofs, 1):
        if isinstance(proof, JobDied):
            raise JobDied(f"{task.subject} was not verified: {proof}")
        for problem, detail in proof.problems.items():
            said = problem.removeprefix(str(course.root / task.subject)).lstrip(": ")
            problems.append(f"{task.subject}: {said} {detail}".strip())
        whole.notes += proof.notes
        whole.counts.update(proof.counts)
        whole.changes.update(proof.changes)
        unearned.update(proof.unearned)
        progress("Verifying", done, len(tasks))
    total = sum(exercise.points for exercise in functions)
    for name, points in unearned.items():
        if points > NO_WORK_SHARE * total:
            problems.append(f"Returning {name} everywhere earns {points / total:.1%} of the marks.")
    verdict = counted(len(problems), "problem") if problems else "Sound"
    nothing = "no exercise could be checked" if tasks else "the course changes no exercise yet"
    summary = f"{verdict}, over {counted(seeds, 'seed')}: {_tally(whole.counts) or nothing}."
    if whole.changes:
        summary += f" {_changes(whole.changes)}"
    if functions:
        summary += f" Doing no work earns at most {max(unearned.values(), default=0) / total:.1%}."
    if skipped:
        summary += f" Not verified again, as unchanged from derivelab: {counted(len(skipped), 'unit')}."
    return sorted(problems), " ".join([summary, *sorted(whole.notes)])


def _selection(course: Course, settings: Settings, skipped: list[str]) -> tuple[list[Exercise], list[str]]:
    """The derivations come by name, so that a file that cannot be read is one problem among the others."""
    homes = course.derivation_units
    others = tuple(name for name in settings.exercises if name not in homes)
    units = settings.units or (
        () if settings.exercises else [name for name in course.unit_names if name not in skipped]
    )
    derivations = [name for name, unit in homes.items() if name in settings.exercises or unit in units]
    has_functions = others or any(course.unit(unit).exercises for unit in units)
    if course.has_solutions and (derivations or skipped) and not has_functions:
        return [], derivations
    return chosen_exercises(
        course, replace(settings, units=tuple(units), exercises=others, derivations=False)
    ), derivations


def _name_faults(
    course: Course, functions: list[Exercise], derivations: list[str], with_files: bool
) -> Iterator[str]:
    layers = course.layers
    files = layers.files(f"{DERIVATIONS}/*/[!._]*.toml")
    figures = layers.files("exercises/figures/*/[!._]*.py") if with_files else []
    for path in [*files, *figures, *layers.files(f"{IN_COURSE}/*/[!._]*")] if with_files else ():
        if path.parent.name not in course.unit_names:
            yield f"{layers.shown(path)} is never read: its folder is that of no unit."
    for name, count in Counter(path.stem for path in figures).items():
        if count > 1:
            yield f"There are {count} figures called {name}; names must differ across a course."
    defined = Counter(path.stem for path in [*files, *layers.files("solutions/marking/*/*.py")])
    for name in {*derivations, *(exercise.name for exercise in functions)}:
        if defined[name] > 1:
            yield f"{name} is defined {defined[name]} times; names must differ across a course."


def _tasks(
    course: Course, functions: list[Exercise], derivations: list[str], seeds: int, mutate: bool
) -> Iterator[_Task]:
    layers = course.layers
    for exercise in functions:
        yield _Task(exercise.name, functools.partial(prove, seeds, mutate, exercise))
    for name in derivations:
        file = layers.shown(layers.file(f"{DERIVATIONS}/{course.derivation_units[name]}/{name}.toml"))
        yield _Task(file, functools.partial(prove_derivation, seeds, mutate, name))
    for unit in dict.fromkeys(exercise.unit for exercise in functions):
        symbols, names = (
            layers.file(f"{DERIVATIONS}/{unit}.toml"),
            [item.name for item in functions if item.unit == unit],
        )
        if symbols.is_file():
            yield _Task(layers.shown(symbols), functools.partial(prove_worked, seeds, unit, names))
        for path in course.moving_figures(unit).values():
            yield _Task(layers.shown(path), functools.partial(prove_figure, path))


def _prove(grader: Grader, task: _Task) -> ExerciseProof:
    return task.prove(grader)


def _changes(changes: Counter[tuple[str, str]]) -> str:
    kinds, outcomes = Counter[str](), Counter[str]()
    for (kind, outcome), count in changes.most_common():
        kinds[f"of {kind}"] += count
        outcomes[outcome] += count
    return f"{counted(changes.total(), 'change')} to the routes ({_tally(kinds)}): {_tally(outcomes)}."


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {_singular(name) if count == 1 else name}" for name, count in counts.items())


def _singular(name: str) -> str:
    """The noun ends the name, or stands before its "with"."""
    return re.sub(r"((?<=ss)es|s)(?= with |$)", "", name)
