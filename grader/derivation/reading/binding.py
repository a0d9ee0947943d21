"""From syntax to an expression. The symbols settle what is ambiguous, or else each reading is kept."""

import math
from dataclasses import dataclass

from grader.derivation.expression import (
    ONE,
    TWO,
    Expression,
    contains,
    either,
    free_indices,
    function,
    joined,
    name,
    names_in,
    node,
    number,
    rewritten,
    walk,
)
from grader.derivation.faults import LIMITS, Refusal, Unreadable
from grader.derivation.names import BAR, HAT, ONES, Names
from grader.derivation.reading import operators, piecewise, terms
from grader.derivation.reading.moments import angled_mean
from grader.derivation.reading.syntax import (
    Factor,
    Fraction,
    Group,
    Sum,
    Term,
    bracketed,
    is_named,
    lone_factor,
    parse,
)
from grader.derivation.reading.tokens import Token
from grader.derivation.reading.units import units_of
from grader.derivation.reading.vocabulary import SOLUTION_TAGS
from grader.derivation.reading.words import INDEX_LETTERS
from grader.derivation.truth import Instances

Script = Token | Group
NEW = name("?")  # stands for the name that a definition introduces
ADDED_CONSTANT, CONSTANT_FACTOR = node("constant", label=0.0), node("constant", label=1.0)
_CONSTANT_NAMES = ("const", "terms", "C", "c", "K", "Z", "k")
_SAME_TAGS = {"ML": "MLE", "ml": "MLE"}
_TERM_COST = 10  # of each factor, against one operation of arithmetic
_NUMBERS = {"π": math.pi, "e": math.e, "∞": math.inf}


@dataclass
class NewName:
    spelling: str
    index: str = ""  # the letter of a subscript that may be an index
    parameters: Group | None = None
    is_probability: bool = False


