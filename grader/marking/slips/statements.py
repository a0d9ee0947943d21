"""Lines that run, and do not do what they look as if they did."""

import ast
import itertools
from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes, TracedCode, last_name
from grader.marking.slips.slip import doubtful, slip, together_and_alone

_SHOWS = ("print", "display", "disp")
_COPYING = {"sort": "np.sort({})", "reverse": "{}[::-1]"}


def _returns(code: TracedCode) -> Iterator[Edit]:
    for function in code.every(ast.FunctionDef):
        printed = [
            call
            for call in ast.walk(function)
            if isinstance(call, ast.Call) and last_name(call.func) in _SHOWS
        ]
        endings = list(_endings(function.body))
        shown = [_as_return(code, line) for line in endings if getattr(line, "value", None) in printed]
        yield slip("print_for_return", sum(shown, ()))
        bare = [line for line in endings if isinstance(line, ast.Expr) and line.value not in printed]
        yield slip("no_return_line", sum((code.wrap(line, "return ", "") for line in bare), ()))
        stored = [line for line in endings if isinstance(line, ast.Assign)]
        yield slip(
            "no_return_line", sum((code.put(line, f"return {code.text(line.value)}") for line in stored), ())
        )
        last = function.body[-1]
        if isinstance(last, ast.Return) and last.value is None:
            for name in code.variables(last):
                yield slip("no_return_line", code.put(last, f"return {name}"), rank=2)
    for loop in (node for node in code.nodes if isinstance(node, ast.For | ast.While)):
        for line in (item for item in _endings(loop.body) if isinstance(item, ast.Return)):
            if line.end_lineno == loop.end_lineno:
                start = code.span(line)[0]
                yield slip(
                    "return_in_loop", code.put_at(line, start - line.col_offset + loop.col_offset, start, "")
                )


