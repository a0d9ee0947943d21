"""Each case draws on real Matplotlib axes, so there are about 100 in all."""

import math

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import Canvas, core, corner, in_either_form, promise, require, student
from grader.testing.strategies import arrays, generators, magnitudes

NAMES = ("train", "test")


@st.composite
def ordinary_curves(draw):
    count = draw(st.integers(3, 7))
    degrees = np.sort(draw(generators()).choice(np.arange(1, 16), count, replace=False))
    return degrees, draw(arrays(count, 0, 2)), draw(arrays(count, 0, 9))


@st.composite
def any_curves(draw):
    count, rng = draw(st.integers(1, 7)), draw(generators())
    train, test = rng.integers(1, 4, (2, count)) * draw(magnitudes(1e-12, 1e6))
    return rng.choice(20, count, replace=False), train, test * draw(magnitudes(0.1, 1e6))


def listed(degrees, train, test):
    return example(curves=(np.array(degrees), np.array(train), np.array(test)))


def drawn(curves):
    """The student's drawing, from arrays or else from lists. If both raise, the failure shows arrays."""
    ax = Canvas()
    in_either_form(student, (ax, *curves), (ax, *(array.tolist() for array in curves)))
    return ax


def points(x, y):
    return sorted(set(zip(np.ravel(x).tolist(), np.ravel(y).tolist(), strict=True)))


def same(got, wanted):
    # Each point has its own tolerance, since a log axis shows small errors as well as large ones.
    return len(got) == len(wanted) and all(
        math.isclose(a, b, rel_tol=1e-6)
        for pair in zip(got, wanted, strict=True)
        for a, b in zip(*pair, strict=True)
    )


def lines_named(ax, name):
    """The lines with this label; failing that, the one that ax.legend([...]) names by its position."""
    labelled = [line for line in ax.lines if line.label == name]
    return labelled or [line for line, text in zip(ax.lines, ax.legend or (), strict=False) if text == name]


def require_lines(ax, curves):
    degrees, *errors = curves
    for name, own, other in zip(NAMES, errors, errors[::-1], strict=True):
        lines = lines_named(ax, name)
        if not lines:
            require(
                False,
                f"The axes hold no line labelled '{name}'.",
                mistake=why_missing(ax, degrees, own, name),
            )
        got = sorted({point for line in lines for point in points(line.x, line.y)})
        wanted = points(degrees, own)
        if not same(got, wanted):
            reason = f"The line '{name}' should have the points {wanted}, but has {got}."
            require(False, reason, mistake=why_misplaced(got, degrees, own, other))


def why_missing(ax, degrees, errors, name):
    if not ax.lines:
        return "no_lines"
    labels = [line.label for line in ax.lines if same(points(line.x, line.y), points(degrees, errors))]
    if not labels:
        return "one_line_only" if len(ax.lines) == 1 else None
    return (
        "other_labels" if any(label and not label.startswith("_") for label in labels) else "lines_unlabelled"
    )


def why_misplaced(got, degrees, own, other):
    suspects = {
        "labels_swapped": (degrees, other),
        "positions_for_degrees": (np.arange(len(degrees)), own),
        "axes_swapped": (own, degrees),
        "natural_log_plotted": (degrees, np.log(own)),
        "common_log_plotted": (degrees, np.log10(own)),
        "degrees_sorted_alone": (np.sort(degrees), own),
        "errors_clipped": (degrees, np.maximum(own, min((y for _, y in got), default=0))),
    }
    return next((name for name, xy in suspects.items() if same(got, points(*xy))), None)


def require_scales(ax):
    if ax.xscale == "log":
        mistake = "both_axes_logarithmic" if ax.yscale == "log" else "wrong_axis_logarithmic"
        require(False, "The x axis is logarithmic, which leaves no place for degree 0.", mistake=mistake)
    mistake = "linear_axis" if ax.yscale == "linear" else None
    require(ax.yscale == "log", f"The y axis has a {ax.yscale} scale, not a log scale.", mistake=mistake)


@core("plot_error_curves", cases=52)
@given(curves=ordinary_curves())
def test_plot_lines(curves):
    """The lines labelled train and test show those errors against the degree."""
    require_lines(drawn(curves), curves)


@core("plot_error_curves", cases=8)
@given(curves=ordinary_curves())
def test_plot_scales(curves):
    """The errors are shown on a logarithmic y axis."""
    ax = drawn(curves)
    require_lines(ax, curves)
    require_scales(ax)


@corner("plot_error_curves", cases=24)
@given(curves=any_curves())
@listed([3], [0.2], [0.4])
@listed([0, 1, 2], [0.9, 0.3, 0.1], [1.0, 0.4, 0.6])
@listed([5, 0, 2], [0.1, 0.9, 0.3], [0.6, 1.0, 0.4])
@listed([1, 2], [0.5, 0.5], [0.5, 0.5])
@listed([1, 9, 15], [0.3, 1e-9, 1e-28], [0.4, 2e3, 3e14])
@listed(range(120), np.geomspace(1, 1e-3, 120), np.geomspace(2, 1e3, 120))
def test_plot_corners(curves):
    """It holds for one degree, degree 0, any order, equal errors, and tiny and huge errors."""
    ax = drawn(curves)
    require_lines(ax, curves)
    require_scales(ax)


@promise("plot_error_curves", cases=10)
@given(curves=ordinary_curves())
def test_plot_explains_itself(curves):
    """A reader can tell what is drawn: both axes are labelled, and a legend names the lines."""
    ax = drawn(curves)
    require_lines(ax, curves)
    for axis, label in (("x", ax.xlabel), ("y", ax.ylabel)):
        require(bool(label.strip()), f"The {axis} axis has no label.", mistake="axis_unlabelled")
    require(ax.legend is not None, "The axes have no legend.", mistake="no_legend")
    require(
        set(NAMES) <= set(ax.legend),
        f"The legend should name 'train' and 'test', but shows {list(ax.legend)}.",
        mistake=None if ax.legend else "legend_before_lines",
    )
    for name in NAMES:
        for line in lines_named(ax, name):
            reason = f"The legend calls the line labelled '{name}' {line.in_legend}."
            require(name in line.in_legend or not line.in_legend, reason, mistake="legend_swapped")
