"""The marking page, put together from its routes and served until Ctrl-C."""

from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from grader.classroom.worklists.live import LiveClass
from grader.web.application import application
from grader.web.marking.answers import AnswerRoutes
from grader.web.marking.marks import MarkRoutes
from grader.web.marking.pages import PageRoutes
from grader.web.server import listen, serve


def mark(live: LiveClass, port: int | None, opens_browser: bool) -> None:
    listener = listen(port, live.folder.root.resolve())
    live.read()
    routes = [
        *MarkRoutes(live).routes,
        *AnswerRoutes(live).routes,
        *PageRoutes(live).routes,
        Mount("/marking", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    serve(application(routes), listener, opens_browser)