class Binder:
    def __init__(self, names: Names, instances: Instances, allows_new: bool = False) -> None:
        """The instances tell a number from a matrix."""
        self.names, self.shape_of, self.work = names, instances.shape_of, instances.work
        self.always = instances.are_equal
        self.indices: set[str] = set()
        self.new: list[NewName] = []
        self._allows_new = allows_new
        self._constants: dict[str, Token] = {}
        self._bound: dict[int, tuple[Sum, Expression]] = {}

    def side(self, tokens: list[Token], start: int) -> Expression:
        bound = self.sum(parse(tokens, start))
        for token in self._constants.values():
            inner = [item for item in walk(bound) if item.operation in ("power", "function", "at", "series")]
            if any(contains(item, "constant") for item in inner):
                raise Unreadable("unread.name", token.start, name=token.text)
        return ADDED_CONSTANT if bound == CONSTANT_FACTOR else bound

    def units(self, term: Term) -> list[terms.Unit]:
        return units_of(self, term)

    def is_array(self, expression: Expression) -> bool:
        if expression.operation == "name":
            return expression.label in self.names.arrays
        has_arrays = not names_in(expression).isdisjoint(self.names.arrays)
        return has_arrays and self.shape_of(expression) not in (None, (1, 1))

    def unknown(self, new: NewName, token: Token) -> Expression:
        if not self._allows_new:
            raise Unreadable("unread.name", token.start, name=new.spelling)
        self.new.append(new)
        return NEW

    def sum(self, items: Sum) -> Expression:
        # Readings share their brackets, which are bound once.
        if id(items) not in self._bound:
            self._bound[id(items)] = items, self._sum(items)
        return self._bound[id(items)][1]

    def _sum(self, items: Sum) -> Expression:
        for position, term in enumerate(items):
            if is_named(term[-1], "...", "..") and len(term) <= 2:
                return self._with_dots(items, position)
        bound: list[Expression] = []
        for position, term in enumerate(items):
            later = items[position + 1 :]
            reach, after = operators.reach_past_sign(term) if later else ("", 0)
            if reach:
                return joined("sum", *bound, self._reaching(term, later, reach, after))
            bound.append(self._term(term, is_alone=len(items) == 1))
        return joined("sum", *bound)

    def _reaching(self, term: Term, later: Sum, reach: str, after: int) -> Expression:
        """`argmin` takes all that follows. A derivative may, and so may a sum whose index is used later."""

        def taking(count: int) -> Expression:
            first = term[after]
            start = (first if isinstance(first, Token) else first.token).start
            wide = self._term([*term[:after], bracketed([term[after:], *later[:count]], start)], False)
            return joined("sum", wide, self.sum(later[count:])) if later[count:] else wide

        if reach == "always":
            return taking(len(later))
        narrow = joined("sum", self._term(term, False), self.sum(later))
        if reach == "perhaps":
            return either(narrow, taking(len(later)))
        if not free_indices(narrow):
            return narrow
        using = [count for count, other in enumerate(later, 1) if free_indices(self._term(other, False))]
        return either(narrow, taking(using[-1])) if using else narrow

    def _with_dots(self, items: Sum, position: int) -> Expression:
        """`x_1 + x_2 + ... + x_n` is a sum. Dots at the end stand for terms that don't matter."""
        dots = items[position][-1]
        assert isinstance(dots, Factor)
        if position == len(items) - 1 > 0:
            return joined("sum", self.sum(items[:-1]), ADDED_CONSTANT)
        if position == 0:
            raise Unreadable("unread.symbol", dots.token.start)
        before = [self._term(term, False) for term in items[:position]]
        last, *after = (self._term(term, False) for term in items[position + 1 :])
        ends: list[Expression] = []

        def with_index(index: Expression) -> Expression:
            def rule(item: Expression) -> Expression:
                if item.operation != "entry" or item.parts[-1].operation != "name":
                    return item
                ends.append(item.parts[-1])
                return node("entry", *item.parts[:-1], index)

            return rewritten(last, rule)

        for count in range(len(before), 0, -1):
            if before[-count:] == [with_index(number(step + 1)) for step in range(count)] and ends:
                series = node("series", with_index(node("index", label="…")), ONE, ends[0], label="…")
                return joined("sum", *before[:-count], series, *after)
        raise Unreadable("unread.symbol", dots.token.start)

    def _term(self, term: Term, is_alone: bool) -> Expression:
        self.work.spend(_TERM_COST * len(term))
        if (symbol := self._lone_symbol(term)) is not None:
            return symbol
        factors = [item for item in term if isinstance(item, Factor)]
        if is_named(factors[0], "terms"):
            return ADDED_CONSTANT
        bound = terms.product(self, term)
        plain = bound.parts[0] if bound.operation == "negative" else bound
        if plain == CONSTANT_FACTOR and not is_alone:
            return ADDED_CONSTANT
        # Each C may differ, even from one that the answer has spelled out.
        is_c = len(factors) == 1 and is_named(factors[0], "C") and self.names.variable and not is_alone
        return either(bound, ADDED_CONSTANT) if is_c and not self.names.varies(plain) else bound

    def _lone_symbol(self, term: Term) -> Expression | None:
        """Most terms are one number or symbol, perhaps with a sign, and need no search for their readings."""
        *sign, factor = term
        if len(sign) > 1 or isinstance(factor, Token) or factor.scripts or not isinstance(factor.atom, Token):
            return None
        if sign and not (isinstance(sign[0], Token) and sign[0].kind == "SIGN"):
            return None
        atom = factor.atom
        found = number(float(atom.text)) if atom.kind == "NUMBER" else self.names.spellings.get(atom.text)
        if found is None or atom.text == "C":
            return None
        return node("negative", found) if sign and getattr(sign[0], "text", "") == "-" else found

    def group(self, group: Group) -> Expression:
        if group.opening.text == "⟨" and len(group.items) == 2:
            return function("inner", *map(self.sum, group.items))
        if group.opening.text == "⟨" and not group.separators:
            return angled_mean(self, self.sum(group.items[0]), group.opening)
        if group.separators:
            raise Unreadable("unread.symbol", group.separators[0].start)
        return self.sum(group.items[0])

    def factor(self, factor: Factor) -> Expression:
        return self.scripted(*self.core(factor))

    def core(self, factor: Factor) -> tuple[Expression, list[Script]]:
        """A factor without the scripts that are not part of its name, and those scripts."""
        atom, scripts = factor.atom, list(factor.scripts)
        if isinstance(atom, Fraction):
            top, bottom = self.group(atom.top), self.group(atom.bottom)
            is_binomial = atom.token.text == "binomial"
            return function("binomial", top, bottom) if is_binomial else node(
                "quotient", top, bottom
            ), scripts
        if isinstance(atom, Group):
            inside = self.group(atom)
            return (
                self._length(atom.opening, inside, scripts)
                if atom.opening.text in "|‖"
                else (inside, scripts)
            )
        if atom.text == ONES or (atom.text == "1" and self.names.sizes and self._marks_a_vector(scripts)):
            sizes = [name(key) for key in self.names.sizes]
            ones = either(*(node("stack", ONE, ONE, size, label="i") for size in sizes), ONE)
            return ones, [script for script in scripts if script is not _subscript_among(scripts)]
        if atom.kind == "NUMBER":
            return number(float(atom.text)), scripts
        if atom.kind == "LIST":
            return (piecewise.by_cases if atom.text == "cases" else piecewise.by_blocks)(self, atom), scripts
        if atom.kind != "NAME":
            raise Unreadable("unread.symbol", atom.start)
        return self._name(atom, scripts)

    def _marks_a_vector(self, scripts: list[Script]) -> bool:
        """As in 1ᵀx or 1ₙ."""
        return any(isinstance(item, Token) or is_named(item.items[0][0][0], "T", "⊤") for item in scripts)

    def _length(
        self, bar: Token, inside: Expression, scripts: list[Script]
    ) -> tuple[Expression, list[Script]]:
        kind = "norm" if bar.text == "‖" else "bars"
        if subscript := _subscript_among(scripts):
            scripts.remove(subscript)
            if subscript.text not in ("1", "2", "F"):
                raise Unreadable("unread.symbol", subscript.start)
            kind = "one_norm" if subscript.text == "1" else "norm"
        if kind == "norm" and scripts and isinstance(scripts[0], Group) and self.group(scripts[0]) == TWO:
            return function("squared_norm", inside), scripts[1:]
        return function(kind, inside), scripts

    def _name(self, token: Token, scripts: list[Script]) -> tuple[Expression, list[Script]]:
        text, subscript = token.text, _subscript_among(scripts)
        others = [script for script in scripts if script is not subscript]
        primes = [script for script in others if isinstance(script, Token) and script.kind == "PRIME"]
        unprimed = [script for script in others if not any(script is prime for prime in primes)]
        spelling = f"{text}_{subscript.text}" if subscript else text
        if primes and (primed := self.names.spellings.get(spelling + "'" * len(primes))):
            return primed, unprimed
        found = self._subscripted(token, subscript) if subscript else self.plain(text)
        if found is not None and not (primes and self._is_fixed_number(found)):
            return found, others
        matrix = self.names.spellings.get(text.upper())
        if found is None and matrix and self.is_array(matrix) and scripts and _sample_index(scripts[0]):
            return matrix, scripts  # x⁽ⁱ⁾ is a row of X
        if text in _CONSTANT_NAMES and not (self._allows_new and text not in ("const", "terms")):
            # Used twice, or deep in a formula, it is something that only the prose explains.
            if spelling in ("c", "k", "K") and self._constants.setdefault(spelling, token) is not token:
                raise Unreadable("unread.name", token.start, name=spelling)
            return CONSTANT_FACTOR, unprimed
        is_index = subscript is not None and subscript.text in tuple(INDEX_LETTERS)
        new = NewName(spelling + "'" * len(primes), subscript.text if subscript and is_index else "")
        return self.unknown(new, token), unprimed

    def _is_fixed_number(self, expression: Expression) -> bool:
        """Then a prime makes a new name, as in a′ = a + H."""
        meaning = self.names.meaning(expression)
        is_function = bool(meaning and meaning.parameters)
        is_changing = self.names.varies(expression) and expression != name(self.names.variable)
        return not (is_function or is_changing or self.is_array(expression))

    def plain(self, text: str) -> Expression | None:
        """What a name with no subscript stands for."""
        if text in self.names.spellings:
            return self.names.spellings[text]
        if text in self.indices:
            return node("index", label=text)
        if text in _NUMBERS and not (self._allows_new and text == "e"):
            return number(_NUMBERS[text])
        if text == "I":
            return node("identity")
        base = self.names.spellings.get(text[:-1])
        if base is None:
            return None
        if text.endswith(HAT) and not self.names.needs(base).isdisjoint(self.names.unknowns):
            return node("solved", base)
        if text.endswith(BAR) and self.is_array(base) and not self._allows_new:
            return operators.mean(self, base)
        return None

    def _subscripted(self, token: Token, subscript: Token) -> Expression | None:
        text, label, spellings = token.text, subscript.text, self.names.spellings
        bare = text.rstrip(HAT)
        named = spellings.get(f"{text}_{label}")
        if label.lower() in SOLUTION_TAGS and not self._allows_new:
            options = [
                named or spellings.get(f"{bare}_{_SAME_TAGS.get(label, label.upper())}"),
                self.plain(bare + HAT),
            ]
            found = [option for option in options if option is not None]
            return either(*found) if found else None
        if named is not None:
            return named
        if text == "δ" and (pair := piecewise.kronecker(label)):
            return pair
        if text == "I" and text not in spellings and not (len(label) == 2 and label.isalpha()):
            size = self.plain(label.partition("·")[0])
            return node("identity", size) if size else node("identity")
        array = spellings.get(f"{text}_") or self.plain(text)
        if array is None or not self.is_array(array):
            # The sample's size may be hung on a statistic, as in x̄ₙ.
            if text[-1] in (BAR, HAT) and label in ("n", "N", "D"):
                return array if label != "n" or text[-1] == BAR or text in spellings else None
            array = spellings.get(text.upper()) if array is None else None
        return self.entry(array, subscript) if array is not None and self.is_array(array) else None

    def entry(self, array: Expression, subscript: Token) -> Expression | None:
        """None where the subscript is no index."""
        label = subscript.text
        if label in ("1:n", "1:N", "1...n", "1..n"):
            return array
        rows, columns = self.shape_of(array) or (1, 1)
        is_matrix = rows > 1 and columns > 1
        pieces = (
            label.split(",") if "," in label else list(label) if is_matrix and len(label) == 2 else [label]
        )
        is_size = self._is_size(label) and label not in self.indices
        if is_size and not self.always(node("size", array, label=0), self.names.spellings[label]):
            return None  # the N of m_N only says how many samples there were
        is_whole = [piece in (":", "·") for piece in pieces]
        indices = [self._index(piece) for piece, whole in zip(pieces, is_whole, strict=True) if not whole]
        found = [index for index in indices if index is not None]
        if not found or len(found) < len(indices) or len(pieces) > (2 if is_matrix else 1):
            return None
        if len(found) == 2 or not is_matrix:
            return node("entry", array, *found)
        row, column = node("entry", array, *found), node("entry", node("transpose", array), *found)
        if any(is_whole):
            return column if is_whole[0] else either(node("transpose", row), row)
        return (
            either(column, row, node("transpose", row))
            if label in "jk"
            else either(row, node("transpose", row))
        )

    def _index(self, text: str) -> Expression | None:
        if text.isdigit():
            return number(int(text)) if text.strip("0") and len(text) < 3 else None
        if (
            text in self.indices
            or text in ("i", "j")
            or (text in tuple(INDEX_LETTERS) and not self._is_size(text))
        ):
            return node("index", label=text)
        return self.names.spellings[text] if self._is_size(text) else None

    def _is_size(self, text: str) -> bool:
        spelled = self.names.spellings.get(text)
        return spelled is not None and spelled.label in self.names.sizes

    def scripted(self, base: Expression, scripts: list[Script]) -> Expression:
        # A subscript binds first, whichever was written first.
        ordered = sorted(scripts, key=lambda item: isinstance(item, Group) or item.kind != "SUBSCRIPT")
        while ordered:
            script = ordered.pop(0)
            if isinstance(script, Group):
                tower = [script]
                while ordered and isinstance(above := ordered[0], Group):
                    if not (self._is_number(tower[-1]) and self._is_number(above)):
                        break
                    tower.append(above)
                    ordered.pop(0)
                base = self._raised(base, tower)
            elif script.kind == "METHOD":
                base = operators.method(self, script, base)
            elif script.kind == "BANG":
                base = function("factorial", base)
            elif script.kind == "PRIME":
                base = (
                    node("transpose", base) if self.is_array(base) else operators.primed(self, base, script)
                )
            elif any(token.kind == "RELATION" for token in script.inner):
                base = operators.evaluated_at(self, base, script)
            elif (entry := self.entry(base, script)) is not None:
                base = entry
            else:
                raise Unreadable("unread.symbol", script.start)
        return base

    def _is_number(self, exponent: Group) -> bool:
        return all(isinstance(item, Factor) and item.token.kind == "NUMBER" for item in exponent.items[0][0])

    def _raised(self, base: Expression, tower: list[Group]) -> Expression:
        inside = tower[0].items[0]
        last = inside[0][-1]
        if len(inside) == 1 and len(inside[0]) <= 2 and isinstance(last, Factor):
            is_negated = isinstance(inside[0][0], Token)
            is_transpose = is_named(last, "⊤") or (
                is_named(last, "T", "t")
                and (last.token.text not in self.names.spellings or self.is_array(base))
            )
            if is_transpose and base == CONSTANT_FACTOR:  # a vector, such as k, that nothing defines
                raise Unreadable("unread.symbol", last.token.start)
            if is_transpose and (is_negated or len(inside[0]) == 1):
                return node("transpose", node("power", base, number(-1)) if is_negated else base)
            if is_named(last, "†"):
                return function("pseudo_inverse", base)
            if (index := _sample_index(tower[0])) and self.is_array(base):
                is_vector = (self.shape_of(base) or (1, 1))[1] == 1
                if (is_vector or index.kind == "NAME") and (entry := self.entry(base, index)):
                    return entry
        exponent = self.group(tower[-1])
        for group in reversed(tower[:-1]):
            exponent = _power(self.group(group), exponent, group.opening)
        return _power(base, exponent, tower[0].opening)


