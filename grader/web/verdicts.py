"""A result as the page shows it: a panel beside the editor, and marks on the editor's lines."""

from collections.abc import Sequence

from grader.derivation.lines import read_sides
from grader.learner.checker import Checker
from grader.reports.faulty_line import first_line
from grader.reports.reading import read_lines
from grader.result import ExerciseResult
from grader.web.rendering import render


def verdict_of(checker: Checker, result: ExerciseResult, notes: Sequence[str] = ()) -> dict[str, object]:
    workspace = checker.workspace
    if result.kind == "function":
        failure = next((item for item in result.failures if item.line), None)
        marks = {failure.line: "false"} if failure else {}
        panel = render("function.html", workspace, result=result, notes=notes)
    else:
        problem = checker.grader.derivations.problem(workspace.exercise(result.name))
        is_read = result.status in ("passed", "failed")
        sides = read_sides(problem, result.source, workspace.settings.feedback) if is_read else []
        lines, first = read_lines(result, sides) if is_read else [], first_line(result)
        marks = {first + line.row: line.verdict for line in lines if line.verdict}
        # The notes would repeat what an unread line says itself.
        others = [] if "unread" in marks.values() else notes
        panel = render("derivation.html", workspace, result=result, lines=lines, first=first, notes=others)
    return {
        "status": result.status,
        "badge": render("status.html", workspace, result=result),
        "panel": panel,
        "marks": marks,
    }
