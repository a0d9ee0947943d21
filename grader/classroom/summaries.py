"""What `grade-class` prints."""

from collections.abc import Sequence

from grader.classroom.publishing import Outcome
from grader.messages import counted, shortened
from grader.reports.html import points
from grader.reports.text import Style, safe

_SHOWN = 15


def render_outcome(outcome: Outcome, style: Style) -> str:
    overview = outcome.overview
    handed = len(overview.lines) - len(overview.absent)
    origin = "" if outcome.source == "plain" else f" from {outcome.source.title()}"
    head = f"{counted(handed, 'submission')}{origin}: "
    head += f"{outcome.graded} graded, {handed - outcome.graded} unchanged."
    if averages := ", ".join(f"{name} {points(value)}" for name, value in overview.averages.items()):
        head += f" {averages.capitalize()}, out of {points(overview.max_score)}."
    students = [
        f"{line.student.person.label}: {' '.join(line.attention)}" for line in overview.needing_attention
    ]
    # A warning on the whole class is often the cause of every line below it.
    attention = _first_few(overview.warnings) + _first_few(students)
    moved = [f"{student.person.label}: {points(old)} -> {points(new)}" for student, old, new in outcome.moved]
    absent = ", ".join(line.student.person.label for line in overview.absent)
    blocks = [
        style.wrap(head),
        _listed("Needs attention", attention, style),
        _listed("No submission", [absent] if absent else [], style),
        _listed("Scores that moved", moved, style),
        *map(style.wrap, outcome.notes),
        safe(f"Report:    {outcome.folder.index}\nGradebook: {outcome.folder.gradebook}"),
    ]
    return "\n\n".join(filter(None, blocks))


def _first_few(lines: list[str]) -> list[str]:
    return shortened(lines, _SHOWN, "more_in_report")


def _listed(title: str, items: Sequence[str], style: Style) -> str:
    lines = [style.wrap(item.replace("\n", " "), 2, "- ") for item in items]
    return "\n".join([style.paint(title, "bold"), *lines]) if items else ""
