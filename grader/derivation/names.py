"""What each name means: a declared symbol, a given, or a student's own definition."""

from dataclasses import dataclass, field, replace

from grader.derivation.expression import TWO, Expression, name, node, rewritten, walk
from grader.derivation.faults import LIMITS, Refusal

HAT, BAR, TILDE = "\u0302", "\u0304", "\u0303"
HYPOTHESIS = "ℋ"
ONES = "𝟙"  # the vector
_LARGEST = 10 * LIMITS["symbols"]  # nodes in a definition, once the names in it are written out


@dataclass(frozen=True)
class Meaning:
    body: Expression | None = None  # a declared symbol has none
    needs: frozenset[str] = frozenset()  # itself, and every name that its value depends on
    parameters: tuple[str, ...] = ()  # those of a function
    is_own: bool = False
    size: int = 1


@dataclass
class Names:
    variable: str = ""
    unknowns: tuple[str, ...] = ()  # each one's solution is the meaning of its key with a hat
    data: tuple[str, ...] = ()
    random: frozenset[str] = frozenset()
    sizes: tuple[str, ...] = ()  # the symbols that give arrays their shapes
    probabilities: tuple[str, ...] = ()  # those that lie between 0 and 1
    arrays: dict[str, int] = field(default_factory=dict)  # the keys of vectors (1) and matrices (2)
    meanings: dict[str, Meaning] = field(default_factory=dict)  # by key, which is never reused
    spellings: dict[str, Expression] = field(default_factory=dict)  # what is written, and what it stands for

    def copy(self) -> "Names":
        return replace(self, arrays={**self.arrays}, meanings={**self.meanings}, spellings={**self.spellings})

    def add(
        self, spelling: str, body: Expression | None, parameters: tuple[str, ...] = (), is_own: bool = False
    ) -> Expression:
        """A new meaning. Whatever was defined by an earlier one of this spelling keeps that one."""
        key = f"{spelling}#{len(self.meanings)}" if spelling in self.meanings or is_own else spelling
        needs, size = frozenset({key, *parameters}), 1
        if body is not None:
            needs |= self.needs(body)
            size = sum(
                self.meanings[item.label].size if item.operation == "name" else 1 for item in walk(body)
            )
        if size > _LARGEST:
            raise Refusal("symbols")
        self.meanings[key] = Meaning(body, needs, parameters, is_own, size)
        return name(key)

    def needs(self, expression: Expression) -> frozenset[str]:
        operation, label = expression.operation, expression.label
        if operation == "name":
            return self.meanings[label].needs if label in self.meanings else frozenset()
        parts = expression.parts[:1] if operation == "either" else expression.parts
        found = frozenset().union(*map(self.needs, parts))
        if operation == "solved":
            solutions = (self.meanings[key + HAT].needs for key in self.unknowns)
            return found.union(*solutions).difference(self.unknowns)
        if operation in ("integral", "optimiser"):
            return found - {label if operation == "integral" else label[0]}
        return found

    def symbols(self, *expressions: Expression) -> list[str]:
        """The declared symbols that their values depend on, in the order of declaration."""
        needs = frozenset().union(*map(self.needs, expressions))
        return [key for key, meaning in self.meanings.items() if key in needs and meaning.body is None]

    def varies(self, expression: Expression) -> bool:
        return self.variable in self.needs(expression)

    def is_random(self, expression: Expression) -> bool:
        return not self.random.isdisjoint(self.needs(expression))

    def has_kinks(self, objective: Expression) -> bool:
        """Whether it holds a sum such as ‖w‖₁, on which a search for the optimiser would stall."""
        parts = walk(self.written_out(objective, frozenset())) if self.variable in self.arrays else ()
        return any(item.label in ("one_norm", "bars") and self._is_kink(item) for item in parts)

    def _is_kink(self, length: Expression) -> bool:
        return self.varies(length) and (length.label == "one_norm" or length.parts[0].operation == "entry")

    def meaning(self, expression: Expression) -> Meaning | None:
        """Of a name, or of the likeliest reading of an own name, less any unnamed constant beside it."""
        while expression.operation in ("either", "sum", "product"):
            if expression.operation != "either" and [item.operation for item in expression.parts[1:]] != [
                "constant"
            ]:
                return None
            expression = expression.parts[0]
        return self.meanings.get(expression.label) if expression.operation == "name" else None

    def coordinates(self) -> list[Expression]:
        """The variable, and before it its square where the task has a name for that, as with σ and v."""
        squared = node("power", name(self.variable), TWO)
        has_square = any(item.body == squared and not item.is_own for item in self.meanings.values())
        return [squared, name(self.variable)] if has_square else [name(self.variable)]

    def written_out(self, expression: Expression, keeping: frozenset[str] | None = None) -> Expression:
        """With definitions in place of the student's own names, or of all names but those to keep."""

        def rule(item: Expression) -> Expression:
            if item.operation != "name" or (meaning := self.meanings[item.label]).body is None:
                return item
            is_kept = not meaning.is_own and (keeping is None or item.label in keeping)
            return item if is_kept else self.written_out(meaning.body, keeping)

        return rewritten(expression, rule)
