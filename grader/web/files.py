"""The requests that read and change the learner's files."""

import threading

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from grader.engine import digest
from grader.learner import memory
from grader.learner.editing import ChangedElsewhere, Document, documents_of, save
from grader.learner.reset import reset
from grader.learner.workspace import Workspace
from grader.learner.written import Documents


class FileRoutes:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._writing = threading.Lock()  # or two tabs could both find the file unchanged
        self.routes = [
            Route("/stamp", self._stamp),
            Route("/units/{unit}/files", self._read),
            Route("/files", self._save, methods=["PUT"]),
            Route("/exercises/{name}/reset", self._reset, methods=["POST"]),
        ]

    def _stamp(self, _: Request) -> Response:
        workspace = self._workspace
        documents = digest([], Documents(workspace).stamp()) if workspace.settings.questions else ""
        return JSONResponse(memory.stamp(workspace) + documents)

    def _read(self, request: Request) -> Response:
        unit = self._workspace.unit(request.path_params["unit"])
        return JSONResponse(msgspec.to_builtins(documents_of(self._workspace, unit)))

    async def _save(self, request: Request) -> Response:
        document = msgspec.json.decode(await request.body(), type=Document)

        def write() -> str:
            with self._writing:
                return save(self._workspace, document)

        try:
            return JSONResponse(await run_in_threadpool(write))
        except ChangedElsewhere:
            return Response(f"{document.path} was changed elsewhere.", 409, media_type="text/plain")

    def _reset(self, request: Request) -> Response:
        with self._writing:
            return JSONResponse(reset(self._workspace, request.path_params["name"]))
