"""`check`, `list` and the bare command: where the learner stands, and what comes next."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.course.model import Exercise
from grader.learner import views
from grader.learner.checker import Checker, failing, next_of
from grader.learner.written import answers_of
from grader.reports.terminal import render_questions
from grader.reports.text import Style
from grader.result import Result
from grader.submission.notes import numpy_notes
from grader.submission.planning import plan

WELCOME = """\
derivelab: exercises on the first derivations of statistical learning.
This folder is not in a workspace.

  grader start DIR   makes one, with stubs and lessons
  grader grade PATH  scores a submission
  grader --help      lists every command"""


def check(checker: Checker, exercises: Sequence[Exercise]) -> Result:
    """By default the first unfinished unit, and the whole workspace once there is none."""
    return views.totalled(checker.workspace, _check(checker, exercises))


def _check(checker: Checker, exercises: Sequence[Exercise]) -> Result:
    workspace = checker.workspace
    if exercises:
        result = checker.grade(exercises)
    else:
        for unit in workspace.unit_names:
            exercises = workspace.exercises_of(unit)
            known = list(checker.recall(exercises).values())
            is_finished = len(known) == len(exercises) and not failing(known)
            if not is_finished and failing((result := checker.grade(exercises)).exercises):
                break
        else:
            # Verdicts are remembered without their notes, and this one matters most when all passes.
            work = checker.dependencies(workspace.exercises).submission
            return replace(
                checker.verdicts(workspace.exercises), notes=numpy_notes(plan(work, work.definitions))
            )
    # In a finished unit, a derivation that was left must not hold the learner back.
    passed = [item for item in result.exercises if item.status == "passed"]
    is_finished = bool(passed) and not failing(result.exercises)
    checker.bookmark((passed[-1] if is_finished else next_of(result.exercises) or result.exercises[-1]).name)
    return result


def describe_check(checker: Checker, result: Result, style: Style) -> str:
    """Grades nothing more, so that checking one unit never waits for the others."""
    workspace, pending = checker.workspace, next_of(result.exercises)
    checked, unit = {item.name for item in result.exercises}, result.exercises[-1].unit
    units = {item.unit for item in result.exercises}
    is_everything = units == set(workspace.unit_names) and len(checked) == len(workspace.exercises)
    if is_everything or failing(result.exercises) or (pending and len(checked) == 1):
        ending = views.next_step(workspace, pending, style, result.exercises)
    else:
        advice = {"check": "moves on to what is unfinished"}
        if pending:
            advice[f"check {pending.name}"] = "goes back to this derivation"
        has_figure = workspace.course.figure_file(unit).is_file()
        if has_figure and all(item.name in checked for item in workspace.course.unit(unit).exercises):
            advice[f"plot {unit}"] = "draws this unit's experiment"
        elif len(checked) == 1 and workspace.course.has_solutions:
            advice[f"solution {result.exercises[0].name}"] = "shows the worked derivation"
        ending = f"{style.paint('Next:', 'bold')}\n{views.commands(workspace, advice, style)}"
    return f"{views.report(workspace, result, style)}\n\n{ending}"


def describe_questions(checker: Checker, result: Result, style: Style) -> str:
    """For `check QUESTION`, which can only say what was found."""
    lines = [render_questions(result.questions, style)]
    if unanswered := [item.name for item in result.questions if item.is_empty]:
        lines.append(style.wrap(views.how_to_answer(checker.workspace, unanswered[0]), 0, "Next: "))
    return "\n\n".join(lines)


def describe_list(checker: Checker, result: Result, style: Style) -> str:
    workspace, current = checker.workspace, checker.current()
    ending = views.whereabouts(workspace, current, style) if current else views.finished(workspace, style)
    optional = checker.verdicts(workspace.optional_exercises).exercises
    blocks = views.unit_blocks(workspace, [*result.exercises, *optional], style, detailed=False)
    blocks.append(render_questions(result.questions, style))
    return "\n\n".join(filter(None, [*blocks, views.total(workspace, result, style), ending]))


def describe_place(checker: Checker, style: Style) -> str:
    workspace = checker.workspace
    result, current = checker.verdicts(workspace.exercises), checker.current()
    optional = checker.verdicts(workspace.optional_exercises).exercises
    blocks = [
        style.paint(style.wrap(workspace.course.title), "bold"),
        views.unit_table(workspace, [*result.exercises, *optional], current.unit if current else ""),
        render_questions(answers_of(workspace), style),
        views.total(workspace, result, style),
        views.next_step(workspace, current, style, result.exercises),
    ]
    endings = [f"`{workspace.command} --help` lists every command."]
    if optional:
        endings.insert(
            0, f"`{workspace.command} check {optional[0].unit}` tries an optional unit, which is not counted."
        )
    return "\n\n".join([*filter(None, blocks), "\n".join(map(style.wrap, endings))])
