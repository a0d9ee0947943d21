"""What the learner's commands show."""

import itertools
from collections.abc import Sequence

from msgspec.structs import replace

from grader.learner.workspace import Workspace
from grader.learner.written import answers_of
from grader.messages import counted
from grader.reports.faulty_line import place_to_fix
from grader.reports.terminal import (
    marks,
    render_details,
    render_notes,
    render_output,
    render_questions,
    render_row,
)
from grader.reports.text import Style, bar
from grader.result import ExerciseResult, Result, result_of

NOT_FINAL = (
    "These are only the public tests. Passing them is not the final mark: "
    "hidden tests on other inputs decide that."
)
STEPS_ONLY = "A derivation is checked here on public instances. Its final mark may use other ones."


def counting(workspace: Workspace, results: Sequence[ExerciseResult]) -> list[ExerciseResult]:
    """A derivation that nobody asked for counts once it is started, so a total of functions stays whole."""
    chosen = [item for item in results if not item.is_unwritten_derivation or workspace.requires(item.name)]
    return chosen or list(results)


def totalled(workspace: Workspace, result: Result) -> Result:
    sums = result_of(result.student, counting(workspace, result.exercises), result.seed, result.isolation)
    return replace(result, score=sums.score, max_score=sums.max_score)


def progress_line(workspace: Workspace, results: Sequence[ExerciseResult]) -> str:
    chosen = counting(workspace, results)
    return f"{bar(sum(item.status == 'passed' for item in chosen), len(chosen))} passed"


def row(
    workspace: Workspace, result: ExerciseResult, style: Style, beside: Sequence[ExerciseResult] = ()
) -> str:
    """A handout shows no score, since one from its public tests is not the mark."""
    return render_row(result, style, beside, with_score=workspace.course.has_solutions)


def feedback(
    workspace: Workspace,
    result: ExerciseResult,
    style: Style,
    with_call: bool = True,
    beside: Sequence[ExerciseResult] = (),
) -> str:
    """An exercise's row, then why it fails and what it printed."""
    lines = [row(workspace, result, style, beside)]
    if result.status != "passed" and result.cause != "not_started":
        failures = [item if with_call else replace(item, reproduce="") for item in result.failures]
        lines.append(render_details(replace(result, failures=failures), style, brief=True))
    if result.output and not any(item.output for item in result.failures[:1]):
        if result.failures:
            lines.append(style.wrap("On another input it printed:", 4))
        lines.append(render_output(result.output, 4))
    return "\n".join(lines)


def report(workspace: Workspace, result: Result, style: Style) -> str:
    blocks = unit_blocks(workspace, result.exercises, style, detailed=True)
    blocks.append(render_questions(result.questions, style))
    return "\n\n".join(filter(None, [*blocks, render_notes(result, style), total(workspace, result, style)]))


def unit_blocks(
    workspace: Workspace, exercises: Sequence[ExerciseResult], style: Style, detailed: bool
) -> list[str]:
    """A unit that has not been begun takes one line in a detailed report of several."""
    units = [(unit, list(items)) for unit, items in itertools.groupby(exercises, lambda item: item.unit)]
    blocks = []
    for unit, results in units:
        lines = [unit_heading(workspace, unit, style)]
        if detailed and len(units) > 1 and all(item.cause == "not_started" for item in results):
            blocks.append(f"{lines[0]} (not started)")
            continue
        for item in results:
            text = (feedback if detailed else row)(workspace, item, style, beside=results)
            lines.append(f"{text}\n" if "\n" in text else text)
        blocks.append("\n".join(lines).rstrip("\n"))
    return blocks


def total(workspace: Workspace, result: Result, style: Style) -> str:
    progress, result = progress_line(workspace, result.exercises), totalled(workspace, result)
    if not workspace.course.has_solutions:
        return "\n".join([progress, *map(style.wrap, caveats(result.exercises))])
    line = f"{progress}, {marks(result.score, result.max_score)} points"
    left = len(result.exercises) - len(counting(workspace, result.exercises))
    return f"{line}\nNot counted until started: {counted(left, 'derivation')}." if left else line


