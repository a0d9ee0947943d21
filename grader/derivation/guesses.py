"""Letters that an answer uses and never defines, where it is plain what they stand for."""

import unicodedata
from collections import Counter

from grader.derivation.expression import difference, name, node
from grader.derivation.names import HAT, Names
from grader.derivation.reading.chains import Chain

_MOVE = ("SIGN", "NAME", "CLOSE")
_NOT_SYMBOLS = "dijkπ"
_FOR_WEIGHTS = "βθω"
_LEAST_USES = 3


def other_letters(names: Names, chains: list[Chain]) -> dict[str, str]:
    """For a symbol that no equation holds: its initial, as t for θ, or for the variable any letter."""
    equations = [chain for chain in chains if len(chain.sides) > 1]
    uses: Counter[str] = Counter()
    defined = set()
    for chain in equations:
        for side in chain.sides:
            for token in (token for token in side.tokens if token.kind == "NAME"):
                letter = token.text.rstrip(HAT)
                if side is chain.sides[0] and token is side.tokens[0]:
                    defined |= {letter} - uses.keys()
                uses[letter] += 1
    known = {*(spelling.partition("_")[0] for spelling in names.spellings), *defined, *_NOT_SYMBOLS}
    free = [
        letter
        for letter, count in uses.most_common()
        if len(letter) == 1 and letter.islower() and letter not in known
    ]
    if not free:
        return {}
    used = frozenset().union(*(names.needs(names.spellings[item]) for item in uses if _is_plain(names, item)))
    unused = [key for key, meaning in names.meanings.items() if meaning.body is None and key not in used]
    found = {_initial(key): key for key in unused if _initial(key) in free}
    if names.variable in unused and names.variable not in found.values():
        frequent = [letter for letter in free if letter not in found and uses[letter] >= _LEAST_USES]
        frequent = [
            letter for letter in frequent if letter in _FOR_WEIGHTS or names.variable not in names.arrays
        ]
        found |= dict.fromkeys(frequent[:1], names.variable)
    return found


def _is_plain(names: Names, spelling: str) -> bool:
    """A symbol, or a name for a formula in one symbol alone, as v is for σ²."""
    meaning = names.spellings.get(spelling)
    is_function = meaning is not None and any(names.meanings[key].parameters for key in names.needs(meaning))
    return meaning is not None and not is_function and len(names.symbols(meaning)) == 1


def _initial(symbol: str) -> str:
    script, *_, letter = unicodedata.name(symbol[0], "no name").split()
    return letter[0].lower() if script == "GREEK" and len(symbol) == 1 else ""


def displacement(names: Names, chains: list[Chain]) -> set[str]:
    """Takes the h of J(w + h) for any move of the variable, and gives its key."""
    variable, ends = name(names.variable), (names.variable, names.variable + HAT)
    move = node("differential", variable, label=names.variable)
    if names.variable in names.unknowns:  # this one also fits w = ŵ + h
        move = difference(variable, node("solved", variable))
    for tokens in (side.tokens for chain in chains for side in chain.sides):
        for start, sign, letter, closing in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
            is_move = start.text in ends and (sign.kind, letter.kind, closing.kind) == _MOVE
            if is_move and letter.text not in names.spellings:
                guess = names.spellings[letter.text] = names.add(letter.text, move, is_own=True)
                if names.variable in names.arrays:
                    names.arrays[guess.label] = 1
                return {guess.label}
    return set()
