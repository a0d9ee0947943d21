"""The `answers` that a figure is drawn with: the learner's functions in a worker, or the references."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from grader.course.code import reference_function
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.grading.host import Host
from grader.learner.workspace import Workspace
from grader.submission.finding import Submission
from grader.testing.assertions import student
from grader.testing.trial import CheckFailed, Runner, Trial, local_runner
from grader.wire.values import WireError
from grader.workers.launcher import Launcher
from grader.workers.watchdog import Fault, submission_clock

# An experiment is far larger than a test case, and a beginner's loops must still finish it.
_GENEROUS = {
    "call_seconds": 20.0,
    "exercise_seconds": 600.0,
    "submission_seconds": 600.0,
    "memory_mb": 2048,
    "result_kb": 16_384,
}


@contextlib.contextmanager
def learner_answers(
    workspace: Workspace, files: Mapping[str, bytes], exercises: Sequence[Exercise], launcher: Launcher
) -> Iterator[SimpleNamespace]:
    usual = workspace.settings.limits
    limits = replace(usual, **{name: max(value, getattr(usual, name)) for name, value in _GENEROUS.items()})
    settings, submission = replace(workspace.settings, limits=limits), Submission(files, exercises, limits)
    host = Host(workspace.course, settings, launcher, submission_clock(limits), submission, exercises)
    with contextlib.closing(host), contextlib.ExitStack() as stack:
        yield SimpleNamespace(
            **{item.name: _caller(item, stack.enter_context(host.serving(item))) for item in exercises}
        )


def reference_answers(course: Course, exercises: Sequence[Exercise]) -> SimpleNamespace:
    return SimpleNamespace(
        **{item.name: _caller(item, local_runner(reference_function(course, item))) for item in exercises}
    )


def _caller(exercise: Exercise, runner: Runner) -> Callable:
    def call(*arguments: object, **keywords: object) -> Any:
        trial = Trial(runner, lambda: call)
        try:
            with trial:
                return student(
                    *arguments,
                    *(keywords[name] for name in exercise.parameters[len(arguments) :] if name in keywords),
                )
        except CheckFailed:
            error = (outcome := trial.made[-1].outcome) and outcome.error
            assert error
            place = "".join(f" at {frame.file} line {frame.line}" for frame in error.frames[-1:])
            problem = f"raised {error.name}{place}: {error.text[:200]}".removesuffix(": ")
        except Fault as fault:
            problem = fault.text + f" ({fault.detail})" * bool(fault.detail)
        except WireError:
            problem = "gave something that cannot be drawn"
        raise UsageError(f"Nothing was drawn: {exercise.name} {problem.rstrip('.')}.")

    return call
