"""Hints, one level deeper each time."""

from grader.course.model import Exercise
from grader.learner import memory, views
from grader.learner.checker import Checker
from grader.learner.memory import Bookmarks
from grader.learner.workspace import Workspace
from grader.reports.text import Style


def hint(checker: Checker, name: str | None, style: Style) -> str:
    workspace = checker.workspace
    if name is None:
        current = checker.current()
        if current is None:
            return views.finished(workspace, style)
        name = current.name
    exercise = workspace.exercise(name)
    level = deepen(workspace, exercise)
    if level < len(exercise.hints):
        advice = {f"hint {name}": "goes one level deeper"}
    elif workspace.course.has_solutions:
        advice = {f"solution {name}": "shows the whole answer"}
    else:
        advice = {f"check {name}": "checks it"}
    parts = [style.paint(name, "bold"), render_hints(exercise, level, style), ""]
    return "\n".join([*parts, views.commands(workspace, advice, style)])


def deepen(workspace: Workspace, exercise: Exercise) -> int:
    """How many of the exercise's hints the learner may now see."""
    bookmarks = memory.load(workspace, Bookmarks)
    level = min(max(bookmarks.hints.get(exercise.name, 0), 0) + 1, len(exercise.hints))
    bookmarks.hints[exercise.name] = level
    memory.save(workspace, bookmarks)
    return level


def render_hints(exercise: Exercise, level: int, style: Style) -> str:
    lines = [
        style.wrap(text, 0, f"Hint {number} of {len(exercise.hints)}: ")
        for number, text in enumerate(exercise.hints[:level], 1)
    ]
    return "\n".join(lines) or "This exercise has no hints."
