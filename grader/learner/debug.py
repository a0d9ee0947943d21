"""The learner's function under pdb, in this process, on the input that it fails on."""

import contextlib
import linecache
import pdb
import sys
import traceback
from collections.abc import Callable

from grader.cases.axes import detached_axes
from grader.cases.body_run import AnsweredCall
from grader.cases.values import decode
from grader.course.libraries import LibraryRule
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.isolation.answer import load_message
from grader.isolation.sandbox.program import Program
from grader.learner import views
from grader.learner.checker import Checker
from grader.marking.checks import run_checks
from grader.reports.text import Style, safe
from grader.submission.finding import Submission
from grader.submission.planning import plan

_KEYS = "n: next line   s: step in   p NAME: print   l: list   c: continue   q: quit"


class _Debugger(pdb.Pdb):
    def set_quit(self) -> None:
        super().set_quit()
        raise SystemExit


def debug(checker: Checker, name: str | None, style: Style) -> None:
    workspace = checker.workspace
    result = checker.named_or_last(name)
    if result and result.kind == "derivation":
        advice = f"`{workspace.command} check {result.name}` shows its first false line."
        raise UsageError(f"{result.name} is a derivation, so it has no code to step through. {advice}")
    if result is None or result.status == "passed":
        print(f"{name or 'Every exercise'} passes, so there is no failing input to step through.")
        return
    exercise = workspace.exercise(result.name)
    submission = Submission(checker.files, [exercise], workspace.settings.limits)
    can_run = not (result.is_unwritten or submission.definitions[exercise.name].statement.error)
    calls = _failing_calls(checker, submission, exercise) if can_run else []
    if not calls:
        cause = "Write it first." if result.is_unwritten else result.message.partition("\n")[0]
        raise UsageError(f"{exercise.name} cannot be run yet. {cause}")
    print(f"{views.feedback(workspace, result, style)}\n\n{style.paint(_KEYS, 'cyan')}")
    if len(calls) > 1:
        print(f"The check compares {len(calls)} calls. It stops in each.")
    with contextlib.chdir(workspace.folder), contextlib.suppress(SystemExit):
        rule = workspace.course.library_rule(exercise.unit, workspace.settings)
        function = _load(submission, exercise.name, rule)
        for item in calls:
            _step_through(function, decode(item.call.payload, item.callables.__getitem__, detached_axes))


def _failing_calls(checker: Checker, submission: Submission, exercise: Exercise) -> list[AnsweredCall]:
    """Found in a worker, where a hang or a crash does no harm. A verdict holds them only as text."""
    with checker.grader.isolate(submission, [exercise]) as code:
        runs = run_checks(checker.grader.cases.get(exercise), code.answer(exercise))
    failed = [run.evidence for run in runs if run.failure] + [[run.changing] for run in runs if run.changing]
    return next(filter(None, failed), [])


def _load(submission: Submission, name: str, rule: LibraryRule) -> Callable:
    """The same statements that a check runs, so that no experiment at the top level gets in the way."""
    for cells in submission.sources.cells.values():
        for cell in cells:
            # pdb lists lines from here, which serves a notebook's cells as well as files.
            entry = (len(cell.text), None, [f"{line}\n" for line in cell.text.split("\n")], cell.label)
            linecache.cache.update(dict.fromkeys([cell.label, pdb.Pdb().canonic(cell.label)], entry))
    return Program(load_message(plan(submission, [name]), {}), rule, lambda _: None).load()[name]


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
