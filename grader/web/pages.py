"""The pages: the course at a glance, each unit, the glossary and the notation."""

import functools

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from grader.learner import views
from grader.learner.checker import Checker
from grader.learner.workspace import Workspace
from grader.learner.written import answers_of
from grader.lessons.pages import aids_of, render_aid, render_lesson
from grader.web.checking import CheckerThread
from grader.web.questions import QuestionRoutes
from grader.web.rendering import address_of, render


class PageRoutes:
    def __init__(self, workspace: Workspace, grading: CheckerThread) -> None:
        self._workspace, self._grading = workspace, grading
        self._address = functools.partial(address_of, workspace)
        self.routes = [
            Route("/", self._course),
            Route("/progress", self._progress, methods=["POST"]),
            Route("/units/{unit}", self._unit),
            *(Route(f"/{name}", self._aid) for name in aids_of(workspace.course)),
            *(QuestionRoutes(workspace).routes if workspace.settings.questions else ()),
        ]

    def _course(self, _: Request) -> HTMLResponse:
        """It waits for no check. The page asks for the progress afterwards."""
        return HTMLResponse(render("course.html", self._workspace, results=None, answers=[]))

    async def _progress(self, _: Request) -> HTMLResponse:
        def progress(checker: Checker) -> str:
            workspace = self._workspace
            total = views.totalled(workspace, checker.verdicts(workspace.exercises))
            return render(
                "progress.html",
                workspace,
                results=total.exercises + checker.verdicts(workspace.optional_exercises).exercises,
                total=total,
                answers=answers_of(workspace),
                current=checker.current(),
                counting=functools.partial(views.counting, workspace),
                caveats=views.caveats,
            )

        return HTMLResponse(await self._grading.run(progress))

    def _unit(self, request: Request) -> HTMLResponse:
        workspace = self._workspace
        unit = workspace.unit(request.path_params["unit"])
        exercises = workspace.exercises_of(unit)
        lesson = render_lesson(workspace.course, unit, exercises, self._address)
        body, first = lesson.html, next((item for item in exercises if item.kind == "function"), None)
        for item in exercises:
            place = Markup('<section data-exercise="{}"></section>').format(item.name)
            body = body.replace(
                place, render("exercise.html", workspace, unit=unit, exercise=item, is_first=item is first)
            )
        later = (
            workspace.unit_names[workspace.unit_names.index(unit) + 1 :]
            if unit in workspace.unit_names
            else []
        )
        page = render(
            "unit.html", workspace, unit=unit, title=lesson.title, body=body, exercises=exercises, later=later
        )
        return HTMLResponse(page)

    def _aid(self, request: Request) -> HTMLResponse:
        lesson = render_aid(self._workspace.course, request.url.path.lstrip("/"), self._address)
        return HTMLResponse(render("page.html", self._workspace, title=lesson.title, body=lesson.html))
