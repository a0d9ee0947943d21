"""The part of a stored result that is compared with other students'."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.result import ExerciseResult, Result


@dataclass(frozen=True)
class Answer:
    name: str
    is_derivation: bool
    pieces: tuple[str, ...]  # the answer's text, and then its helpers'
    behaviour: str  # empty unless it is wrong in a way that can be told from other ways
    mistake: str | None
    false_row: int | None  # of a derivation's first false line, from 0
    status: str
    location: str


def answers_in(result: Result) -> Iterator[Answer]:
    written = [item for item in result.exercises if item.source and not item.is_unwritten]
    # Errors and time limits look alike whatever their cause, so only wrong values count.
    wrong = {item.name for item in written if item.status == "failed"}
    suspect_helpers: set[str] = set()
    for item in written:
        helpers = tuple(helper.source for helper in item.helpers)
        behaviour = ""
        if item.name in wrong:
            # One wrong function is one fact, however many others call it.
            functions = {source for source in helpers if source.startswith("def ")}
            if not _calls(item) & (wrong - {item.name}) and not functions & suspect_helpers:
                behaviour = item.behaviour
            suspect_helpers |= functions
        yield Answer(
            name=item.name,
            is_derivation=item.kind == "derivation",
            pieces=(item.source, *helpers),
            behaviour=behaviour,
            mistake=item.mistake,
            false_row=next((step.row for step in item.steps if step.verdict == "false"), None),
            status=item.status,
            location=item.location,
        )


def _calls(item: ExerciseResult) -> set[str]:
    return set(re.findall(r"\b(\w+)\(", item.source)) if item.kind == "function" else set()
