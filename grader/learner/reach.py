"""The part of a learner's work that some exercises' verdicts depend on."""

import ast
from collections.abc import Mapping, Sequence

from grader.course.folder import digest
from grader.course.model import Exercise
from grader.learner.workspace import Workspace
from grader.result import ExerciseResult
from grader.submission.finding import Submission
from grader.submission.planning import dependencies, plan


class Reach:
    """`exercises` grows by those that they call, since a wrong one is not held against its caller."""

    def __init__(
        self, workspace: Workspace, files: Mapping[str, bytes], exercises: Sequence[Exercise]
    ) -> None:
        self.exercises = list(exercises)
        self._limits = workspace.settings.limits
        while True:
            self.submission = Submission(files, self.exercises, self._limits)
            self._calls = {
                name: [
                    item
                    for other in sorted(dependencies(self.submission, name))
                    if (item := workspace.lookup(other))
                ]
                for name in self.submission.answers
            }
            called = [item for items in self._calls.values() for item in items if item not in self.exercises]
            if not called:
                break
            self.exercises += dict.fromkeys(called)

    def key(self, result: ExerciseResult) -> str:
        """Changes with any code that can change this result. Empty where that could be any code at all."""
        if result.name not in self.submission.answers:
            return ""
        names = [result.name]
        for name in names:
            names += [item.name for item in self._calls.get(name, []) if item.name not in names]
        # An edit above a function moves it, which matters only to feedback that says where it is.
        quotes_lines = " line " in repr((result.message, result.failures))
        parts = [self._code(name, quotes_lines) for name in names]
        return digest([], names, parts, list(self.submission.sources.cells))

    def _code(self, name: str, with_lines: bool) -> object:
        answer = self.submission.answers.get(name)
        if answer is None:
            return None
        whole = plan(self.submission, [name])
        scripts = [(answer.script, [answer.statement]), *whole.chosen.items()]
        statements = [
            (
                script.path,
                item.text,
                item.under_main,
                # A statement's text starts below its decorators.
                [ast.dump(node) for node in getattr(item.node, "decorator_list", [])],
                item.place if with_lines else "",
            )
            for script, items in scripts
            for item in items
        ]
        return statements, whole.data_files(self._limits.scratch_mb << 20)
