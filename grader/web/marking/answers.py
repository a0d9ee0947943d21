"""The requests for an answer, and for the files that came with it."""

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from grader.classroom.worklists.lists import Entry
from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.names import hider_for, without_names
from grader.errors import UsageError
from grader.reports.text import safe
from grader.result import ExerciseResult, WrittenAnswer
from grader.web.marking.rendering import hides_names, render

_PDF = "application/pdf"
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # not SVG, which can hold a script
# A student's file must never become a page of this server. A browser's PDF viewer cannot start in a sandbox.
_PDF_POLICY = "default-src 'none'; frame-ancestors 'self'"
_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"


class AnswerRoutes:
    def __init__(self, live: LiveClass) -> None:
        self._live = live
        self.routes = [
            Route("/lists/{list}/{entry}/answer", self._answer),
            Route("/lists/{list}/{entry}/files/{digest}", self._file),
        ]

    def _answer(self, request: Request) -> Response:
        entry, is_hidden = self._entry(request), hides_names(request)
        if request.query_params.get("answer") != entry.digest:
            raise UsageError("It has just been replaced by a new one.")
        answer = _shown(entry, is_hidden)
        files = request.url.path.removesuffix("answer") + "files"
        values = {"files": files, "PDF": _PDF, "PICTURES": _PICTURES, "hides_names": is_hidden}
        if isinstance(answer, ExerciseResult):
            notes = map(hider_for(entry.students, entry.answer), entry.notes) if is_hidden else entry.notes
            return render("exercise.html", exercise=answer, notes=list(notes), **values)
        return render("written.html", answer=answer, is_absent=entry.is_absent, **values)

    def _file(self, request: Request) -> Response:
        attachments = _shown(self._entry(request), hides_names(request)).attachments
        attachment = next(
            (item for item in attachments if item.digest == request.path_params["digest"]), None
        )
        if attachment is None or not (path := self._live.folder.attachment_file(attachment)).is_file():
            raise UsageError("This file is not in the class's folder. Run grade-class again.")
        is_shown = attachment.media_type in (_PDF, *_PICTURES)
        return FileResponse(
            path,
            headers={"Content-Security-Policy": _PDF_POLICY if attachment.media_type == _PDF else _POLICY},
            media_type=attachment.media_type if is_shown else "application/octet-stream",
            filename=safe(attachment.name.rpartition("/")[2]),
            content_disposition_type="inline" if is_shown else "attachment",
        )

    def _entry(self, request: Request) -> Entry:
        """From the class as it was last read, so that no save or run keeps an answer waiting."""
        snapshot = self._live.snapshot
        worklist = snapshot.lists.get(request.path_params["list"]) if snapshot else None
        entry = worklist.entries.get(request.path_params["entry"]) if worklist else None
        if entry is None:
            raise UsageError("It is no longer in this list.")
        return entry


def _shown(entry: Entry, is_hidden: bool) -> WrittenAnswer | ExerciseResult:
    return without_names(entry.answer, hider_for(entry.students, entry.answer)) if is_hidden else entry.answer
