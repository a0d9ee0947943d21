"""A student as one list knows them, and the spellings of an id or a name that count as the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

# These number people themselves. Blackboard uses the school's usernames.
NUMBERING_SYSTEMS = ("canvas", "moodle")
_WORD = re.compile(r"\d+|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")  # each Chinese character is one
_ADDRESS = re.compile(r"[^@\s]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}")
_LABELS_SHOWN = 3


class Person(Struct, omit_defaults=True):
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids: a login, a student number, an address
    handed_in: datetime | None = None
    flagged_late: bool | None = None  # None where the LMS does not say
    lms_ids: dict[str, str] = {}  # those of the ids that came from an LMS, by its name
    roster_id: str = ""  # the one that the roster lists them under, where `id` is another
    email: str = ""
    group: str = ""  # as the roster has it, which may be a team or a section
    extension: datetime | None = None  # given in the LMS
    odd_status: str = ""  # the LMS's own words, where they need an instructor's eye

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)

    @property
    def school_ids(self) -> list[str]:
        """The ids that mean the same person in any list, as an LMS's own number does not."""
        numbers = [self.lms_ids.get(system) for system in NUMBERING_SYSTEMS]
        return [item for item in self.ids if item and item not in numbers]

    @property
    def address(self) -> str:
        """For email. A list with no such column may have it as an id."""
        return self.email or next(filter(_ADDRESS.fullmatch, reversed(self.ids)), "")

    @property
    def is_file_name(self) -> bool:
        """Whether all that is known is an id as someone typed it, such as 2027001_hw1."""
        return not self.name and not self.lms_ids

    @property
    def label(self) -> str:
        if self.id and self.name and self.name != self.id:
            return f"{self.id} ({self.name})"
        return self.id or self.name


class Directory:
    """Finds whom an instructor means by an id in overrides.csv or under [extensions]."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._exact: dict[str, list[Person]] = defaultdict(list)
        self._folded: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for spelling in {*person.ids, person.label}:
                self._exact[spelling].append(person)
            for spelling in map(fold, {*person.ids, person.label}):
                if person not in self._folded[spelling]:
                    self._folded[spelling].append(person)

    def find(self, written: str) -> tuple[Person | None, str]:
        """The student, and a sentence if the id is more than one's. The gradebook's `student` then wins."""
        fitting = self._exact.get(written) or self._folded.get(fold(written), [])
        if len(fitting) <= 1:
            return next(iter(fitting), None), ""
        chosen = next((person for person in fitting if person.id == written), None)
        return chosen, f'{written} could be {either(fitting)}. To be exact, write "{fitting[0].label}".'


def either(people: Iterable[Person]) -> str:
    labels = [person.label for person in people]
    if len(labels) > _LABELS_SHOWN:
        labels[_LABELS_SHOWN:] = ["another"]
    return " or ".join(labels)


def fold(identifier: str) -> str:
    """Equal for an id and for what a spreadsheet makes of it: 01234, 1234, 1234.0 and 1,234."""
    text = unicodedata.normalize("NFKC", identifier).strip().removeprefix("'").casefold()
    if re.fullmatch(r"[1-9]\d{0,2}([,. ])\d{3}(\1\d{3})*", text):
        return re.sub(r"\D", "", text)
    if whole := re.fullmatch(r'(?:=")?(\d+)(?:[.,]0+)?"?', text):
        return whole[1].lstrip("0") or "0"
    return text


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation, which an LMS may drop from a file's name."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))


def group_key(name: str) -> str:
    """The same for "Team 1", "team_1" and "team1", but not for "Team 1.1" and "Team 11", or "A+" and "A-"."""
    text = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(re.findall(r"\d+|[^\W\d_]+|[^\w\s-]|-$", text))


def spellings_of(name: str) -> set[str]:
    """ "Last, First", "First Last" and "lastfirst" have one in common."""
    words = words_of(name)
    if all(len(word) == 1 and not word.isascii() for word in words):
        # 王小明 is not 明王小: a Chinese name turns round only where it was written apart.
        words = ["".join(words_of(part)) for part in re.split(r"[\s,，]+", name)]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - {""}


def names_differ(name: str, other: str) -> bool:
    """Whether both are known, and are not one person's."""
    if not name or not other or name == other:
        return False
    return not (spellings_of(name) & spellings_of(other) or resemble(name, other))


def resemble(first: str, second: str) -> bool:
    """Whether one name is the other with more to it, such as a middle name or a group's name."""
    for short, long in ((first, second), (second, first)):
        words, others = words_of(short), words_of(long)
        if len(others) == 1 and len(words) > 1:
            # Canvas runs the words together.
            if all(len(word) > 1 and word in others[0] for word in words):
                return True
        elif set(words) <= set(others):
            return True
    return False
