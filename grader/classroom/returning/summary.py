"""What `export` prints."""

from pathlib import Path

from grader.classroom.returning.export import Filled
from grader.messages import counted
from grader.reports.html import points
from grader.reports.text import Style, safe


def render_filled(filled: Filled, out: Path, style: Style) -> str:
    head = (
        f"Wrote {counted(filled.count, 'grade')} out of {points(filled.points)} in {filled.column!r}: {out}"
    )
    lists = []
    for title, items in filled.lists.items():
        lines = [style.wrap(item.replace("\n", " "), 2, "- ") for item in items]
        lists.append("\n".join([style.paint(f"{title} ({len(items)})", "bold"), *lines]))
    return "\n\n".join([safe(head), *lists, *map(style.wrap, filled.notes)])
