"""The grading of one submission."""

import contextlib
import re
from collections.abc import Callable

from grader.cases.recording import FORMAT, Recording
from grader.cases.store import CaseStore, Progress
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.errors import GraderError, UsageError
from grader.grading.follow_through import stand_in, wrong_dependencies
from grader.grading.host import Host
from grader.grading.marking import Marker
from grader.grading.reading import blame_code, verdict_without_running
from grader.result import ExerciseResult
from grader.settings import Feedback, Settings
from grader.submission.finding import Submission
from grader.submission.notes import skipped_notes
from grader.workers.launcher import Launcher
from grader.workers.watchdog import submission_clock

_SOURCE_SHOWN = 20_000


class Sitting:
    def __init__(
        self,
        course: Course,
        settings: Settings,
        launcher: Launcher,
        submission: Submission,
        exercises: list[Exercise],
    ) -> None:
        self._course, self._settings, self._launcher = course, settings, launcher
        self._submission, self._exercises = submission, {item.name: item for item in exercises}
        self._clock = submission_clock(settings.limits)
        self._hosts: dict[str, Host] = {}
        self.notes: list[str] = []
        self.attention = list(submission.attention)

    def grade(self, cases: CaseStore, progress: Progress | None) -> list[ExerciseResult]:
        submission, markers, results = self._submission, {}, {}
        for name, exercise in self._exercises.items():
            points = self._settings.points.get(name, exercise.points)
            markers[name] = Marker(self._course, exercise, Recording(FORMAT, []), points)
            if verdict := verdict_without_running(markers[name], submission):
                results[name] = verdict
        runnable = [exercise for name, exercise in self._exercises.items() if name not in results]
        cases.prepare(runnable, progress)
        for allowed in dict.fromkeys(self._settings.allowed_in(item.unit) for item in runnable):
            group = [item for item in runnable if self._settings.allowed_in(item.unit) == allowed]
            self._hosts |= dict.fromkeys([item.name for item in group], self._host(submission, group))
        for exercise in runnable:
            markers[exercise.name].recording = cases.get(exercise)
            results[exercise.name] = self._mark(markers[exercise.name], self._settings.feedback, {})
        wrong = [name for name, result in results.items() if result.status != "passed"]
        credits = []
        for name in wrong if self._course.has_solutions and len(wrong) > 1 else ():
            if name in self._hosts and (others := wrong_dependencies(submission, name, wrong)):
                again = self._follow_through(markers[name], others)
                if again.score > results[name].score or again.status == "passed":
                    results[name] = again
                    credits.append(
                        f"{name} calls your {' and '.join(others)}, which did not pass; "
                        "it was graded with a right version in place"
                    )
        hosts = list(dict.fromkeys(self._hosts.values()))
        self.notes = credits + submission.notes + [note for host in hosts for note in host.notes]
        self.notes += skipped_notes(host.plan for host in hosts)
        for name, answer in submission.answers.items():
            statement = answer.statement
            results[name].location, results[name].source = statement.place, statement.text[:_SOURCE_SHOWN]
        return [results[name] for name in self._exercises]

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()

    def _host(self, submission: Submission, exercises: list[Exercise]) -> Host:
        return Host(self._course, self._settings, self._launcher, self._clock, submission, exercises)

    def _mark(self, marker: Marker, feedback: Feedback, replacements: dict[str, Callable]) -> ExerciseResult:
        exercise = marker.exercise
        host = self._hosts[exercise.name]
        imports = " ".join(item.text for item in host.plan.statements if "import" in item.text)
        sayable = {*re.findall(r"(?:import|from)\s+(\w+)", imports), *self._course.banned[exercise.unit]}

        def attempt() -> ExerciseResult:
            with host.serving(exercise, replacements) as runner:
                return marker.mark(runner, feedback, self._submission.source_line, sayable)

        try:
            inherited = not (host.is_fresh or replacements)
            result = attempt()
            if result.status == "error" and inherited:
                # An earlier exercise may have left the worker broken, or full.
                host.close()
                result = attempt()
        except (UsageError, OSError):
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"
            if feedback == "summary":
                cause = f"{type(error).__name__}; grade it with full feedback to see more"
            self.attention.append(f"The grader failed on {exercise.name}: {cause}")
            return marker.unrun("grader_error", "The grader failed here. This is not the student's fault.")
        blame_code(result, exercise, self._submission, self._settings.allowed_in(exercise.unit))
        return result

    def _follow_through(self, marker: Marker, others: list[str]) -> ExerciseResult:
        """Always with summary feedback: the student's code has seen the reference's answers."""
        with contextlib.ExitStack() as stack:
            replacements = {}
            for name in others:
                exercise = self._exercises[name]
                file = self._course.solution_file(exercise.unit)
                host = self._host(Submission(file, [exercise], self._settings.limits), [exercise])
                stack.callback(host.close)
                runner = stack.enter_context(host.serving(exercise))
                replacements[name] = stand_in(runner, exercise.parameters, self._submission.answers.get(name))
            return self._mark(marker, "summary", replacements)
