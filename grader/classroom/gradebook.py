"""gradebook.csv."""

from collections.abc import Iterable

from grader.classroom.marks import Mark

_COLUMNS = ("student", "name", "score", "max_score", "late", "late_penalty", "override")


def header(exercises: Iterable[str]) -> list[str]:
    return [*_COLUMNS, *exercises, "attention"]


def row(mark: Mark) -> list[str]:
    student = mark.student
    overrides = [
        f"{name} set to {_number(item.score)}" + (f": {item.reason}" if item.reason else "")
        for name, item in mark.overrides.items()
    ]
    return [
        student.person.id,
        student.person.name,
        _number(mark.score),
        _number(mark.result.max_score),
        student.late,
        f"{_number(100 * student.penalty)}%" if student.penalty else "",
        " | ".join(overrides),
        *(_number(mark.score_of(exercise)) for exercise in mark.result.exercises),
        " | ".join(["No submission."] * student.absent + mark.attention),
    ]


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")
