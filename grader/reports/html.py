"""Self-contained pages: a student's feedback, and the class report."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from grader.messages import counted, listed
from grader.reports.faulty_line import faulty_line, faulty_row, first_line
from grader.reports.terminal import LABELS
from grader.reports.text import safe
from grader.result import ExerciseResult

if TYPE_CHECKING:
    from jinja2 import Environment

    from grader.reports.derivation import Row


def render(template: str, **values: object) -> str:
    """feedback.html takes `mark`, `title`, `stamp` and `render_answer`. class.html takes `overview`."""
    return safe(report_environment().get_template(template).render(values))


def points(value: float | None) -> str:
    return "not graded" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


@functools.cache
def report_environment(*folders: Path) -> "Environment":
    """The templates in `folders` may include those of the reports."""
    from grader.reports.highlight import code_lines
    from grader.reports.templating import environment_for

    environment = environment_for(*folders, Path(__file__).with_name("templates"))
    environment.filters.update(
        points=points,
        code_lines=code_lines,
        first_line=first_line,
        faulty_line=faulty_line,
        faulty_row=faulty_row,
        counted=counted,
        listed=listed,
        rows_of=_rows_of,
    )
    environment.globals.update(LABELS=LABELS)
    return environment


def _rows_of(exercise: ExerciseResult) -> "list[Row]":
    """Only a page that shows a derivation pays for loading the typesetter."""
    from grader.reports.derivation import rows_of

    return rows_of(exercise)
