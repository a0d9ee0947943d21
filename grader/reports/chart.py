"""A figure's panel as SVG. Matplotlib is too slow for a slider, and a stylesheet cannot colour its output."""

import math
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from grader.figures import Axis, Line, Mark, Panel, Points, Vertical

# About a phone's width, so that the labels keep their size there and two panels fit beside each other.
_WIDTH, _HEIGHT = 340, 244
_LEFT, _TOP, _PLOT_WIDTH, _PLOT_HEIGHT = 52, 8, 276, 196
_FAR = 1e6  # in pixels; browsers drop a path with coordinates far beyond this
_MOST_TICKS = 6
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SHAPES = {
    "dot": "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    "ring": "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "cross": "m-4-4l8 8m0-8l-8 8",
}


def panel_html(panel: Panel) -> str:
    marks = "".join(_path(mark, _outline(mark, panel)) for mark in panel.marks)
    legend = "".join(f"<li>{_sample(mark)}{escape(mark.label)}</li>" for mark in panel.marks if mark.label)
    name = escape(f"{panel.y.label} against {panel.x.label}")
    return (
        f'<div class="chart"><p class="chart-title">{escape(panel.title)}</p>'
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{name}">{_axes(panel)}'
        # An inner svg cuts off whatever leaves the axes.
        f'<svg x="{_LEFT}" y="{_TOP}" width="{_PLOT_WIDTH}" height="{_PLOT_HEIGHT}">{marks}</svg></svg>'
        f'<ul class="chart-legend">{legend}</ul></div>'
    )


def number_text(value: float) -> str:
    """Short enough for a tick or a slider."""
    if value == 0 or 1e-3 <= abs(value) < 1e4:
        return f"{value:.4g}".replace("-", "−")
    digits, exponent = f"{value:.1e}".split("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if float(digits) == 1 else f"{float(digits):g}×{power}".replace("-", "−")


def _ticks(axis: Axis) -> list[float]:
    low, high = (math.log10(axis.low), math.log10(axis.high)) if axis.log else (axis.low, axis.high)
    least = (high - low) / _MOST_TICKS
    if axis.log:
        step: float = math.ceil(least)
    else:
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [10.0 ** (count * step) if axis.log else count * step for count in steps]


def _share(values: ArrayLike, axis: Axis) -> np.ndarray:
    """How far along the axis each value is, from 0 to 1."""
    numbers, low, high = np.asarray(values, dtype=float), axis.low, axis.high
    with np.errstate(all="ignore"):
        if axis.log:
            return np.log(numbers / low) / math.log(high / low)
        return (numbers - low) / (high - low)


def _across(values: ArrayLike, panel: Panel) -> np.ndarray:
    return np.clip(_share(values, panel.x) * _PLOT_WIDTH, -_FAR, _FAR)


def _down(values: ArrayLike, panel: Panel) -> np.ndarray:
    return np.clip((1 - _share(values, panel.y)) * _PLOT_HEIGHT, -_FAR, _FAR)


def _axes(panel: Panel) -> str:
    grid, texts = [], []
    for tick in _ticks(panel.x):
        x = _across(tick, panel)
        grid.append(f"M{x:.1f} 0v{_PLOT_HEIGHT}")
        texts.append(f'<text x="{x:.1f}" y="{_PLOT_HEIGHT + 16}">{number_text(tick)}</text>')
    for tick in _ticks(panel.y):
        y = _down(tick, panel)
        grid.append(f"M0 {y:.1f}h{_PLOT_WIDTH}")
        texts.append(f'<text x="-5" y="{y + 4:.1f}" text-anchor="end">{number_text(tick)}</text>')
    return (
        f'<g transform="translate({_LEFT} {_TOP})" text-anchor="middle">'
        f'<path class="chart-grid" d="{"".join(grid)}"/>'
        f'<path class="chart-axes" d="M0 0v{_PLOT_HEIGHT}h{_PLOT_WIDTH}"/>{"".join(texts)}'
        f'<text x="{_PLOT_WIDTH / 2}" y="{_PLOT_HEIGHT + 34}">{escape(panel.x.label)}</text>'
        f'<text transform="rotate(-90)" x="{-_PLOT_HEIGHT / 2}" y="-40">{escape(panel.y.label)}</text></g>'
    )


def _outline(mark: Mark, panel: Panel) -> str:
    """A value that is not a number leaves a gap."""
    if isinstance(mark, Vertical):
        x = _across(mark.x, panel)
        return "" if np.isnan(x) else f"M{x:.1f} 0v{_PLOT_HEIGHT}"
    across, down = np.broadcast_arrays(*np.atleast_2d(_across(mark.x, panel), _down(mark.y, panel)))
    parts = []
    for xs, ys in zip(across.tolist(), down.tolist(), strict=True):
        command = "M"
        for x, y in zip(xs, ys, strict=True):
            if math.isnan(x + y):
                command = "M"
            elif isinstance(mark, Line):
                parts.append(f"{command}{x:.1f} {y:.1f}")
                command = "L"
            else:
                parts.append(f"M{x:.1f} {y:.1f}{_SHAPES[mark.shape]}")
    return "".join(parts)


def _sample(mark: Mark) -> str:
    if isinstance(mark, Line):
        width, outline = 26, "M0 8h26"
    elif isinstance(mark, Points):
        width, outline = 12, f"M6 8{_SHAPES[mark.shape]}"
    else:
        width, outline = 5, "M2.5 0v16"
    return f'<svg width="{width}" height="16" aria-hidden="true">{_path(mark, outline)}</svg>'


def _path(mark: Mark, outline: str) -> str:
    look = mark.shape if isinstance(mark, Points) else mark.style
    kind = type(mark).__name__.lower()
    return f'<path class="chart-{kind}" data-colour="{mark.colour}" data-look="{look}" d="{outline}"/>'
