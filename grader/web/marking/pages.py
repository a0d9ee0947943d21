"""The two pages: the class's progress, and the frame in which a list's answers are marked."""

from collections import defaultdict
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from grader.classroom.folder import short_hash
from grader.classroom.worklists.lists import Worklist
from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.names import hider_for
from grader.classroom.worklists.standing import Progress, progress_of
from grader.web.marking.rendering import discreetly, render


class PageRoutes:
    def __init__(self, live: LiveClass) -> None:
        self._live = live
        self.routes = [
            Route("/", lambda request: self._render("front.html", **self._progress(request))),
            Route("/progress", lambda request: render("progress.html", **self._progress(request))),
            Route("/stamp", lambda _: JSONResponse(live.stamp())),
            Route("/lists/{list}", self._list),
            Route("/lists/{list}/{entry}", self._list),
        ]

    def _list(self, request: Request) -> Response:
        snapshot = self._live.read()
        worklist = snapshot.lists.get(request.path_params["list"]) if snapshot else None
        return self._render("list.html", worklist=_unnamed(worklist)) if worklist else RedirectResponse("/")

    def _progress(self, request: Request) -> dict[str, object]:
        snapshot = self._live.read()
        lists: dict[str, list[tuple[Worklist, Progress]]] = defaultdict(list)
        if snapshot:
            for worklist in snapshot.lists.values():
                lists[worklist.kind].append((_unnamed(worklist), progress_of(snapshot.graded, worklist)))
        lists["mistake"].sort(key=lambda pair: -pair[1].total)
        notes = [self._live.warning, *(snapshot.graded.notes if snapshot else [])]
        return {
            "lists": lists if snapshot else None,
            "problem": discreetly(self._live.problem, self._live, request),
            "notes": [discreetly(note, self._live, request) for note in notes if note],
        }

    def _render(self, template: str, **values: object) -> Response:
        snapshot, root = self._live.snapshot, self._live.folder.root.resolve()
        title = snapshot.graded.title if snapshot else root.name
        return render(template, title=title, folder_key=short_hash(bytes(root)), **values)


def _unnamed(worklist: Worklist) -> Worklist:
    """A group is described by its first member's work, whose name is beside the point."""
    if worklist.kind != "mistake":
        return worklist
    first = next(iter(worklist.entries.values()))
    hide = hider_for(first.students, first.answer)
    return replace(worklist, description=hide(worklist.description), false_line=hide(worklist.false_line))
