"""Hints: first what to do about the present failure, then the author's, one level deeper each time."""

from grader.learner import memory, views
from grader.learner.checker import Checker
from grader.learner.first_step import first_step, is_not_about_the_method
from grader.learner.memory import Bookmarks
from grader.learner.workspace import Workspace
from grader.reports.text import Style
from grader.result import ExerciseResult


def hint(checker: Checker, name: str | None, style: Style) -> str:
    workspace = checker.workspace
    result = checker.named_or_last(name)
    if result is None:
        return views.finished(workspace, style)
    exercise = workspace.exercise(result.name)
    level = deepen(workspace, result)
    if level < len(exercise.hints):
        advice = {f"hint {exercise.name}": "goes one level deeper" if level else "gives a hint on the method"}
    elif workspace.course.has_solutions:
        advice = {f"solution {exercise.name}": "shows the whole answer"}
    else:
        advice = {f"check {exercise.name}": "checks it"}
    parts = [views.feedback(workspace, result, style), render_hints(workspace, result, level, style)]
    return "\n\n".join([*parts, views.commands(workspace, advice, style)])


def deepen(workspace: Workspace, result: ExerciseResult) -> int:
    bookmarks = memory.load(workspace, Bookmarks)
    level = next_level(workspace, result, bookmarks)
    memory.save(workspace, bookmarks)
    return level


def next_level(workspace: Workspace, result: ExerciseResult, bookmarks: Bookmarks) -> int:
    """How many of the author's hints to show now. None is spent at first on a failure that they don't fit."""
    name, exercise = result.name, workspace.exercise(result.name)
    if bookmarks.advised.get(name) != result.message and is_not_about_the_method(workspace, exercise, result):
        bookmarks.advised[name] = result.message
        return 0
    bookmarks.hints[name] = min(max(bookmarks.hints.get(name, 0), 0) + 1, len(exercise.hints))
    return bookmarks.hints[name]


def render_hints(workspace: Workspace, result: ExerciseResult, level: int, style: Style) -> str:
    """To stand below the result's feedback."""
    exercise = workspace.exercise(result.name)
    lines = [
        style.wrap(text, 0, f"Hint {number} of {len(exercise.hints)}: ")
        for number, text in enumerate(exercise.hints[:level], 1)
    ]
    if step := first_step(workspace, exercise, result):
        lines.insert(0, style.paint(style.wrap(step, 0, "Start here:  "), "bold"))
    return "\n".join(lines) or "This exercise has no hints."
