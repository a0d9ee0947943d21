"""The study page, put together from its routes and served until Ctrl-C."""

import contextlib
import importlib
import importlib.util
from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from grader.learner.workspace import Workspace
from grader.web.application import application
from grader.web.checking import CheckerThread
from grader.web.exercises import ExerciseRoutes
from grader.web.figures import FigureRoutes
from grader.web.files import FileRoutes
from grader.web.pages import PageRoutes
from grader.web.server import listen, serve


def study(workspace: Workspace, port: int | None, opens_browser: bool) -> None:
    listener = listen(port, workspace.root)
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
            _editor_files(),
        ]
        serve(application(routes), listener, opens_browser)


def _editor_files() -> Mount:
    nicegui = importlib.util.find_spec("nicegui")
    assert nicegui and nicegui.origin
    folder = Path(nicegui.origin).parent / "elements/codemirror/dist"
    return Mount("/codemirror", StaticFiles(directory=folder))
