"""Splitting source into top-level statements, so that a syntax error spoils only its own."""

import ast
import bisect
import functools
import re
from dataclasses import dataclass

from grader.submission.repairs import as_it_looks, with_older_f_strings

_BOUNDARY = re.compile(r"[^\s#)\]}]|[ \t]{1,3}def\s")
_NEW_START = re.compile(r"\s*(def|class|import|from|async)\s|@|\w+\s*=[^=]|if __name__")
# A definition's first line, even with `def` misspelt or left out.
_HEADER = re.compile(
    r"\s*(def|class)\s|@|if __name__|(?!(if|elif|for|while|with|except|return)\b)(\w+ +)?\w+\([^#]*:\s*$"
)
_MAGIC = re.compile(r"(\s*+)(?:(?:[\w, ]++=\s*)?(?:!|%[A-Za-z%])|\?|[\w.]+\?\??\s*$)")
_AS_PYTHON = (
    (re.compile(r"(\s*)%time\s+(.*)"), r"\1\2"),
    (re.compile(r"%pylab\b.*"), "from pylab import *"),
    (
        re.compile(r"""%run\s+(?:-i\s+)?["']?(?:\S*/)?([^\W\d]\w*)(?:\.py|\.ipynb)?["']?\s*"""),
        r"from \1 import *",
    ),
)
_IMPORT = re.compile(r"\s*(import|from)\s")
_MAX_PARSED = 4_000_000  # characters in all, since each error has the text before it parsed again


@dataclass
class Broken:
    """Lines that do not parse. Numbers count from 1, and `end_lineno` is the last of them."""

    lineno: int
    end_lineno: int
    error: SyntaxError


class Splitter:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.magics: list[tuple[int, str]] = []
        self.parts: list[ast.stmt | Broken] = []
        self._budget = _MAX_PARSED + len(text)
        visible = as_it_looks(text)
        self.had_invisible = visible != text and isinstance(self._parse(0, len(self.lines)), SyntaxError)
        if self.had_invisible:
            self.lines = visible.split("\n")
        start = 0
        while start < len(self.lines):
            start = self._take(start)

    def _take(self, start: int) -> int:
        """Take what can be taken from line index `start`, and say where to go on."""
        count = len(self.lines)
        if self._budget < 0:
            return self._take_block(start)
        parsed = self._parse(start, count)
        if not isinstance(parsed, SyntaxError):
            self._add(parsed)
            return count
        at = min(max((parsed.lineno or count) - 1, start), count - 1)
        if self._remove_magic(at):
            return start
        first = bisect.bisect_right(self._boundaries, start)
        for end in reversed(self._boundaries[first : bisect.bisect_right(self._boundaries, at)]):
            can_end = self._budget > 0 and not self.lines[end - 1].startswith("@")
            if can_end and not isinstance(before := self._parse(start, end), SyntaxError):
                self._add(before)
                return end
        if parsed.msg == "unexpected indent" and (resume := self._pass_stray_indent(start, at)) is not None:
            return resume
        return self._take_block(start)

    @functools.cached_property
    def _boundaries(self) -> list[int]:
        return [*(index for index, line in enumerate(self.lines) if _BOUNDARY.match(line)), len(self.lines)]

    def _take_block(self, start: int) -> int:
        """Take the lines up to the next that could start a statement."""
        first = bisect.bisect_right(self._boundaries, start)
        while first and self._is_decorator(self._boundaries[first - 1], self._boundaries[first]):
            first += 1
        end = self._boundaries[first]
        # Past the budget, as after pages of pasted prose, only what could matter is parsed.
        if self._budget > 0 or (self._budget > -_MAX_PARSED and _NEW_START.match(self.lines[start])):
            alone = self._parse(start, end)
        else:
            alone = SyntaxError("there are too many errors above to read this")
        if not isinstance(alone, SyntaxError):
            self._add(alone)
        elif not self._remove_magic(start):
            self._add_broken(Broken(start + 1, end, alone))
        else:
            return start
        return end

    def _pass_stray_indent(self, start: int, at: int) -> int | None:
        """An import or constant is not lost to an indented line below it, nor an import to its own indent."""
        last = self.parts[-1] if self.parts else None
        if isinstance(last, ast.FunctionDef) and not _always_returns(last.body):
            return None  # these lines may be the rest of it
        before = self._parse(start, at)
        if isinstance(before, SyntaxError) or any(hasattr(node, "body") for node in before):
            return None
        self._add(before)
        if _IMPORT.match(line := self.lines[at]) and line != line.lstrip():
            self.lines[at] = line.lstrip()
            return at
        return at if before else None

    def _is_decorator(self, start: int, end: int) -> bool:
        """Whether these lines belong to the definition that follows them."""
        return end == start + 1 < len(self.lines) and self.lines[start].startswith("@")

    def _add(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            if isinstance(node, ast.Return):
                # The parser accepts this, and only the compiler would refuse it.
                error = SyntaxError("'return' outside function", ("", node.lineno, 1, ""))
                self._add_broken(Broken(node.lineno, node.end_lineno or node.lineno, error))
            else:
                self.parts.append(node)

    def _add_broken(self, broken: Broken) -> None:
        last = self.parts[-1] if self.parts else None
        lines = self.lines[broken.lineno - 1 : broken.end_lineno]
        if isinstance(last, Broken) and not (_NEW_START.match(lines[0]) or _HEADER.match(lines[0])):
            last.end_lineno = broken.end_lineno
        elif (
            isinstance(last, ast.FunctionDef)
            and not _always_returns(last.body)
            and not _HEADER.match(lines[0])
            and any(re.match(r"\s*return\b", line) for line in lines)
        ):
            # A line that lost its indentation cut the function in two.
            self.parts[-1] = Broken(last.lineno, broken.end_lineno, broken.error)
        else:
            self.parts.append(broken)

    def _remove_magic(self, index: int) -> bool:
        """Only a line that fails to parse comes here, so a continued `% n` or `!= 0` is safe."""
        line = self.lines[index]
        for pattern, python in _AS_PYTHON:
            if command := pattern.fullmatch(line):
                self.lines[index] = command.expand(python)
                return True
        if (magic := _MAGIC.match(line)) and not line.lstrip().startswith("!="):
            self.lines[index] = magic[1] + "pass"
            self.magics.append((index + 1, line.strip()))
        return self.lines[index] != line

    def _parse(self, start: int, end: int) -> list[ast.stmt] | SyntaxError:
        text = "\n" * start + "\n".join(self.lines[start:end]) + "\n"
        self._budget -= len(text)
        parsed = _parsed(text)
        if isinstance(parsed, SyntaxError) and (older := with_older_f_strings(text)) != text:
            self._budget -= len(older)
            return _parsed(older)
        return parsed


def _parsed(text: str) -> list[ast.stmt] | SyntaxError:
    try:
        return ast.parse(text, "<submission>").body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this is too deeply nested, or is not text")


def _always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    while isinstance(last, ast.If) and last.orelse and isinstance(last.body[-1], ast.Return | ast.Raise):
        last = last.orelse[-1]
    return isinstance(last, ast.Return)
