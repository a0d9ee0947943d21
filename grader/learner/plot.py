"""A unit's experiment, drawn with the learner's functions and again with the references."""

import contextlib
import io
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from grader.cases.bodies import with_keywords
from grader.cases.body_run import BodyRun, CheckFailed
from grader.cases.calls import Answer, Fault, LocalAnswer
from grader.cases.values import WireError
from grader.course.code import load_module, reference_function
from grader.course.model import Exercise
from grader.errors import UsageError
from grader.isolation.answer import IsolatedCode
from grader.learner.checker import Checker
from grader.marking.failures import describe_fault
from grader.reports.text import Style
from grader.storage import write_atomically
from grader.submission.finding import Submission

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "pdf", "svg", "jpg", "jpeg")
_SIZE, _TITLE_INCHES = (11, 4.5), 0.35
_FILE_DPI, _WINDOW_PIXELS = 110, 800
# An experiment is far larger than a test case, and a beginner's loops must still finish it.
_GENEROUS = {
    "call_seconds": 20.0,
    "exercise_seconds": 600.0,
    "submission_seconds": 600.0,
    "memory_mb": 2048,
    "result_kb": 16_384,
}


def plot(checker: Checker, name: str, out: Path | None, style: Style) -> None:
    workspace = checker.workspace
    if name not in workspace.unit_names and (exercise := workspace.lookup(name)):
        raise UsageError(
            f"{name} is an exercise. Its unit's figure is `{workspace.command} plot {exercise.unit}`."
        )
    unit = workspace.unit(name)
    if out and out.suffix.lower()[1:] not in _FORMATS:
        raise UsageError(f"--out must end in .png, .pdf, .svg or .jpg, and {out} does not.")
    if not (path := workspace.course.figure_file(unit)).is_file():
        raise UsageError(f"The unit {unit} has no figure.")
    experiment = load_module(path)
    needs, failing = _needs(checker, unit, experiment.NEEDS)
    figure = _new_figure(experiment, 2 if workspace.course.has_solutions else 1, in_window=out is None)
    target, image = out or Path(workspace.shown(workspace.root / "plots" / f"{unit}.png")), io.BytesIO()
    advice = f"Try `{workspace.command} check {failing[0] if failing else unit}`."
    try:
        with warnings.catch_warnings(action="ignore"):
            _draw(figure, checker, experiment, needs)
            # Rendered even for a window: wrong values often fail only then.
            figure.savefig(image, format=target.suffix.lower()[1:], dpi=_FILE_DPI)
    except UsageError as error:
        raise UsageError(f"Nothing was drawn: {error} {advice}") from None
    except Exception:
        if not failing:
            raise
        problem = f"the figure cannot use what {' or '.join(failing)} returns"
        raise UsageError(f"Nothing was drawn: {problem}. {advice}") from None
    if failing:
        print(style.wrap(f"Your figure may be wrong. Not passing yet: {', '.join(failing)}.", 0, "Warning: "))
    if figure.canvas.required_interactive_framework is not None:
        from matplotlib import pyplot

        with contextlib.suppress(Exception):
            pyplot.show()
            return
    write_atomically(target, image.getvalue())
    print(style.wrap(f"{'' if out else 'No window can be opened here. '}Wrote {target}"))


def _needs(checker: Checker, unit: str, names: tuple[str, ...]) -> tuple[list[Exercise], list[str]]:
    """The exercises that the figure uses, and the names of those that fail their checks."""
    workspace = checker.workspace
    if absent := [name for name in names if not workspace.lookup(name)]:
        raise UsageError(f"The {unit} figure needs {', '.join(absent)}, which your exercises do not include.")
    needs = [workspace.exercise(name) for name in names]
    results = checker.verdicts(needs).exercises
    if unwritten := [item.name for item in results if item.is_unwritten]:
        raise UsageError(f"The {unit} figure still needs {', '.join(unwritten)}.")
    return needs, [item.name for item in results if item.status != "passed"]


def _new_figure(experiment: ModuleType, panels: int, in_window: bool) -> "Figure":
    """One panel above the other, since a figure is wide and its twin's x axes then line up with its own."""
    from matplotlib.figure import Figure

    width, height = getattr(experiment, "SIZE", _SIZE)
    size = (width, (height + _TITLE_INCHES) * panels)
    figure = Figure(size, layout="constrained")
    if in_window:
        with contextlib.suppress(Exception):  # each toolkit, such as a broken Tk, fails in its own way
            from matplotlib import pyplot

            dpi = min(100, _WINDOW_PIXELS // size[1])
            figure = pyplot.figure("derivelab", size, dpi, layout="constrained")
    figure.subfigures(panels, 1, hspace=0.04)
    return figure


def _draw(figure: "Figure", checker: Checker, experiment: ModuleType, needs: list[Exercise]) -> None:
    course, usual = checker.workspace.course, checker.workspace.settings
    raised = {name: max(value, getattr(usual.limits, name)) for name, value in _GENEROUS.items()}
    settings = replace(usual, limits=replace(usual.limits, **raised))
    submission, title = Submission(checker.files, needs, settings.limits), course.unit(needs[0].unit).title
    rules = {item.name: course.library_rule(item.unit, settings) for item in needs}
    with IsolatedCode(checker.grader.launcher, settings, submission, rules) as code:
        theirs = {item.name: _function(item, code.answer(item)) for item in needs}
        experiment.draw(figure.subfigs[0], SimpleNamespace(**theirs))
    figure.subfigs[0].suptitle(f"{title}: your functions", fontweight="bold")
    for panel in figure.subfigs[1:]:
        ours = {item.name: _function(item, LocalAnswer(reference_function(course, item))) for item in needs}
        experiment.draw(panel, SimpleNamespace(**ours))
        panel.suptitle(f"{title}: the reference", fontweight="bold")
        panel.set_facecolor("0.95")


def _function(exercise: Exercise, answer: Answer) -> Callable:
    def call(*arguments: object, **keywords: object) -> Any:
        try:
            with BodyRun(answer) as run:
                return with_keywords(exercise)(*arguments, **keywords)
        except CheckFailed:
            error = run.calls[-1].outcome.error
            assert error
            place = "".join(f" at {frame.file} line {frame.line}" for frame in error.frames[-1:])
            problem = f"raised {error.name}{place}: {error.text[:200]}".removesuffix(": ")
        except Fault as fault:
            problem = describe_fault(fault)
        except WireError:
            problem = "gave something that cannot be drawn"
        raise UsageError(f"{exercise.name} {problem.rstrip('.')}.")

    return call
