"""The address at which a moving figure is drawn."""

import functools
from collections.abc import Awaitable, Callable, Mapping

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from grader.errors import UsageError
from grader.learner.checker import Checker
from grader.learner.figures import Figures, find_figure

# Runs a job on the one thread that checks, with a checker that has just read the files.
WithChecker = Callable[[Callable[[Checker], Response]], Awaitable[Response]]


class FigureRoutes:
    def __init__(self, with_checker: WithChecker) -> None:
        self._with_checker, self._figures = with_checker, Figures()
        self.routes = [Route("/figures/{name}", self._redraw)]

    def close(self) -> None:
        """To be called before the checker is closed."""
        self._figures.close()

    async def _redraw(self, request: Request) -> Response:
        name = request.path_params["name"]
        positions = {key: value for key, value in request.query_params.items() if key != "token"}
        return await self._with_checker(functools.partial(self._draw, name, positions))

    def _draw(self, name: str, positions: Mapping[str, str], checker: Checker) -> Response:
        if not (figure := find_figure(checker.workspace, name)):
            return PlainTextResponse("There is no such figure.", 404)
        try:
            values = figure.values_at(positions)
        except UsageError as error:
            return PlainTextResponse(str(error), 400)
        return HTMLResponse(self._figures.draw(checker, figure, values))
