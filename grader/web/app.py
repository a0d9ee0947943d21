"""The study page's addresses."""

import zlib
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from grader.learner.workspace import Workspace
from grader.web.server import listen, serve

_HERE = Path(__file__).parent


def study(workspace: Workspace, port: int | None, opens_browser: bool) -> None:
    def unit_page(request: Request) -> HTMLResponse:
        unit = workspace.unit(request.path_params["unit"])
        return HTMLResponse(f'<!doctype html><html lang="en"><title>{unit}</title><main data-unit="{unit}">')

    # The browser keeps unsaved text by port, so a workspace asks for the same one each time.
    listener = listen(port, 20000 + zlib.crc32(bytes(workspace.root.resolve())) % 10000)
    routes = [
        Route("/", lambda _: HTMLResponse("<!doctype html><title>Course</title>")),
        Route("/units/{unit}", unit_page),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
    ]
    serve(Starlette(routes=routes), listener, opens_browser)
