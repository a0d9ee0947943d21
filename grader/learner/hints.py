"""Hints: first what to do about the present failure, then the author's, one level deeper each time."""

from grader.course.model import Exercise
from grader.learner import memory, views
from grader.learner.checker import Checker
from grader.learner.first_step import first_step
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
    level = deepen(workspace, exercise)
    if level < len(exercise.hints):
        advice = {f"hint {exercise.name}": "goes one level deeper"}
    elif workspace.course.has_solutions:
        advice = {f"solution {exercise.name}": "shows the whole answer"}
    else:
        advice = {f"check {exercise.name}": "checks it"}
    parts = [views.feedback(workspace, result, style), render_hints(workspace, result, level, style)]
    return "\n\n".join([*parts, views.commands(workspace, advice, style)])


def deepen(workspace: Workspace, exercise: Exercise) -> int:
    """How many of the exercise's hints the learner may now see."""
    bookmarks = memory.load(workspace, Bookmarks)
    level = bookmarks.deepen(exercise)
    memory.save(workspace, bookmarks)
    return level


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
