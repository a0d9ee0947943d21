from typing import Any

import numpy as np

from grader.authoring import alternative, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 2
TIME_FACTOR = 4
HINTS = (
    "Everything is a method of ax: two calls draw, and four more dress the plot.",
    "ax.plot takes the x values, the y values and label=. The setters are named ax.set_...",
    "Plot the errors as they are and change the scale of the axis. Ask for the legend last.",
)


def _dress(ax: Any) -> None:
    ax.set(yscale="log", xlabel="degree", ylabel="error")


def _draw(ax: Any, degrees: Array, train: Array, test: Array, labels: tuple[str | None, ...]) -> None:
    ax.plot(degrees, train, label=labels[0])
    ax.plot(degrees, test, label=labels[1])
    _dress(ax)


@alternative
def with_semilogy(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> Any:
    ax.semilogy(list(degrees), list(test_errors), "s--", label="test")
    ax.semilogy(list(degrees), list(train_errors), "o-", label="train")
    ax.set(xlabel="Polynomial degree", ylabel="MSE", title="Overfitting")
    ax.legend(loc="upper left")
    return ax


@alternative
def one_call_and_a_marker(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    ax.plot(degrees, np.column_stack([train_errors, test_errors]), label=["train", "test"])
    ax.axvline(degrees[np.argmin(test_errors)], linestyle=":", label="best")
    _dress(ax)
    ax.legend()


@alternative
def named_by_the_legend(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    _draw(ax, degrees, train_errors, test_errors, (None, None))
    ax.legend(["train", "test"])


@mistake
@earns(0.6)
def linear_axis(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your y axis is linear, so one large error flattens all the others. Make it logarithmic."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    ax.set_yscale("linear")


@mistake
@earns(0.5)
def wrong_axis_logarithmic(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You made the x axis logarithmic. It is the errors, on the y axis, that span many powers of ten."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    ax.set(xscale="log", yscale="linear")


@mistake
@earns(0.6)
def both_axes_logarithmic(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Both of your axes are logarithmic. Leave the degrees on a linear one."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    ax.set_xscale("log")


@mistake
@earns(0.5)
def natural_log_plotted(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You plotted the natural logarithm of the errors. Plot the errors themselves, and let the axis do
    the scaling.
    """
    reference.plot_error_curves(ax, degrees, np.log(train_errors), np.log(test_errors))
    ax.set_yscale("linear")


@mistake
@earns(0.5)
def common_log_plotted(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You plotted the base-10 logarithm of the errors. Plot the errors themselves, and let the axis do
    the scaling.
    """
    reference.plot_error_curves(ax, degrees, np.log10(train_errors), np.log10(test_errors))
    ax.set_yscale("linear")


@mistake
@earns(0.5)
def labels_swapped(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """One of your lines shows the other line's errors. Check which array goes with which label."""
    reference.plot_error_curves(ax, degrees, test_errors, train_errors)


@mistake
@earns(0.5)
def positions_for_degrees(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your x values are 0, 1, 2 and so on. Give ax.plot the degrees, as numbers, as well as the errors."""
    reference.plot_error_curves(ax, np.arange(len(degrees)), train_errors, test_errors)


@mistake
def axes_swapped(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You put the errors on the x axis and the degrees on the y axis. ax.plot takes x first."""
    ax.plot(train_errors, degrees, label="train")
    ax.plot(test_errors, degrees, label="test")
    _dress(ax)
    ax.legend()


@mistake
@earns(0.5)
def other_labels(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your lines have other labels than the two asked for, which are exactly 'train' and 'test'."""
    _draw(ax, degrees, train_errors, test_errors, ("Training error", "Test error"))
    ax.legend()


@mistake
@earns(0.5)
def lines_unlabelled(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """A line of yours has no label. Give label= when you draw it, and the legend will pick it up."""
    _draw(ax, degrees, train_errors, test_errors, (None, None))


@mistake
def one_line_only(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You drew only one line. The plot is there to compare the training error with the test error."""
    ax.plot(degrees, test_errors, label="test")
    _dress(ax)
    ax.legend()


@mistake
def no_lines(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """The axes that you were given hold no lines. Draw with ax.plot, not with scatter or bar, and not
    on a new figure.
    """
    _dress(ax)


@mistake
def no_legend(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your plot has no legend. Labels on lines are shown only once you ask the axes for one."""
    _draw(ax, degrees, train_errors, test_errors, ("train", "test"))


@mistake
def legend_before_lines(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your legend is empty. It lists only the lines that were drawn before it was made."""
    ax.legend([], [])
    _draw(ax, degrees, train_errors, test_errors, ("train", "test"))


@mistake
def axis_unlabelled(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """An axis has no label. Say what is measured along each."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    ax.set_ylabel("")


@corner_mistake
def degrees_sorted_alone(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You put the degrees in order without moving the errors with them."""
    reference.plot_error_curves(ax, np.sort(degrees), train_errors, test_errors)


@corner_mistake
def errors_clipped(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """You raise very small errors to a floor. They are positive, so a log axis can show them as they
    are.
    """
    reference.plot_error_curves(ax, degrees, np.maximum(train_errors, 1e-16), test_errors)


@corner_mistake
def changes_errors(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your plot is right, but you changed the caller's test_errors."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    test_errors /= 2


@corner_mistake
def legend_swapped(ax: Any, degrees: Array, train_errors: Array, test_errors: Array) -> None:
    """Your legend gives each line the other's name. Left to itself, a legend uses their labels."""
    reference.plot_error_curves(ax, degrees, train_errors, test_errors)
    ax.legend(["test", "train"])
