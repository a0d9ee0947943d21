"""What to do about one failure, which a hint says before it turns to the method."""

from grader.course.model import Exercise
from grader.learner.workspace import Workspace
from grader.reports.faulty_line import faulty_line
from grader.result import ExerciseResult

_BY_STATUS = {
    "error": "Mend the error, and check again before you change anything else.",
    "timeout": "Look for a loop whose condition never turns false, or that repeats far more often than the "
    "task needs.",
    "forbidden": "Write that part yourself. The lesson builds it from steps that are allowed.",
}


def first_step(workspace: Workspace, exercise: Exercise, result: ExerciseResult) -> str:
    """Empty where there is no failure, or its message already says what to do."""
    if result.kind == "derivation":
        has_false_line = faulty_line(result) is not None
        return "Work that line out again, one operation at a time." if has_false_line else ""
    if result.status != "failed" or not result.failures:
        return _BY_STATUS.get(result.status, "")
    if _is_right_on_ordinary_inputs(workspace, exercise, result):
        return (
            "Keep your method, since its values are right on the ordinary inputs. Read what the docstring "
            "asks for in the case that fails, and make your function do that too."
        )
    if faulty_line(result):
        return "Compare the marked line with your formula on paper, symbol by symbol."
    if result.mistake:
        return "Find the step that the message describes, first on paper and then in your code."
    example = "the failing input" if result.failures[0].inputs else "the docstring's example"
    return (
        f"Work out {example} by hand. Then print each value that your function computes, and find the "
        "first that differs."
    )


def is_not_about_the_method(workspace: Workspace, exercise: Exercise, result: ExerciseResult) -> bool:
    """Whether the function does not run, or its method is right already, so that a hint on it is no help."""
    if result.kind == "derivation" or result.status != "failed":
        return result.kind == "function" and result.status in _BY_STATUS
    return _is_right_on_ordinary_inputs(workspace, exercise, result)


def _is_right_on_ordinary_inputs(workspace: Workspace, exercise: Exercise, result: ExerciseResult) -> bool:
    from grader.cases.store import CaseStore  # it loads NumPy, which most hints do not need

    checks = (
        CaseStore(workspace.course, workspace.settings.suite, workspace.settings.seed).get(exercise).checks
    )
    ordinary = {check.title for check in checks if check.kind != "corner"}
    return not any(failure.check in ordinary for failure in result.failures)
