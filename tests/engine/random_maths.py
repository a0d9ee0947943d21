"""Random formulas, each printed in the three notations, with a value that owes nothing to the reader.

A formula has only the brackets that it needs, so that reading it tests how far each operator reaches.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.course.derivations import Context, Symbol
from grader.derivation.checking import Checker
from grader.derivation.evaluation.scope import Instance
from grader.derivation.evaluation.values import as_array
from grader.derivation.problem import Problem

NOTATIONS = ("latex", "plain", "unicode")
SYMBOLS = {
    "n": Symbol(whole=(2, 4)),
    "d": Symbol(whole=(2, 3)),
    "b": Symbol(between=(0.5, 2)),
    "θ": Symbol(between=(0.1, 0.9)),
    "a": Symbol(),
    "x": Symbol(shape=("n",)),
    "y": Symbol(shape=("n",)),
    "w": Symbol(shape=("d",)),
    "X": Symbol(shape=("n", "d")),
    "A": Symbol(shape=("d", "d"), positive_definite=True),
}
NUMPY = {"log": math.log, "exp": math.exp, "sqrt": math.sqrt, "inv": np.linalg.inv, "eye": np.eye}


class Binding(IntEnum):
    SUM = 0
    OPEN = 1  # a term that would take in any factor after it, as `a/b` and `Σᵢ xᵢ` might
    PRODUCT = 2
    POWER = 3
    ATOM = 4


@dataclass(frozen=True)
class Formula:
    latex: str
    plain: str
    unicode: str
    value: Callable[[Any], Any]  # from the symbols and functions, which may be NumPy's or SymPy's
    binding: Binding = Binding.ATOM

    def within(self, least: Binding) -> "Formula":
        if self.binding >= least:
            return self
        return written((r"\left(#\right)", "(#)", "(#)"), lambda _, value: value, self)

    def line(self, notation: str) -> str:
        text = f"q = {getattr(self, notation)}"
        return f"$${text}$$" if notation == "latex" else text


def written(patterns: tuple[str, str, str], rule: Callable, *parts: Formula, binding=Binding.ATOM) -> Formula:
    """Each # of a pattern takes the next part."""
    texts = []
    for notation, pattern in zip(NOTATIONS, patterns, strict=True):
        first, *pieces = pattern.split("#")
        pairs = zip(parts, pieces, strict=True)
        texts.append(first + "".join(getattr(part, notation) + piece for part, piece in pairs))
    return Formula(*texts, lambda at: rule(at, *(part.value(at) for part in parts)), binding)


def symbol(letter: str) -> Formula:
    latex, plain = (r"\theta", "theta") if letter == "θ" else (letter, letter)
    return Formula(latex, plain, letter, lambda at: getattr(at, letter))


def number(value: int) -> Formula:
    return Formula(str(value), str(value), str(value), lambda _: value)


def entry(letter: str) -> Formula:
    return Formula(f"{letter}_i", f"{letter}_i", f"{letter}ᵢ", lambda at: getattr(at, letter)[at.i, 0])


def plus(left: Formula, right: Formula) -> Formula:
    right = right.within(Binding.OPEN)
    return written(("# + #",) * 3, lambda _, u, v: u + v, left, right, binding=Binding.SUM)


def minus(left: Formula, right: Formula) -> Formula:
    right = right.within(Binding.OPEN)
    return written(("# - #", "# - #", "# − #"), lambda _, u, v: u - v, left, right, binding=Binding.SUM)


def negative(part: Formula) -> Formula:
    return written(("-#", "-#", "−#"), lambda _, u: -u, part.within(Binding.OPEN), binding=Binding.SUM)


def times(left: Formula, right: Formula) -> Formula:
    """The left factor is a number."""
    left, right = left.within(Binding.PRODUCT), right.within(Binding.OPEN)
    patterns = (r"# \cdot #", "#*#", "#·#") if right.plain[0].isdigit() else ("# #", "# * #", "# #")
    return written(patterns, lambda _, u, v: u * v, left, right, binding=min(right.binding, Binding.PRODUCT))


