"""What a derivation's file must hold, before any answer is graded by it."""

from collections import Counter
from collections.abc import Iterator

from grader.course.derivations import Derivation
from grader.derivation.problem import Problem
from grader.errors import UsageError


def content_faults(derivation: Derivation, problem: Problem) -> Iterator[str]:
    """Raises UsageError where a formula cannot be read."""
    if derivation.solved:
        yield "`solved` is written by `grader release`. Give each unknown's formula in `solutions`."
    for what, items in (
        ("hints", [hint for hint in derivation.hints if hint.strip()]),
        ("milestones", derivation.milestones),
        ("mistakes", derivation.mistakes),
    ):
        if not items:
            yield f"it has no {what}."
    for what, names in (
        ("routes have the name", [route.name for route in derivation.routes]),
        ("mistakes have the id", [mistake.id for mistake in derivation.mistakes]),
    ):
        yield from (f"{count} {what} {name}." for name, count in Counter(names).items() if count > 1)
    for mistake in derivation.mistakes:
        if not mistake.message.strip():
            yield f"the mistake {mistake.id} has no message to explain it."
    for text in derivation.symbols:
        problem.formula(text)  # a symbol that is declared as `sigma` could never be written
    for alias, meaning in derivation.aliases.items():
        try:
            problem.formula(meaning)
        except UsageError:
            yield f"the alias {alias} is for {meaning}, which is no symbol or given."
    for text in (*derivation.assume, *(line for mistake in derivation.mistakes for line in mistake.lines)):
        if len(problem.relation(text)) < 2:
            yield f'"{text}" must have two sides, with a sign such as = or < between them.'
    for text in (*derivation.solutions.values(), *(goal.find for goal in derivation.goals)):
        if len(problem.relation(text)) > 1:
            yield f'"{text}" must be an expression, and not an equation.'
