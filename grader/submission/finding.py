"""A submission: where each exercise's function is, found by its name."""

import ast
import functools
import itertools
import keyword
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import TYPE_CHECKING

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.messages import listed, say, shortened
from grader.result import WrittenAnswer
from grader.settings import Limits, Question
from grader.submission.answers.naming import FileNames
from grader.submission.derivations import Writings
from grader.submission.intake import Handed, collect
from grader.submission.repairs import as_it_looks
from grader.submission.slicing import Script
from grader.submission.sources import Sources, module_name
from grader.submission.starters import mark_untouched
from grader.submission.statements import Statement, read_statements
from grader.submission.versions import preference

if TYPE_CHECKING:
    from grader.submission.answers.gathering import Answers

_SIMILAR = 0.75
_NOTES_OF_A_KIND = 10
_DEF_LINE = re.compile(r"([ \t]*+)def[ \t]+(\w{1,100})")
UNKNOWN_DEFAULT = object()  # one that is not written as a plain value


@dataclass(frozen=True)
class Definition:
    script: Script
    statement: Statement

    @property
    def progress(self) -> int:
        """A stub, then a name for something defined elsewhere, then a syntax error, then finished code."""
        if self.statement.is_stub:
            return 0
        return 2 if self.statement.error else 3 if self.statement.functions else 1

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
            parameters += [(item.arg, kind, _value(given)) for item, given in pairs if item]
        if any(keyword.iskeyword(name) for name, _, _ in parameters):
            return None  # written in full-width letters, which the compiler accepts
        return Signature([Parameter(name, kind, default=value) for name, kind, value in parameters])


