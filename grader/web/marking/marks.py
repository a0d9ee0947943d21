"""The requests that read and change marks, rubrics and reports."""

import json
from typing import Any

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from grader.classroom.by_hand.sheet import plain_number
from grader.classroom.graded import GradedClass
from grader.classroom.worklists.drafts import Draft, as_typed
from grader.classroom.worklists.lists import Entry, Worklist
from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.rubrics import RubricItem
from grader.classroom.worklists.standing import standing_of
from grader.errors import UsageError
from grader.lessons.markdown import render_line
from grader.messages import counted
from grader.reports.text import safe
from grader.result import ExerciseResult
from grader.web.marking.rendering import discreetly, hides_names


class _RubricEdit(Struct):
    seen: dict[str, float]
    items: list[RubricItem]


class MarkRoutes:
    def __init__(self, live: LiveClass) -> None:
        self._live = live
        self.routes = [
            Route("/lists/{list}/marks", self._read),
            Route("/marks", self._save, methods=["PUT"]),
            Route("/lists/{list}/rubric", self._change_rubric, methods=["PUT"]),
            Route("/reports", self._refresh_reports, methods=["POST"]),
        ]

    def _read(self, request: Request) -> Response:
        snapshot, is_hidden = self._live.read(), hides_names(request)
        problem = discreetly(self._live.problem, self._live, request)
        worklist = snapshot.lists.get(request.path_params["list"]) if snapshot else None
        if snapshot is None or worklist is None:
            gone = "The class was graded again, and no answer is in this list now."
            return _json({"entries": [], "problem": problem or gone})
        question = worklist.question
        entries = [
            _described(snapshot.graded, worklist, entry) | {"label": _label(entry, place, is_hidden)}
            for place, entry in enumerate(worklist.in_order(is_hidden), 1)
        ]
        rubric = [
            {"text": text, "html": str(render_line(text)), "points": points}
            for text, points in question.rubric.items()
        ]
        rule = f"Items count from {question.score_for([]):g}." if rubric else ""
        return _json(
            {"kind": worklist.kind, "points": question.points, "rubric": rubric, "rule": rule}
            | {"entries": entries, "run": snapshot.run, "problem": problem, "warning": self._live.warning}
        )

    async def _save(self, request: Request) -> Response:
        drafts = msgspec.json.decode(await request.body(), type=list[Draft])

        def save() -> Response:
            replies = []
            saved, snapshot = self._live.save(drafts), self._live.snapshot
            reasons = {reply.reason for reply in saved}
            shown = {reason: discreetly(reason, self._live, request) for reason in reasons}
            for draft, reply in zip(drafts, saved, strict=True):
                replies.append(dict[str, Any](status=reply.status, reason=shown[reply.reason]))
                worklist = snapshot.lists.get(draft.list) if snapshot else None
                if snapshot and worklist and (entry := worklist.entries.get(draft.entry)):
                    replies[-1]["entry"] = _described(snapshot.graded, worklist, entry)
            return _json(replies)

        return await run_in_threadpool(save)

    async def _change_rubric(self, request: Request) -> Response:
        edit = msgspec.json.decode(await request.body(), type=_RubricEdit)
        name = request.path_params["list"]
        try:
            moved = await run_in_threadpool(self._live.change_rubric, name, edit.seen, edit.items)
        except UsageError as error:
            raise UsageError(discreetly(str(error), self._live, request)) from None
        return PlainTextResponse(
            f"The rubric is saved. It moved the score of {counted(len(moved), 'student')}."
        )

    def _refresh_reports(self, request: Request) -> Response:
        try:
            outcome = self._live.refresh_reports()
        except UsageError as error:
            raise UsageError(discreetly(str(error), self._live, request)) from None
        summary = f"Refreshed. {counted(len(outcome.moved), 'total')} changed."
        return PlainTextResponse(safe(" ".join([summary, *outcome.notes])))


def _described(graded: GradedClass, worklist: Worklist, entry: Entry) -> dict[str, Any]:
    standing = standing_of(graded, worklist, entry)
    return {
        "key": entry.key,
        "answer": entry.digest,
        "version": standing.version,
        "state": standing.state,
        "mark": msgspec.to_builtins(as_typed(standing.mark, worklist.question)),
        "score": "" if standing.mark.score is None else plain_number(standing.mark.score),
        "automatic": entry.answer.score if isinstance(entry.answer, ExerciseResult) else 0,
        "is_settled_together": worklist.is_settled_together(entry),
        "flag": standing.flag,
        "notes": standing.notes,
    }


def _label(entry: Entry, place: int, is_hidden: bool) -> str:
    if is_hidden:
        return f"Answer {place}"
    labels = ", ".join(student.person.label for student in entry.students)
    return safe(f"{group}: {labels}" if (group := entry.students[0].group) else labels)


def _json(content: object) -> Response:
    """In ASCII, which can spell even the lone surrogates that a file's name may hold."""
    return Response(json.dumps(content), media_type="application/json")
