"""What a moving figure's file imports: its sliders, and the parts of its picture."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Each has a shade for a light page and one for a dark page.
Colour = Literal["ink", "grey", "blue", "orange", "green", "purple"]
Style = Literal["solid", "dashed", "dotted", "dash-dot", "thin"]


@dataclass(frozen=True)
class Slider:
    name: str  # of the argument that `draw` gets its value in
    label: str
    values: Sequence[float]
    default: float


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    log: bool = False

    def __post_init__(self) -> None:
        if not (0 if self.log else -math.inf) < self.low < self.high < math.inf:
            raise ValueError(f"the axis {self.label!r} cannot run from {self.low} to {self.high}")


@dataclass(frozen=True)
class Line:
    """A curve through the points (x, y). If y is a matrix, each of its rows is one curve."""

    x: "ArrayLike"
    y: "ArrayLike"
    label: str = ""
    _: KW_ONLY
    colour: Colour = "ink"
    style: Style = "solid"


@dataclass(frozen=True)
class Points:
    x: "ArrayLike"
    y: "ArrayLike"
    label: str = ""
    _: KW_ONLY
    colour: Colour = "ink"
    shape: Literal["dot", "ring", "cross"] = "dot"


@dataclass(frozen=True)
class Vertical:
    x: float
    label: str = ""
    _: KW_ONLY
    colour: Colour = "ink"
    style: Style = "solid"


Mark = Line | Points | Vertical


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # later ones are drawn on top


@dataclass(frozen=True)
class Picture:
    panels: Sequence[Panel]
    description: str  # what the picture shows now, for a reader who cannot see it
