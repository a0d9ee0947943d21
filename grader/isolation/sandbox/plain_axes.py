"""Axes for the plainest drawing calls. Importing Matplotlib takes longer than checking a whole unit.

Any call that is not surely understood spoils them, and the answer is then run again on real axes.
"""

import re
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from grader.cases.axes import AxesStandIn, Canvas, Line

_STYLES: dict[str, list] = {
    "linestyle": ["--", "-.", "-", ":"],
    "marker": [*".osx^v*+dD"],
    "color": [*"bgrcmyk", "blue", "green", "red", "orange", "purple", "black"],
    "linewidth": [1, 1.5, 2, 3],
}
_PLACES = ("best", "upper right", "upper left", "upper center", "lower right", "lower left", "lower center")
_CYCLE = 10  # after this many lines colours repeat, and a legend's entries could be confused


class PlainAxes(AxesStandIn):
    def __init__(self) -> None:
        self._drawing = _Drawing()

    def __getattr__(self, name: str) -> Callable:
        drawing = self._drawing
        if name.startswith("_") or not callable(method := getattr(drawing, name, None)):
            drawing._spoil()

        def call(*arguments: object, **keywords: object) -> object:
            try:
                return method(*arguments, **keywords)
            except Exception:
                drawing._spoil()

        return call

    def _canvas(self) -> Canvas:
        _require(not self._drawing._is_spoilt)
        return self._drawing._drawn


class _Drawing:
    """Its public methods are those of Matplotlib's Axes that are understood."""

    def __init__(self) -> None:
        self._drawn, self._is_spoilt = Canvas(), False
        self._colours: list[str] = []

    def plot(self, x: Any, y: Any, short_style: str = "", /, *, label: str, **style: Any) -> list[object]:
        parts = re.findall(r"--|-\.|.", short_style, re.DOTALL)
        for part in parts:
            (key,) = (key for key, choices in _STYLES.items() if part in choices)
            _require(key not in style)
            style[key] = part
        _require(all(type(item) in (str, int, float) and item in _STYLES[key] for key, item in style.items()))
        _require(type(label) is str and label[0] != "_" and len(x) == len(y))
        _require(len(self._drawn.lines) < _CYCLE and style.get("color") not in self._colours)
        if "color" in style:
            self._colours.append(style["color"])
        is_joined = "linestyle" in style or style.get("marker") not in parts
        self._drawn.lines.append(Line(label, _numbers(x), _numbers(y), is_joined))
        return [_Artist(self)]

    def semilogy(self, *arguments: Any, **keywords: Any) -> list[object]:
        self.set_yscale("log")
        return self.plot(*arguments, **keywords)

    def set(self, **settings: str) -> object:
        for name, value in settings.items():
            is_scale = name in ("xscale", "yscale") and value in ("linear", "log")
            _require(type(value) is str and (is_scale or name in ("xlabel", "ylabel", "title")))
            setattr(self._drawn, name, value)
        return _Artist(self)

    def set_yscale(self, value: str) -> None:
        self.set(yscale=value)

    def set_xlabel(self, xlabel: str) -> object:
        return self.set(xlabel=xlabel)

    def set_ylabel(self, ylabel: str) -> object:
        return self.set(ylabel=ylabel)

    def set_title(self, label: str) -> object:
        return self.set(title=label)

    def grid(self, visible: bool = True) -> None:
        _require(type(visible) is bool)

    def legend(self, *, loc: str = "best") -> object:
        _require(self._drawn.lines and type(loc) is str and loc in _PLACES)
        self._drawn.legend = [line.label for line in self._drawn.lines]
        for line in self._drawn.lines:
            line.in_legend = [line.label]
        return _Artist(self)

    def _spoil(self) -> NoReturn:
        """It is remembered, in case the answer catches the error."""
        self._is_spoilt = True
        raise NotImplementedError


class _Artist:
    """What a drawing call returns. It may be held, but not used."""

    def __init__(self, drawing: _Drawing) -> None:
        self._drawing = drawing

    def __getattr__(self, name: str) -> NoReturn:
        self._drawing._spoil()


def _numbers(given: Any) -> list[float]:
    array = np.asarray(given)
    _require(
        type(given) in (list, np.ndarray) and array.ndim == 1 and array.size and array.dtype.kind in "if"
    )
    numbers = array.astype(float).tolist()
    _require(all(number == 0 or 1e-100 < number < 1e100 for number in numbers))
    return numbers


def _require(condition: object) -> None:
    if not condition:
        raise NotImplementedError
