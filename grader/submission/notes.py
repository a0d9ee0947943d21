"""What a student is told about the statements that were left out or went wrong."""

import ast
from collections.abc import Iterable

from grader.course.libraries import LibraryRule
from grader.submission.planning import Plan
from grader.submission.statements import Statement

MAX_NOTES = 40
_SHOWN = 50
_NOTEBOOK_PLUMBING = ("import grader", "grader.check(", "sys.path.insert(")  # as a handout writes it


def skipped_notes(plans: Iterable[Plan]) -> list[str]:
    run: set[Statement] = set()
    everything: dict[Statement, None] = {}
    for plan in plans:
        run.update(plan.statements)
        everything |= dict.fromkeys(item for script in plan.chosen for item in script.statements)
    notes = []
    for statement in everything:
        if statement.error:
            notes.append(f"{statement.place}: {statement.error}")
        elif statement not in run and _is_worth_a_note(statement):
            notes.append(f"{statement.place}: {excerpt(statement)} was skipped, since no exercise needs it")
    return notes


def excerpt(statement: Statement) -> str:
    first = statement.text.strip().partition("\n")[0]
    return first if len(first) <= _SHOWN else first[:_SHOWN] + "..."


def capped(notes: list[str]) -> list[str]:
    unique = list(dict.fromkeys(notes))
    more = len(unique) - MAX_NOTES
    return unique if more <= 0 else [*unique[:MAX_NOTES], f"and {more} more notes"]


def _is_worth_a_note(statement: Statement) -> bool:
    node = statement.node
    if statement.text.startswith(_NOTEBOOK_PLUMBING):
        return False
    if isinstance(node, ast.Import | ast.ImportFrom):
        module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
        return bool(module and not LibraryRule().allows(module))
    does_nothing = isinstance(node, ast.Pass | ast.Expr) and not statement.uses
    if statement.is_definition or statement.under_main or does_nothing:
        return False
    # A plain constant or type alias does nothing when run.
    is_plain = isinstance(node, ast.Assign | ast.AnnAssign) and not any(
        isinstance(part, ast.Call) for part in ast.walk(node)
    )
    return not is_plain
