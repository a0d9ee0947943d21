"""What a course says of its units and exercises. None of it is secret."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from grader.course.derivations import Derivation
from grader.messages import say
from grader.settings import Kind, Limits, Question, Scoring, Settings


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
    position: int = 0  # of a function in its unit; a derivation has that of the function it comes before
    order: int = 0  # among the derivations of one position
    has_starter: bool = False  # whether the stub gives some of the function's lines

    def priced(self, settings: Settings) -> "Exercise":
        """With the assignment's points in place of the course's."""
        return replace(self, points=settings.points.get(self.name, self.points))


def in_study_order(exercises: Iterable[Exercise]) -> list[Exercise]:
    """Exercises of one unit, each derivation just before the function that uses its result."""

    def key(item: Exercise) -> tuple[int, bool, int, str]:
        is_function = item.kind == "function"
        # An older handout has no positions, so its functions must keep the order they came in.
        return item.position, is_function, item.order, "" if is_function else item.name

    return sorted(exercises, key=key)


def derivations_name(unit: str) -> str:
    """Of the file in `exercises/` in which a unit's derivations are written."""
    return f"{unit}_derivations.md"


class Unit(Struct, frozen=True):
    name: str
    title: str
    banned: tuple[str, ...]
    exercises: tuple[Exercise, ...]  # the functions
    preamble: str  # the stub file's docstring, imports, type aliases and given code
    derivations: tuple[Exercise, ...] = ()
    has_given_code: bool = False

    @property
    def all_exercises(self) -> list[Exercise]:
        """Functions and derivations, in the order in which they are studied."""
        return in_study_order([*self.derivations, *self.exercises])

    def holding(self, exercises: Iterable[Exercise]) -> "Unit":
        """The unit with those of these exercises that are its own, and no others."""
        own = in_study_order(item for item in exercises if item.unit == self.name)
        return replace(
            self,
            exercises=tuple(item for item in own if item.kind == "function"),
            derivations=tuple(item for item in own if item.kind == "derivation"),
        )

    @property
    def stub(self) -> str:
        return "\n\n\n".join([self.preamble, *(exercise.stub for exercise in self.exercises)]) + "\n"

    @property
    def derivation_stub(self) -> str:
        head = say("derivations_file", title=self.title)
        return "\n\n\n".join([head, *(exercise.stub for exercise in self.derivations)]) + "\n"


class Rules(Struct, frozen=True):
    """The settings that a handout shares with the marking. Never the seed."""

    limits: Limits = Limits()
    allowed: tuple[str, ...] = ()
    allowed_by_unit: dict[str, tuple[str, ...]] = {}
    scoring: Scoring = "strict"  # as in every handout that was released before there was a choice
    questions: tuple[Question, ...] = ()  # those marked by hand, without their rubrics


class Manifest(Struct, frozen=True):
    """Stands in a handout for the `solutions` folder, as `course.json`."""

    format: int
    title: str
    units: tuple[Unit, ...]
    rules: Rules = Rules()
    derivations: dict[str, Derivation] = {}  # by name
