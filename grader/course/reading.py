"""A unit, read from its reference and marking files without running them."""

import ast
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from grader.course.derivations import Derivation, stub_of
from grader.course.layers import Layers
from grader.course.model import Exercise, Unit
from grader.course.names import Names, scan
from grader.course.starter import PLACEHOLDER, STARTER_GAP, Block, given_blocks, starter_lines
from grader.errors import UsageError, suggestion

_IF_A_HELPER = (
    "If it is a helper, start its name with _, or put it between `# BEGIN GIVEN` and `# END GIVEN`."
)


class _Marking(Struct, frozen=True, rename="upper"):
    points: Annotated[float, Meta(gt=0)]
    hints: tuple[str, ...] = ()
    time_factor: Annotated[float, Meta(gt=0)] = 1.0


class ReferenceFile(NamedTuple):
    path: Path
    lines: list[str]
    tree: ast.Module
    given: list[Block]

    @property
    def exercises(self) -> dict[str, ast.FunctionDef]:
        functions = [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]
        return {node.name: node for node in functions if not (node.name.startswith("_") or self.gives(node))}

    @property
    def names_for_students(self) -> set[str]:
        """Those of its exercises, and those that its given code binds."""
        return set(self.exercises).union(
            *(names_in(node).binds for node in self.tree.body if self.gives(node))
        )

    def gives(self, node: ast.stmt) -> bool:
        return any(block.holds(node) for block in self.given)


def solution_name(unit: str) -> str:
    return f"solutions/{unit}.py"


def marking_name(unit: str, exercise: str) -> str:
    return f"solutions/marking/{unit}/{exercise}.py"


def read_reference(path: Path) -> ReferenceFile:
    text = read_source(path)
    lines, tree = text.split("\n"), parse(path, text)
    return ReferenceFile(path, lines, tree, given_blocks(path, tree, lines))


def read_references(layers: Layers, unit: str) -> list[ReferenceFile]:
    """The unit's file in each course that has one, an inherited one first."""
    # With no version at all, reading the course's own says what it lacks.
    paths = layers.versions(solution_name(unit)) or [layers.file(solution_name(unit))]
    return list(map(read_reference, paths))


def read_unit(layers: Layers, name: str, banned: tuple[str, ...]) -> Unit:
    """An exercise that replaces an inherited one takes its place in the order."""
    files = read_references(layers, name)
    latest = {function: (file, node) for file in files for function, node in file.exercises.items()}
    exercises = tuple(
        _exercise(layers, name, file, node, position) for position, (file, node) in enumerate(latest.values())
    )
    titled = next((file for file in reversed(files) if ast.get_docstring(file.tree)), files[0])
    title = (ast.get_docstring(titled.tree) or name).partition("\n")[0].rstrip(".")
    has_given_code = any(file.given for file in files)
    preamble = _preamble(files, titled, exercises)
    return Unit(name, title, banned, exercises, preamble, has_given_code=has_given_code)


def used_by_stubs(stubs: str, files: list[ReferenceFile]) -> set[str]:
    """The global names that the code needs once its gaps are filled."""
    used = scan(compile(stubs, "<stubs>", "exec")).uses
    if STARTER_GAP not in stubs:
        return used
    # Python compiles nothing that follows a `raise`. Once that is gone, a solution's variables look global.
    filled = scan(compile(stubs.replace(STARTER_GAP, "pass"), "<stubs>", "exec")).uses
    in_references = {name for file in files for name in scan(compile(file.tree, file.path, "exec")).uses}
    return used | (filled & in_references)


def strings_in(path: Path) -> set[str]:
    """Every string that is written out in a file's code."""
    return _strings_in(path, read_source(path))


def has_functions(path: Path) -> bool:
    return any(isinstance(node, ast.FunctionDef) for node in parse(path, read_source(path)).body)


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


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UsageError(f"The course lacks {path}.") from None
    except ValueError as error:
        raise UsageError(f"{path} cannot be read: {error}. Save it as UTF-8.") from None


