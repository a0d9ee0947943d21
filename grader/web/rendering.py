"""The study page's templates, and the addresses that they link to."""

import functools
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from grader.learner.pieces import TOP
from grader.learner.views import NOT_FINAL, STEPS_ONLY
from grader.learner.workspace import Workspace
from grader.lessons.layout import templates
from grader.lessons.pages import aids_of
from grader.reports.faulty_line import faulty_line
from grader.reports.highlight import with_code
from grader.reports.terminal import marks
from grader.reports.text import safe

# A sign and a word, so that colour is never the only signal.
_STATUSES = {
    "passed": ("✓", "Passed"),
    "failed": ("✗", "Not yet right"),
    "error": ("✗", "Error"),
    "timeout": ("✗", "Out of time"),
    "forbidden": ("✗", "Not allowed"),
    "not_started": ("○", "Not started"),
    "missing": ("?", "Missing"),
    "grader_error": ("?", "The grader failed"),
}


def address_of(workspace: Workspace, page: str) -> str:
    """Empty for a unit that the workspace lacks."""
    if page not in workspace.course.unit_names:
        return f"/{page}"
    return f"/units/{page}" if page in (*workspace.unit_names, *workspace.optional_units) else ""


def render(template: str, workspace: Workspace, **values: object) -> Markup:
    page = _environment().get_template(template).render(values, workspace=workspace)
    return Markup(safe(page))


@functools.cache
def _environment() -> Environment:
    environment = templates(Path(__file__).with_name("templates"))
    environment.filters.update(with_code=with_code, faulty_line=faulty_line)
    environment.globals.update(STATUSES=_STATUSES, TOP=TOP, marks=marks, aids_of=aids_of)
    environment.globals.update(NOT_FINAL=NOT_FINAL, STEPS_ONLY=STEPS_ONLY)
    return environment
