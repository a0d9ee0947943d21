"""A unit, read from its reference and marking files without running them."""

import ast
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.course.model import Exercise, Unit
from grader.course.names import scan
from grader.errors import UsageError


class _Marking(Struct, rename="upper"):
    points: Annotated[float, Meta(gt=0)]
    hints: tuple[str, ...] = ()
    time_factor: Annotated[float, Meta(gt=0)] = 1.0


def marking_file(root: Path, unit: str, exercise: str) -> Path:
    return root / "solutions" / "marking" / unit / f"{exercise}.py"


def read_unit(root: Path, name: str, banned: tuple[str, ...]) -> Unit:
    lines, tree = _parse(root / "solutions" / f"{name}.py")
    exercises = tuple(
        _exercise(root, name, node, lines)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    )
    title = (ast.get_docstring(tree) or name).partition("\n")[0].rstrip(".")
    return Unit(name, title, banned, exercises, _preamble(tree, lines, exercises))


def _parse(path: Path) -> tuple[list[str], ast.Module]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        return text.split("\n"), ast.parse(text)
    except FileNotFoundError:
        raise UsageError(f"The course lacks {path}.") from None
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


def _exercise(root: Path, unit: str, node: ast.FunctionDef, lines: list[str]) -> Exercise:
    docstring = ast.get_docstring(node)
    if not docstring:
        raise UsageError(f"{node.name} in solutions/{unit}.py needs a docstring: it is the task.")
    marking = _read_marking(marking_file(root, unit, node.name))
    head = lines[node.lineno - 1 : node.body[0].end_lineno]
    stub = "\n".join([*head, " " * node.body[0].col_offset + "raise NotImplementedError"])
    parameters = tuple(argument.arg for argument in node.args.posonlyargs + node.args.args)
    return Exercise(
        unit, node.name, parameters, docstring, marking.points, marking.hints, marking.time_factor, stub
    )


def _read_marking(path: Path) -> _Marking:
    assigned: dict[str, ast.expr] = {}
    for node in _parse(path)[1].body:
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