def _endings(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The lines at which a block can end."""
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        yield from (*_endings(last.body), *_endings(last.orelse))
    elif isinstance(last, ast.For | ast.While):
        yield from (line for line in _endings(last.body) if isinstance(line, ast.Return))
    elif last and not (isinstance(last, ast.Expr) and isinstance(last.value, ast.Constant)):
        yield last


def _as_return(code: TracedCode, line: ast.stmt) -> Changes:
    call = getattr(line, "value", line)
    values = [
        item for item in getattr(call, "args", []) if not isinstance(item, ast.Constant | ast.JoinedStr)
    ]
    return code.put(line, f"return {', '.join(map(code.text, values))}") if values else ()


def _in_place(code: TracedCode) -> Iterator[Edit]:
    each = {call: changes for call in code.every(ast.Call) if (changes := _with_a_value(code, call))}
    for call, changes in each.items():
        if _causes_the_error(code, code.parent[call]):
            yield slip("returns_none", changes, True)
    yield from together_and_alone("returns_none", list(each.values()))


def _with_a_value(code: TracedCode, call: ast.Call) -> Changes:
    """For a method whose None is used."""
    line, name = code.parent[call], last_name(call.func)
    if (
        not isinstance(call.func, ast.Attribute)
        or code.value(call).kind != "none"
        or isinstance(line, ast.Expr)
    ):
        return ()
    if name in _COPYING:
        return code.put(call, _COPYING[name].format(code.operand(call.func.value)))
    if name == "shuffle":
        return code.rename(call.func, "permutation")
    if isinstance(line, ast.Assign):
        return code.put(line, code.text(call))
    if isinstance(line, ast.Return) and call.args:
        changed = call.args[0] if code.value(call.func.value).kind == "module" else call.func.value
        return code.put(line, f"{code.text(call)}; return {code.text(changed)}")
    return ()


def _causes_the_error(code: TracedCode, line: ast.AST) -> bool:
    """Whether it stores the None that the failing operation was given."""
    if not (
        isinstance(line, ast.Assign) and isinstance(target := line.targets[0], ast.Name) and code.failing
    ):
        return False
    given = (item for item in ast.iter_child_nodes(code.failing) if isinstance(item, ast.Name))
    return any(item.id == target.id and code.value(item).kind == "none" for item in given)


def _loop_variables(code: TracedCode) -> Iterator[Edit]:
    """Assigning to the variable of a loop changes nothing in what it goes over."""
    for loop in code.every(ast.For):
        if isinstance(entry := loop.target, ast.Name) and isinstance(entries := loop.iter, ast.Name):
            names = [item for line in loop.body for item in ast.walk(line) if isinstance(item, ast.Name)]
            stores = [item for item in names if item.id == entry.id and isinstance(item.ctx, ast.Store)]
            index = next((name for name in "ijk" if name not in code.variables(loop)), "position")
            if stored := sum((code.put(item, f"{entries.id}[{index}]") for item in stores), ()):
                header = code.wrap(entry, f"{index}, ", "") + code.wrap(entries, "enumerate(", ")")
                yield slip("loop_variable", header + stored)


def _assigned_methods(code: TracedCode) -> Iterator[Edit]:
    each = [
        code.put(line, f"{code.text(target)}({code.text(line.value)})")
        for line in code.every(ast.Assign)
        if isinstance(target := line.targets[0], ast.Attribute) and target.attr.startswith("set_")
    ]
    yield from together_and_alone("method_assigned", each)


def _assignments(code: TracedCode) -> Iterator[Edit]:
    arrows, unkept = [], []
    for line in code.every(ast.Expr):
        match value := line.value:
            case ast.Compare(left, [ast.Lt(), *_]) if code.text(line)[
                code.operator_span(left)[0] - code.span(line)[0] :
            ].startswith("<-"):
                start = code.operator_span(left)[0]
                arrows.append(code.put_at(line, start, start + 2, "="))
            case ast.Compare(left, [ast.Eq()]):
                yield slip("equals_for_assignment", code.put_operator(left, "="), code.failing is left)
            case ast.UnaryOp(ast.UAdd() | ast.USub(), ast.UnaryOp(_, ast.Name(counter))):
                yield slip("increment", code.put(line, f"{counter} {code.text(line)[0]}= 1"))
            case ast.Tuple([ast.Name() as first, *others]):
                for test in (item for item in others if isinstance(item, ast.Compare)):
                    if isinstance(test.ops[0], ast.Eq):
                        yield slip(
                            "equals_for_assignment", code.put_operator(test.left, "="), code.failing is first
                        )
            case ast.Call(function) if last_name(function).endswith("Error"):
                yield slip("error_not_raised", code.wrap(line, "raise ", ""))
            case ast.BinOp() | ast.Call() if code.value(value).kind in ("array", "number", "list"):
                names = [
                    item.id
                    for item in ast.walk(value)
                    if isinstance(item, ast.Name) and item.id in code.variables(line)
                ]
                updated = min(names, key=code.text(line).find, default=None)
                unkept += [code.wrap(line, f"{updated} = ", "")] if updated else []
    yield slip("arrow", sum(arrows, ()), True)
    yield from together_and_alone("result_not_kept", unkept)
    for assignment in code.every(ast.Assign):
        start, end = code.operator_span(assignment.targets[0])
        if end - start == 2:
            sign = code.text(assignment.value)[0]
            yield slip("reversed_update", code.put_at(assignment, start, end, f"{sign}="))
    for update in code.every(ast.AugAssign):
        if isinstance(update.target, ast.Name):
            name, sign = update.target.id, code.operator(update.target)[:-1]
            if code.variables(update)[name].kind != "number":
                yield slip(
                    "update_in_place",
                    code.put(update, f"{name} = {name} {sign} {code.operand(update.value)}"),
                    rank=2,
                )
    if isinstance(raised := code.failing, ast.Raise) and code.raised("TypeError"):
        start = code.span(raised)[0]
        yield slip("no_return_line", code.put_at(raised, start, start + len("raise"), "return"))
    for result in code.every(ast.Return):
        if last_name(getattr(result.value, "func", result.value or result)).endswith("Error"):
            start = code.span(result)[0]
            yield slip("error_not_raised", code.put_at(result, start, start + len("return"), "raise"))


def _continuations(code: TracedCode) -> Iterator[Edit]:
    """A formula that goes on in the next line, which starts with its sign."""
    joints = []
    for node in code.nodes:
        for before, line in itertools.pairwise(
            getattr(node, "body", []) if isinstance(node, ast.stmt) else []
        ):
            is_next = (
                line in code.parent and before in code.parent and line.lineno == (before.end_lineno or 0) + 1
            )
            if is_next and isinstance(line, ast.Expr) and code.text(line)[0] in "+-":
                end, start = code.span(before)[1], code.span(line)[0] - line.col_offset - 1
                joints.append(code.put_at(before, end, start, " \\"))
    yield slip("line_not_joined", sum(joints, ()))


def _loop_ends(code: TracedCode) -> Iterator[Edit]:
    """The last line of a loop may belong after it, and the line after it may belong inside."""
    for loop in (node for node in code.nodes if isinstance(node, ast.For | ast.While)):
        last, block = loop.body[-1], getattr(code.parent[loop], "body", [])
        moves: list[tuple[ast.stmt, ast.stmt]] = [(last, loop)] if len(loop.body) > 1 else []
        moves += [(line, last) for before, line in itertools.pairwise(block) if before is loop]
        for line, model in moves:
            if isinstance(line, ast.Assign | ast.AugAssign | ast.Expr) and line in code.parent:
                start = code.span(line)[0]
                yield doubtful(
                    "loop_end", code.put_at(line, start - line.col_offset, start, " " * model.col_offset)
                )


RULES = (_loop_ends, _returns, _in_place, _loop_variables, _assigned_methods, _assignments, _continuations)
