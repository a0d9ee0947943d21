"""A submission's functions, kept callable in a worker that is replaced after each fault."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.settings import Settings
from grader.submission.finding import Submission
from grader.submission.notes import excerpt
from grader.submission.planning import plan
from grader.submission.statements import Statement
from grader.testing.trial import Runner
from grader.wire.messages import Outcome
from grader.wire.values import holds_axes
from grader.workers.launcher import Launcher
from grader.workers.watchdog import Clock, Fault
from grader.workers.worker import Worker


class Host:
    """Its exercises must all allow the same libraries."""

    def __init__(
        self,
        course: Course,
        settings: Settings,
        launcher: Launcher,
        clock: Clock,
        submission: Submission,
        exercises: Sequence[Exercise],
    ) -> None:
        self._course, self._settings, self._launcher, self._clock = course, settings, launcher, clock
        self.plan = plan(submission, [exercise.name for exercise in exercises])
        self.notes: list[str] = []
        self._allowed = settings.allowed_in(exercises[0].unit)
        self._banned = sorted({name for exercise in exercises for name in course.banned[exercise.unit]})
        self._draws = False
        self._left_out: dict[Statement, str] = {}
        self._worker: Worker | None = None
        self._has_loaded = False

    @contextlib.contextmanager
    def serving(
        self, exercise: Exercise, replacements: Mapping[str, Callable] | None = None
    ) -> Iterator[Runner]:
        """A runner for one exercise. `replacements` stand in for other functions of the student's."""
        begun: Worker | None = None

        def run(payloads: list[bytes], callables: list[Callable]) -> list[Outcome]:
            nonlocal begun
            if not self._draws and holds_axes(payloads[0]):
                # Matplotlib is loaded before a worker is confined, and off the student's clock.
                self._draws = True
                self.close()
            try:
                worker = self._worker or self._start()
                if worker is not begun:
                    begun = worker
                    worker.begin_exercise(self._banned_in(exercise), exercise.time_factor, replacements or {})
                return worker.run(exercise.name, payloads, callables)
            except BaseException:
                self.close()
                raise

        if replacements:
            self.close()
        try:
            yield run
        finally:
            if replacements or (self._worker and self._worker.has_threads):
                self.close()

    @property
    def is_fresh(self) -> bool:
        return self._worker is None

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def _banned_in(self, exercise: Exercise) -> list[str]:
        return [name for name in self._course.banned[exercise.unit] if name not in self._allowed]

    def _start(self) -> Worker:
        """A statement that hangs or crashes while loading is left out, and the load tried again."""
        limits, statements = self._settings.limits, self.plan.statements
        libraries = tuple(name for name in self._allowed if "." not in name)
        while True:
            if self._clock.expired:
                raise self._clock.fault()
            self._worker = Worker(
                self._launcher,
                limits,
                self._clock,
                allowed=libraries,
                preload=self.plan.preload(libraries) + ["matplotlib.pyplot"] * self._draws,
                banned=self._banned,
                data_files=self.plan.data_files(limits.scratch_mb << 19),
                user=self._settings.worker_user,
            )
            try:
                errors = self._worker.load(self.plan.load(self._left_out))
                break
            except Fault as fault:
                self.close()
                culprit = statements[fault.position % len(statements)]
                if culprit in self._left_out or self._clock.expired:
                    raise
                self._left_out[culprit] = fault.text
                self._note(culprit, fault.text)
        for number, error in errors.items():
            problem = f"uses {error.text}, which is not allowed" if error.cause == "forbidden" else ""
            self._note(
                statements[number % len(statements)], problem or f"raised {error.name}: {error.text[:200]}"
            )
        self._has_loaded = True
        return self._worker

    def _note(self, statement: Statement, problem: str) -> None:
        if not self._has_loaded:
            self.notes.append(f"{statement.place}: {excerpt(statement)} was skipped, since it {problem}")
