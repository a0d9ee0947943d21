"""A unit as a notebook: each stub stands under the part of the lesson that derives it."""

import json

from grader.course.model import Unit
from grader.lessons.placing import sections_of

_SETUP = """\
Run the next two cells first. If the first lacks a module, run `%pip install -r ../requirements.txt` in a \
new cell and restart the kernel. Keep this notebook in its folder, and save it before you hand it in.

Each `grader.check` cell runs the public tests. Passing them is not the final mark. If you are stuck, run \
`grader.hint()` in a new cell. It starts from the failure of the exercise that you last checked, and says \
more each time."""
_DERIVATIONS = """\
Each derivation has a Markdown cell that quotes its task. Double-click the cell, and write your steps below \
the quotation, one to a line. [maths.md](maths.md) shows the notation. Save the notebook before you run \
the check below the cell, since that reads the saved file."""
_FIGURE = "## Your figure\n\nThe next cell draws the unit's figure with the functions that you wrote above."
_IMPORT = """\
import sys

sys.path.insert(0, "..")  # the handout's folder
import grader"""


def notebook_of(unit: Unit, whole: Unit, lesson: str, has_figure: bool = False) -> str:
    """`unit` holds the chosen exercises, and `whole` all the functions that the lesson speaks of."""
    opening, *sections = sections_of(lesson or f"# {unit.title}")
    cells = [("markdown", opening), ("markdown", _SETUP), ("code", _IMPORT), ("code", unit.preamble)]
    if unit.derivations:
        cells.append(("markdown", _DERIVATIONS))
    # An answer runs to the next heading as high as its own, and must not take in the lesson below it.
    level = max((len(section) - len(section.lstrip("#")) for section in sections), default=2)
    waiting = unit.all_exercises
    for section in [*sections, None]:
        if section:
            cells.append(("markdown", section))
        # What no heading names goes at the end.
        heading = section.partition("\n")[0] if section else ""
        named = {item.position for item in whole.exercises if f"`{item.name}`" in heading}
        for exercise in [item for item in waiting if not section or item.position in named]:
            if exercise.kind == "derivation":
                cells.append(("markdown", f"{'#' * level}{exercise.stub.lstrip('#')}\n\n"))
                cells.append(("code", f'grader.check("{exercise.name}")'))
            else:
                cells += [("code", exercise.stub), ("code", f"grader.check({exercise.name})")]
            waiting.remove(exercise)
    if has_figure:
        cells += [("markdown", _FIGURE), ("code", f'grader.plot("{unit.name}")')]
    notebook = {
        "cells": [_cell(f"cell-{number}", *cell) for number, cell in enumerate(cells, 1) if cell[1]],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _cell(name: str, kind: str, text: str) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "id": name, "metadata": {}, **unrun, "source": text.splitlines(keepends=True)}