class Submission:
    def __init__(
        self,
        handed: Handed,
        exercises: Sequence[Exercise],
        limits: Limits,
        course: Course | None = None,  # without it, no derivation is looked for
        questions: Sequence[Question] = (),
    ) -> None:
        self.files = collect(handed, limits)
        self.sources = Sources(self.files, limits, FileNames(questions, course).is_surely_an_answer)
        self.writings = Writings(self.sources, limits, course, questions)
        self._questions, self._course = questions, course
        self.notes = list(self.sources.notes)
        self.attention = self.sources.refusals  # the same list, since a file can still fail when it is parsed
        self._texts = {
            path: as_it_looks("\n".join(cell.text for cell in cells))
            for path, cells in self.sources.cells.items()
        }
        self._scripts: dict[str, Script] = {}
        self._exercises = exercises
        self.definitions: dict[str, Definition] = {}
        self.rivals: dict[str, list[Definition]] = {}  # other attempts at a function, the likeliest first
        for exercise in exercises:
            self.find(exercise)
        derivations = [item.name for item in exercises if item.kind == "derivation"]
        self.attention += dict.fromkeys(filter(None, map(self.writings.refused.get, derivations)))
        if not (self.definitions or self.attention or any(map(self.writings.versions, derivations))):
            self.attention.append(
                self._why_nothing_is_graded(bool(derivations), len(derivations) == len(exercises))
            )
        self.notes[:0] = self.attention
        borrowed = [item for item in self.definitions.values() if item.script.path in self.sources.fallbacks]
        if labels := list(dict.fromkeys(item.statement.label for item in borrowed)):
            self.notes.append(say("from_fallback", place=listed(labels)))
        for name in list(self.rivals)[:_NOTES_OF_A_KIND]:
            self.notes.append(self.rivalry(name, self.rivals[name][0]))

    @functools.cached_property
    def answers(self) -> list[WrittenAnswer]:
        """One for each question that a person marks."""
        return self.gathered.found if self._questions else []

    @functools.cached_property
    def gathered(self) -> "Answers":
        """What a person may have to read."""
        from grader.submission.answers.gathering import Answers

        return Answers(self.files, self.sources, self._questions, self._course)

    def _why_nothing_is_graded(self, with_derivations: bool, only_derivations: bool) -> str:
        states = {answer.state for answer in self.answers}
        if "answered" in states:
            return say("only_questions_written" if with_derivations else "only_questions")
        causes = [say("no_functions")] if self._texts and not only_derivations else []
        others = self.sources.others
        if with_derivations and (self.sources.prose or self._texts):
            causes.append(say("no_headings"))
            others = {path: why for path, why in others.items() if path not in self.sources.prose}
        why = " ".join([*causes, *itertools.islice(others.values(), 3)]) or "It holds no files."
        nothing = say("nothing_written" if with_derivations else "nothing_graded", why=why)
        return f"{nothing} {say('still_shown')}" if "unclear" in states else nothing

    def script(self, path: str) -> Script:
        """Files are parsed only once they are known to matter."""
        if path not in self._scripts:
            self._scripts[path] = Script(path, [])
            with self.sources.reading(path):
                statements = []
                for cell in self.sources.cells[path]:
                    found, commands = read_statements(cell, self.notes)
                    statements += found
                    self.sources.skipped += commands
                mark_untouched(statements, self._exercises)
                self._scripts[path] = Script(path, statements)
            errors = [f"{item.place}: {item.error}" for item in self._scripts[path].statements if item.error]
            # First, so that no other notes crowd them out.
            self.notes[:0] = shortened(errors, _NOTES_OF_A_KIND, "more_errors", path=path)
        return self._scripts[path]

    def rivalry(self, name: str, other: Definition) -> str:
        graded = self.definitions[name].statement
        return say("two_versions", name=name, graded=graded.place, other=other.statement.place)

    def imported_by(self, script: Script, statements: list[Statement]) -> list[Script]:
        """The student's other files that these statements may import."""
        words = {
            word for item in statements if "import" in item.text for word in re.findall(r"\w+", item.text)
        }
        return [
            self.script(path)
            for path in self._texts
            if path != script.path and path not in self.sources.fallbacks and module_name(path) in words
        ]

    def source_line(self, label: str, line: int) -> str:
        lines = self._lines.get(label, [])
        return lines[line - 1].strip() if 0 < line <= len(lines) else ""

    @functools.cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {cell.label: cell.text.split("\n") for cells in self.sources.cells.values() for cell in cells}

    @functools.cached_property
    def _def_lines(self) -> dict[tuple[str, bool], str]:
        """The place of each `def`, by its name and whether it is indented."""
        return {
            (match[2], bool(match[1])): f"{label} line {number}"
            for label, lines in self._lines.items()
            for number, line in enumerate(lines, 1)
            if (match := _DEF_LINE.match(line))
        }

    def why_missing(self, name: str, other_exercises: Collection[str]) -> tuple[str, dict[str, str]]:
        """A key in the table of messages, and its values. Another exercise is no misspelling of this one."""
        import difflib

        places = self._def_lines
        if self.attention and not self._texts:
            return "unreadable", {"why": self.attention[0]}
        for path, why in self.sources.failures.items():
            if name in self._texts.get(path, ""):
                return "unreadable", {"why": why}
        if place := places.get((name, True)):
            return "indented", {"name": name, "place": place}
        if place := places.get((name, False)):
            return "quoted", {"name": name, "place": place}
        taken = {*other_exercises, *self.definitions}
        others = (other for other, is_indented in places if not is_indented and other not in taken)
        folded = {other.replace("_", "").lower(): other for other in itertools.islice(others, 500)}
        if near := difflib.get_close_matches(name.replace("_", ""), folded, 1, _SIMILAR):
            other = folded[near[0]]
            return "misspelt", {"name": name, "other": other, "place": places[other, False]}
        return "missing", {"name": name}

    def find(self, exercise: Exercise) -> Definition | None:
        """The version of an exercise's function that is graded."""

        def rank(item: Definition) -> tuple:
            path = item.script.path
            return item.progress, path not in self.sources.fallbacks, preference(path, exercise.unit)

        name = exercise.name
        if name in self.definitions or exercise.kind != "function":
            return self.definitions.get(name)
        scripts = [self.script(path) for path, text in self._texts.items() if name in text]
        found = [
            Definition(script, statement)
            for script in scripts
            if (statement := script.definition(name) or _alias(script, name))
        ]
        if not found:
            return None
        best, *others = found if len(found) == 1 else sorted(found, key=rank, reverse=True)
        self.definitions[name] = best
        own = reversed(best.script.versions(name))
        others += [Definition(best.script, item) for item in own if item is not best.statement]
        attempts = [item for item in others if item.progress > 1]
        words = best.statement.text.split() if attempts else []
        if rivals := [item for item in attempts if item.statement.text.split() != words]:
            self.rivals[name] = rivals
        return best


def _alias(script: Script, name: str) -> Statement | None:
    """`accuracy = my_accuracy`, a decorated copy, or an import under the exercise's name."""
    return next((item for item in reversed(script.binders.get(name, [])) if not item.under_main), None)


def _value(default: ast.expr | None) -> object:
    try:
        return Parameter.empty if default is None else ast.literal_eval(default)
    except (ValueError, TypeError, OverflowError):
        return UNKNOWN_DEFAULT
