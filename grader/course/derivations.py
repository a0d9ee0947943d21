"""A derivation as its author wrote it, in one TOML file. docs/authoring-derivations.md has each key."""

import math
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.errors import UsageError

FORMAT = 1
DERIVATIONS = "solutions/derivations"
_LARGEST_SIZE = 50
_Name = Annotated[str, Meta(min_length=1)]
Matrix = list[list[float]]
_Table = TypeVar("_Table")
# What TOML makes of \beta, \frac, \rho, \theta and \nabla between double quotes, as JSON writes it.
_LOST_COMMAND = re.compile(r"(?<!\\)\\(?:[bfr][a-z]+|t(?:heta|au|op|ext|ilde|imes)|nabla)")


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

    symbols: dict[_Name, Symbol]
    variable: str = ""
    givens: tuple[str, ...] = ()  # the task states these, so repeating one earns nothing
    definitions: tuple[str, ...] = ()  # what other notation means, should a student use it
    aliases: dict[str, str] = {}
    assume: tuple[str, ...] = ()
    data: tuple[str, ...] = ()  # the symbols that D stands for in p(D | ...)
    solutions: dict[str, str] = {}  # a formula for each unknown
    # A handout has this in place of the formulas: the unknowns' values on each instance of seed 0.
    solved: tuple[dict[str, Matrix], ...] = ()

    def __post_init__(self) -> None:
        for key, symbol in self.symbols.items():
            if fault := _fault(symbol, self.symbols):
                raise ValueError(f"the symbol {key} {fault}.")


def _fault(symbol: Symbol, others: dict[str, Symbol]) -> str:
    if bool(symbol.mean) != bool(symbol.variance):
        return "needs both `mean` and `variance`"
    if bool(symbol.trials) != bool(symbol.chance):
        return "needs both `trials` and `chance`"
    if sum(map(bool, (symbol.between, symbol.whole, symbol.mean, symbol.trials))) > 1:
        return "may have only one of `between`, `whole`, `mean` and `trials`"
    low, high = symbol.between or symbol.whole or (0, 0)
    if not -math.inf < low <= high < math.inf:
        return "needs a finite range, with its lower end first"
    if symbol.positive_definite and symbol.shape != symbol.shape[:1] * 2:
        return "is positive definite, so its shape must be square"
    for size in symbol.shape:
        if size in others and not all(1 <= end <= _LARGEST_SIZE for end in others[size].whole or [0]):
            return f"has the size {size}, which needs a `whole` range within [1, {_LARGEST_SIZE}]"
    return ""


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
    id: _Name
    message: str
    lines: Annotated[tuple[str, ...], Meta(min_length=1)]


class Derivation(Context, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    format: int
    points: Annotated[float, Meta(gt=0, le=1e6)]
    task: str
    goals: Annotated[tuple[Goal, ...], Meta(min_length=1)]
    before: str = ""  # the function that uses its result
    order: int = 0  # among those that come before the same function
    hints: tuple[str, ...] = ()
    milestones: tuple[str, ...] = ()
    routes: tuple[Route, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


def read_derivation(path: Path) -> Derivation:
    derivation = read_toml(path, Derivation)
    if derivation.format != FORMAT:
        raise UsageError(f"{path} has format {derivation.format}; this version of derivelab reads {FORMAT}.")
    return derivation


def read_toml(path: Path, table: type[_Table]) -> _Table:
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), table)
    except tomllib.TOMLDecodeError as error:
        advice = 'A key such as "θ" needs quotes, and text with a backslash needs single ones.'
        raise UsageError(f"{path} cannot be read: {error}. {advice}") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


def lost_commands(table: object) -> Iterator[str]:
    for command in _LOST_COMMAND.findall(msgspec.json.encode(table).decode()):
        yield f"TOML reads the start of {command} as a control character. Put that text in single quotes."


def as_submission(name: str, answer: str) -> dict[str, bytes]:
    """The file in which a student would hand in this answer."""
    return {f"{name}.md": f"## {name}\n\n{answer}".encode()}


def stub_of(name: str, task: str) -> str:
    quoted = [f"> {line}".rstrip() for line in task.strip().split("\n")]
    return "\n".join([f"## {name}", "", *quoted])
