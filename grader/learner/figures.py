"""Moving figures, drawn with the learner's saved functions once those pass."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from grader.course.figures import MovingFigure, read_figure
from grader.course.folder import Course
from grader.errors import UsageError, describe
from grader.figures import Picture
from grader.isolation.answer import IsolatedCode
from grader.learner.answers import Answers, generous_limits, isolated_code, reference_answers
from grader.learner.checker import Checker
from grader.learner.workspace import Workspace
from grader.reports import figure as html

_RENEWAL_SECONDS = 60.0  # of drawing; a worker has a limit on its time, which sliding must not use up


@dataclass
class _Prepared:
    """What stays the same from one redraw of a figure to the next."""

    name: str
    files: Mapping[str, bytes]
    code: IsolatedCode
    answers: Answers
    seconds: float = 0.0


class Figures:
    """Keeps the worker of the last figure running, until the files change."""

    def __init__(self) -> None:
        self._prepared: _Prepared | None = None

    def draw(self, checker: Checker, figure: MovingFigure, values: Mapping[str, float]) -> str:
        """The contents of the figure's element, for the files as the checker last read them."""
        prepared = self._prepared
        is_current = prepared and (prepared.name, prepared.files) == (figure.name, checker.files)
        if not prepared or not is_current or prepared.seconds > _RENEWAL_SECONDS:
            self.close()
            if absent := [name for name in figure.needs if not checker.workspace.lookup(name)]:
                return html.absent_html(figure, absent)
            if waiting := _not_passing(checker, figure):
                return html.waiting_html(figure, waiting)
            prepared = self._prepared = _prepare(checker, figure)
        prepared.code.restart_exercise_clock()
        started = time.monotonic()
        try:
            return html.moving_html(figure, values, picture_of(figure, prepared.answers, values))
        except Exception as error:
            self.close()
            problem = (
                str(error) if isinstance(error, UsageError) else f"the figure failed ({describe(error)})."
            )
            return html.moving_html(figure, values, Picture([], f"Nothing was drawn: {problem}"))
        finally:
            prepared.seconds += time.monotonic() - started

    def close(self) -> None:
        prepared, self._prepared = self._prepared, None
        if prepared:
            prepared.code.close()


def find_figure(workspace: Workspace, name: str) -> MovingFigure | None:
    for unit in workspace.offered_units:
        if path := workspace.course.moving_figures(unit).get(name):
            return read_figure(path)
    return None


def picture_of(figure: MovingFigure, answers: Answers, values: Mapping[str, float]) -> Picture:
    with np.errstate(all="ignore"):
        return figure.draw(answers, **values)


def still_html(course: Course, unit: str, name: str) -> str:
    """A whole element, drawn with the references at the sliders' defaults. A handout has none to give."""
    if not course.has_solutions:
        return ""
    figure = read_figure(course.moving_figures(unit)[name])
    answers = reference_answers(course, map(course.exercise, figure.needs))
    picture = picture_of(figure, answers, figure.values_at({}))
    return f'<figure class="figure-still">{html.still_html(figure, picture)}</figure>'


def _not_passing(checker: Checker, figure: MovingFigure) -> list[str]:
    """A function can pass although it calls a wrong one, so the exercises that it calls must pass too."""
    needs = [checker.workspace.exercise(name) for name in figure.needs]
    results = checker.verdicts(checker.dependencies(needs).exercises).exercises
    return [item.name for item in results if item.status != "passed"]


def _prepare(checker: Checker, figure: MovingFigure) -> _Prepared:
    needs, usual = (
        [checker.workspace.exercise(name) for name in figure.needs],
        checker.workspace.settings.limits,
    )
    # Somebody is waiting at a slider, so an endless loop gets no longer than it does in a check.
    limits = replace(
        generous_limits(usual), call_seconds=usual.call_seconds, exercise_seconds=usual.exercise_seconds
    )
    code = isolated_code(checker, needs, limits)
    return _Prepared(figure.name, checker.files, code, Answers({item: code.answer(item) for item in needs}))
