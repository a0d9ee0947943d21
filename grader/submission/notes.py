"""What a student is told about the statements that were left out or may go wrong."""

import ast
from collections.abc import Collection

from grader.course.libraries import LibraryRule
from grader.messages import listed, say, shortened
from grader.submission.numpy_names import removed_names
from grader.submission.planning import Plan
from grader.submission.statements import Statement

MAX_NOTES = 40
_SHOWN = 50
_PLACES_SHOWN = 8
# As a handout writes it.
_NOTEBOOK_PLUMBING = ("import grader", "grader.check(", "grader.hint(", "grader.plot(", "sys.path.insert(")


def skipped_notes(plans: Collection[Plan]) -> list[str]:
    """The warnings about what is run, then one note for all that is not."""
    run = {(item.place, item.text) for plan in plans for item in plan.statements}
    scripts = dict.fromkeys(script for plan in plans for script in plan.chosen)
    skipped = dict(entry for plan in plans for entry in plan.submission.sources.skipped)
    for item in (item for script in scripts for item in script.statements):
        if not ((item.place, item.text) in run or item.error) and _is_worth_a_note(item):
            skipped.setdefault(item.place, excerpt(item))
    notes = [note for plan in plans for note in numpy_notes(plan)]
    if skipped:
        place, *others = skipped
        others = shortened(others, _PLACES_SHOWN, "more_places")
        first = f"{place}: {skipped[place]}"
        notes.append(
            say("skipped_several", first=first, places=listed(others))
            if others
            else say("skipped", first=first)
        )
    return notes


def numpy_notes(plan: Plan) -> list[str]:
    """One for each name, where it is first used."""
    places: dict[str, str] = {}
    for place, name in (use for statements in plan.chosen.values() for use in removed_names(statements)):
        places.setdefault(name, place)
    return [say("removed_from_numpy", place=place, name=name) for name, place in places.items()]


def excerpt(statement: Statement) -> str:
    first = statement.text.strip().partition("\n")[0]
    return first if len(first) <= _SHOWN else first[:_SHOWN] + "..."


def capped(notes: list[str]) -> list[str]:
    return shortened(list(dict.fromkeys(notes)), MAX_NOTES, "more_notes")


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
        isinstance(part, ast.Call) for part in statement.walk()
    )
    return not is_plain
