"""What a course says of its units and exercises. None of it is secret."""

from msgspec import Struct
from msgspec.structs import replace

from grader.settings import Kind, Limits, Settings


class Exercise(Struct, frozen=True):
    unit: str
    name: str
    parameters: tuple[str, ...]
    docstring: str
    points: float
    hints: tuple[str, ...]
    time_factor: float
    stub: str
    kind: Kind = "function"

    def priced(self, settings: Settings) -> "Exercise":
        """With the assignment's points in place of the course's."""
        return replace(self, points=settings.points.get(self.name, self.points))


class Unit(Struct, frozen=True):
    name: str
    title: str
    banned: tuple[str, ...]
    exercises: tuple[Exercise, ...]
    preamble: str  # the stub file's docstring, imports and type aliases

    @property
    def stub(self) -> str:
        return "\n\n\n".join([self.preamble, *(exercise.stub for exercise in self.exercises)]) + "\n"


class Rules(Struct, frozen=True):
    """The settings that a handout shares with the marking. Never the seed."""

    limits: Limits = Limits()
    allowed: tuple[str, ...] = ()
    allowed_by_unit: dict[str, tuple[str, ...]] = {}


class Manifest(Struct, frozen=True):
    """Stands in a handout for the `solutions` folder, as `course.json`."""

    format: int
    title: str
    units: tuple[Unit, ...]
    rules: Rules = Rules()
