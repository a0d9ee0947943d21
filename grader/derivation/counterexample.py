"""A small instance on which a false step can be checked by hand."""

import numpy as np

from grader.derivation.evaluation.scope import Scope, index_key
from grader.derivation.evaluation.values import Identity, Value, as_array
from grader.derivation.expression import free_indices, name, node, walk
from grader.derivation.faults import ShapeError, Undefined
from grader.derivation.links import Claim, examine
from grader.derivation.names import HAT
from grader.derivation.problem import Problem
from grader.derivation.truth import LOOSE, Finding, Instances
from grader.messages import listed, say


def counterexample(
    problem: Problem, instances: Instances, claim: Claim, finding: Finding, hides: bool
) -> str:
    """`hides` keeps back every value, where one could give the result away."""
    names, scope = instances.names, finding.scope
    if isinstance(error := finding.error, ShapeError) and scope:
        sizes = [f"{key} = {_shown(scope.value_of(key))}" for key in names.sizes]
        shapes = dict(zip(("first", "second"), map(_shape_in_words, error.shapes), strict=False))
        return say("example.shapes", sizes=listed(sizes or ["these symbols"]), what=say(error.key, **shapes))
    if finding.error:
        return str(finding.error)
    if hides or not scope:
        return ""
    relation = claim.relations(names)[0]
    for instance in problem.small_instances:
        small = Instances(names, [instance], instances.work)
        found = examine(small, claim)
        if found.holds is False and found.scope and not found.error and found.place == finding.place:
            scope = found.scope
            break
    try:
        if relation in LOOSE:
            return _for_two_points(
                instances, claim, scope, is_ratio=relation == "factor" and not claim.is_between_logs
            )
        left, right = scope.result(claim.left), scope.result(claim.right)
        if any(not isinstance(value, Identity) and len(as_array(value)) > 1 for value in (left, right)):
            return _for_one_outcome(scope, claim)
        is_free = finding.place == "variable_free" and any(map(names.varies, (claim.left, claim.right)))
        key = "example.values" if finding.place == "everywhere" or is_free else "example.at_solution"
        return say(key, values=_values(scope, claim), left=_shown(left), right=_shown(right))
    except (Undefined, ShapeError):
        return ""


def _for_one_outcome(scope: Scope, claim: Claim) -> str:
    """Where a side is still random, the outcome on which the two differ most."""
    left, right = np.broadcast_arrays(as_array(scope.result(claim.left)), as_array(scope.result(claim.right)))
    gaps = right - left if claim.written in ">≥" else left - right
    outcome = int((gaps if claim.written in "<>≤≥" else abs(gaps)).max(axis=(1, 2)).argmax())
    values = _values(scope, claim, outcome=outcome)
    shown = [_shown(side[outcome, None]) for side in (left, right)]
    return say("example.values", values=values, left=shown[0], right=shown[1])


def _for_two_points(instances: Instances, claim: Claim, scope: Scope, is_ratio: bool) -> str:
    variable = instances.names.variable
    left, right = instances.profiles(scope, claim.left, claim.right)
    if left.shape[1] > 1:
        return ""
    measures = (left / right if is_ratio else left - right)[:, 0]
    points = [scope.value_of(variable), *scope.instance.points]
    other = int(np.abs(measures - measures[0]).argmax())
    if not np.isfinite(measures[[0, other]]).all() or _shown(measures[0]) == _shown(measures[other]):
        return ""
    first, second = (f"{_shown(measures[at])} at {variable} = {_shown(points[at])}" for at in (0, other))
    values = _values(scope, claim, leaving_out=variable)
    return say(
        "example.ratio" if is_ratio else "example.difference", values=values, first=first, second=second
    )


def _values(scope: Scope, claim: Claim, leaving_out: str = "", outcome: int | None = None) -> str:
    names, found = scope.names, []
    symbols = names.symbols(claim.left, claim.right)
    sides = claim.left, claim.right
    is_solved = [key for key in names.unknowns if key in symbols and _is_solved(scope, key)]
    if is_solved:  # the solution depends on symbols that the step may not mention
        needed = {key for unknown in is_solved for key in names.meanings[unknown + HAT].needs}
        symbols = [key for key in scope.instance.values if key in symbols or key in needed]
    for key in symbols:
        if key in names.random:
            drawn = as_array(scope.value_of(key))[outcome or 0, None]
            found.append(_distribution(scope, key) if outcome is None else f"{key} = {_shown(drawn)}")
        elif key != leaving_out and key in scope.instance.values:
            found.append(f"{key} = {_shown(scope.value_of(key), names.arrays.get(key, 0))}")
    for key in names.unknowns:
        if key not in is_solved and any(node("solved", name(key)) in walk(side) for side in sides):
            found.append(f"{key}{HAT} = {_shown(scope.solved(names.unknowns).value_of(key))}")
    for letter in {**free_indices(claim.left), **free_indices(claim.right)}:
        found.append(f"{letter} = {_shown(scope.value_of(index_key(letter)))}")
    return ", ".join(found) or say("example.no_symbols")


def _is_solved(scope: Scope, key: str) -> bool:
    return scope.value_of(key) is not scope.instance.values[key]


def _distribution(scope: Scope, key: str) -> str:
    entries = as_array(scope.value_of(key))
    chances = next(chances for symbol, chances in scope.instance.axes if symbol == key)
    outcomes = [_shown(outcome) for outcome in dict.fromkeys(entries[:, 0, 0])]
    subject = key if entries[0].size == 1 else f"each of the {entries[0].size} entries of {key}"
    odds = ", ".join(map(_shown, chances))
    return say("example.distribution", subject=subject, outcomes=" or ".join(outcomes), chances=odds)


def _shown(value: Value, axes: int = 0) -> str:
    """A vector has one axis and a matrix two, even where it holds a single number."""
    if isinstance(value, Identity):
        return f"{_shown(value.scale)} I".removeprefix("1 ")
    array = as_array(value)[0]
    rows = [[f"{0.0 if abs(entry) < 1e-12 else entry:.4g}" for entry in row] for row in array]
    if array.shape[1] == 1 and axes < 2:
        column = ", ".join(row[0] for row in rows)
        return column if len(rows) == 1 and not axes else f"[{column}]"
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def _shape_in_words(shape: tuple[int, int]) -> str:
    rows, columns = shape
    if shape == (1, 1):
        return "a number"
    kind = "column" if columns == 1 else "row" if rows == 1 else "matrix"
    return f"a {rows} × {columns} {kind}"
