"""A derivation as its author wrote it, in one TOML file. docs/authoring.md describes each key."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.errors import UsageError

FORMAT = 1
Matrix = list[list[float]]
_Table = TypeVar("_Table")


class Symbol(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a symbol's value is drawn. With nothing said, it is a real number of either sign."""

    between: tuple[float, float] | None = None
    whole: tuple[int, int] | None = None
    shape: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    positive_definite: bool = False
    # A random quantity has a mean and a variance, or is binomial. Its entries are independent.
    mean: str = ""
    variance: str = ""
    trials: str = ""
    chance: str = ""


class Context(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """The symbols of a piece of mathematics, and what they mean."""

    symbols: dict[str, Symbol]
    variable: str = ""
    givens: tuple[str, ...] = ()  # the task states these, so repeating one earns nothing
    definitions: tuple[str, ...] = ()  # what other notation means, should a student use it
    aliases: dict[str, str] = {}
    assume: tuple[str, ...] = ()
    data: tuple[str, ...] = ()  # the symbols that D stands for in p(D | ...)
    solutions: dict[str, str] = {}  # a formula for each unknown
    # A handout has this in place of the formulas: the unknowns' values on each instance of seed 0.
    solved: tuple[dict[str, Matrix], ...] = ()


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    find: str
    form: str  # completes "The task asks for ..."
    using: tuple[str, ...] = ()
    up_to: Literal["", "factor", "constant"] = ""
    plain_logs: bool = False
    powers_of: tuple[str, ...] = ()


class Route(Struct, frozen=True, forbid_unknown_fields=True):
    """One right answer, in each notation."""

    name: str
    latex: str
    plain: str
    unicode: str


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    message: str
    lines: Annotated[tuple[str, ...], Meta(min_length=1)]


class Derivation(Context, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: int
    points: Annotated[float, Meta(gt=0)]
    task: str
    goals: Annotated[tuple[Goal, ...], Meta(min_length=1)]
    before: str = ""  # the function that uses its result
    order: int = 0  # among those that come before the same function
    hints: tuple[str, ...] = ()
    milestones: tuple[str, ...] = ()
    routes: tuple[Route, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


def derivations_folder(root: Path) -> Path:
    return root / "solutions" / "derivations"


def read_derivation(path: Path) -> Derivation:
    derivation = read_toml(path, Derivation)
    if derivation.format != FORMAT:
        raise UsageError(f"{path} has format {derivation.format}; this version of derivelab reads {FORMAT}.")
    return derivation


def read_toml(path: Path, table: type[_Table]) -> _Table:
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), table)
    except (ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


def as_submission(name: str, answer: str) -> dict[str, bytes]:
    """The file in which a student would hand in this answer."""
    return {f"{name}.md": f"## {name}\n\n{answer}".encode()}


def stub_of(name: str, task: str) -> str:
    quoted = [f"> {line}".rstrip() for line in task.strip().split("\n")]
    return "\n".join([f"## {name}", "", *quoted])