def parse(path: Path, text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None


@functools.cache
def _strings_in(path: Path, text: str) -> set[str]:
    constants = [node.value for node in ast.walk(parse(path, text)) if isinstance(node, ast.Constant)]
    return {value for value in constants if isinstance(value, str)}


def _exercise(
    layers: Layers, unit: str, file: ReferenceFile, node: ast.FunctionDef, position: int
) -> Exercise:
    docstring = ast.get_docstring(node)
    subject, marking_file = f"{node.name} in {layers.shown(file.path)}", marking_name(unit, node.name)
    if not docstring:
        raise UsageError(f"{subject} needs a docstring: it is the task. {_IF_A_HELPER}")
    if not (marking_files := layers.versions(marking_file)):
        raise UsageError(
            f"The course lacks {layers.file(marking_file)}, with the POINTS, HINTS and mistakes of "
            f"{subject}. If you renamed the function, rename that file too. {_IF_A_HELPER}"
        )
    marking = _marking(marking_files)
    head = file.lines[node.lineno - 1 : node.body[0].end_lineno]
    starter = starter_lines(file.path, file.tree, node, file.lines)
    stub = "\n".join([*head, *(starter or [" " * node.body[0].col_offset + PLACEHOLDER])])
    if starter:
        _require_valid(stub, f"{file.path}: without its SOLUTION, {node.name}")
    return Exercise(
        unit=unit,
        name=node.name,
        parameters=tuple(argument.arg for argument in node.args.posonlyargs + node.args.args),
        docstring=docstring,
        points=marking.points,
        hints=marking.hints,
        time_factor=marking.time_factor,
        stub=stub,
        position=position,
        has_starter=bool(starter),
    )


def _require_valid(code: str, subject: str) -> None:
    try:
        compile(code, "<stub>", "exec")
    except SyntaxError as error:
        raise UsageError(f"{subject} is not valid Python ({error.msg}). Mark whole statements.") from None


def _marking(paths: list[Path]) -> _Marking:
    """A value that a file leaves out is that of the file before it."""
    values: dict[str, Any] = {}
    for path in paths:
        try:
            values |= _values_in(path, read_source(path))
            marking = msgspec.convert(values, _Marking)
        except (ValueError, msgspec.ValidationError) as error:
            raise UsageError(
                f"{path}: POINTS, HINTS and TIME_FACTOR must be plain values, as in `POINTS = 2`. {error}"
            ) from None
    return marking


@functools.cache  # parsing these files is nearly all the cost of opening a course again
def _values_in(path: Path, text: str) -> dict[str, Any]:
    assigned: dict[str, ast.expr] = {}
    for node in parse(path, text).body:
        match node:
            case ast.Assign(targets, value):
                assigned |= dict.fromkeys(map(ast.unparse, targets), value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                assigned[ast.unparse(target)] = value
    wanted = assigned.keys() & _Marking.__struct_encode_fields__
    return {name: ast.literal_eval(assigned[name]) for name in wanted}


def _preamble(files: list[ReferenceFile], titled: ReferenceFile, exercises: tuple[Exercise, ...]) -> str:
    """The docstring, the imports, the given code, and the type aliases and constants that the stubs use."""
    stubs = "\n".join(exercise.stub for exercise in exercises)
    wanted = used_by_stubs(stubs, files)
    for file in files:
        wanted = wanted.union(*(names_in(node).uses for node in file.tree.body if file.gives(node)))
    parts: list[tuple[ReferenceFile, str, str]] = []
    # Backwards, since one type alias may use an earlier one.
    for file in reversed(files):
        parts[:0] = [(file, gap, text) for _, gap, text in sorted(_kept_parts(file, wanted))]
    preamble = _text_of(titled, titled.tree.body[0]) if ast.get_docstring(titled.tree) else ""
    first_in: dict[str, ReferenceFile] = {}
    for file, gap, text in sorted(parts, key=lambda part: not part[2].startswith("from __future__")):
        if first_in.setdefault(text, file) is file:  # what an inherited file has already is not repeated
            preamble += gap + text
    return preamble.strip()


def _kept_parts(file: ReferenceFile, wanted: set[str]) -> Iterator[tuple[int, str, str]]:
    """Each one's line, the gap above it, and its text. `wanted` grows by the names that they use."""
    for block in file.given:
        yield block.begin, "\n\n\n", "\n".join(file.lines[block.begin + 1 : block.end]).strip("\n")
    for node in (node for node in reversed(file.tree.body) if not file.gives(node)):
        is_kept = isinstance(node, ast.Import | ast.ImportFrom)
        if isinstance(node, ast.Assign | ast.AnnAssign) and (names := names_in(node)).binds & wanted:
            wanted |= names.uses
            is_kept = True
        if is_kept:
            follows_a_line = node.lineno > 1 and file.lines[node.lineno - 2].strip()
            yield node.lineno, "\n" if follows_a_line else "\n\n", _text_of(file, node)


def names_in(node: ast.stmt) -> Names:
    return scan(compile(ast.Module([node], []), "<reference>", "exec"))


def _text_of(file: ReferenceFile, node: ast.stmt) -> str:
    return "\n".join(file.lines[node.lineno - 1 : node.end_lineno])
