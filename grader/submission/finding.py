"""A submission: where each exercise's function is, found by its name."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.model import Exercise
from grader.sandbox.program import module_name
from grader.settings import Limits
from grader.submission.intake import Handed, collect
from grader.submission.slicing import Script
from grader.submission.sources import Sources
from grader.submission.statements import Statement, read_statements

_SIMILAR = 0.75


@dataclass(frozen=True)
class Answer:
    script: Script
    statement: Statement

    @property
    def parameters(self) -> tuple[str, ...] | None:
        node = self.statement.node
        if not isinstance(node, ast.FunctionDef):
            return None
        return tuple(item.arg for item in node.args.posonlyargs + node.args.args)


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
        self.answers = {item.name: answer for item in exercises if (answer := self._find(item))}
        if not self.answers and not self.attention:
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
        cells = (cell for cells in self.sources.cells.values() for cell in cells if cell.label == label)
        lines = next((cell.text.split("\n") for cell in cells), [])
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    def why_missing(self, exercise: Exercise, taken: set[str]) -> str:
        """`taken` holds the names of other exercises, which are no misspellings of this one."""
        import difflib

        name = exercise.name
        if not self._texts:
            return " ".join(self.attention[:1])
        defined = {
            match[2]: (cell.label, cell.text.count("\n", 0, match.start()) + 1)
            for cells in self.sources.cells.values()
            for cell in cells
            for match in re.finditer(r"(?m)^([ \t]*)def[ \t]+(\w{1,100})", cell.text)
            if match[2] == name or (not match[1] and match[2] not in taken)
        }
        if name in defined:
            label, line = defined[name]
            return (
                f"{name} is indented inside something else, at {label} line {line}. Move it to the top level."
            )
        folded = {re.sub("_", "", other).lower(): other for other in defined}
        if near := difflib.get_close_matches(name.replace("_", ""), list(folded)[:500], 1, _SIMILAR):
            label, line = defined[folded[near[0]]]
            return f"There is no function {name}. Is {folded[near[0]]}, at {label} line {line}, meant for it?"
        return f"There is no function {name}."

    def _find(self, exercise: Exercise) -> Answer | None:
        name, found = exercise.name, []
        for path, text in self._texts.items():
            if name in text:
                script = self.script(path)
                if statement := script.definition(name) or _alias(script, name):
                    found.append(Answer(script, statement))
        if not found:
            return None
        best, *rest = sorted(found, key=lambda answer: _rank(answer, exercise))
        for other in rest:
            if _rank(other, exercise)[0] <= 2 and not _same_code(best.statement, other.statement):
                self.notes.append(
                    f"{name} is defined at both {best.statement.place} and {other.statement.place}; "
                    "the first of these was graded"
                )
        return best


def _alias(script: Script, name: str) -> Statement | None:
    """`accuracy = my_accuracy`, a decorated copy, or an import under the exercise's name."""
    return next((item for item in reversed(script.binders.get(name, [])) if not item.under_main), None)


def _rank(answer: Answer, exercise: Exercise) -> tuple[int, bool, bool, int, bool, int, int, str]:
    statement, path = answer.statement, answer.script.path
    file = path.rpartition("/")[2].lower()
    if statement.is_stub:
        state = 4
    elif statement.error:
        state = 2
    else:
        state = 0 if answer.script.definition(exercise.name) else 3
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


def _same_code(first: Statement, second: Statement) -> bool:
    return first.text.split() == second.text.split()
