"""Telling who in one list is who in another. Grading and `export` both decide it here.

An id counts unless a name contradicts it. A name counts only if nobody else in either list has it.
Whatever is short of proof comes with a note, and whoever is in doubt is matched with nobody.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.classroom.lms.people import (
    NUMBERING_SYSTEMS,
    Person,
    either,
    fold,
    group_key,
    resemble,
    spellings_of,
    words_of,
)

_SHORTEST_ID_IN_A_FILE_NAME = 4
_SHORTEST_UNIQUE_ID = 5  # two lists can both count 1, 2, 3, but share no longer id by chance
_MOST_WORDS_IN_A_NAME = 8
_WORDS_FOR_A_GROUP = ("group", "team")


@dataclass
class Match:
    """Where one person is in the other list, as positions in it."""

    found: list[int] = field(default_factory=list)  # several only for a group's work
    doubted: list[int] = field(default_factory=list)  # whose it may be, when nobody was found
    note: str = ""  # for the instructor, unless the match is proved or there is no candidate
    by_name: bool = False
    is_group: bool = False  # whether it bears the name of a group, and not of a person
    is_contested: bool = False  # whether its id and its name disagree


@dataclass
class _Evidence:
    """The people in the other list that each thing known of one person points to."""

    by_id: list[int]
    by_name: list[int]
    by_chance: list[int]  # the same digits, but as another kind of id
    is_whole_id: bool  # or else a part of a file's name
    is_whole_name: bool


def match(
    ours: Sequence[Person],
    theirs: Sequence[Person],
    classmates: Sequence[Person] = (),
    join_files: bool = False,
) -> list[Match]:
    """One for each of `ours`. `classmates` need no match, but their names can raise a doubt.

    With `join_files`, several files that bear one id may all be its owner's.
    """
    matcher = _Matcher([*ours, *classmates], theirs)
    matches = [matcher.judge(person, found) for person, found in zip(ours, matcher.evidence, strict=False)]
    claims = defaultdict(list)
    for position, item in enumerate(matches):
        if not item.is_group:
            for owner in item.found:
                claims[owner].append(position)
    for owner, rivals in claims.items():
        by_id = [position for position in rivals if not matches[position].by_name]
        # "a" is not "A" where both handed in.
        exact = [position for position in by_id if ours[position].id in theirs[owner].ids]
        if exact:
            respelt = fold(ours[exact[0]].id)
            by_id = [
                position for position in by_id if position in exact or fold(ours[position].id) != respelt
            ]
        are_joined = join_files and all(ours[position].is_file_name for position in by_id)
        if len(rivals) > 1:
            winners = set(by_id) if len(by_id) == 1 or are_joined else set()
            names = either(ours[position] for position in rivals)
            note = f"More than one submission seems to be {theirs[owner].label}'s: {names}."
            for position in set(rivals) - winners:
                matches[position] = Match(doubted=[owner], note=note)
    _settle_groups(matches, ours, claims.keys())
    return matches


def with_canvas_ids(listed: list[Person], handed: Sequence[Person]) -> list[Person]:
    """A list with no names holds Canvas's numbers if a group's file bears the id of one of that group."""
    if any(person.name or person.lms_ids for person in listed):
        return listed
    members = {(person.id, "".join(words_of(person.group))) for person in listed if person.group}
    if members.isdisjoint((item.lms_ids.get("canvas"), "".join(words_of(item.name))) for item in handed):
        return listed
    return [replace(person, lms_ids={"canvas": person.id}) for person in listed]


def _settle_groups(matches: list[Match], ours: Sequence[Person], with_own_work: Set[int]) -> None:
    """A member's own submission comes before the group's, and a group has only one."""
    claims = defaultdict(list)
    for position, item in enumerate(matches):
        if item.is_group:
            claims[tuple(item.found)].append(position)
    for members, rivals in claims.items():
        left = [member for member in members if member not in with_own_work]
        for position in rivals:
            if len(rivals) > 1:
                names = either(ours[rival] for rival in rivals)
                matches[position] = Match(
                    doubted=left, note=f"More than one seems to be its group's: {names}."
                )
            elif matches[position].note and len(left) < len(members):
                # A student may put their section's name on their own work.
                matches[position] = Match(
                    doubted=left, note="It names a group in which some have work of their own."
                )
            elif left:
                matches[position].found = left
            else:
                matches[position] = Match(note="It names a group whose members all have work of their own.")


class _Matcher:
    def __init__(self, ours: Sequence[Person], theirs: Sequence[Person]) -> None:
        self._theirs = theirs
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, person in enumerate(theirs):
            keys = [
                *person.lms_ids.items(),
                *((f"folded {system}", fold(item)) for system, item in person.lms_ids.items()),
                *(("school", item) for item in person.school_ids),
                *(("folded school", fold(item)) for item in person.school_ids),
                *(("mailbox", fold(item.partition("@")[0])) for item in person.school_ids),
                *(("any", fold(item)) for item in person.ids),
                *(("name", item) for item in spellings_of(person.name)),
            ]
            if group := "".join(words_of(person.group)):
                keys.append(("group", group))
                for word in _WORDS_FOR_A_GROUP:
                    keys += [("called", word + group), ("called", group + word)]
                # Where Moodle repeats a group's work, each folder is called "Group-Member".
                keys += [("name", group + item) for item in spellings_of(person.name)]
            for key in keys:
                self._index[key].add(position)
        self.evidence = [self._gather(person) for person in ours]
        self._times_named = Counter(owner for found in self.evidence for owner in found.by_name)
        self._all_name_groups = all(self._members(words_of(person.name or person.id)) for person in ours)
        # Where two lists use the same school ids, two different ids are two people, whatever their names.
        self._share_school_ids = any(
            not person.is_file_name and set(self._school_owners(person)) & set(found.by_name)
            for person, found in zip(ours, self.evidence, strict=True)
        )

    def judge(self, person: Person, found: _Evidence) -> Match:
        confirmed = [owner for owner in found.by_id if owner in found.by_name]
        if not confirmed and (as_group := self._as_group(person, found)):
            return as_group
        if len(found.by_id) == 1 and not found.by_name:
            return self._by_id_alone(person, found)
        if len(confirmed) == 1:
            is_proved = found.is_whole_id or found.is_whole_name
            return Match(confirmed, note="" if is_proved else f"Taken to be {self._labels(confirmed)}.")
        others = [owner for owner in found.by_id or found.by_chance if owner not in found.by_name]
        conflict = ""
        if others and found.by_name:
            name = self._theirs[found.by_name[0]].name
            conflict = f"It names {name}, but its id is that of {self._labels(others)}. "
        if self._is_known_by_name(person, found):
            is_proved = found.by_name[0] in found.by_chance and not conflict
            note = f"{conflict}Taken to be {self._labels(found.by_name)}, by name."
            is_contested = bool(conflict and found.by_id)
            return Match(
                found.by_name, note="" if is_proved else note, by_name=True, is_contested=is_contested
            )
        doubted = sorted({*found.by_id, *found.by_name, *found.by_chance})
        if conflict or not doubted:
            return Match(doubted=doubted, note=conflict.strip())
        if found.by_id or found.by_name:
            return Match(doubted=doubted, note=f"It could be {self._labels(doubted)}, but nothing proves it.")
        return self._by_number_alone(person, doubted)

    def _as_group(self, person: Person, found: _Evidence) -> Match | None:
        """Moodle gives a group's own number, Canvas that of one member, and a file's name may give none."""
        if person.is_file_name:
            return self._file_as_group(person.id, found)
        if person.group or person.lms_ids.keys().isdisjoint(NUMBERING_SYSTEMS):
            return None
        members = self._members(words_of(person.name))
        if members and "canvas" in person.lms_ids and found.by_id:
            group = self._group_of(found.by_id[0])
            if found.by_id[0] not in members:
                note = (
                    f"It names a group, but its id is that of {self._labels(found.by_id)}, who is not in it."
                )
                return Match(doubted=members + found.by_id, note=note)
            members = [member for member in members if self._group_of(member) == group]
        return self._one_group(members, person.name) if members else None

    def _file_as_group(self, text: str, found: _Evidence) -> Match | None:
        members = self._members(words_of(text))
        if found.by_id:
            if self._all_name_groups and not set(found.by_id) <= set(members):
                note = f"Taken to be {self._labels(found.by_id)}, but a group has this name too."
                return Match(found.by_id, note=note, is_contested=True) if len(found.by_id) == 1 else None
            # A file may bear the ids of all its authors.
            members = self._members(words_of(self._theirs[found.by_id[0]].group))
            return self._one_group(members, "") if members == found.by_id and len(members) > 1 else None
        if found.by_name:
            return None
        if members:
            return self._one_group(members, text)
        for runs in _runs(words_of(text)):
            long = [run for run in runs if len(run) >= _SHORTEST_ID_IN_A_FILE_NAME and not run.isdecimal()]
            if members := self._owners("group", long) or self._owners("called", long):
                match = self._one_group(members, "")
                match.note = match.note or f"Taken to be the work of {self._theirs[members[0]].group}."
                return match
        return None

    def _members(self, words: list[str]) -> list[int]:
        return self._owners("group", ["".join(words)]) or self._owners("called", ["".join(words)])

    def _group_of(self, position: int) -> str:
        return group_key(self._theirs[position].group)

    def _one_group(self, members: list[int], written: str) -> Match:
        """Without their punctuation, the names of two groups can be the same."""
        members = [item for item in members if self._group_of(item) == group_key(written)] or members
        names = {self._group_of(member): self._theirs[member].group for member in members}
        if len(names) > 1:
            return Match(doubted=members, note=f"It could be the work of {' or '.join(names.values())}.")
        return Match(members, is_group=True)

    def _by_id_alone(self, person: Person, found: _Evidence) -> Match:
        """The id is one person's, and the name, if there is one, is nobody's."""
        owner = self._theirs[found.by_id[0]]
        if not person.name or not owner.name:
            return Match(found.by_id, note="" if found.is_whole_id else f"Taken to be {owner.label}.")
        note = f"It names {person.name}, but its id is that of {owner.label}."
        if self._times_named[found.by_id[0]]:
            return Match(doubted=found.by_id, note=note)
        if resemble(person.name, owner.name):
            return Match(found.by_id)
        systems = person.lms_ids.keys() & owner.lms_ids.keys()
        if "moodle" in systems:
            advice = "If it is a group's folder, use the worksheet that has a Group column."
            return Match(doubted=found.by_id, note=f"{note} {advice}")
        shared = set(map(fold, person.school_ids)) & set(map(fold, owner.school_ids))
        if systems or any(len(item) >= _SHORTEST_UNIQUE_ID for item in shared):
            note += " Taken to be the same person."
            if "canvas" in systems:
                note += " If that is a group's name, give the export of its group set as --roster."
            return Match(found.by_id, note=note, is_contested=True)
        return Match(doubted=found.by_id, note=note)

    def _by_number_alone(self, person: Person, owners: list[int]) -> Match:
        """An LMS's number equals an id in the other list, which it may do by chance."""
        owner = self._theirs[owners[0]]
        is_alone = len(owners) == 1 and not self._times_named[owners[0]]
        if is_alone and person.name and owner.name and resemble(person.name, owner.name):
            return Match(owners, note=f"Taken to be {owner.label}.", by_name=True)
        advice = "Give a roster with the students' names."
        if owner.name:
            advice = "If it is theirs, write their name or their group's in the roster as the LMS has it."
        return Match(
            doubted=owners,
            note=f"It shares a number with {self._labels(owners)}, but an LMS's own number is no school id, "
            f"and no name confirms it. {advice}",
        )

    def _is_known_by_name(self, person: Person, found: _Evidence) -> bool:
        if len(found.by_name) != 1 or not found.is_whole_name or self._times_named[found.by_name[0]] > 1:
            return False
        other = self._theirs[found.by_name[0]]
        if person.is_file_name:
            # A login can be spelt like somebody else's name.
            return not (found.by_id and found.is_whole_id)
        if self._share_school_ids and person.school_ids and other.school_ids:
            return False
        return person.lms_ids.keys().isdisjoint(other.lms_ids)

    def _gather(self, person: Person) -> _Evidence:
        by_id = self._id_owners(person)
        found = _Evidence(
            by_id=by_id,
            by_name=self._owners("name", spellings_of(person.name)),
            by_chance=self._owners("any", map(fold, person.ids)),
            is_whole_id=bool(by_id),
            is_whole_name=True,
        )
        if person.is_file_name:
            self._read_file_name(person.id, found)
        return found

    def _read_file_name(self, text: str, found: _Evidence) -> None:
        """Look for an id and a name within text such as "2027001_Student A"."""
        if not found.by_id:
            parts = re.findall(r"[A-Za-z0-9]+", text) + re.findall(rf"\d{{{_SHORTEST_UNIQUE_ID},}}", text)
            ids = [part for part in parts if len(part) >= _SHORTEST_ID_IN_A_FILE_NAME and not part.isalpha()]
            found.by_id = self._owners("mailbox", map(fold, [text, *ids]))
        without_ids = re.sub(r"[A-Za-z]*\d[A-Za-z0-9]*", " ", text)
        found.by_name = self._owners("name", spellings_of(text) | spellings_of(without_ids.replace("_", " ")))
        if not found.by_name and not found.is_whole_id:
            found.by_name, found.is_whole_name = self._named_within(words_of(text)), False

    def _named_within(self, words: list[str]) -> list[int]:
        """Those whose name is a run of these words. The longest run wins: 学生甲乙 does not name 学生甲."""
        for runs in _runs(words):
            if owners := self._owners("name", runs):
                return owners
        return []

    def _id_owners(self, person: Person) -> list[int]:
        for system, item in person.lms_ids.items():
            if owners := self._owners(system, [item]) or self._owners(f"folded {system}", [fold(item)]):
                return owners
        owners = self._school_owners(person)
        # One LMS does not give one person two numbers.
        return [owner for owner in owners if person.lms_ids.keys().isdisjoint(self._theirs[owner].lms_ids)]

    def _school_owners(self, person: Person) -> list[int]:
        ids = person.school_ids
        return self._owners("school", ids) or self._owners("folded school", map(fold, ids))

    def _owners(self, kind: str, keys: Iterable[str]) -> list[int]:
        return sorted({owner for key in keys if key for owner in self._index.get((kind, key), ())})

    def _labels(self, positions: list[int]) -> str:
        return either(self._theirs[position] for position in positions)


def _runs(words: list[str]) -> Iterator[list[str]]:
    """The runs of consecutive words, joined, from the longest to the shortest."""
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        yield ["".join(words[start : start + length]) for start in range(len(words) - length + 1)]
