"""What a wrong function's code shows without a repair: a whole step that is missing, or another method."""

import ast
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from grader.cases.comparison import is_numeric
from grader.marking.explanation import because
from grader.marking.repair.code import Edit
from grader.marking.repair.finding import Notice
from grader.marking.repair.traced import TracedCode, last_name, names_in, number_in
from grader.marking.repair.trials import Miss, Trials
from grader.messages import listed

_LEAST_ROUNDS = 10  # a shorter loop may run over a few cases


def first_notice(trials: Trials, code: TracedCode, miss: Miss) -> Notice | None:
    right = miss.probe.right
    if code.error:
        is_refusal = isinstance(code.failing, ast.Raise | ast.Assert) and right is not None
        return (
            Notice(because("notice.refuses_input"), code.place(code.failing))
            if code.failing and is_refusal
            else None
        )
    if miss.probe.check.kind != "core":
        return None
    notices = itertools.chain(
        _unused_parameters(code, trials.exercise.parameters),
        _intercept(code, right),
        _iteration(trials, code, miss),
        _simulation(code, miss),
        _reduction(code, right),
    )
    return next(notices, None)


def _unused_parameters(code: TracedCode, parameters: tuple[str, ...]) -> Iterator[Notice]:
    # A size such as n can be read from an array instead.
    implied = {symbol for symbol, (_, source) in code.sizes.items() if ".shape" in source}
    unused = [name for at, name in enumerate(parameters) if at in code.unused_parameters]
    if needed := [name for name in unused if name not in implied]:
        yield Notice(because("notice.argument_unused", names=listed(needed, "or")))


def _intercept(code: TracedCode, right: Any) -> Iterator[Notice]:
    if code.function and is_numeric(right) and np.ndim(right) == 1:
        given = [code.variables(code.function)[item.arg].shape for item in code.function.args.args]
        has_columns = any(shape[1:] == right.shape for shape in given)
        # Another size may be one more than the columns by chance.
        if has_columns and all(size != len(right) + 1 for size, _ in code.sizes.values()):
            for node in code.returned:
                if code.axes(node) and code.value(node).shape == (len(right) + 1,):
                    yield Notice(because("notice.extra_weight"), code.place(node))


def _iteration(trials: Trials, code: TracedCode, miss: Miss) -> Iterator[Notice]:
    for loop in code.every(ast.For):
        if rounds := _fixed_rounds(code, loop):
            if miss.probe.case.calls[0].expected:
                yield Notice(because("notice.iteration"), code.place(loop))
            # A check that states no value is that of an iteration, which need only have settled.
            elif not _draws(code):
                longer = code.code.edited(Edit("rounds", code.wrap(rounds, "2 * (", ")"), "mathematics"))
                (outcome,) = trials.screen([longer], miss.probe)
                if not outcome.error and not miss.probe.are_alike(outcome, miss.outcome):
                    yield Notice(because("notice.unsettled"), code.place(loop))
            return


def _fixed_rounds(code: TracedCode, loop: ast.For) -> ast.expr | None:
    """The count of a loop that ran, and that updates a value in the same way for a typed number of rounds."""
    match loop:
        case ast.For(ast.Name(counter), ast.Call(ast.Name("range"), [rounds]) as counting):
            steps = [node for node in ast.walk(loop) if isinstance(node, ast.Assign | ast.AugAssign)]
            is_long = (number_in(code.definition(rounds)) or 0) >= _LEAST_ROUNDS
            is_series = any(counter in names_in(step.value) for step in steps)
            if is_long and steps and not is_series and code.value(counting).kind != "unseen":
                return rounds
    return None


def _simulation(code: TracedCode, miss: Miss) -> Iterator[Notice]:
    if miss.probe.case.calls[0].expected:
        yield from (Notice(because("notice.random"), code.place(node)) for node in _draws(code))


def _draws(code: TracedCode) -> list[ast.Attribute]:
    named = (node for node in code.every(ast.Attribute) if node.attr != "seed")
    return [node for node in named if code.value(node.value).module in ("numpy.random", "random")]


def _reduction(code: TracedCode, right: Any) -> Iterator[Notice]:
    """The one total that makes a number of values along the axes that the task asks for."""
    if is_numeric(right) and np.size(right) > 1:
        match _totals(code):
            case [(node, sizes)] if set(right.shape) <= set(sizes):
                yield Notice(because("notice.reduced_too_far"), code.place(node))


def _totals(code: TracedCode) -> list[tuple[ast.expr | ast.stmt, tuple[int, ...]]]:
    """The sums, means and running totals behind a returned number, each with the sizes that it runs over."""
    found: list[tuple[ast.expr | ast.stmt, tuple[int, ...]]] = []
    reached = list[ast.AST](code.returned)
    for node in (item for item in reached if code.value(item).kind == "number"):
        sources: Iterable[ast.AST] = ast.iter_child_nodes(node)
        if isinstance(node, ast.Call) and last_name(node.func) in ("sum", "mean", "average"):
            operands = [getattr(node.func, "value", node.func), *node.args[:1]]
            found.append((node, next(filter(None, (code.value(item).shape for item in operands)), ())))
            continue
        if isinstance(node, ast.Name):
            earlier = (item for item in code.beside(node, ast.Assign) if item.lineno < node.lineno)
            values = [item.value for item in earlier if last_name(item.targets[0]) == node.id]
            sources = [value for value in values if code.value(value).kind != "unseen"][-1:]
            for step in (
                item for item in code.beside(node, ast.AugAssign) if last_name(item.target) == node.id
            ):
                loops = [item for item in code.ancestors(step) if isinstance(item, ast.For)]
                found.append((step, sum((code.value(loop.iter).shape for loop in loops), ())))
        reached += [source for source in sources if source not in reached]
    return found
