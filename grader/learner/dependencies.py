"""The part of a learner's work that some exercises' verdicts depend on."""

from collections.abc import Mapping, Sequence

from grader.course.model import Exercise
from grader.engine import digest
from grader.learner.workspace import Workspace
from grader.result import ExerciseResult
from grader.submission.derivations import writing_of
from grader.submission.finding import Submission
from grader.submission.planning import dependencies, plan


class Dependencies:
    """`exercises` grows by those that they call, since a wrong one is not held against its caller."""

    def __init__(
        self, workspace: Workspace, files: Mapping[str, bytes], exercises: Sequence[Exercise]
    ) -> None:
        self.exercises, self._limits = list(exercises), workspace.settings.limits
        if workspace.settings.questions or any(item.kind == "derivation" for item in exercises):
            self.submission = workspace.submission(files, exercises)
        else:
            self.submission = Submission(files, exercises, self._limits)
        self._callees: dict[str, list[str]] = {}
        for exercise in self.exercises:
            if self.submission.find(exercise):
                names = sorted(dependencies(self.submission, exercise.name))
                # A helper that has the name of an optional exercise is only a helper, as it is for the mark.
                units = (*workspace.unit_names, exercise.unit)
                found = filter(None, map(workspace.lookup, names))
                called = [item for item in found if item.kind == "function" and item.unit in units]
                self._callees[exercise.name] = [item.name for item in called]
                self.exercises += [item for item in called if item not in self.exercises]

    def key(self, result: ExerciseResult) -> str:
        """Changes with any code that can change this result. Empty where that could be any code at all."""
        if result.kind == "derivation":
            return self._writing_key(next(item for item in self.exercises if item.name == result.name))
        if result.name not in self.submission.definitions:
            return ""
        names = [result.name]
        for name in names:
            names += [other for other in self._callees.get(name, []) if other not in names]
        # An edit above a function moves it, which matters only to feedback that may say where it is.
        with_lines = bool(result.failures)
        parts = [self._code(name, with_lines) for name in names if name in self.submission.definitions]
        return digest([], names, parts, list(self.submission.sources.cells))

    def _writing_key(self, exercise: Exercise) -> str:
        writings = self.submission.writings
        graded = [writing_of(section) for section in writings.versions(exercise.name)[:1]]
        return digest([], graded, writings.answer(exercise.name) is None and writings.why_unwritten(exercise))

    def _code(self, name: str, with_lines: bool) -> object:
        needed, described = plan(self.submission, [name]), []
        for item in [self.submission.definitions[name].statement, *needed.statements]:
            # A statement's text starts below its decorators.
            top = min((node.lineno for node in getattr(item.node, "decorator_list", [])), default=item.line)
            decorators = [self.submission.source_line(item.label, line) for line in range(top, item.line)]
            described.append(
                (item.place if with_lines else item.label, item.text, item.under_main, decorators)
            )
        return described, needed.data_files(self._limits.scratch_mb << 20)