def product(left: Formula, right: Formula) -> Formula:
    parts = left.within(Binding.PRODUCT), right.within(Binding.POWER)
    return written(("# #", "# @ #", "##"), lambda _, u, v: u @ v, *parts, binding=Binding.PRODUCT)


def over(top: Formula, bottom: Formula) -> Formula:
    parts = top.within(Binding.PRODUCT), bottom.within(Binding.POWER)
    slashed = written(("#/#",) * 3, lambda _, u, v: u / v, *parts)
    latex = rf"\frac{{{top.latex}}}{{{bottom.latex}}}"
    return Formula(latex, slashed.plain, slashed.unicode, slashed.value, Binding.OPEN)


def scripted(scripts: tuple[str, str, str], rule: Callable, base: Formula) -> Formula:
    patterns = tuple("#" + script for script in scripts)
    return written(patterns, rule, base.within(Binding.ATOM), binding=Binding.POWER)


def squared(base: Formula) -> Formula:
    return scripted(("^2", "**2", "²"), lambda _, u: u**2, base)


def transposed(base: Formula) -> Formula:
    return scripted((r"^\top", ".T", "ᵀ"), lambda _, u: u.T, base)


def inner(left: Formula, right: Formula) -> Formula:
    return written(
        ("#",) * 3, lambda _, u: u[0, 0], product(transposed(left), right), binding=Binding.PRODUCT
    )


def called(patterns: tuple[str, str, str], rule: Callable, argument: Formula) -> Formula:
    return written(patterns, rule, argument, binding=Binding.POWER)


def series(term: Formula) -> Formula:
    term = term.within(Binding.OPEN)

    def value(at: Any) -> Any:
        return sum(term.value(SimpleNamespace(**vars(at) | {"i": i})) for i in range(at.n))

    return Formula(
        rf"\sum_{{i=1}}^n {term.latex}", f"sum_i {term.plain}", f"Σᵢ {term.unicode}", value, Binding.OPEN
    )


