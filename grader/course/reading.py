"""A unit, read from its reference and marking files without running them."""

import ast
import functools
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.course.derivations import Derivation, stub_of
from grader.course.model import Exercise, Unit
from grader.course.names import scan
from grader.errors import UsageError, suggestion


class _Marking(Struct, frozen=True, rename="upper"):
    points: Annotated[float, Meta(gt=0)]
    hints: tuple[str, ...] = ()
    time_factor: Annotated[float, Meta(gt=0)] = 1.0


def marking_file(root: Path, unit: str, exercise: str) -> Path:
    return root / "solutions" / "marking" / unit / f"{exercise}.py"


def read_unit(root: Path, name: str, banned: tuple[str, ...]) -> Unit:
    path = root / "solutions" / f"{name}.py"
    text = _read(path)
    lines, tree = text.split("\n"), _parse(path, text)
    functions = [
        node for node in tree.body if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]
    exercises = tuple(_exercise(root, name, node, lines, position) for position, node in enumerate(functions))
    title = (ast.get_docstring(tree) or name).partition("\n")[0].rstrip(".")
    return Unit(name, title, banned, exercises, _preamble(tree, lines, exercises))


def derivation_exercise(unit: Unit, path: Path, derivation: Derivation) -> Exercise:
    functions, before = [item.name for item in unit.exercises], derivation.before
    if before and before not in functions:
        advice = suggestion(before, functions)
        raise UsageError(f"{path}: `before` names {before!r}, which is no function of {unit.name}.{advice}")
    return Exercise(
        unit=unit.name,
        name=path.stem,
        parameters=(),
        docstring=derivation.task.strip(),
        points=derivation.points,
        hints=derivation.hints,
        time_factor=1.0,
        stub=stub_of(path.stem, derivation.task),
        kind="derivation",
        position=functions.index(before) if before else len(functions),
        order=derivation.order,
    )


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UsageError(f"The course lacks {path}.") from None
    except ValueError as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


def _parse(path: Path, text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


def _exercise(root: Path, unit: str, node: ast.FunctionDef, lines: list[str], position: int) -> Exercise:
    docstring = ast.get_docstring(node)
    if not docstring:
        raise UsageError(f"{node.name} in solutions/{unit}.py needs a docstring: it is the task.")
    path = marking_file(root, unit, node.name)
    marking = _marking_in(path, _read(path))
    head = lines[node.lineno - 1 : node.body[0].end_lineno]
    stub = "\n".join([*head, " " * node.body[0].col_offset + "raise NotImplementedError"])
    parameters = tuple(argument.arg for argument in node.args.posonlyargs + node.args.args)
    points, hints, time_factor = marking.points, marking.hints, marking.time_factor
    return Exercise(
        unit, node.name, parameters, docstring, points, hints, time_factor, stub, position=position
    )


@functools.cache  # parsing these files is nearly all the cost of opening a course again
def _marking_in(path: Path, text: str) -> _Marking:
    assigned: dict[str, ast.expr] = {}
    for node in _parse(path, text).body:
        match node:
            case ast.Assign(targets, value):
                assigned |= dict.fromkeys(map(ast.unparse, targets), value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                assigned[ast.unparse(target)] = value
    try:
        wanted = assigned.keys() & _Marking.__struct_encode_fields__
        return msgspec.convert({name: ast.literal_eval(assigned[name]) for name in wanted}, _Marking)
    except (ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: POINTS, HINTS and TIME_FACTOR must be plain values. {error}") from None


def _preamble(tree: ast.Module, lines: list[str], exercises: tuple[Exercise, ...]) -> str:
    """The file's docstring, its imports, and the type aliases that the stubs' signatures use."""
    stubs = "\n".join(exercise.stub for exercise in exercises)
    wanted = scan(compile(stubs, "<stubs>", "exec")).uses
    kept: list[ast.stmt] = []
    # Backwards, since one type alias may use an earlier one.
    for node in reversed(tree.body):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            names = scan(compile(ast.Module([node], []), "<alias>", "exec"))
            if names.binds & wanted:
                wanted |= names.uses
                kept.insert(0, node)
        elif isinstance(node, ast.Import | ast.ImportFrom) or (
            node is tree.body[0] and ast.get_docstring(tree)
        ):
            kept.insert(0, node)
    text = ""
    for node in kept:
        gap = "\n\n" if node.lineno > 1 and not lines[node.lineno - 2].strip() else "\n"
        text += gap + "\n".join(lines[node.lineno - 1 : node.end_lineno])
    return text.strip()
