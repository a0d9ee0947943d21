"""The proof that a course's marks are right."""

import multiprocessing
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.cases.store import Progress
from grader.course.folder import Course
from grader.errors import UsageError
from grader.proof.exercise import ExerciseProof, prove
from grader.proof.impostors import NO_WORK
from grader.proof.stubs import is_in_step
from grader.settings import Settings

NO_WORK_SHARE = 0.05


@dataclass
class Proof:
    seeds: int
    problems: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    no_work_share: float = 0.0

    def summary(self) -> str:
        counted = ", ".join(f"{count} {name}" for name, count in self.counts.items())
        verdict = (
            f"{len(self.problems)} problem{'s' * (len(self.problems) > 1)}" if self.problems else "Sound"
        )
        return (
            f"{verdict}, over {self.seeds} seed{'s' * (self.seeds > 1)}: {counted}. "
            f"Doing no work earns at most {self.no_work_share:.1%}."
        )


def verify(settings: Settings, seeds: int, mutate: bool, jobs: int | None, progress: Progress) -> Proof:
    course = Course(settings.course)
    if not course.has_solutions:
        raise UsageError(f"{course.root} is a handout, which has no solutions to verify.")
    exercises = course.select(settings.units, settings.exercises)
    proof = Proof(seeds)
    for name in dict.fromkeys(exercise.unit for exercise in exercises):
        if not is_in_step(course, course.unit(name)):
            proof.problems.append(
                f"exercises/{name}.py is not in step with its solutions. Run `grader build`."
            )
    for name, count in Counter(exercise.name for exercise in exercises).items():
        if count > 1:
            proof.problems.append(
                f"{name} is an exercise of {count} units; names must differ across a course."
            )
    each = [
        replace(settings, units=(), exercises=(item.name,), points={}, feedback="full") for item in exercises
    ]
    tasks = (each, exercises, [seeds] * len(each), [mutate] * len(each))
    jobs = min(jobs or os.cpu_count() or 1, len(each)) or 1
    unearned: Counter[str] = Counter()
    progress("Verifying", 0, len(each))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        part: ExerciseProof
        for done, part in enumerate((pool.map if jobs > 1 else map)(prove, *tasks), 1):
            proof.problems += part.problems
            proof.counts.update(part.counts)
            unearned.update(part.unearned)
            progress("Verifying", done, len(each))
    total = sum(exercise.points for exercise in exercises) or 1
    proof.no_work_share = max(unearned.values(), default=0) / total
    for name in NO_WORK:
        if unearned[name] > NO_WORK_SHARE * total:
            proof.problems.append(
                f"Returning {name} everywhere earns {unearned[name] / total:.1%} of the marks."
            )
    return proof
