"""The marking page's templates, and what it says when names are hidden."""

import functools
from pathlib import Path

from jinja2 import Environment
from starlette.requests import Request
from starlette.responses import HTMLResponse

from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.names import NameHider
from grader.lessons.markdown import render_answer, render_line, render_markdown
from grader.messages import counted
from grader.reports.html import report_environment
from grader.reports.text import safe


def render(template: str, **values: object) -> HTMLResponse:
    return HTMLResponse(safe(_environment().get_template(template).render(values)))


def hides_names(request: Request) -> bool:
    """Unless they are asked for, so that a page shows none before its script has read the choice."""
    return request.query_params.get("names") != "shown"


def discreetly(text: str, live: LiveClass, request: Request) -> str:
    """For a message, which may quote any line of marks.csv."""
    if not (text and hides_names(request)):
        return safe(text)
    record = live.folder.read_record()
    return safe(NameHider(record.students if record else ())(text))


@functools.cache
def _environment() -> Environment:
    """With the templates of the student's page, to show a derivation as that does."""
    environment = report_environment(Path(__file__).with_name("templates"))
    environment.filters.update(written=render_answer, line=render_line, markdown=render_markdown)
    environment.globals.update(counted=counted)
    return environment
