"""The study page, put together from its routes and served until Ctrl-C."""

import contextlib
import importlib
import importlib.util
import mimetypes
import zlib
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from grader.errors import GraderError, UsageError, describe
from grader.learner.workspace import Workspace
from grader.lessons.layout import static_files
from grader.reports.text import safe
from grader.web.checking import CheckerThread
from grader.web.exercises import ExerciseRoutes
from grader.web.figures import FigureRoutes
from grader.web.files import FileRoutes
from grader.web.pages import PageRoutes
from grader.web.server import listen, serve


def study(workspace: Workspace, port: int | None, opens_browser: bool) -> None:
    # The browser keeps unsaved text by port, so a workspace asks for the same one each time.
    listener = listen(port, 20000 + zlib.crc32(bytes(workspace.root)) % 10000)
    importlib.import_module("grader.grading.grader")  # two threads that both import it can trip each other
    with contextlib.ExitStack() as stack:
        # Only one thread may run code, as marking it keeps global state. The others never wait for that one.
        functions, derivations, recalling = (
            stack.enter_context(contextlib.closing(CheckerThread(workspace))) for _ in range(3)
        )
        figures = stack.enter_context(contextlib.closing(FigureRoutes(functions.run)))
        routes = [
            *PageRoutes(workspace, functions).routes,
            *FileRoutes(workspace).routes,
            *ExerciseRoutes(workspace, {"function": functions, "derivation": derivations}, recalling).routes,
            *figures.routes,
            *_static_routes(),
        ]
        handlers = dict.fromkeys([UsageError, msgspec.DecodeError, GraderError, OSError, Exception], _refuse)
        serve(Starlette(routes=routes, exception_handlers=handlers), listener, opens_browser)


def _static_routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which no browser runs
    nicegui = importlib.util.find_spec("nicegui")
    assert nicegui and nicegui.origin
    return [
        *(_file_route(f"/static/{name}", path) for name, path in static_files().items()),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        Mount("/codemirror", StaticFiles(directory=Path(nicegui.origin).parent / "elements/codemirror/dist")),
    ]


def _file_route(address: str, path: Path) -> Route:
    return Route(address, lambda _: FileResponse(path))


def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, UsageError | msgspec.DecodeError):
        return PlainTextResponse(safe(str(error)), 400)
    return PlainTextResponse(safe(f"The grader failed: {describe(error)}"), 500)
