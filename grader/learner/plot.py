"""A unit's experiment, drawn with the learner's functions and again with the references."""

import contextlib
import importlib
import io
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from grader.cases.calls import Answer
from grader.course.code import load_module
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.learner.answers import Answers, generous_limits, isolated_code, reference_answers
from grader.learner.checker import Checker
from grader.learner.workspace import Workspace, find_root
from grader.reports.text import Style
from grader.result import ExerciseResult
from grader.settings import Limits
from grader.storage import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "pdf", "svg", "jpg", "jpeg")
_SIZE, _TITLE_INCHES = (11, 4.5), 0.35
_FILE_DPI, _WINDOW_PIXELS = 110, 800


@dataclass(frozen=True)
class Experiment:
    unit: str
    script: ModuleType  # the unit's file in exercises/figures
    needs: list[Exercise]
    limits: Limits

    def failing(self, results: Sequence[ExerciseResult]) -> list[str]:
        """The names of those that do not pass. Raises UsageError if one is not even written."""
        if unwritten := [item.name for item in results if item.is_unwritten]:
            raise UsageError(f"The {self.unit} figure still needs {', '.join(unwritten)}.")
        return [item.name for item in results if item.status != "passed"]


class Drawing(NamedTuple):
    figure: "Figure"
    image: bytes
    file: Path  # where it goes if it cannot be shown


def plot(checker: Checker, name: str, out: Path | None, style: Style) -> None:
    """With the saved functions, in a worker."""
    workspace = checker.workspace
    experiment = find_experiment(workspace, name, out)
    failing = experiment.failing(checker.verdicts(experiment.needs).exercises)
    advice = f"Try `{workspace.command} check {failing[0] if failing else experiment.unit}`."
    with isolated_code(checker, experiment.needs, experiment.limits) as code:
        answers = {item: code.answer(item) for item in experiment.needs}
        drawing = draw(workspace, experiment, answers, failing, out, advice)
    present(drawing, failing, out, style)


def find_experiment(workspace: Workspace, name: str, out: Path | None) -> Experiment:
    if name not in workspace.course.unit_names and (exercise := workspace.lookup(name)):
        raise UsageError(
            f"{name} is an exercise. Its unit's figure is `{workspace.command} plot {exercise.unit}`."
        )
    unit = workspace.unit(name)
    if out and out.suffix.lower()[1:] not in _FORMATS:
        raise UsageError(f"The figure's file must end in .png, .pdf, .svg or .jpg, and {out} does not.")
    if not (path := workspace.course.figure_file(unit)).is_file():
        raise UsageError(f"The unit {unit} has no figure.")
    script = load_module(path)
    if absent := [name for name in script.NEEDS if not workspace.lookup(name)]:
        raise UsageError(f"The {unit} figure needs {', '.join(absent)}, which your exercises do not include.")
    limits = generous_limits(workspace.settings.limits)
    return Experiment(unit, script, [workspace.exercise(name) for name in script.NEEDS], limits)


def draw(
    workspace: Workspace,
    experiment: Experiment,
    answers: Mapping[Exercise, Answer],
    failing: list[str],
    out: Path | None,
    advice: str,
) -> Drawing:
    """`advice` ends the message if nothing can be drawn."""
    course, image = workspace.course, io.BytesIO()
    figure = _new_figure(experiment.script, 2 if course.has_solutions else 1, not (out or _is_in_notebook()))
    folder = workspace.root if find_root() else Path.cwd()
    file = out or Path(workspace.shown(folder / "plots" / f"{experiment.unit}.png"))
    try:
        with warnings.catch_warnings(action="ignore"):
            _draw_panels(figure, course, experiment, answers)
            # Rendered even for a window: wrong values often fail only then.
            figure.savefig(image, format=file.suffix.lower()[1:], dpi=_FILE_DPI)
    except UsageError as error:
        raise UsageError(f"Nothing was drawn: {error} {advice}") from None
    except Exception:
        if not failing:
            raise
        problem = f"the figure cannot use what {' or '.join(failing)} returns"
        raise UsageError(f"Nothing was drawn: {problem}. {advice}") from None
    return Drawing(figure, image.getvalue(), file)


def present(drawing: Drawing, failing: list[str], out: Path | None, style: Style) -> None:
    """With no file asked for, it goes below the notebook's cell, or in a window if one can be opened."""
    if failing:
        print(style.wrap(f"Your figure may be wrong. Not passing yet: {', '.join(failing)}.", 0, "Warning: "))
    if out is None and _is_in_notebook():
        display = importlib.import_module("IPython.display")
        display.display(display.Image(drawing.image))
        return
    if drawing.figure.canvas.required_interactive_framework is not None:
        from matplotlib import pyplot

        with contextlib.suppress(Exception):
            pyplot.show()
            return
    write_atomically(drawing.file, drawing.image)
    print(style.wrap(f"{'' if out else 'No window can be opened here. '}Wrote {drawing.file}"))


def reference_image(course: Course, unit: str) -> bytes:
    """The unit's figure as a PNG, drawn with the references. Empty where either is lacking."""
    if not course.has_solutions or not course.figure_file(unit).is_file():
        return b""
    script, image = load_module(course.figure_file(unit)), io.BytesIO()
    figure = _new_figure(script, 1, in_window=False)
    with warnings.catch_warnings(action="ignore"):
        script.draw(figure.subfigs[0], reference_answers(course, map(course.exercise, script.NEEDS)))
        figure.savefig(image, format="png", dpi=_FILE_DPI)
    return image.getvalue()


def _is_in_notebook() -> bool:
    """Jupyter, VS Code and Colab all run their cells in this kernel."""
    return "ipykernel" in sys.modules


def _new_figure(script: ModuleType, panels: int, in_window: bool) -> "Figure":
    """One panel above the other, since a figure is wide and its twin's x axes then line up with its own."""
    from matplotlib.figure import Figure

    width, height = getattr(script, "SIZE", _SIZE)
    size = (width, (height + _TITLE_INCHES) * panels)
    figure = Figure(size, layout="constrained")
    if in_window:
        with contextlib.suppress(Exception):  # each toolkit, such as a broken Tk, fails in its own way
            from matplotlib import pyplot

            dpi = min(100, _WINDOW_PIXELS // size[1])
            figure = pyplot.figure("derivelab", size, dpi, layout="constrained")
    figure.subfigures(panels, 1, hspace=0.04)
    return figure


def _draw_panels(
    figure: "Figure", course: Course, experiment: Experiment, answers: Mapping[Exercise, Answer]
) -> None:
    title = course.unit(experiment.unit).title
    experiment.script.draw(figure.subfigs[0], Answers(answers))
    figure.subfigs[0].suptitle(f"{title}: your functions", fontweight="bold")
    for panel in figure.subfigs[1:]:
        experiment.script.draw(panel, reference_answers(course, answers))
        panel.suptitle(f"{title}: the reference", fontweight="bold")
        panel.set_facecolor("0.95")