def caveats(results: Sequence[ExerciseResult]) -> list[str]:
    """What a handout's verdicts do not promise."""
    kinds = {item.kind for item in results}
    return [text for kind, text in (("function", NOT_FINAL), ("derivation", STEPS_ONLY)) if kind in kinds]


def unit_heading(workspace: Workspace, unit: str, style: Style) -> str:
    optional = " (optional)" if unit in workspace.optional_units else ""
    return style.paint(style.wrap(f"{unit}: {workspace.course.unit(unit).title}{optional}"), "bold")


def whereabouts(workspace: Workspace, result: ExerciseResult, style: Style) -> str:
    """Which exercise to work on, where it is, and what to read first."""
    folder, location = workspace.folder, place_to_fix(result)
    place = workspace.shown(folder / location if location else workspace.file_of(result.unit, result.kind))
    verb = "write" if result.is_unwritten else "fix"
    lines = [style.paint(style.wrap(f"{verb} {result.name}, in {place}", 0, "Next: "), "bold")]
    if result.is_unwritten and (lesson := folder / f"{result.unit}.md").is_file():
        lines.append(style.wrap(f"The lesson is {workspace.shown(lesson)}.", 6))
    return "\n".join(lines)


def next_step(
    workspace: Workspace, result: ExerciseResult | None, style: Style, others: Sequence[ExerciseResult]
) -> str:
    if result is None:
        return finished(workspace, style)
    name = result.name
    if result.status == "missing":
        advice = {f"reset {name}": "puts its stub back"}
    else:
        advice = {f"check {name}": "checks it", f"hint {name}": "gives a hint"}
        if any(item.reproduce for item in result.failures):
            advice[f"debug {name}"] = "steps through the failure"
    functions = (item for item in others if item.kind == "function" and item.unit == result.unit)
    if result.is_unwritten_derivation and (later := [item for item in functions if item.is_unwritten]):
        advice[f"check {later[0].name}"] = "goes on to the code"
    advice["watch"] = "checks at each save"
    return f"{whereabouts(workspace, result, style)}\n{commands(workspace, advice, style)}"


def finished(workspace: Workspace, style: Style) -> str:
    if workspace.course.has_solutions and not workspace.settings.questions:
        advice = {"plot UNIT": "draws a unit's experiment", "solution EXERCISE": "shows a worked derivation"}
    else:
        advice = {"pack": "writes the zip to hand in"}
    lines = [style.paint("Every exercise passes.", "bold", "green")]
    if unanswered := [item.name for item in answers_of(workspace) if item.is_empty]:
        lines.append(style.paint(style.wrap(how_to_answer(workspace, unanswered[0]), 0, "Next: "), "bold"))
    return "\n".join([*lines, commands(workspace, advice, style)])


def how_to_answer(workspace: Workspace, name: str) -> str:
    place, document = workspace.shown(workspace.questions_file), workspace.shown(workspace.folder / name)
    return f"answer {name} under its heading in {place}, or in a PDF or photo such as {document}.pdf"


def with_answers(workspace: Workspace, result: Result) -> Result:
    return replace(result, questions=answers_of(workspace))


def commands(workspace: Workspace, advice: dict[str, str], style: Style) -> str:
    width = max(map(len, advice))
    return "\n".join(
        f"  {style.paint(f'{workspace.command} {call:<{width}}', 'cyan')}  {effect}"
        for call, effect in advice.items()
    )


def unit_table(workspace: Workspace, results: Sequence[ExerciseResult], current: str) -> str:
    """A line for each unit, with the current one marked."""
    units = [*workspace.unit_names, *workspace.optional_units]
    width, lines = max(map(len, units)), []
    for unit in units:
        own = counting(workspace, [item for item in results if item.unit == unit])
        passes = [item.status == "passed" for item in own]
        line = f"{'>' if unit == current else ' '} {unit:<{width}}  {bar(sum(passes), len(passes), 10)}"
        lines.append(f"{line}  optional" if unit in workspace.optional_units else line)
    return "\n".join(lines)
