"""Verdicts on the saved files, graded only where no remembered one still holds."""

import hashlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec.structs import replace

from grader.course.model import Exercise
from grader.learner import memory
from grader.learner.memory import Bookmarks, Verdict, Verdicts
from grader.learner.work import read_work
from grader.learner.workspace import Workspace
from grader.result import ExerciseResult, Result

if TYPE_CHECKING:  # these load NumPy, which a remembered verdict does not need
    from grader.grading.grader import Grader
    from grader.learner.reach import Reach


class Checker:
    def __init__(self, workspace: Workspace, progress: Callable[[str, int, int], None] | None = None) -> None:
        self.workspace, self._progress = workspace, progress
        self._grader: Grader | None = None
        self._memory = memory.load(workspace, Verdicts)
        if self._memory.rules != (rules := memory.rules_key(workspace)):
            self._memory = Verdicts(rules=rules)
        self.files: dict[str, bytes] = {}
        self.reload()

    def reload(self) -> list[str]:
        """Read the files again, and say which have changed."""
        settings, before = self.workspace.settings, self.files
        self.files = read_work(self.workspace.folder, settings.limits)
        whole = msgspec.msgpack.encode([self.files, settings.units, settings.exercises])
        self._work = hashlib.sha256(whole).hexdigest()[:20]
        return [name for name in {**before, **self.files} if before.get(name) != self.files.get(name)]

    def grade(self, exercises: Sequence[Exercise]) -> Result:
        """Always afresh."""
        grader = self.grader(exercises[0])
        reach = self.reach(exercises)
        grader.exercises = reach.exercises
        result = grader.grade(self.files, self.workspace.root.name)
        self._memory.isolation = result.isolation
        for item in result.exercises:
            self._memory.exercises.pop(item.name, None)
            if item.status != "grader_error":
                self._memory.exercises[item.name] = Verdict(item, self._work, reach.key(item))
        memory.save(self.workspace, self._memory)
        by_name = {item.name: item for item in result.exercises}
        asked = self._total([by_name[item.name] for item in exercises])
        return replace(asked, notes=result.notes, attention=result.attention)

    def recall(self, exercises: Sequence[Exercise]) -> dict[str, ExerciseResult]:
        """The remembered verdicts that still hold."""
        kept = {item: verdict for item in exercises if (verdict := self._memory.exercises.get(item.name))}
        if doubtful := [
            item for item, verdict in kept.items() if verdict.work != self._work and verdict.code
        ]:
            reach = self.reach(doubtful)
            for item in doubtful:
                verdict = kept[item]
                if verdict.code == reach.key(verdict.result):
                    verdict.work = self._work
                    verdict.result.location = reach.submission.answers[item.name].statement.place
            memory.save(self.workspace, self._memory)
        return {item.name: verdict.result for item, verdict in kept.items() if verdict.work == self._work}

    def verdicts(self, exercises: Sequence[Exercise]) -> Result:
        known = self.recall(exercises)
        if stale := [item for item in exercises if item.name not in known]:
            known |= {item.name: item for item in self.grade(stale).exercises}
        return self._total([known[item.name] for item in exercises])

    def first_unfinished(self, preferred: str = "") -> list[ExerciseResult]:
        """The verdicts of the first unit that is unfinished, trying the preferred one first."""
        for unit in sorted(self.workspace.unit_names, key=lambda name: name != preferred):
            results = self.verdicts(self.workspace.exercises_of(unit)).exercises
            if next_of(results):
                return results
        return []

    def current(self) -> ExerciseResult | None:
        """The exercise last worked on or, once that passes, the next one."""
        last = self.workspace.lookup(memory.load(self.workspace, Bookmarks).current)
        results = self.first_unfinished(last.unit if last else "")
        return next_of([item for item in results if last and item.name == last.name]) or next_of(results)

    def bookmark(self, name: str) -> None:
        bookmarks = memory.load(self.workspace, Bookmarks)
        if bookmarks.current != name:
            memory.save(self.workspace, replace(bookmarks, current=name))

    def reach(self, exercises: Sequence[Exercise]) -> "Reach":
        from grader.learner.reach import Reach

        return Reach(self.workspace, self.files, exercises)

    def grader(self, first: Exercise) -> "Grader":
        if self._grader is None:
            from grader.grading.grader import Grader

            # Reading every unit would take as long as checking one, so each grading names its exercises.
            settings = replace(self.workspace.settings, units=(first.unit,), exercises=())
            self._grader = Grader(settings, progress=self._progress, course=self.workspace.course)
        return self._grader

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._grader:
            self._grader.close()

    def _total(self, results: list[ExerciseResult]) -> Result:
        return Result(
            student=self.workspace.root.name,
            score=round(sum(item.score for item in results), 4),
            max_score=round(sum(item.max_score for item in results), 4),
            seed=self.workspace.settings.seed,
            isolation=self._memory.isolation,
            exercises=results,
        )


def is_untouched(result: ExerciseResult) -> bool:
    return result.status in ("not_started", "missing")


def next_of(results: Sequence[ExerciseResult]) -> ExerciseResult | None:
    """What to work on: an attempt that fails comes before an exercise not yet begun."""
    return min((item for item in results if item.status != "passed"), key=is_untouched, default=None)
