"""The proof that a course's marks are right."""

import functools
from collections import Counter

from msgspec.structs import replace

from grader.course.assignment import chosen_exercises
from grader.course.folder import Course
from grader.grading.grader import Grader
from grader.jobs import JobDied, run_jobs, usable_cores
from grader.messages import counted
from grader.proof.exercise import prove
from grader.proof.omissions import omissions
from grader.proof.stubs import is_in_step
from grader.settings import Progress, Settings

NO_WORK_SHARE = 0.05


def verify(
    settings: Settings, seeds: int, mutate: bool, jobs: int | None, progress: Progress
) -> tuple[list[str], str]:
    """The problems, and a line that sums up."""
    course = Course(settings.course)
    exercises = chosen_exercises(course, settings)
    units = [course.unit(name) for name in dict.fromkeys(exercise.unit for exercise in exercises)]
    problems = list(omissions(course, units))
    for unit in units:
        if not is_in_step(course, unit):
            problems.append(
                f"exercises/{unit.name}.py is not in step with its solutions. Run `grader build`."
            )
    for name, count in Counter(exercise.name for exercise in exercises).items():
        if count > 1:
            problems.append(f"{name} is defined {count} times; names must differ across a course.")
    counts: Counter[str] = Counter()
    unearned: Counter[str] = Counter()
    setup = functools.partial(Grader, replace(settings, points={}, feedback="full"))
    jobs = min(jobs or usable_cores(), len(exercises))
    progress("Verifying", 0, len(exercises))
    proofs = run_jobs(setup, functools.partial(prove, seeds, mutate), exercises, jobs)
    for done, (exercise, proof) in enumerate(proofs, 1):
        if isinstance(proof, JobDied):
            raise JobDied(f"{exercise.name} was not verified: {proof}")
        problems += [
            f"{exercise.name}: {problem} {detail}".strip() for problem, detail in proof.problems.items()
        ]
        counts.update(proof.counts)
        unearned.update(proof.unearned)
        progress("Verifying", done, len(exercises))
    total = sum(exercise.points for exercise in exercises)
    for name, points in unearned.items():
        if points > NO_WORK_SHARE * total:
            problems.append(f"Returning {name} everywhere earns {points / total:.1%} of the marks.")
    verdict = counted(len(problems), "problem") if problems else "Sound"
    tally = ", ".join(f"{count} {name}" for name, count in counts.items()) or "no exercise could be checked"
    no_work = f"Doing no work earns at most {max(unearned.values(), default=0) / total:.1%}."
    return sorted(problems), f"{verdict}, over {counted(seeds, 'seed')}: {tally}. {no_work}"
