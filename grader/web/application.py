"""What the study page and the marking page share: their static files, and errors given in words."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from grader.errors import GraderError, UsageError, describe
from grader.lessons.layout import static_files
from grader.reports.text import safe


def application(routes: Sequence[BaseRoute]) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which no browser runs
    static = [
        *(_file_route(f"/static/{name}", path) for name, path in static_files().items()),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    handlers = dict.fromkeys([UsageError, msgspec.DecodeError, GraderError, OSError, Exception], _refuse)
    return Starlette(routes=[*routes, *static], exception_handlers=handlers)


def _file_route(address: str, path: Path) -> Route:
    return Route(address, lambda _: FileResponse(path))


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, UsageError | msgspec.DecodeError):
        return PlainTextResponse(safe(str(error)), 400)
    return PlainTextResponse(safe(f"The grader failed: {describe(error)}"), 500)
