"""Every edit that could undo a slip in code that runs."""

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import TracedCode
from grader.marking.slips import arrays, calls, conditions, indices, names, operators, statements

_RULES = (
    *operators.RULES,
    *names.RULES,
    *calls.RULES,
    *conditions.RULES,
    *arrays.RULES,
    *indices.RULES,
    *statements.RULES,
)


def slip_edits(code: TracedCode) -> list[Edit]:
    """The likeliest first."""
    found = {edit.changes: edit for rule in reversed(_RULES) for edit in reversed(list(rule(code)))}
    return sorted(
        (edit for edit in reversed(found.values()) if edit.changes),
        key=lambda edit: (not edit.is_evident, edit.nature != "python", edit.rank),
    )
