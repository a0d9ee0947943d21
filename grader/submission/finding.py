"""A submission: where each exercise's function is, found by its name."""

import ast
import functools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from inspect import Parameter, Signature

from grader.course.model import Exercise
from grader.settings import Limits
from grader.submission.intake import Handed, collect
from grader.submission.slicing import Script
from grader.submission.sources import Sources, module_name
from grader.submission.statements import Statement, read_statements

_SIMILAR = 0.75
UNKNOWN_DEFAULT = object()  # one that is not written as a plain value


@dataclass(frozen=True)
class Definition:
    script: Script
    statement: Statement

    @property
    def signature(self) -> Signature | None:
        if not isinstance(node := self.statement.node, ast.FunctionDef):
            return None
        listed, parameters = node.args, []
        positional = listed.posonlyargs + listed.args
        undefaulted = [None] * (len(positional) - len(listed.defaults))
        for arguments, kind, defaults in (
            (positional, Parameter.POSITIONAL_OR_KEYWORD, [*undefaulted, *listed.defaults]),
            ([listed.vararg], Parameter.VAR_POSITIONAL, [None]),
            (listed.kwonlyargs, Parameter.KEYWORD_ONLY, listed.kw_defaults),
            ([listed.kwarg], Parameter.VAR_KEYWORD, [None]),
        ):
            pairs = zip(arguments, defaults, strict=True)
            parameters += [Parameter(item.arg, kind, default=_value(given)) for item, given in pairs if item]
        return Signature(parameters)


class Submission:
    def __init__(self, handed: Handed, exercises: Sequence[Exercise], limits: Limits) -> None:
        self.files = collect(handed, limits)
        self.sources = Sources(self.files, limits)
        self.notes = self.sources.refusals + self.sources.notes
        self.attention = list(self.sources.refusals)
        self._texts = {
            path: "\n".join(cell.text for cell in cells) for path, cells in self.sources.cells.items()
        }
        self._scripts: dict[str, Script] = {}
        self.definitions: dict[str, Definition] = {}
        for exercise in exercises:
            self.find(exercise)
        if not self.definitions and not self.attention:
            causes = self.sources.others[:3] or ["It holds no files."]
            cause = "It defines none of the exercises' functions." if self._texts else " ".join(causes)
            self.attention.append(f"Nothing could be graded. {cause}")
            self.notes += self.attention

    def script(self, path: str) -> Script:
        """Files are parsed only once they are known to matter."""
        if path not in self._scripts:
            statements = []
            for cell in self.sources.cells[path]:
                found, notes = read_statements(cell)
                statements += found
                self.notes += notes
            self._scripts[path] = Script(path, statements)
        return self._scripts[path]

    def imported_by(self, script: Script, statements: list[Statement]) -> list[Script]:
        """The student's other files that these statements may import."""
        words = {
            word for item in statements if "import" in item.text for word in re.findall(r"\w+", item.text)
        }
        return [
            self.script(path) for path in self._texts if path != script.path and module_name(path) in words
        ]

    def source_line(self, label: str, line: int) -> str:
        lines = self._lines.get(label, [])
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    @functools.cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {cell.label: cell.text.split("\n") for cells in self.sources.cells.values() for cell in cells}

    def why_missing(self, name: str, other_exercises: Collection[str]) -> tuple[str, dict[str, str]]:
        """A key in the table of messages, and its values. Another exercise is no misspelling of this one."""
        import difflib

        if not self._texts:
            return "unreadable", {"why": self.attention[0]}
        places = {}
        for label, lines in self._lines.items():
            for number, line in enumerate(lines, 1):
                match = re.match(r"([ \t]*)def[ \t]+(\w{1,100})", line)
                if match and (match[2] == name or not (match[1] or match[2] in other_exercises)):
                    places[match[2]] = f"{label} line {number}"
        if name in places:
            return "indented", {"name": name, "place": places[name]}
        folded = {other.replace("_", "").lower(): other for other in places if other not in self.definitions}
        if near := difflib.get_close_matches(name.replace("_", ""), list(folded)[:500], 1, _SIMILAR):
            return "misspelt", {"name": name, "other": folded[near[0]], "place": places[folded[near[0]]]}
        return "missing", {"name": name}

    def find(self, exercise: Exercise) -> Definition | None:
        """The version of an exercise's function that is graded."""
        name, found = exercise.name, []
        if name in self.definitions:
            return self.definitions[name]
        for path, text in self._texts.items():
            if name in text:
                script = self.script(path)
                if statement := script.definition(name) or _alias(script, name):
                    found.append(Definition(script, statement))
        if not found:
            return None
        best, *rest = sorted(found, key=lambda item: _rank(item, exercise))
        for other in rest:
            if _rank(other, exercise)[0] <= 2 and best.statement.text.split() != other.statement.text.split():
                self.notes.append(
                    f"{name} is defined at both {best.statement.place} and {other.statement.place}; "
                    "the first of these was graded"
                )
        self.definitions[name] = best
        return best


def _alias(script: Script, name: str) -> Statement | None:
    """`accuracy = my_accuracy`, a decorated copy, or an import under the exercise's name."""
    return next((item for item in reversed(script.binders.get(name, [])) if not item.under_main), None)


def _rank(definition: Definition, exercise: Exercise) -> tuple[int, bool, bool, int, bool, int, int, str]:
    statement, path = definition.statement, definition.script.path
    file = path.rpartition("/")[2].lower()
    if statement.is_stub:
        state = 4
    elif statement.error:
        state = 2
    else:
        state = 0 if definition.script.definition(exercise.name) else 3
    copy = re.search(r"(?:\((\d{1,6})\)|-(\d{1,6}))\.", file)
    return (
        state,
        not file.startswith(exercise.unit),
        bool(re.search(r"(?<![a-z])(old|backup|bak|copy|draft)(?![a-z])", path.lower())),
        -int(copy[1] or copy[2]) if copy else 0,
        ".ipynb" in file,
        path.count("/"),
        len(file),
        path,
    )


def _value(default: ast.expr | None) -> object:
    try:
        return Parameter.empty if default is None else ast.literal_eval(default)
    except (ValueError, TypeError, OverflowError):
        return UNKNOWN_DEFAULT
