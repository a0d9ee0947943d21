"""An edited version of an answer's code, made callable beside the original."""

import __future__

import functools
import sys
from collections.abc import Callable, Collection
from types import CodeType, FrameType
from typing import Any

from msgspec import Struct

from grader.cases.tracing import Tracer

# As when a submission is loaded, annotations are never evaluated.
_FLAGS = __future__.annotations.compiler_flag


class Definition(Struct, array_like=True, frozen=True):
    label: str  # the file name that its frames get
    line: int
    text: str


class Version(Struct, array_like=True, frozen=True):
    """Its definitions are run in order, in a copy of the answer's global names."""

    definitions: tuple[Definition, ...]
    is_traced: bool = False  # whether a call returns a `Trace` in place of its result


class TooManyLines(BaseException):
    """Not an Exception, so that a loop's own handler does not swallow it."""


def define(version: Version, scope: dict[str, Any], name: str) -> Callable:
    """The version's function. Nothing runs until it is called, so an error in a `def` is that of a call."""

    @functools.cache
    def defined() -> Callable:
        if version.is_traced:
            tracer = Tracer(scope)
            for item in version.definitions:
                exec(compile(tracer.instrumented(item.text), item.label, "exec", _FLAGS, True), scope)
            return functools.partial(tracer.run, scope[name])
        for item in version.definitions:
            exec(_compiled(item), scope)
        return scope[name]

    return lambda *arguments: defined()(*arguments)


@functools.lru_cache(maxsize=512)
def _compiled(definition: Definition) -> CodeType:
    return compile("\n" * (definition.line - 1) + definition.text, definition.label, "exec", _FLAGS, True)


class LineLimit:
    """Stops an endless loop by counting the student's lines, which, unlike seconds, repeat."""

    def __init__(self, labels: Collection[str], limit: int) -> None:
        self.used, self._labels, self._limit = 0, labels, limit

    def around(self, function: Callable) -> Callable:
        def limited(*arguments: object) -> object:
            before = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                return function(*arguments)
            finally:
                sys.settrace(before)

        return limited

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._on_line if frame.f_code.co_filename in self._labels else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.used += 1
        if self.used > self._limit:
            raise TooManyLines
        return self._on_line
