"""Giving a member who handed in nothing the work that their group did hand in.

A roster's `group` may as well mean a tutorial group, in which everyone hands in their own work. So work is
shared only where the LMS shows it to be a group's, or where the class as a whole hands in by groups.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.classroom.lms.downloads import Entry
from grader.classroom.lms.model import Origin
from grader.classroom.lms.people import either, group_key, words_of
from grader.classroom.students import Submission
from grader.errors import GraderError
from grader.messages import counted
from grader.submission.intake import Files

MOST_MEMBERS = 8  # of a group that only a roster vouches for; a larger one is more likely a section
_IGNORED = (
    "This folder was first graded by a version that did not read the roster's groups, so nobody gets another "
    "member's marks. If these groups hand in together, grade into a new --out folder, and copy overrides.csv "
    "and marks.csv to it."
)
ReadFiles = Callable[[Entry], Files]


@dataclass(eq=False)
class _Group:
    name: str
    members: list[Submission]
    versions: int  # how many different pieces of work its members handed in

    @property
    def senders(self) -> list[Submission]:
        return [item for item in self.members if _has_own_work(item)]

    @property
    def others(self) -> list[Submission]:
        return [item for item in self.members if not _has_own_work(item)]


def share_work(submissions: Sequence[Submission], read: ReadFiles, ignores_groups: bool) -> list[str]:
    """Changes the submissions, and returns warnings on the whole class.

    With `ignores_groups`, the roster alone gives nobody another's work.
    """
    _join_lms_copies(submissions, read)
    by_group = defaultdict(list)
    for item in submissions:
        if item.student.person.group:
            by_group[group_key(item.student.person.group)].append(item)
    groups = []
    for members in by_group.values():
        if any(item.student.origin.names_group or item.student.origin.is_copy for item in members):
            _tell_of_those_apart(members)
        elif len(members) > 1 and (senders := [item for item in members if _has_own_work(item)]):
            groups.append(_Group(members[0].student.person.group, members, _versions(senders, read)))

    single = [group for group in groups if group.versions == 1 and len(group.members) <= MOST_MEMBERS]
    relying = sum(len(group.others) for group in single)
    doubling = sum(len(group.senders) - 1 for group in groups)
    by_groups = relying >= max(doubling, 1)
    if ignores_groups:
        return [_IGNORED] if by_groups else []
    all_agree = len(single) == len(groups)
    shared = refused = 0
    for group in groups:
        is_sure = not any(item.student.doubt for item in group.members)
        if group in single and is_sure and (by_groups or (all_agree and not group.others)):
            shared += _share(group, is_flagged=not all_agree)
        else:
            _keep_apart(group, by_groups)
            refused += len(group.others)
    return _warnings(shared, 0 if by_groups else refused)


def _has_own_work(item: Submission) -> bool:
    return not item.student.absent and not item.student.origin.sender


def _join_lms_copies(submissions: Sequence[Submission], read: ReadFiles) -> None:
    """An LMS may repeat a group's one submission under each member's name."""
    copies = defaultdict(list)
    for item in submissions:
        if (
            item.entry
            and not item.student.group
            and (key := _copy_key(item.entry, item.student.person.group))
        ):
            copies[key].append(item)
    for key, members in copies.items():
        if len(members) > 1 and _versions(members, read) == 1:
            names = {item.student.person.group for item in members}
            name = (names.pop() if len(names) == 1 else "") or key
            for item in members:
                item.student.group = name
                item.student.origin = replace(item.student.origin, is_copy=True)


def _copy_key(entry: Entry, group: str) -> str:
    """Canvas's copies have one number for the upload. Moodle's are called "Group-Member"."""
    if entry.upload:
        return f"upload {entry.upload}"
    parts = entry.person.name.split("-") if group and "moodle" in entry.person.lms_ids else []
    heads = [words_of("-".join(parts[:count])) for count in range(1, len(parts))]
    return group if words_of(group) in heads else ""


def _versions(senders: Sequence[Submission], read: ReadFiles) -> int:
    return len({_fingerprint(item, read) for item in senders}) if len(senders) > 1 else 1


def _fingerprint(item: Submission, read: ReadFiles) -> object:
    """Equal for the same files under any names. Work that is not at hand equals only what it did before."""
    student = item.student
    if item.entry is None:
        return (student.group,) if student.group else student.person.id
    try:
        contents = read(item.entry).contents.values()
    except GraderError:
        return student.person.id
    return frozenset(hashlib.sha256(data).digest() for data in contents) or student.person.id


def _share(group: _Group, is_flagged: bool) -> int:
    """Returns how many have another member's work."""
    senders, others = group.senders, group.others
    sender = senders[0]
    for item in senders:
        item.student.group = group.name
    for item in others:
        student = item.student
        if sender.entry:
            item.entry, student.absent, student.group = sender.entry, False, group.name
            student.download = sender.student.download
            student.origin = Origin(sender.student.origin.system, sender=sender.student.person.id)
        if student.absent:
            student.attention += (
                f"The work of their group, {group.name}, was graded earlier and is not in this download. "
                "Give a download that holds it.",
            )
        elif is_flagged:
            student.attention += (
                f"Given the marks of {sender.student.person.label}, as a member of {group.name}. In other "
                "groups, members handed in their own work, so check that this is right.",
            )
    return sum(not item.student.absent for item in others)


def _keep_apart(group: _Group, by_groups: bool) -> None:
    senders = either(item.student.person for item in group.senders)
    if group.versions > 1:
        cause = "members handed in different work"
    elif len(group.members) > MOST_MEMBERS:
        cause = f"it has over {MOST_MEMBERS} members, and no file bears its name"
    elif by_groups:
        cause = "it is not certain who handed in what"
    else:
        cause = "most students handed in their own work"
    for item in group.others:
        item.student.absent, item.student.group, item.student.origin = True, "", Origin()
        item.entry = Entry(item.student.person)
        note = f"Not given the marks of {senders} in {group.name}: {cause}."
        if by_groups or group.versions == 1:
            item.student.attention += (note,)
        if by_groups:
            item.student.doubt = item.student.doubt or note
    for item in group.senders:
        item.student.group = ""
        if by_groups and group.versions > 1:
            item.student.attention += (
                f"In {group.name}, {cause}, so each keeps their own marks. For one mark, leave one "
                "submission in the download.",
            )


def _tell_of_those_apart(members: Sequence[Submission]) -> None:
    """Of a group whose work the download itself shows to be the group's."""
    name = members[0].student.person.group
    for item in members:
        if item.student.absent:
            item.student.attention += (
                f"Their group, {name}, has work, but the download gives them none of it.",
            )
        elif not item.student.group:
            item.student.attention += (f"Graded on their own work, and not on that of their group, {name}.",)


def _warnings(shared: int, refused: int) -> list[str]:
    if shared:
        return [
            f"By the roster's groups, {counted(shared, 'student')} got the marks of work that another member "
            "handed in. If these groups do not hand in together, rename that column."
        ]
    if refused:
        return [
            "The roster's groups look like sections, in which each student hands in their own work, so "
            "nobody got another's marks. If they do hand in together, name each file after its group."
        ]
    return []
