"""A unit as a notebook: each stub stands under the part of the lesson that derives it."""

import json
from collections.abc import Sequence

from grader.course.model import Unit
from grader.lessons.placing import sections_of
from grader.messages import say
from grader.settings import Question
from grader.submission.answers.stubs import stub_of

_IMPORT = """\
import sys

sys.path.insert(0, "..")  # the handout's folder
import grader"""


def notebook_of(
    unit: Unit, whole: Unit, lesson: str, has_figure: bool = False, questions: Sequence[Question] = ()
) -> str:
    """`unit` holds the chosen exercises, and `whole` all the functions that the lesson speaks of."""
    opening, *sections = sections_of(lesson or f"# {unit.title}")
    cells = [
        ("markdown", opening),
        ("markdown", say("setup_cell")),
        ("code", _IMPORT),
        ("code", unit.preamble),
    ]
    if unit.derivations:
        cells.append(("markdown", say("derivations_cell")))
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
        cells += [("markdown", say("figure_cell")), ("code", f'grader.plot("{unit.name}")')]
    if questions:
        cells.append(("markdown", say("questions_cell", name=questions[0].name)))
        cells += [("markdown", f"{stub_of(item)}\n\n") for item in questions]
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
