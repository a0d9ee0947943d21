"""Matplotlib axes as plain data: read off in the worker, filled in again in the grader."""

import sys
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct


class Line(Struct):
    label: str
    x: list[float]
    y: list[float]
    joined: bool  # False for markers alone
    in_legend: list[str] = []  # the legend's texts for lines that look like this one


class Canvas(Struct):
    """Passed to a function in place of axes; afterwards it holds what was drawn."""

    lines: list[Line] = []
    xscale: str = "linear"
    yscale: str = "linear"
    xlabel: str = ""
    ylabel: str = ""
    title: str = ""
    legend: list[str] | None = None


class AxesStandIn:
    """Something that takes Matplotlib's calls without being its Axes."""

    def _canvas(self) -> Canvas:
        raise NotImplementedError


def is_axes(value: object) -> bool:
    axes = sys.modules.get("matplotlib.axes")
    return isinstance(value, (Canvas, AxesStandIn)) or (axes is not None and isinstance(value, axes.Axes))


def detached_axes() -> Any:
    from matplotlib.figure import Figure

    return Figure().add_subplot()


def pyplot_axes() -> Any:
    """Axes that pyplot knows, as a user's would be, but that are not its current ones."""
    from matplotlib import pyplot

    pyplot.close("all")
    axes = pyplot.figure().add_subplot()
    pyplot.figure()
    return axes


def read_axes(axes: Any) -> object:
    if isinstance(axes, AxesStandIn):
        return msgspec.to_builtins(axes._canvas())
    legend = axes.get_legend()
    canvas = Canvas(
        lines=[_read_line(line, legend) for line in axes.get_lines()],
        xscale=axes.get_xscale(),
        yscale=axes.get_yscale(),
        xlabel=axes.get_xlabel(),
        ylabel=axes.get_ylabel(),
        title=axes.get_title(),
        legend=None if legend is None else [text.get_text() for text in legend.get_texts()],
    )
    return msgspec.to_builtins(canvas)


def fill_axes(target: Any, drawn: object) -> None:
    canvas = msgspec.convert(drawn, Canvas)
    if any(len(line.x) != len(line.y) for line in canvas.lines):
        raise ValueError("a line's x and y differ in length")
    if isinstance(target, Canvas):
        for field in Canvas.__struct_fields__:
            setattr(target, field, getattr(canvas, field))
        return
    for line in canvas.lines:
        target.plot(line.x, line.y, ".-" if line.joined else "o", label=line.label)
    target.set(xscale=canvas.xscale, yscale=canvas.yscale)
    target.set(xlabel=canvas.xlabel, ylabel=canvas.ylabel, title=canvas.title)
    if canvas.legend is not None:
        target.legend(canvas.legend)


def _read_line(line: Any, legend: Any) -> Line:
    x, y = np.asarray(line.get_xydata(), dtype=float).T
    entries = zip(legend.legend_handles, legend.get_texts(), strict=False) if legend else ()
    texts = [
        text.get_text()
        for handle, text in entries
        if hasattr(handle, "get_marker") and _look(handle) == _look(line)
    ]
    return Line(str(line.get_label()), x.tolist(), y.tolist(), line.get_linestyle() != "None", texts)


def _look(line: Any) -> str:
    return repr((line.get_color(), line.get_linestyle(), line.get_marker()))
