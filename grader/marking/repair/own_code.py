"""The part of a submission that a repair may edit."""

import ast
import copy
import re
from dataclasses import replace

from grader.course.libraries import LibraryRule
from grader.marking.repair.code import Code, Piece
from grader.marking.repair.text import masked
from grader.submission.finding import Definition, Submission
from grader.submission.planning import plan
from grader.submission.slicing import Script
from grader.submission.statements import Statement

_MOST_CHARACTERS = 20_000


def own_code(submission: Submission, name: str, rule: LibraryRule, exercises: list[str]) -> Code | None:
    """An exercise's function and its helpers in the same file. Other exercises are repaired as themselves.

    None where an edited copy would not stand for the function as it is marked.
    """
    script, main = submission.definitions[name].script, submission.definitions[name].statement
    needed = plan(submission, [name])
    if any(_is_starred(node) and not rule.allows(package) for package, node in needed.library_imports()):
        return None
    last = {bound: item for item in needed.chosen[script] for bound in item.binds}
    labels = {cell.label for cell in submission.sources.cells[script.path]}

    def is_editable(item: Statement) -> bool:
        is_plain = not getattr(item.node, "decorator_list", None) and not item.under_main
        is_final = all(last.get(bound) is item for bound in item.binds)
        return bool(item.functions) and is_plain and is_final and item.label in labels

    reached, pending = {main}, [main]
    while pending:
        used = (last[word] for word in pending.pop().uses if word in last and word not in exercises)
        pending += (fresh := {item for item in used if is_editable(item)} - reached)
        reached |= fresh
    own = [*(item for item in needed.chosen[script] if item in reached and item is not main), main]
    if not is_editable(main) or sum(len(item.text) for item in own) > _MOST_CHARACTERS:
        return None
    pieces = (Piece(min(item.functions), item.label, item.line, item.text, item.cell) for item in own)
    return Code(tuple(pieces), frozenset(last) | frozenset(script.binders))


def with_broken_code_planned(submission: Submission, name: str) -> Submission:
    """A copy in which code that does not parse uses each word in it, so that a worker loads what it needs."""
    script = submission.definitions[name].script
    guessed = {
        item: replace(item, uses=set(re.findall(r"\w+", masked(item.text[:_MOST_CHARACTERS]))))
        for item in script.statements
        if item.error
    }
    if not guessed:
        return submission
    planned, again = (
        copy.copy(submission),
        Script(script.path, [guessed.get(item, item) for item in script.statements]),
    )
    planned.definitions = {
        other: Definition(again, guessed.get(item.statement, item.statement))
        if item.script is script
        else item
        for other, item in submission.definitions.items()
    }
    return planned


def _is_starred(node: ast.Import | ast.ImportFrom) -> bool:
    return node.names[0].name == "*"
