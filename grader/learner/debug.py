"""The learner's function under pdb, in this process, on the input that it fails on."""

import contextlib
import linecache
import pdb
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.errors import UsageError
from grader.learner import views
from grader.learner.checker import Checker, is_untouched
from grader.reports.text import Style, safe
from grader.sandbox.program import Program
from grader.submission.finding import Submission
from grader.submission.planning import plan
from grader.workers.libraries import ALWAYS_ALLOWED

_KEYS = "n: next line   s: step in   p NAME: print   l: list   c: continue   q: quit"


class _Debugger(pdb.Pdb):
    def set_quit(self) -> None:
        super().set_quit()
        raise SystemExit


def debug(checker: Checker, name: str | None, style: Style) -> None:
    workspace = checker.workspace
    with checker:
        if name is None:
            current = checker.current()
            if current is None:
                print(views.finished(workspace, style))
                return
            name = current.name
        exercise = workspace.exercise(name)
        # Alone, so that it calls the learner's own functions, as it will in the debugger.
        grader = checker.grader(exercise)
        grader.exercises, grader.settings = [exercise], replace(grader.settings, feedback="full")
        (result,) = grader.grade(checker.files, "").exercises
    if result.status == "passed":
        print(f"{name} passes, so there is no failing input to step through.")
        return
    call = next((item.reproduce for item in result.failures if item.reproduce), "")
    if not call:
        cause = "Write it first." if is_untouched(result) else result.message.partition("\n")[0]
        raise UsageError(f"{name} cannot be run yet. {cause}")
    print(f"{views.feedback(result, style)}\n\n{style.paint(_KEYS, 'cyan')}")
    submission = Submission(checker.files, [exercise], workspace.settings.limits)
    with contextlib.chdir(workspace.folder):
        function = _load(submission, name, workspace.settings.allowed_in(exercise.unit))
        namespace: dict[str, Any] = {"np": np, name: lambda *arguments: _step_through(function, arguments)}
        if "plt." in call:
            from matplotlib import pyplot

            namespace["plt"] = pyplot
        with contextlib.suppress(SystemExit):
            eval(call, namespace)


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
    try:
        print(safe(f"It returned {debugger.runcall(function, *arguments)!r}"))
    except Exception as error:
        print(safe(f"It raised {traceback.format_exception_only(error)[-1].strip()}"))
        print("Its variables are as they were at that moment.")
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
