"""Verdicts on the saved files, graded only where no remembered one still holds."""

import contextlib
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.engine import digest
from grader.learner import memory
from grader.learner.dependencies import Dependencies
from grader.learner.memory import Bookmarks, Verdict, Verdicts
from grader.learner.workspace import Workspace
from grader.result import ExerciseResult, Result, result_of
from grader.settings import Progress, no_progress

if TYPE_CHECKING:
    from grader.grading.grader import Grader


class Checker(contextlib.ExitStack):
    def __init__(self, workspace: Workspace, progress: Progress = no_progress) -> None:
        super().__init__()
        self.workspace, self._progress = workspace, progress
        self._memory = Verdicts(rules=memory.rules_key(workspace))
        self.reload_verdicts()
        self.files: dict[str, bytes] = {}
        self.reload()

    def reload_verdicts(self) -> None:
        """Take over those that another command has stored."""
        stored = memory.load(self.workspace, Verdicts)
        if stored.rules == self._memory.rules:
            self._memory = stored

    def reload(self) -> list[str]:
        """Read the files again, and say which have changed."""
        settings, before = self.workspace.settings, self.files
        self.files = self.workspace.read_work()
        self._work = digest([], self.files, settings.units, settings.exercises)
        return [name for name in {**before, **self.files} if before.get(name) != self.files.get(name)]

    def grade(self, exercises: Sequence[Exercise]) -> Result:
        """Always afresh."""
        needed = self.dependencies(exercises)
        result = self.grader.grade(self.files, self.workspace.root.name, needed.exercises)
        self._memory.isolation = result.isolation
        for item in result.exercises:
            self._memory.exercises.pop(item.name, None)
            if item.status != "grader_error":
                self._memory.exercises[item.name] = Verdict(item, self._work, needed.key(item))
        memory.save(self.workspace, self._memory)
        asked = self._result(result.exercises[: len(exercises)])
        return replace(asked, notes=result.notes, attention=result.attention)

    def recall(self, exercises: Sequence[Exercise]) -> dict[str, ExerciseResult]:
        """The remembered verdicts that still hold."""
        kept = {item: verdict for item in exercises if (verdict := self._memory.exercises.get(item.name))}
        if doubtful := [
            item for item, verdict in kept.items() if verdict.work != self._work and verdict.code
        ]:
            needed = self.dependencies(doubtful)
            for item in doubtful:
                verdict = kept[item]
                if verdict.code == needed.key(verdict.result):
                    verdict.work = self._work
                    if definition := needed.submission.definitions.get(item.name):
                        verdict.result.location = definition.statement.place
                        verdict.result.source_line = definition.statement.line
            memory.save(self.workspace, self._memory)
        return {item.name: verdict.result for item, verdict in kept.items() if verdict.work == self._work}

    def verdicts(self, exercises: Sequence[Exercise]) -> Result:
        known = self.recall(exercises)
        if stale := [item for item in exercises if item.name not in known]:
            known |= {item.name: item for item in self.grade(stale).exercises}
        return self._result([known[item.name] for item in exercises])

    def first_unfinished(self, preferred: str = "") -> list[ExerciseResult]:
        """The verdicts of the first unit that is unfinished, trying the preferred one first."""
        for unit in sorted(self.workspace.unit_names, key=lambda name: name != preferred):
            results = self.verdicts(self.workspace.exercises_of(unit)).exercises
            if failing(results):
                return results
        return []

    def current(self) -> ExerciseResult | None:
        """The exercise last worked on or, once that passes, the next one. Never an optional one."""
        last = self._bookmarked()
        if last and last.unit not in self.workspace.unit_names:
            last = None
        results = self.first_unfinished(last.unit if last else "")
        if last and last.kind == "derivation" and (own := next_of(self.verdicts([last]).exercises)):
            return own
        results = results or self.verdicts(self.workspace.exercises).exercises
        return next_of([item for item in results if last and item.name == last.name]) or next_of(results)

    def named_or_last(self, name: str | None) -> ExerciseResult | None:
        """With no name, a learner who is in the middle of an optional unit stays in it."""
        if name:
            return self.verdicts([self.workspace.exercise(name)]).exercises[0]
        last = self._bookmarked()
        if last and last.unit in self.workspace.optional_units:
            results = self.verdicts(self.workspace.exercises_of(last.unit)).exercises
            own = [item for item in results if item.name == last.name]
            return next_of(own) or next_of(results) or self.current()
        return self.current()

    def bookmark(self, name: str) -> None:
        bookmarks = memory.load(self.workspace, Bookmarks)
        if bookmarks.current != name:
            memory.save(self.workspace, replace(bookmarks, current=name))

    def dependencies(self, exercises: Sequence[Exercise]) -> Dependencies:
        return Dependencies(self.workspace, self.files, exercises)

    @functools.cached_property
    def grader(self) -> "Grader":
        from grader.grading.grader import Grader  # it loads NumPy, which a remembered verdict does not need

        grader = Grader(self.workspace.settings, progress=self._progress, course=self.workspace.course)
        return self.enter_context(grader)

    def _bookmarked(self) -> Exercise | None:
        return self.workspace.lookup(memory.load(self.workspace, Bookmarks).current)

    def _result(self, results: list[ExerciseResult]) -> Result:
        settings = self.workspace.settings
        return result_of(
            self.workspace.root.name, results, settings.seed, self._memory.isolation, settings.scoring
        )


def failing(results: Sequence[ExerciseResult]) -> list[ExerciseResult]:
    """Those that keep a unit unfinished."""
    return [item for item in results if item.status != "passed" and not item.is_unwritten_derivation]


def next_of(results: Sequence[ExerciseResult]) -> ExerciseResult | None:
    """What to work on: an attempt that fails comes before an exercise not yet begun.

    A derivation that the learner has gone past, by passing a later function, comes last of all.
    """
    passed = [row for row, item in enumerate(results) if item.kind == "function" and item.status == "passed"]

    def lateness(row: int) -> tuple[bool, bool]:
        item = results[row]
        return item.is_unwritten, item.is_unwritten_derivation and row < max(passed, default=0)

    waiting = [row for row, item in enumerate(results) if item.status != "passed"]
    return results[min(waiting, key=lateness)] if waiting else None
