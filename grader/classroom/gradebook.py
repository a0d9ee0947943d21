"""The rows of gradebook.csv."""

from collections.abc import Iterable

from grader.classroom.by_hand.sheet import plain_number
from grader.classroom.marks import Mark
from grader.classroom.zeros import explain_zero_total
from grader.messages import listed


def gradebook_header(names: Iterable[str]) -> list[str]:
    first = ["student", "name", "score", "max_score", "late", "late_penalty", "override"]
    return [*first, *names, "attention"]


def gradebook_row(mark: Mark) -> list[str]:
    student, items = mark.student, mark.items.values()
    changes = [
        f"{name} set to {_cell(item.score)}" + (f": {item.reason}" if item.reason else "")
        for name, item in mark.overrides.items()
    ]
    changes += [f"{item.name}: {item.comment}" for item in items if item.set_by == "correction"]
    attention = [
        "No submission." if mark.is_missing else "",
        f"Not marked yet: {listed(mark.unmarked)}." if mark.unmarked else "",
        explain_zero_total(mark),
        *mark.attention,
    ]
    return [
        student.person.id,
        student.person.name,
        _cell(mark.score),
        _cell(mark.max_score),
        student.late,
        f"{_cell(100 * student.penalty)}%" if student.penalty else "",
        " | ".join(changes),
        *(_cell(item.score) for item in items),
        " | ".join(filter(None, attention)),
    ]


def _cell(value: float | None) -> str:
    return "" if value is None else plain_number(value)
