"""An expression written back as LaTeX, so that a student sees how their line was read."""

import math
import re

from grader.derivation.expression import ONE, Expression, joined, name, node
from grader.derivation.names import BAR, HAT, TILDE, Names

_ACCENTS = {HAT: r"\hat", BAR: r"\bar", TILDE: r"\tilde"}
_NUMBERS = {math.pi: "π", math.e: "e", math.inf: "∞"}
# `#` stands for each argument in turn. Any other function is written as its name and a bracket.
_FUNCTIONS = {
    "sqrt": r"\sqrt{#}",
    "inner": r"\left\langle #, #\right\rangle",
    "binomial": r"\binom{#}{#}",
    "stacked": r"\begin{bmatrix} # \\ # \end{bmatrix}",
    "beta_density": r"\operatorname{Beta}\left(#; #, #\right)",
    "normal_density": r"N\left(#; #, #\right)",
    "laplace_density": r"\operatorname{Laplace}\left(#; #, #\right)",
}
_LENGTHS = {"bars": "", "norm": "", "squared_norm": "^{2}", "one_norm": "_{1}"}
_FUNCTION_NAMES = {"gamma": "Γ", "beta": "B", "trace": "tr", "pseudo_inverse": "pinv"}
_REACHING = ("series", "series_product", "integral", "optimiser")  # these take in all that follows them
_ATOMS = ("name", "index", "identity", "constant", "entry", "stack", "size")


def latex(expression: Expression, names: Names) -> str:
    return _Writer(names).write(expression)


def symbol(key: str) -> str:
    """A name's key, such as `ŵ_MAP#12`."""
    spelling = key.partition("#")[0].rstrip("_")
    if "(" in spelling:  # a probability, such as p(D|θ)
        return spelling.replace("|)", ")").replace("|", r"\mid ").replace("ᵢ", "_{i}")
    base, _, subscript = spelling.rstrip("'").partition("_")
    letters = base.rstrip("".join(_ACCENTS))
    written = rf"\mathrm{{{letters}}}" if len(letters) > 1 else letters
    for accent in base[len(letters) :]:
        written = f"{_ACCENTS[accent]}{{{written}}}"
    if subscript:
        written += rf"_{{\mathrm{{{subscript}}}}}" if len(subscript) > 2 else f"_{{{subscript}}}"
    return written + "'" * spelling.count("'")


def _bracketed(text: str, opening: str = "(", closing: str = ")") -> str:
    """Brackets that may stretch are set wider, so only a tall formula gets them."""
    if re.search(r"\\(?:frac|sum|prod|int|begin|binom)", text):
        return rf"\left{opening}{text}\right{closing}"
    return f"{opening}{text}{closing}"


