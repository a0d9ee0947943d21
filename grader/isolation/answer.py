"""A submission's functions, kept callable in a worker that is replaced after each fault."""

import contextlib
import copy
import marshal
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from grader.cases.calls import Allowance, Call, Fault, Outcome, Screened
from grader.cases.values import holds_axes
from grader.cases.versions import Version
from grader.course.data import DataFiles
from grader.course.libraries import LibraryRule
from grader.course.model import Exercise
from grader.isolation import packages
from grader.isolation.launcher import Launcher
from grader.isolation.watchdog import Clock
from grader.isolation.wire import Load, Module, Start, Step
from grader.isolation.worker import Worker
from grader.messages import say
from grader.settings import Settings
from grader.submission.finding import Submission
from grader.submission.notes import excerpt, skipped_notes
from grader.submission.planning import Plan, guarded_imports, plan, reused_names
from grader.submission.sources import module_name
from grader.submission.state import keeps_no_state
from grader.submission.statements import Statement

_LONGEST_MODULE_NAME = 200
_BRIEF_SECONDS = 0.5  # a worker has a limit on its CPU time, which edits must not use up
_SCREENING_TIME = 1 / 8  # of the usual limits, so that an edit that hangs costs little


@dataclass(eq=False)
class WorkerAnswer:
    code: "IsolatedCode"
    exercise: Exercise
    replaced: Mapping[str, Callable]  # these stand in for other functions of the student's
    version: Version | None = None

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        code = self.code
        if code.has_real_axes or not holds_axes(calls[0].payload):
            return self._run(calls)
        # Plain axes will do for an answer that raises nothing on them.
        if not calls[0].callables:
            outcomes = self._run(calls)
            if not any(outcome.error for outcome in outcomes):
                return outcomes
        code.has_real_axes = True
        code.close()
        return self._run(calls)

    def edited(self, version: Version) -> "WorkerAnswer":
        return WorkerAnswer(self.code, self.exercise, self.replaced, version)

    def screen(self, versions: Sequence[Version], call: Call, lines: Allowance) -> Screened:
        with self._worker(object(), self.exercise.time_factor * _SCREENING_TIME) as worker:
            return worker.screen(self.exercise.name, versions, call, lines)

    @contextlib.contextmanager
    def _worker(self, user: object, time_factor: float) -> Iterator[Worker]:
        """The exercise begins afresh whenever its user changes."""
        rule = self.code.rules[self.exercise.name]
        try:
            worker = self.code.worker(rule.extra)
            if worker.user is not user:
                worker.user = user
                worker.begin_exercise(rule.banned, time_factor, self.replaced)
            yield worker
        except BaseException:
            self.code.close()
            raise

    def _run(self, calls: Sequence[Call]) -> list[Outcome]:
        with self._worker(self, self.exercise.time_factor) as worker:
            outcomes = worker.run(self.exercise.name, calls, self.version)
        for frame in (frame for outcome in outcomes if outcome.error for frame in outcome.error.frames):
            frame.source = self.code.submission.source_line(frame.file, frame.line)
        return outcomes


