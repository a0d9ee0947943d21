"""Write a synthetic class from the course's own references, alternatives, routes and mistakes.

Its units are those in UNITS. Grade it with `grader grade-class DIR --out GRADES --unit mle ...`,
and add `--derivations` to mark those too.
"""

import argparse
import ast
import io
import json
import random
import zipfile
from pathlib import Path

from grader.course.folder import Course
from grader.course.model import Exercise

UNITS = ("mle", "map_estimate", "ridge", "bias_variance")
NOTICE = "# A synthetic submission, made by make_class.py. No student wrote it."


def functions(path: Path) -> list[ast.FunctionDef]:
    """Without their docstrings."""
    found = [node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.FunctionDef)]
    for node in found:
        node.body = node.body[1:] if ast.get_docstring(node) else node.body
    return found


def versions(course: Course, exercise: Exercise, role: str) -> list[str]:
    """The marking file's functions of this role that need nothing else in it, under the exercise's name."""
    path = course.marking_file(exercise)
    tree = ast.parse(path.read_bytes())
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.body = []
    taken = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    taken |= {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    taken = (taken | {node.name for node in functions(path)}) - {"np", "math", "Array"}
    found = []
    for node in functions(path):
        roles, node.decorator_list, node.name = list(map(ast.unparse, node.decorator_list)), [], exercise.name
        if roles == [role] and taken.isdisjoint(
            item.id for item in ast.walk(node) if isinstance(item, ast.Name)
        ):
            found.append(ast.unparse(node))
    return found


def choices(course: Course, unit: str) -> list[tuple[list[str], list[str]]]:
    """The right and the wrong ways to write each part of a unit's file."""
    exercises = {exercise.name: exercise for exercise in course.unit(unit).exercises}
    top = ast.parse(course.solution_file(unit).read_bytes()).body[1:]
    preamble = [ast.unparse(node) for node in top if not isinstance(node, ast.FunctionDef)]
    parts: list[tuple[list[str], list[str]]] = [(["\n".join([NOTICE, *preamble, "import math"])], [])]
    for node in functions(course.solution_file(unit)):
        right, wrong = [ast.unparse(node)] * 3, []
        if node.name in exercises:
            right += versions(course, exercises[node.name], "alternative")[:2]
            wrong = versions(course, exercises[node.name], "mistake")[:3]
        parts.append((right, wrong))
    return parts


def derive(course: Course, exercise: Exercise, chance: random.Random, slips: float) -> str:
    """One of the author's routes in one notation, or the start of one and then a mistake's false line."""
    derivation = course.derivation(exercise)
    route = chance.choice(derivation.routes)
    answer = chance.choice([route.latex, route.latex, route.plain, route.unicode])
    if derivation.mistakes and chance.random() < slips:
        mistake = chance.choice(derivation.mistakes[:1] * 3 + derivation.mistakes)
        answer = route.plain.strip().partition("\n")[0] + "\n\n" + mistake.lines[0]
    return f"{exercise.stub}\n\n{answer.strip()}\n"


def hand_in(number: int, units: dict[str, list[str]], derivations: list[str]) -> dict[str, bytes]:
    """One student's files, by path."""
    writing = "\n\n".join([NOTICE + "\n", *derivations])
    name, texts = f"student-{number:02}", {unit: "\n\n\n".join(parts) + "\n" for unit, parts in units.items()}
    if number == 4:
        texts["ridge"] = texts["ridge"].replace("def ridge_gradient(", "def ridge_gradient((")
    if number == 9:
        texts["mle"] += "\n\ndef bernoulli_mle(heads, tails):\n    while True:\n        pass\n"
    if number == 13:
        return {f"{name}.pdf": f"%PDF-1.4\n%{NOTICE}\n%%EOF\n".encode()}
    if number % 5 == 0:
        blank: dict = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [blank | {"source": part} for parts in units.values() for part in parts]
        cells += [{"cell_type": "markdown", "metadata": {}, "source": text} for text in derivations]
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        return {f"{name}.ipynb": json.dumps(notebook, indent=1).encode()}
    if number % 7 == 0:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for unit, text in texts.items():
                archive.writestr(zipfile.ZipInfo(f"homework/{unit}.py"), text)
            archive.writestr(zipfile.ZipInfo("homework/derivations.md"), writing)
        return {f"{name}.zip": packed.getvalue()}
    files = {f"{name}/{unit}.py": text.encode() for unit, text in texts.items()}
    return files | {f"{name}/derivations.md": writing.encode()}


def make_class(folder: Path, size: int, seed: int) -> None:
    course, chance = Course(), random.Random(seed)
    parts = {unit: choices(course, unit) for unit in UNITS}
    exercises = [item for unit in UNITS for item in course.unit(unit, derivations=True).derivations]
    exercises = [item for item in exercises if course.derivation(item).routes]
    for number in range(1, size + 1):
        slips = chance.choice([0, 0.05, 0.15, 0.3, 0.6])
        written = {
            # The first mistake that a marking file lists is the commonest.
            unit: [
                chance.choice(wrong[:1] * 3 + wrong if wrong and chance.random() < slips else right)
                for right, wrong in parts[unit]
            ]
            for unit in UNITS
        }
        derivations = [derive(course, item, chance, slips) for item in exercises]
        for name, data in hand_in(number, written, derivations).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write a synthetic class.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    make_class(options.folder, options.size, options.seed)
