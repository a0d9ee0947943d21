"""Lines that say what a symbol is, and claim no equation."""

from grader.derivation.assumptions import Assumptions
from grader.derivation.names import Names
from grader.derivation.reading.chains import Chain
from grader.derivation.reading.piecewise import blocks
from grader.derivation.reading.tokens import Token

_DISTRIBUTIONS = ("N", "Beta", "Laplace")


def as_equation(chain: Chain, names: Names, assumptions: Assumptions) -> Chain | None:
    """None for what only says what a symbol or an index is. `θ | D ~ Beta(a, b)` is about p(θ | D)."""
    head = chain.sides[0]
    ends = [
        at
        for at, side in enumerate(chain.sides)
        if side.relation in ("∈", "⊥") or _spells_out(side.tokens, names)
    ]
    is_dimension = [token.text for token in head.tokens[::2]] == ["[", "]"] and len(head.tokens) == 3
    if is_dimension or (ends and ends[0] < 2):
        return None
    chain.sides = chain.sides[: ends[0]] if ends else chain.sides
    letters = ["".join(token.text for token in side.tokens) for side in chain.sides]
    indices = {"i", "j", "k"}.difference(names.spellings)
    is_count = letters[0] == "k" and letters[1:] and letters[1] in names.spellings  # as in k = H
    if indices.intersection(letters) and max(map(len, letters)) < 2 and not is_count:
        if letters[1:] and letters[1] in "ijk" and chain.sides[1].relation == "=":
            assumptions.assume(head, {})
        return None
    for side in chain.sides[1:]:
        if side.relation != "~":
            continue
        is_distribution = bool(side.tokens) and side.tokens[0].text in _DISTRIBUTIONS
        is_conditional = [token.text for token in head.tokens[:2]] == [names.variable, "|"]
        if is_distribution and is_conditional:
            opening = [Token("NAME", "p", head.start), Token("OPEN", "(", head.start)]
            head.tokens = [*opening, *head.tokens, Token("CLOSE", ")", head.start)]
        elif is_distribution and (not head.tokens or head.tokens[0].text not in "pP"):
            return None
        side.relation, side.is_step = "∝", side.is_step and is_distribution
    return chain


def _spells_out(tokens: list[Token], names: Names) -> bool:
    """A matrix with its entries shown, or a list with dots."""
    kinds = [token.kind for token in tokens]
    if any(token.kind == "LIST" and token.text != "cases" and not blocks(token, names) for token in tokens):
        return True
    is_list = kinds[:1] == ["OPEN"] and "DOTS" in kinds
    return is_list and "SIGN" not in kinds
