"""Reading a moving figure's file."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.course.code import load_module
from grader.errors import GraderError, UsageError
from grader.figures import Picture, Slider


@dataclass(frozen=True)
class MovingFigure:
    name: str
    title: str
    caption: str
    needs: tuple[str, ...]
    sliders: tuple[Slider, ...]
    draw: Callable[..., Picture]

    def values_at(self, positions: Mapping[str, str]) -> dict[str, float]:
        """A position counts a slider's values from 0. A slider that has none is at its default."""
        values = {slider.name: slider.default for slider in self.sliders}
        for name, position in positions.items():
            slider = next((item for item in self.sliders if item.name == name), None)
            if slider is None:
                raise UsageError(f"The figure {self.name} has no such slider.")
            choices = {str(number): value for number, value in enumerate(slider.values)}
            if position not in choices:
                raise UsageError(f"The position of {name} must be from 0 to {len(choices) - 1}.")
            values[name] = choices[position]
        return values


def read_figure(path: Path) -> MovingFigure:
    script = load_module(path)
    if absent := [name for name in ("NEEDS", "SLIDERS", "draw") if not hasattr(script, name)]:
        raise GraderError(f"{path} does not define {' or '.join(absent)}.")
    title, _, caption = (inspect.getdoc(script) or "").partition("\n")
    if not title:
        raise GraderError(f"{path} needs a docstring, whose first line is the figure's title.")
    sliders = tuple(script.SLIDERS)
    if not sliders or len({item.name for item in sliders if isinstance(item, Slider)}) < len(sliders):
        raise GraderError(f"{path}: SLIDERS must list at least one Slider, each with a name of its own.")
    for slider in sliders:
        if slider.default not in slider.values:
            raise GraderError(f"{path}: the default of the slider {slider.name} is not among its values.")
    return MovingFigure(
        path.stem, title, " ".join(caption.split()), tuple(script.NEEDS), sliders, script.draw
    )
