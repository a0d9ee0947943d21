"""The page on which a learner answers the questions that a person marks."""

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from grader.learner.editing import question_documents
from grader.learner.workspace import Workspace
from grader.learner.written import answers_of
from grader.lessons.markdown import render_answer
from grader.web.rendering import render


class QuestionRoutes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.routes = [
            Route("/questions", self._page),
            Route("/questions/files", self._files),
            Route("/questions/answers", self._answers),
        ]

    def _page(self, _: Request) -> Response:
        return HTMLResponse(render("questions.html", self._workspace, title="Questions marked by hand"))

    def _files(self, _: Request) -> Response:
        return JSONResponse(msgspec.to_builtins(question_documents(self._workspace)))

    def _answers(self, _: Request) -> Response:
        workspace = self._workspace
        return JSONResponse(
            {
                answer.name: {
                    "badge": render("answered.html", workspace, answer=answer),
                    "panel": render("answer.html", workspace, answer=answer, text=render_answer(answer.text)),
                }
                for answer in answers_of(workspace)
            }
        )
