"""`grader.check`, `grader.hint` and `grader.plot`, as a notebook calls them."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from grader.course.folder import Course
from grader.errors import UsageError
from grader.grading.derivations import DerivationGrader
from grader.learner import plot, views
from grader.learner.checker import Checker
from grader.learner.hints import deepen, next_level, render_hints
from grader.learner.memory import Bookmarks
from grader.learner.notebook import live_answer, mark_live
from grader.learner.workspace import Workspace, find_root, remembered_settings
from grader.marking.explanation import because, unrun
from grader.messages import say
from grader.reports.terminal import render_note
from grader.reports.text import Style
from grader.result import ExerciseResult

Namespace = Mapping[str, object]
_STYLE = Style()
# The exercise last checked in this process and, outside a workspace, the hints shown so far.
_in_this_process = Bookmarks()


def check_live(answer: Callable | str) -> None:
    with _wrong_calls_explained():
        workspace = _workspace()
        name = _name_of(answer)
        if name in workspace.course.derivation_units or (
            isinstance(answer, str) and not workspace.course.find(name)
        ):
            result, notes = _mark_saved_derivation(workspace, name)
        elif callable(answer):
            result, notes = mark_live(workspace, answer), []
        else:
            raise UsageError(
                "Pass the function itself, without quotes or brackets: grader.check(my_function)."
            )
        _in_this_process.current = name
        if result.status == "passed" and not workspace.course.has_solutions:
            notes += map(_STYLE.wrap, views.caveats([result]))
        _print("\n".join([views.feedback(workspace, result, _STYLE), *notes]))


def hint_live(answer: Callable | str | None, namespace: Namespace) -> None:
    with _wrong_calls_explained():
        workspace = _workspace()
        name = _in_this_process.current if answer is None else _name_of(answer)
        if not name:
            raise UsageError("Say which exercise, without brackets after its name: grader.hint(my_function).")
        exercise = workspace.exercise(name)
        function = answer if callable(answer) else namespace.get(name)
        if callable(function) and exercise.kind == "function":
            result = mark_live(workspace, function, name)
        elif find_root():
            with Checker(workspace) as checker:
                (result,) = checker.verdicts([exercise]).exercises
        else:
            result = unrun(exercise, "not_started", because("not_started"))
        level = deepen(workspace, result) if find_root() else next_level(workspace, result, _in_this_process)
        parts = [views.feedback(workspace, result, _STYLE), render_hints(workspace, result, level, _STYLE)]
        if level < len(exercise.hints):
            parts.append("Run this again for the next hint.")
        _print("\n\n".join(parts))


def plot_live(unit: str, out: str | os.PathLike[str] | None, namespace: Namespace) -> None:
    """With the notebook's functions or, if it defines none of those needed, with the saved ones."""
    with _wrong_calls_explained():
        if not isinstance(unit, str):
            raise UsageError('Pass the name of the unit, in quotes: grader.plot("my_unit").')
        workspace, path = _workspace(), None if out is None else Path(out)
        if (exercise := workspace.lookup(unit)) and unit not in workspace.course.unit_names:
            raise UsageError(f'{unit} is an exercise. Its unit\'s figure is grader.plot("{exercise.unit}").')
        experiment = plot.find_experiment(workspace, unit, path)
        functions = {item: own for item in experiment.needs if callable(own := namespace.get(item.name))}
        if not functions and find_root():
            with Checker(workspace) as checker:
                plot.plot(checker, unit, path, _STYLE)
            return
        if undefined := [item.name for item in experiment.needs if item not in functions]:
            raise UsageError(f"The {unit} figure still needs {', '.join(undefined)}. Run the cell of each.")
        failing = experiment.failing(
            [mark_live(workspace, own, item.name) for item, own in functions.items()]
        )
        answers = {
            item: live_answer(workspace, item, own, experiment.limits) for item, own in functions.items()
        }
        advice = f"Try grader.check({(failing or [experiment.needs[0].name])[0]})."
        drawing = plot.draw(workspace, experiment, answers, failing, path, advice)
        plot.present(drawing, failing, path, _STYLE)


def _workspace() -> Workspace:
    root = find_root() or Course().root
    return Workspace(root, remembered_settings(root))


def _name_of(answer: object) -> str:
    return answer if isinstance(answer, str) else getattr(answer, "__name__", "")


def _mark_saved_derivation(workspace: Workspace, name: str) -> tuple[ExerciseResult, list[str]]:
    """A kernel cannot see its notebook's Markdown cells, so a derivation is read from the saved files."""
    exercise = workspace.exercise(name).priced(workspace.settings)
    if find_root() is None:
        raise UsageError(say("no_saved_files", name=name))
    submission = workspace.submission(workspace.read_work(), [exercise])
    submission.notes.clear()  # those so far are about code
    result = DerivationGrader(workspace.course, workspace.settings).grade(exercise, submission)
    notes = [render_note(note, _STYLE) for note in submission.notes]
    return result, [*notes, _STYLE.wrap(say("as_last_saved", folder=workspace.folder))]


@contextlib.contextmanager
def _wrong_calls_explained() -> Iterator[None]:
    """In one line and with no traceback, so that "Run all" goes on to the next cell."""
    try:
        yield
    except UsageError as error:
        _print(_STYLE.wrap(str(error)))


def _print(text: str) -> None:
    # A notebook's output is UTF-8, but a script's console may not be.
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