class Formulas:
    """Each method draws a formula of its kind, at most `depth` operations deep."""

    def __init__(self, seed: int, has_arrays: bool = True) -> None:
        self.random, self._has_arrays = random.Random(seed), has_arrays

    def one_of(self, *options: Callable[[], Formula]) -> Formula:
        return self.random.choice(options)()

    def scalar(self, depth: int) -> Formula:
        if depth <= 0:
            return self.random.choice([*map(symbol, "abθθ"), number(2), number(3)])
        below = depth - 1
        of_arrays = [
            lambda: series(self.term(below)),
            lambda: inner(self.vector("d", below), self.vector("d", below)),
            lambda: written(
                (r"\|#\|^2", "||#||^2", "‖#‖²"),
                lambda _, u: (u.T @ u)[0, 0],
                self.vector(self.random.choice("nd"), below),
                binding=Binding.POWER,
            ),
            lambda: called(
                (r"\operatorname{tr}(#)", "trace(#)", "tr(#)"), lambda _, u: u.trace(), self.square(below)
            ),
        ]
        return self.one_of(
            lambda: plus(self.scalar(below), self.scalar(below)),
            lambda: minus(self.scalar(below), self.scalar(below)),
            lambda: times(self.scalar(below), self.scalar(below)),
            lambda: negative(self.scalar(below)),
            lambda: over(self.scalar(below), self.positive(below)),
            lambda: called((r"\log(#)", "log(#)", "ln(#)"), lambda at, u: at.log(u), self.positive(below)),
            lambda: self.positive(depth),
            *(of_arrays if self._has_arrays else ()),
        )

    def positive(self, depth: int) -> Formula:
        if depth <= 0:
            return self.random.choice([symbol("b"), symbol("θ"), minus(number(1), symbol("θ"))])
        below = depth - 1
        return self.one_of(
            lambda: plus(number(1), squared(self.scalar(below))),
            lambda: times(self.positive(below), self.positive(below)),
            lambda: called((r"\sqrt{#}", "sqrt(#)", "√(#)"), lambda at, u: at.sqrt(u), self.positive(below)),
            lambda: called(
                ("e^{#}", "exp(#)", "exp(#)"), lambda at, u: at.exp(u), self.scalar(min(below, 0))
            ),
            lambda: scripted(("^{-1}", "^(-1)", "⁻¹"), lambda _, u: 1 / u, self.positive(below)),
            lambda: scripted(
                ("^{b+1}", "^(b+1)", "ᵇ⁺¹"), lambda at, u: u ** (at.b + 1), self.positive(below)
            ),
        )

    def term(self, depth: int) -> Formula:
        """A number that depends on i, as does each of its terms."""
        if depth <= 0:
            row = Formula(
                r"X_i^\top w", "X_i.T @ w", "Xᵢᵀw", lambda at: (at.X @ at.w)[at.i, 0], Binding.PRODUCT
            )
            return self.random.choice([entry("x"), entry("y"), row])
        below = depth - 1
        return self.one_of(
            lambda: minus(self.term(below), self.scalar(0)),
            lambda: plus(self.term(below), self.term(below)),
            lambda: times(self.term(below), self.term(below)),
            lambda: times(self.scalar(0), self.term(below)),
            lambda: over(self.term(below), self.positive(0)),
            lambda: squared(self.term(below)),
        )

    def vector(self, size: str, depth: int) -> Formula:
        if depth <= 0:
            return symbol("w" if size == "d" else self.random.choice("xy"))
        below = depth - 1
        to_n = [lambda: product(symbol("X"), self.vector("d", below))]
        to_d = [
            lambda: product(transposed(symbol("X")), self.vector("n", below)),
            lambda: product(self.square(below), self.vector("d", below)),
        ]
        return self.one_of(
            lambda: minus(self.vector(size, below), self.vector(size, below)),
            lambda: times(self.scalar(below), self.vector(size, below)),
            lambda: over(self.vector(size, below), self.positive(0)),
            *(to_d if size == "d" else to_n * 2),
        )

    def square(self, depth: int) -> Formula:
        """A d × d matrix."""
        definite = self.random.choice([symbol("A"), product(transposed(symbol("X")), symbol("X"))])
        if depth <= 0:
            return definite
        below = depth - 1
        ridged = plus(definite, times(self.positive(0), Formula("I", "I", "I", lambda at: at.eye(at.d))))
        return self.one_of(
            lambda: plus(self.square(below), self.square(below)),
            lambda: product(self.square(below), self.square(below)),
            lambda: product(self.vector("d", below), transposed(self.vector("d", below))),
            lambda: transposed(self.square(below)),
            lambda: called(("(#)^{-1}", "inv(#)", "(#)⁻¹"), lambda at, u: at.inv(u), ridged),
        )


def problem_of(seed: int, variable: str = "", **symbols: Symbol) -> Problem:
    return Problem(Context(symbols=SYMBOLS | symbols, variable=variable), seed)


def numbers_of(instance: Instance) -> dict[str, Any]:
    """The symbols that are not random, as plain numbers and matrices."""
    arrays = {key: as_array(value) for key, value in instance.values.items()}
    fixed = {
        key: array[0] if array.size > 1 else array.item() for key, array in arrays.items() if len(array) == 1
    }
    return fixed | {"n": int(fixed["n"]), "d": int(fixed["d"])}


def values_read(problem: Problem, line: str) -> list[np.ndarray]:
    """On each instance, the value of the likeliest reading of the line's right side."""
    instances = problem.fresh()
    _, right = Checker(problem, instances, False).check(f"## answer\n{line}")
    assert right.options, f"{right.unreadable}: {line}"
    return [as_array(scope.result(right.options[0]))[0] for scope in instances.scopes("everywhere")]
