"""What `grade-class` prints."""

from collections.abc import Sequence

from grader.classroom.overview import Move, Overview
from grader.classroom.publishing import Outcome
from grader.messages import counted, listed, shortened
from grader.reports.html import points
from grader.reports.text import Style, safe, shell_command

_SHOWN = 15


def render_outcome(outcome: Outcome, style: Style) -> str:
    overview = outcome.overview
    unmarked = [
        f"{question.name} is not marked yet for {counted(question.unmarked, 'student')}. Run `grader mark`, "
        "as below, or fill in marks.csv."
        for question in overview.questions.values()
        if question.unmarked
    ]
    students = [
        f"{line.student.person.label}: {' '.join(line.reasons)}" for line in overview.needing_attention
    ]
    # A warning on the whole class is often the cause of every line below it.
    attention = _first_few(overview.warnings) + unmarked + _first_few(students)
    missing = ", ".join(_first_few([line.student.person.label for line in overview.missing]))
    corrections = [
        f"{item.target}: {item.score if isinstance(item.score, str) else points(item.score)}"
        for item in overview.corrections
    ]
    blocks = [
        style.wrap(_head(outcome)),
        _listed("Needs attention", attention, style),
        _listed("No submission", [missing] if missing else [], style),
        _listed("Corrections in force", _first_few(corrections), style),
        _listed("Scores that moved", _moves(overview), style),
        *map(style.wrap, outcome.notes),
        safe(_where_next(outcome)),
    ]
    return "\n\n".join(filter(None, blocks))


def _head(outcome: Outcome) -> str:
    overview = outcome.overview
    handed = sum(not line.student.absent for line in overview.lines)
    origin = "" if outcome.source == "plain" else f" from {outcome.source.title()}"
    unchanged = handed - outcome.graded
    sentences = [f"{counted(handed, 'submission')}{origin}: {outcome.graded} graded, {unchanged} unchanged."]
    if groups := overview.student_groups:
        members = counted(sum(map(len, groups.values())), "student")
        sentences.append(f"That counts each of the {members} in {counted(len(groups), 'group')}.")
    if elsewhere := len(overview.lines) - len(overview.missing) - handed:
        sentences.append(f"You marked {elsewhere} more with no file.")
    for spread in overview.spreads:
        opening = f"{spread.label.capitalize()}: mean" if spread.label else "Mean"
        sentences.append(
            f"{opening} {points(spread.mean)}, median {points(spread.median)}, out of {points(spread.most)}."
        )
    if overview.completed:
        sentences.append(f"Marking is now complete for {counted(overview.completed, 'more student')}.")
    return " ".join(sentences)


def _moves(overview: Overview) -> list[str]:
    lines = [_move(move) for move in overview.ranked_moves]
    shown = _first_few(lines)
    if shown == lines:
        return lines
    counts = {
        "fell": sum(move.change < 0 for move in overview.moves),
        "rose": sum(move.change > 0 for move in overview.moves),
        "gained or lost a grade": sum(not move.change for move in overview.moves),
    }
    return [f"In all, {listed([f'{count} {how}' for how, count in counts.items() if count])}.", *shown]


def _move(move: Move) -> str:
    part = " for the exercises" if move.is_of_exercises else ""
    return f"{move.line.student.person.label}: {points(move.old)} -> {points(move.new)}{part}"


def _where_next(outcome: Outcome) -> str:
    """Never wrapped, so that each can be copied."""
    folder = outcome.folder
    lines = [f"Report:    {folder.index}", f"Gradebook: {folder.gradebook}"]
    if outcome.overview.waiting:
        lines.append(f"To mark by hand: {shell_command('grader', 'mark', str(folder.root))}")
    lines.append(f"To look for evidence of copying: {shell_command('grader', 'copying', str(folder.root))}")
    return "\n".join(lines)


def _first_few(lines: list[str]) -> list[str]:
    return shortened(lines, _SHOWN, "more_in_report")


def _listed(title: str, items: Sequence[str], style: Style) -> str:
    lines = [style.wrap(item.replace("\n", " "), 2, "- ") for item in items]
    return "\n".join([style.paint(title, "bold"), *lines]) if items else ""
