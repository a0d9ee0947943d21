"""Students, and telling when two lists mean the same one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import Struct

_SHORTEST_ID_IN_A_NAME = 4


class Person(Struct, omit_defaults=True):
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids: a login, a student number, an address
    handed_in: datetime | None = None
    flagged_late: bool | None = None  # None where the LMS does not say

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name and self.name != self.id else self.id


Keys = Callable[[Person], Iterable[str]]


def fold(identifier: str) -> str:
    """Equal for an id and for what a spreadsheet makes of it: 00123, 123 and 123.0."""
    text = unicodedata.normalize("NFKC", identifier).strip().removeprefix("'").casefold()
    whole = re.fullmatch(r'(?:=")?(\d+)(?:[.,]0+)?"?', text)
    return whole[1].lstrip("0") or "0" if whole else text


def match(
    ours: Sequence[Person], ours_from: str, theirs: Sequence[Person], theirs_from: str
) -> dict[int, int]:
    """Positions in `ours` to positions in `theirs`, surest rule first. Nobody is paired on a tie."""
    rules: list[tuple[Keys, Keys]]
    if ours_from == theirs_from != "plain":
        rules = [(_own_id, _own_id), (_folded(_own_id), _folded(_own_id))]
    else:
        rules = [(_any_id, _any_id), (_folded(_any_id), _folded(_any_id))]
    if ours_from == "plain":
        # An entry's name is whatever a person typed, such as 2027001_hw1 or the student's own name.
        rules += [(_folded(_id_parts), _folded(_mailboxes)), (_names_or_id, _names)]
    pairs = _paired(ours, theirs, rules)
    if not pairs and theirs_from == "plain":
        # An instructor's own list seldom holds the LMS's ids.
        return _paired(ours, theirs, [(_names, _names)])
    return pairs


def _paired(
    ours: Sequence[Person], theirs: Sequence[Person], rules: list[tuple[Keys, Keys]]
) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for our_keys, their_keys in rules:
        owners, claims = defaultdict(set), defaultdict(list)
        for position, person in enumerate(theirs):
            for key in their_keys(person):
                owners[key].add(position)
        for position, person in enumerate(ours):
            found = {owner for key in our_keys(person) if key for owner in owners.get(key, ())}
            if position not in pairs and len(found) == 1:
                claims[found.pop()].append(position)
        taken = set(pairs.values())
        pairs |= {
            rivals[0]: owner for owner, rivals in claims.items() if len(rivals) == 1 and owner not in taken
        }
    return pairs


def share_an_id(first: Person, second: Person) -> bool:
    return not set(map(fold, first.ids)).isdisjoint(map(fold, second.ids))


def _own_id(person: Person) -> list[str]:
    return [person.id]


def _any_id(person: Person) -> tuple[str, ...]:
    return person.ids


def _folded(keys: Keys) -> Keys:
    return lambda person: map(fold, keys(person))


def _mailboxes(person: Person) -> list[str]:
    return [item.partition("@")[0] for item in person.ids]


def _id_parts(person: Person) -> list[str]:
    parts = re.findall(r"[A-Za-z0-9]+", person.id)
    return [
        person.id,
        *(part for part in parts if len(part) >= _SHORTEST_ID_IN_A_NAME and not part.isalpha()),
    ]


def _names(person: Person) -> list[str]:
    """ "Last, First", "First Last" and "lastfirst" have a key in common."""
    words = re.findall(r"[^\W_]+", fold(person.name))
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def _names_or_id(person: Person) -> list[str]:
    return _names(Person("", person.name or person.id))
