"""The requests about one exercise: its verdict, its hints and its solution."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from grader.course.model import Exercise
from grader.errors import UsageError
from grader.learner import memory
from grader.learner.checker import Checker
from grader.learner.checking import check
from grader.learner.first_step import first_step
from grader.learner.hints import deepen
from grader.learner.solution import is_earned, reference_code, worked_derivation
from grader.learner.workspace import Workspace
from grader.settings import Kind
from grader.web.checking import CheckerThread
from grader.web.rendering import render
from grader.web.verdicts import verdict_of


class ExerciseRoutes:
    def __init__(
        self, workspace: Workspace, grading: dict[Kind, CheckerThread], recalling: CheckerThread
    ) -> None:
        self._workspace, self._grading, self._recalling = workspace, grading, recalling
        self.routes = [
            Route("/units/{unit}/remembered", self._remembered),
            self._route("check", _check),
            self._route("verdict", _verdict),
            self._route("hint", _hint),
            self._route("solution", _solution),
            self._route("earned", is_earned),
        ]

    def _route(self, action: str, job: Callable[[Checker, Exercise], object]) -> Route:
        async def respond(request: Request) -> Response:
            exercise = self._workspace.exercise(request.path_params["name"])
            return JSONResponse(
                await self._grading[exercise.kind].run(lambda checker: job(checker, exercise))
            )

        return Route(f"/exercises/{{name}}/{action}", respond, methods=["POST"])

    async def _remembered(self, request: Request) -> Response:
        """What the terminal or another tab has found out. It runs nothing, since code may be half typed."""
        workspace = self._workspace
        exercises = workspace.exercises_of(workspace.unit(request.path_params["unit"]))

        def recall(checker: Checker) -> dict[str, object]:
            known = checker.recall([item for item in exercises if item.kind == "function"])
            levels = memory.load(workspace, memory.Bookmarks).hints
            return {
                "verdicts": {name: verdict_of(checker, result) for name, result in known.items()},
                "hints": {item.name: _hints(workspace, item, levels.get(item.name, 0)) for item in exercises},
            }

        return JSONResponse(await self._recalling.run(recall))


def _check(checker: Checker, exercise: Exercise) -> object:
    result = check(checker, [exercise])
    return verdict_of(checker, result.exercises[0], result.notes)


def _verdict(checker: Checker, exercise: Exercise) -> object:
    """A remembered one will do, and the learner's place in the course stays as it is."""
    return verdict_of(checker, checker.verdicts([exercise]).exercises[0])


def _hint(checker: Checker, exercise: Exercise) -> object:
    workspace, result = checker.workspace, checker.verdicts([exercise]).exercises[0]
    level, step = deepen(workspace, result), first_step(workspace, exercise, result)
    return {
        "verdict": verdict_of(checker, result),
        "advice": step or ("" if exercise.hints else "This exercise has no hints."),
        "hints": _hints(workspace, exercise, level),
    }


def _hints(workspace: Workspace, exercise: Exercise, level: int) -> str:
    return render("hints.html", workspace, exercise=exercise, level=level)


def _solution(checker: Checker, exercise: Exercise) -> object:
    workspace, course = checker.workspace, checker.workspace.course
    if not course.has_solutions:
        raise UsageError("A handout has no solutions.")
    if exercise.kind == "derivation":
        return render("solution.html", workspace, routes=course.derivation(exercise).routes)
    worked, code = worked_derivation(course, exercise), reference_code(course, exercise)
    return render("solution.html", workspace, worked=worked, code=code)