def _subscript_among(scripts: list[Script]) -> Token | None:
    return next((item for item in scripts if isinstance(item, Token) and item.kind == "SUBSCRIPT"), None)


def _sample_index(script: Script) -> Token | None:
    """The i of x⁽ⁱ⁾."""
    outer = lone_factor(script.items[0]) if isinstance(script, Group) else None
    inner = lone_factor(outer.atom.items[0]) if outer and isinstance(outer.atom, Group) else None
    return inner.atom if inner and isinstance(inner.atom, Token) else None


def _power(base: Expression, exponent: Expression, token: Token) -> Expression:
    if ADDED_CONSTANT in base.parts:  # the K of (K + αI)⁻¹ is no term that may be dropped
        raise Unreadable("unread.symbol", token.start)
    if base == number(math.e):
        return function("exp", exponent)
    if exponent.operation == "negative" and exponent.parts[0].operation == "number":
        exponent = number(-exponent.parts[0].label)
    if _size_as_written(exponent) > LIMITS["power"]:
        raise Refusal("power", token.start)
    return node("power", base, exponent)


def _size_as_written(exponent: Expression) -> float:
    if exponent.operation == "power" and all(sizes := list(map(_size_as_written, exponent.parts))):
        return math.exp(min(sizes[1] * math.log(sizes[0]), LIMITS["nesting"]))
    return abs(exponent.label) if exponent.operation == "number" else 0
