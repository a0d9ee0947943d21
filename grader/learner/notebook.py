"""Checking a function that lives in this process, as one in a notebook does."""

import contextlib
import dis
import inspect
import linecache
import sys
from collections.abc import Callable, Collection
from types import CodeType, FunctionType

from msgspec.structs import replace

from grader.cases.recording import FORMAT, Recording
from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.errors import UsageError
from grader.grading.marking import Marker
from grader.learner import views
from grader.learner.workspace import Workspace, find_root, remembered_settings
from grader.reports.text import Style
from grader.result import ExerciseResult
from grader.sandbox.imports import Bans, is_standard
from grader.sandbox.serve import Output
from grader.testing.trial import Runner, local_runner
from grader.wire.messages import Outcome
from grader.wire.values import clean
from grader.workers.libraries import ALWAYS_ALLOWED
from grader.workers.watchdog import Fault


def check_live(function: Callable) -> str:
    """The feedback, or one line on what is wrong with the call."""
    if not callable(function):
        return "Pass the function itself, without quotes or brackets: grader.check(my_function)."
    style = Style()
    try:
        root = find_root() or Course().root
        workspace = Workspace(root, remembered_settings(root))
        result = _mark(workspace, function)
    except UsageError as error:
        return style.wrap(str(error))
    lines = [views.feedback(result, style)]
    if result.status == "passed" and not workspace.course.has_solutions:
        lines.append(style.wrap(views.NOT_FINAL))
    # A notebook's output is UTF-8, but a script's console may not be.
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return "\n".join(lines).encode(encoding, "backslashreplace").decode(encoding)


def _mark(workspace: Workspace, function: Callable) -> ExerciseResult:
    course, settings = workspace.course, workspace.settings
    exercise = workspace.exercise(getattr(function, "__name__", ""))
    marker = Marker(
        course, exercise, Recording(FORMAT, []), settings.points.get(exercise.name, exercise.points)
    )
    own = inspect.unwrap(function)
    if isinstance(own, FunctionType) and _is_stub(own.__code__):
        return marker.unrun("not_started", "Not started.")
    labels, libraries = _survey(own)
    allowed = settings.allowed_in(exercise.unit)
    if barred := sorted(name for name in libraries - {*ALWAYS_ALLOWED, *allowed} if _is_library(name)):
        return marker.unrun("forbidden", f"It uses {barred[0]}, which is not allowed here.")
    banned = [name for name in course.banned[exercise.unit] if name not in allowed]
    marker.recording = CaseStore(course, "both" if course.has_solutions else "public", settings.seed).get(
        exercise
    )
    runner = _runner(function, labels, banned, settings.limits.output_kb * 1024)
    return marker.mark(runner, settings.feedback, _source_line(labels), banned)


def _runner(function: Callable, labels: dict[str, str], banned: list[str], output_limit: int) -> Runner:
    """As in a worker, prints are kept for the feedback and banned functions refuse to run."""
    run_here, bans = local_runner(function, list(labels)), Bans()

    def run(payloads: list[bytes], callables: list[Callable]) -> list[Outcome]:
        outcomes = []
        try:
            bans.set(banned)
            for position, payload in enumerate(payloads):
                output = Output(output_limit)
                with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
                    (outcome,) = run_here([payload], callables)
                if error := outcome.error:
                    if error.kind == "KeyboardInterrupt" or error.cause == "forbidden":
                        fault = Fault("forbidden", "uses something that is not allowed", error.text)
                        fault = (
                            fault if error.cause else Fault("timeout", "was interrupted before it returned")
                        )
                        fault.position = position
                        raise fault
                    error.frames = [replace(frame, file=labels[frame.file]) for frame in error.frames]
                outcomes.append(replace(outcome, output=clean(output.text)))
        finally:
            bans.set([])
        return outcomes

    return run


def _source_line(labels: dict[str, str]) -> Callable[[str, int], str]:
    files = {label: file for file, label in labels.items()}
    return lambda label, line: linecache.getline(files[label], line).strip()


def _survey(function: object) -> tuple[dict[str, str], set[str]]:
    """A short label for each cell that holds the function or its helpers, and the modules that they use."""
    labels: dict[str, str] = {}
    modules: set[str] = set()
    reached = [function] if isinstance(function, FunctionType) else []
    for item in reached:
        labels.setdefault(item.__code__.co_filename, f"the source of {item.__name__},")
        for instruction in _instructions(item.__code__):
            if instruction.opname == "IMPORT_NAME":
                modules.add(instruction.argval)
            elif instruction.opname == "LOAD_GLOBAL":
                used = item.__globals__.get(instruction.argval)
                if isinstance(used, FunctionType) and used.__globals__ is item.__globals__:
                    reached += [used] * (used not in reached)
                elif inspect.ismodule(used):
                    modules.add(used.__name__)
                elif callable(used):
                    modules.add(getattr(used, "__module__", None) or "")
    return labels, {name.partition(".")[0] for name in modules}


def _instructions(code: CodeType) -> Collection[dis.Instruction]:
    inner = [
        item
        for constant in code.co_consts
        if isinstance(constant, CodeType)
        for item in _instructions(constant)
    ]
    return [*dis.get_instructions(code), *inner]


def _is_library(name: str) -> bool:
    """An installed package, as against the standard library or a module of the learner's own."""
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    return name != "__main__" and not is_standard(name) and "-packages" in file


def _is_stub(code: CodeType) -> bool:
    uses_arguments = any(item.opname.startswith("LOAD_FAST") for item in dis.get_instructions(code))
    return code.co_names == ("NotImplementedError",) and not uses_arguments