class IsolatedCode:
    """One worker lives at a time. It serves the exercises that allow the same libraries."""

    def __init__(
        self,
        launcher: Launcher,
        settings: Settings,
        submission: Submission,
        rules: Mapping[str, LibraryRule],
        data: DataFiles,
    ) -> None:
        """`rules` has an entry for each exercise that is to be run, and `data` has their units' files."""
        self._data = data
        self.submission, self.rules, self.has_real_axes = submission, rules, False
        self._launcher, self._settings = launcher, settings
        self._clock = Clock(settings.limits.submission_seconds, "submission_timeout")
        self._clock_before_exercise = self._clock
        self._plans = {
            extra: plan(submission, [name for name, rule in rules.items() if rule.extra == extra])
            for extra in dict.fromkeys(rule.extra for rule in rules.values())
        }
        self._worker: Worker | None = None
        self._extra: tuple[str, ...] = ()  # the libraries that the worker allows
        self._left_out: dict[Statement, str] = {}  # those that hung or crashed a worker, and how
        self._failed: dict[Statement, str] = {}  # those that went wrong in any way on a first load
        self._has_loaded: set[tuple[str, ...]] = set()
        self._seconds_for_edits = settings.limits.submission_seconds

    def answer(self, exercise: Exercise, replaced: Mapping[str, Callable] | None = None) -> WorkerAnswer:
        if replaced or (self._worker and (self._worker.has_threads or self._worker.exported)):
            self.close()
        self._clock_before_exercise = copy.copy(self._clock)
        return WorkerAnswer(self, exercise, replaced or {})

    @contextlib.contextmanager
    def editable_answer(
        self, submission: Submission, exercise: Exercise, rule: LibraryRule, replaced: Mapping[str, Callable]
    ) -> Iterator[WorkerAnswer]:
        """Edits reach no other mark: they get a clock of their own, and a worker that they could have
        changed ends with them.
        """
        if replaced or submission is not self.submission:
            self.close()
        worker, self._worker = self._worker, None
        with IsolatedCode(
            self._launcher, self._settings, submission, {exercise.name: rule}, self._data
        ) as apart:
            seconds = self._settings.limits.exercise_seconds * exercise.time_factor
            apart._clock.limit = min(seconds, self._seconds_for_edits)
            apart._left_out, apart.has_real_axes = dict(self._left_out), self.has_real_axes
            if worker:
                worker.charge_to(apart._clock)
                apart._worker, apart._extra = worker, self._extra
            try:
                yield apart.answer(exercise, replaced)
            finally:
                self._seconds_for_edits -= apart._clock.charged
            is_unharmed = worker is apart._worker and apart._clock.charged < _BRIEF_SECONDS
            if worker and is_unharmed and keeps_no_state(self._plans[self._extra]):
                worker.charge_to(self._clock)
                self._worker, apart._worker = worker, None

    def restart_exercise_clock(self) -> None:
        """The next call begins its exercise afresh, in the same worker."""
        if self._worker:
            self._worker.user = None

    def discard_exercise(self) -> None:
        """End the worker, and give back the time used since `answer`."""
        self.close()
        self._clock = self._clock_before_exercise

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    @property
    def notes(self) -> list[str]:
        failed = [
            say("load_failed", place=item.place, code=excerpt(item), why=why)
            for item, why in self._failed.items()
        ]
        return failed + skipped_notes(self._plans.values())

    def worker(self, extra: tuple[str, ...]) -> Worker:
        """A statement that hangs or crashes while loading is left out, and the load tried again."""
        if self._worker and self._extra == extra:
            return self._worker
        needed, failed = self._plans[extra], {}
        statements = needed.statements
        while True:
            self.close()
            self._clock.raise_if_expired()
            own, given = self._data_files(needed)
            self._worker = Worker(self._launcher, self._start(extra, given), own | given, self._clock)
            if self._worker.isolation != self._launcher.isolation:
                self._launcher.give_up_sandbox()
                continue
            try:
                errors = self._worker.load(load_message(needed, self._left_out))
                break
            except Fault as fault:
                culprit = statements[fault.position % len(statements)]
                if culprit in self._left_out or fault.kind == "submission_timeout":
                    raise
                self._left_out[culprit] = failed[culprit] = fault.text
        for number, error in errors.items():
            why = say("load_raised", name=error.name, text=error.text[:200])
            if error.cause == "forbidden":
                why = say("load_forbidden", name=error.text)
            failed[statements[number % len(statements)]] = why
        # A later worker can learn of hidden inputs from an earlier one, if only by the time of day.
        may_speak = self._settings.feedback == "full" or not self._has_loaded
        if may_speak and extra not in self._has_loaded:
            self._failed |= failed
        self._has_loaded.add(extra)
        self._extra = extra
        return self._worker

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _data_files(self, needed: Plan) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The student's and the course's. The course's replace the student's copies, wherever those lie."""
        own = needed.data_files(self._settings.limits.scratch_mb << 19)
        given: dict[str, bytes] = {}
        for name, path in self._data.items():
            copies = [place for place in own if f"/{place}".endswith(f"/{name}") and place not in self._data]
            # Code that is run from a workspace's own folder finds the file under `exercises/`.
            given |= dict.fromkeys([name, f"exercises/{name}", *copies], path.read_bytes())
        return own, given

    def _start(self, extra: tuple[str, ...], given: Mapping[str, bytes]) -> Start:
        """The course's files use up none of the student's room."""
        limits = self._settings.limits
        room = limits.scratch_mb + math.ceil(sum(map(len, given.values())) / 2**20)
        preload = [
            name for name in self._plans[extra].slow_imports(extra) if len(name) < _LONGEST_MODULE_NAME
        ]
        if self.has_real_axes:
            preload.append("matplotlib.pyplot")
        return Start(
            scratch=str(self._launcher.root / os.urandom(8).hex()),
            isolation=self._launcher.isolation,
            limits=replace(limits, scratch_mb=room),
            rule=LibraryRule(extra, tuple({name for rule in self.rules.values() for name in rule.banned})),
            importable=packages.importable(extra),
            readable=packages.readable(extra),
            preload=preload,
            user=self._settings.worker_user,
            data=tuple(self._data),
        )


def load_message(needed: Plan, left_out: Mapping[Statement, str]) -> Load:
    def step(item: Statement) -> Step:
        problem = say("load_syntax_error", error=item.error) if item.error else left_out.get(item, "")
        code = b"" if problem else marshal.dumps(item.code)
        return Step(numbers[item], item.place, code, sorted(item.binds), problem)

    numbers = {item: number for number, item in enumerate(needed.statements)}
    modules = []
    for script, statements in needed.chosen.items():
        functions, reused = needed.functions.get(script, []), reused_names(script, statements)
        modules.append(
            Module(script.path, module_name(script.path), [*map(step, statements)], functions, reused)
        )
    guarded = [(item.label, line) for item in numbers for line in guarded_imports(item)]
    return Load(modules, sorted({item.label for item in numbers}), guarded)