class _Writer:
    def __init__(self, names: Names) -> None:
        self._names = names

    def write(self, item: Expression) -> str:
        parts, label = item.parts, item.label
        match item.operation:
            case "number":
                return _NUMBERS.get(label) or f"{label:.12g}"
            case "name":
                meaning = self._names.meanings.get(label)
                if meaning and meaning.parameters and "(" not in label:
                    return self._call(label, list(map(name, meaning.parameters)))
                return symbol(label)
            case "index":
                return "i" if label == "…" else label
            case "constant":
                return "C" if label else r"\mathrm{const}"
            case "identity":
                return "I"
            case "sum":
                terms = [
                    self._factor(part) if part.operation == "sum" else self.write(part) for part in parts
                ]
                return terms[0] + "".join(term if term[0] == "-" else f"+{term}" for term in terms[1:])
            case "negative":
                return f"-{self._factor(parts[0])}"
            case "product":
                return self._product(_with_fractions(parts))
            case "quotient":
                return rf"\frac{{{self.write(parts[0])}}}{{{self.write(parts[1])}}}"
            case "power" if parts[0].operation == "entry":
                return f"{self.write(parts[0])}^{{{self.write(parts[1])}}}"
            case "power":
                return f"{self._base(parts[0])}^{{{self.write(parts[1])}}}"
            case "transpose":
                return rf"{self._base(parts[0])}^{{\top}}"
            case "function":
                return self._function(label, parts)
            case "entry":
                return self._entry(parts[0], ",".join(map(self.write, parts[1:])))
            case "size":
                return rf"\operatorname{{{'columns' if label else 'rows'}}}({self.write(parts[0])})"
            case "series" | "series_product":
                return self._series(item)
            case "stack":
                return self._stack(item)
            case "when":
                value, left, right, otherwise = map(self.write, parts)
                rows = rf"{value} & \text{{if }} {left} {label} {right} \\ {otherwise} & \text{{otherwise}}"
                return rf"\begin{{cases}} {rows} \end{{cases}}"
            case "derivative":
                return self._derivative(parts[0], symbol(label) + "".join(map(self._subscript, parts[1:])))
            case "slope":
                return self._derivative(parts[0], self._base(parts[1]))
            case "differential":
                return rf"d\,{self._base(parts[0])}"
            case "at":
                return self._at(parts[0], dict(zip(label, parts[1:], strict=True)))
            case "solved":
                return self._solved(parts[0])
            case "expectation":
                return r"\mathbb{E}" + _bracketed(self.write(parts[0]), "[", "]")
            case "covariance":
                bodies = list(dict.fromkeys(map(self.write, parts)))
                return rf"\mathrm{{{'Var' if len(bodies) == 1 else 'Cov'}}}" + _bracketed(", ".join(bodies))
            case "integral":
                limits = f"_{{{self.write(parts[1])}}}^{{{self.write(parts[2])}}}"
                return rf"\int{limits} {self._factor(parts[0])}\,d{symbol(label)}"
            case "optimiser":
                best = r"\min" if label[1] > 0 else r"\max"
                return rf"\arg{best}_{{{symbol(label[0])}}} {self._factor(parts[0])}"
            case "dotted" | "either":
                return self.write(parts[0])

    def _factor(self, item: Expression) -> str:
        text = self.write(item)
        return _bracketed(text) if _plain(item).operation == "sum" or text.startswith("-") else text

    def _base(self, item: Expression) -> str:
        """What a power or a subscript can be attached to."""
        text, plain = self.write(item), _plain(item)
        is_symbol = plain.operation == "solved" and plain.parts[0].operation == "name"
        is_unsigned = plain.operation == "number" and plain.label >= 0
        is_closed = plain.operation in ("expectation", "covariance") or plain.label in ("bars", "norm")
        is_whole = plain.operation in _ATOMS or is_symbol or is_unsigned or is_closed
        return f"{{{text if is_whole else _bracketed(text)}}}"

    def _product(self, parts: list[Expression]) -> str:
        written = ""
        for position, part in enumerate(parts, 1):
            text = self._factor(part) if written or part.operation != "negative" else self.write(part)
            if position < len(parts) and _plain(part).operation in _REACHING:
                text = _bracketed(text)
            # Side by side, 2 and 3 would read as 23, and 2 and a fraction as a mixed number.
            needs_dot = re.match(r"\{?\d|\\frac\{\d+\}\{\d+\}", text)
            written += (r"\cdot " if needs_dot else " ") + text if written else text
        return written

    def _function(self, label: str, parts: tuple[Expression, ...]) -> str:
        if label == "factorial":
            return f"{self._base(parts[0])}!"
        arguments = list(map(self.write, parts))
        if label in _LENGTHS:
            bar = "|" if label == "bars" else r"\|"
            return f"{{{_bracketed(arguments[0], bar, bar)}}}{_LENGTHS[label]}"
        if _FUNCTIONS.get(label, "").count("#") == len(parts):
            return re.sub("#", lambda _: arguments.pop(0), _FUNCTIONS[label])
        return rf"\operatorname{{{_FUNCTION_NAMES.get(label, label)}}}" + _bracketed(", ".join(arguments))

    def _subscript(self, index: Expression) -> str:
        return f"_{{{self.write(index)}}}"

    def _entry(self, array: Expression, indices: str) -> str:
        if array.operation == "transpose":
            return f"{self._base(array.parts[0])}_{{:,{indices}}}"
        return f"{self._base(array)}_{{{indices}}}"

    def _series(self, item: Expression) -> str:
        term, first, last = item.parts
        sign, index = r"\sum" if item.operation == "series" else r"\prod", item.label.replace("…", "i")
        is_whole = last.operation == "size" and self.write(first) == "1"
        limits = f"_{{{index}}}" if is_whole else f"_{{{index}={self.write(first)}}}^{{{self.write(last)}}}"
        return f"{sign}{limits} {self._factor(term)}"

    def _stack(self, item: Expression) -> str:
        entry = item.parts[0]
        if entry.operation == "number":
            return rf"\mathbf{{{self.write(entry)}}}"
        return f"{{{_bracketed(self.write(entry), '[', ']')}}}_{{{item.label}}}"

    def _derivative(self, body: Expression, by: str) -> str:
        if body.operation == "name":
            return rf"\frac{{\partial {symbol(body.label)}}}{{\partial {by}}}"
        return rf"\frac{{\partial}}{{\partial {by}}} {self._base(body)}"

    def _call(self, key: str, arguments: list[Expression]) -> str:
        return symbol(key) + _bracketed(", ".join(map(self.write, arguments)))

    def _at(self, body: Expression, values: dict[str, Expression]) -> str:
        meaning = self._names.meanings.get(body.label) if body.operation == "name" else None
        if meaning and "(" not in body.label and set(values) <= set(meaning.parameters):
            return self._call(body.label, [values.get(key, name(key)) for key in meaning.parameters])
        places = ", ".join(f"{symbol(key)}={self.write(value)}" for key, value in values.items())
        return rf"{{\left.{self._factor(body)}\right|}}_{{{places}}}"

    def _solved(self, body: Expression) -> str:
        meaning = self._names.meanings.get(body.label) if body.operation == "name" else None
        if meaning and not meaning.parameters:
            base, separator, subscript = body.label.partition("#")[0].partition("_")
            return symbol(base + HAT + separator + subscript)
        return self._at(body, {key: node("solved", name(key)) for key in self._names.unknowns})


def _with_fractions(factors: tuple[Expression, ...]) -> list[Expression]:
    """`a b / c` is read as a times b times 1/c, and is written as one fraction again."""
    written: list[Expression] = []
    for factor in factors:
        is_divisor = factor.operation == "quotient" and factor.parts[0] == ONE
        if written and is_divisor and all(item.operation != "quotient" for item in written):
            written = [node("quotient", joined("product", *written), factor.parts[1])]
        else:
            written.append(factor)
    return written


def _plain(item: Expression) -> Expression:
    while item.operation in ("dotted", "either"):
        item = item.parts[0]
    return item
