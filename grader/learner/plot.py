"""A unit's experiment, drawn with the learner's functions and again with the references."""

import io
import warnings
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from grader.course.code import load_module
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.learner.answers import learner_answers, reference_answers
from grader.learner.checker import Checker, is_untouched
from grader.reports.text import Style
from grader.storage import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "pdf", "svg", "jpg", "jpeg")
_SIZE, _TITLE_INCHES = (11, 4.5), 0.35
_FILE_DPI, _WINDOW_PIXELS = 110, 800


def plot(checker: Checker, name: str, out: Path | None, style: Style) -> None:
    workspace = checker.workspace
    unit = workspace.unit(name)
    if out and out.suffix.lower()[1:] not in _FORMATS:
        raise UsageError(f"--out must end in .png, .pdf, .svg or .jpg, and {out} does not.")
    path = workspace.course.root / "exercises" / "figures" / f"{unit}.py"
    if not path.is_file():
        raise UsageError(f"The unit {unit} has no figure.")
    experiment = load_module(path)
    with checker:
        needs, failing = _needs(checker, unit, experiment.NEEDS)
        figure = _new_figure(experiment, 2 if workspace.course.has_solutions else 1, in_window=out is None)
        in_window = figure.canvas.required_interactive_framework is not None
        target = out or Path(workspace.shown(workspace.root / "plots" / f"{unit}.png"))
        try:
            image = _draw(figure, checker, experiment, needs, target.suffix.lower()[1:])
        except Exception as error:
            if not (failing or isinstance(error, UsageError)):
                raise
            unusable = f"Nothing was drawn: the figure cannot use what {' or '.join(failing)} returns."
            advice = f" Try `{workspace.command} check {failing[0] if failing else unit}`."
            raise UsageError((str(error) if isinstance(error, UsageError) else unusable) + advice) from None
    if failing:
        print(style.wrap(f"Your figure may be wrong. Not passing yet: {', '.join(failing)}.", 0, "Warning: "))
    if in_window:
        from matplotlib import pyplot

        pyplot.show()
    else:
        write_atomically(target, image)
        print(style.wrap(f"{'' if out else 'No window can be opened here. '}Wrote {target}"))


def _needs(checker: Checker, unit: str, names: tuple[str, ...]) -> tuple[list[Exercise], list[str]]:
    """The exercises that the figure uses, and the names of those that fail their checks."""
    workspace = checker.workspace
    if absent := [name for name in names if not workspace.lookup(name)]:
        raise UsageError(f"The {unit} figure needs {', '.join(absent)}, which your exercises do not include.")
    needs = [workspace.exercise(name) for name in names]
    results = checker.verdicts(needs).exercises
    if unwritten := [item.name for item in results if is_untouched(item)]:
        raise UsageError(f"The {unit} figure still needs {', '.join(unwritten)}.")
    return needs, [item.name for item in results if item.status != "passed"]


def _new_figure(experiment: ModuleType, panels: int, in_window: bool) -> "Figure":
    """One panel above the other, since a figure is wide and its twin's x axes then line up with its own."""
    from matplotlib.figure import Figure

    width, height = getattr(experiment, "SIZE", _SIZE)
    size = (width, (height + _TITLE_INCHES) * panels)
    if in_window:
        from matplotlib import pyplot

        figure = pyplot.figure("derivelab", size, min(100, _WINDOW_PIXELS // size[1]), layout="constrained")
    else:
        figure = Figure(size, layout="constrained")
    figure.subfigures(panels, 1, hspace=0.04)
    return figure


def _draw(
    figure: "Figure", checker: Checker, experiment: ModuleType, needs: list[Exercise], kind: str
) -> bytes:
    """The image, rendered even for a window: wrong values often fail only then."""
    workspace, course = checker.workspace, checker.workspace.course
    panels = figure.subfigs
    title, image = course.unit(needs[0].unit).title, io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        with learner_answers(workspace, checker.files, needs, checker.grader(needs[0]).launcher) as answers:
            experiment.draw(panels[0], answers)
        panels[0].suptitle(f"{title}: your functions", fontweight="bold")
        for panel in panels[1:]:
            experiment.draw(panel, reference_answers(course, needs))
            panel.suptitle(f"{title}: the reference", fontweight="bold")
            panel.set_facecolor("0.95")
        figure.savefig(image, format=kind, dpi=_FILE_DPI)
    return image.getvalue()
