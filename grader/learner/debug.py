"""The learner's function under pdb, in this process, on the input that it fails on."""

import contextlib
import linecache
import pdb
import sys
import traceback
from collections.abc import Callable

from grader.checks.replay import Replay
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.grading.host import Host
from grader.learner import views
from grader.learner.checker import Checker, is_untouched
from grader.reports.text import Style, safe
from grader.sandbox.program import Program
from grader.submission.finding import Submission
from grader.submission.planning import plan
from grader.testing.trial import Made
from grader.wire.drawing import detached_axes
from grader.wire.values import decode
from grader.workers.libraries import ALWAYS_ALLOWED
from grader.workers.watchdog import submission_clock

_KEYS = "n: next line   s: step in   p NAME: print   l: list   c: continue   q: quit"


class _Debugger(pdb.Pdb):
    def set_quit(self) -> None:
        super().set_quit()
        raise SystemExit


def debug(checker: Checker, name: str | None, style: Style) -> None:
    workspace = checker.workspace
    with checker:
        result = checker.verdicts([workspace.exercise(name)]).exercises[0] if name else checker.current()
        if result is None or result.status == "passed":
            print(f"{name or 'Every exercise'} passes, so there is no failing input to step through.")
            return
        exercise = workspace.exercise(result.name)
        submission = Submission(checker.files, [exercise], workspace.settings.limits)
        runs = not is_untouched(result) and not submission.answers[exercise.name].statement.error
        calls = _failing_calls(checker, submission, exercise) if runs else []
    if not calls:
        cause = "Write it first." if is_untouched(result) else result.message.partition("\n")[0]
        raise UsageError(f"{exercise.name} cannot be run yet. {cause}")
    lines = [views.feedback(result, style), "", style.paint(_KEYS, "cyan")]
    lines += [f"The check compares {len(calls)} calls. It stops in each."] * (len(calls) > 1)
    print("\n".join(lines))
    with contextlib.chdir(workspace.folder), contextlib.suppress(SystemExit):
        function = _load(submission, exercise.name, workspace.settings.allowed_in(exercise.unit))
        for made in calls:
            _step_through(function, decode(made.call.payload, made.callables.__getitem__, detached_axes))


def _failing_calls(checker: Checker, submission: Submission, exercise: Exercise) -> list[Made]:
    """Found in a worker, where a hang or a crash does no harm. A verdict holds them only as text."""
    course, grader = checker.workspace.course, checker.grader(exercise)
    clock = submission_clock(grader.settings.limits)
    host = Host(course, grader.settings, grader.launcher, clock, submission, [exercise])
    with contextlib.closing(host), host.serving(exercise) as runner:
        runs = Replay(course, exercise).run(grader.cases.get(exercise), runner)
    failed = [run.evidence for run in runs if run.failure] + [[run.changing] for run in runs if run.changing]
    return next(filter(None, failed), [])


def _load(submission: Submission, name: str, allowed: tuple[str, ...]) -> Callable:
    """The same statements that a check runs, so that no experiment at the top level gets in the way."""
    for cells in submission.sources.cells.values():
        for cell in cells:
            # pdb lists lines from here, which serves a notebook's cells as well as files.
            entry = (len(cell.text), None, [f"{line}\n" for line in cell.text.split("\n")], cell.label)
            linecache.cache.update(dict.fromkeys([cell.label, pdb.Pdb().canonic(cell.label)], entry))
    return Program(plan(submission, [name]).load({}), {*ALWAYS_ALLOWED, *allowed}, lambda _: None).load()[
        name
    ]


def _step_through(function: Callable, arguments: tuple[object, ...]) -> None:
    debugger = _Debugger()
    sys.breakpointhook = lambda *_, **__: debugger.set_trace(sys._getframe(1))
    try:
        print(safe(f"It returned {debugger.runcall(function, *arguments)!r}"))
    except Exception as error:
        print(safe(f"It raised {traceback.format_exception_only(error)[-1].strip()}"))
        print("Its variables are as they were at that moment.")
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
