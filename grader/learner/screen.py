"""What `watch` shows: one exercise, then progress and the keys."""

import re
import shutil
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.learner import views
from grader.learner.hints import render_hints
from grader.learner.workspace import Workspace
from grader.reports.terminal import render_note
from grader.reports.text import Style, style_for, understands_escapes
from grader.result import ExerciseResult

_KEYS = "h: hint   l: list   n: next exercise   q: quit"


@dataclass
class Screen:
    workspace: Workspace
    current: ExerciseResult | None = None
    results: dict[str, ExerciseResult] = field(default_factory=dict)  # in the course's order
    just_passed: list[ExerciseResult] = field(default_factory=list)
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()  # on the steps of the current derivation that could not be read
    hints_shown: int | None = None  # None until a hint is asked for
    listing: bool = False
    checked_at: str = ""
    _drawn: str = ""

    def stamp(self) -> None:
        """A check begins. The next frame is drawn even if it says the same."""
        self.checked_at, self._drawn = time.strftime("%H:%M:%S"), ""
        if sys.stdout.isatty():
            print("Checking ...", end="\r", flush=True)

    def draw(self) -> None:
        """A terminal is redrawn in place. A log gets each frame that differs from the last."""
        style = style_for(sys.stdout)
        body, foot = self._list(style) if self.listing else self._exercise(style), self._foot(style)
        in_place = understands_escapes(sys.stdout)
        if in_place:
            body = self._fitted(body, foot, style)
        frame = f"{body}\n\n{foot}"
        if frame != self._drawn:
            print(("\x1b[H\x1b[2J" if in_place else f"{'-' * 79}\n") + frame, flush=True)
        self._drawn = frame

    def _exercise(self, style: Style) -> str:
        blocks = [style.wrap(text, 0, "Warning: ") for text in self.problems]
        if self.just_passed:
            blocks.append(
                "\n".join(views.feedback(self.workspace, item, style) for item in self.just_passed[-3:])
            )
        if self.current is None:
            return "\n\n".join([*blocks, views.finished(self.workspace, style)])
        blocks.append(views.unit_heading(self.workspace, self.current.unit, style))
        blocks[-1] += "\n" + views.feedback(self.workspace, self.current, style, with_call=False)
        if self.notes:
            blocks.append("\n".join(render_note(note, style) for note in self.notes))
        if self.current.status == "not_started":
            task = self.workspace.exercise(self.current.name).docstring
            if self.current.kind == "derivation":  # its lines are wider than a terminal's
                task = re.sub(r"(?<=.)\n(?=.)", " ", task)
            blocks.append(style.wrap(task, 4))
        return "\n\n".join(blocks)

    def _list(self, style: Style) -> str:
        unit = self.current.unit if self.current else ""
        own = [item for item in self.results.values() if item.unit == unit]
        rows = [views.row(self.workspace, item, style, own) for item in own]
        lines = views.unit_table(self.workspace, list(self.results.values()), unit).split("\n")
        return "\n".join(row for line in lines for row in [line, *(rows if line.startswith(">") else [])])

    def _foot(self, style: Style) -> str:
        lines = []
        if self.current and not self.listing:
            if self.hints_shown is not None:
                lines += [render_hints(self.workspace, self.current, self.hints_shown, style), ""]
            lines.append(views.whereabouts(self.workspace, self.current, style))
        if not (self.workspace.course.has_solutions or self.listing):
            lines.append("Public tests only: passing them is not the final mark.")
        counted = [item for item in self.results.values() if item.unit in self.workspace.unit_names]
        progress = views.progress_line(self.workspace, counted)
        lines.append(f"{progress}, checked at {self.checked_at}")
        return "\n".join([*lines, style.paint(_KEYS, "cyan")])

    def _fitted(self, body: str, foot: str, style: Style) -> str:
        """Cut from below, since the first lines say what is wrong."""
        columns, rows = shutil.get_terminal_size()

        def height(lines: list[str]) -> int:
            return sum(max(1, -(-len(re.sub("\x1b\\[[0-9;]*m", "", line)) // columns)) for line in lines)

        lines, room = body.split("\n"), rows - height(foot.split("\n")) - 2
        if height(lines) <= room:
            return body
        while len(lines) > 2 and height(lines) >= room:
            lines.pop()
        command = "list" if self.listing or not self.current else f"check {self.current.name}"
        more = f"    ... `{self.workspace.command} {command}` shows more"
        return "\n".join([*lines, ("\x1b[0m" if style.colour else "") + more])
