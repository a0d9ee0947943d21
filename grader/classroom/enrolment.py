"""Who is in a class and which work is theirs, from the download, the roster and the last run."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from grader.classroom.groups import share_work
from grader.classroom.lateness import judge_lateness
from grader.classroom.lms.downloads import Download, Entry
from grader.classroom.lms.matching import Match, match, with_canvas_ids
from grader.classroom.lms.model import Origin
from grader.classroom.lms.people import Person, group_key, names_differ
from grader.classroom.lms.rosters import Roster
from grader.classroom.students import Student, Submission, in_order
from grader.course.assignment import Assignment


def list_students(
    download: Download,
    roster: Roster | None,
    assignment: Assignment,
    graded_earlier: Sequence[Student],
    ignores_groups: bool,
) -> tuple[list[Submission], list[str]]:
    """Everyone who has handed something in or is on the roster, in order of id, and warnings on them all."""
    if roster:
        listed = with_canvas_ids(roster.people, [entry.person for entry in download.entries])
        submissions = _against_roster(download, listed, graded_earlier)
    else:
        submissions = _without_roster(download, graded_earlier)
    submissions.sort(key=lambda item: in_order(item.student.person.id))
    _follow_renamed([item.student for item in submissions if not item.student.absent], graded_earlier)
    limits = assignment.settings.limits
    warnings = share_work(submissions, lambda entry: download.files(entry, limits), ignores_groups)
    for student in (item.student for item in submissions):
        if student.person.odd_status:
            student.attention += (f'The sheet gives its status as "{student.person.odd_status}".',)
        if student.group:
            student.notes += (f"This is the work of your group, {student.group}.",)
    warnings += judge_lateness(submissions, assignment, download.source)
    return submissions, (roster.warnings if roster else []) + warnings + download.warnings


def _without_roster(download: Download, graded_earlier: Sequence[Student]) -> list[Submission]:
    submissions = [_handed_in(entry.person, entry, download) for entry in download.entries]
    present = {entry.person.id for entry in download.entries}
    # Whoever was taken out of the very same download has left, or has been renamed.
    missing = [item for item in graded_earlier if item.person.id not in present]
    missing = [item for item in missing if item.download != download.path]
    matches = match([item.person for item in missing], [entry.person for entry in download.entries])
    for student, found in zip(missing, matches, strict=True):
        if not found.found:
            submissions.append(_kept(student, student.person))
    return submissions


def _against_roster(
    download: Download, listed: list[Person], graded_earlier: Sequence[Student]
) -> list[Submission]:
    submissions = []
    entries_of, doubts_on, match_of = defaultdict(list), defaultdict(list), {}
    matches = match([entry.person for entry in download.entries], listed, join_files=True)
    for entry, found in zip(download.entries, matches, strict=True):
        for position in found.found:
            entries_of[position].append(entry)
            match_of[position] = found
        for position in found.doubted:
            doubts_on[position].append(f"The submission {entry.person.label} may be theirs.")
        if not found.found:
            submissions.append(_handed_in(entry.person, entry, download))
            note = f"This submission matches nobody on the roster. {found.note}"
            submissions[-1].student.attention += (note.strip(),)
            if found.doubted:
                submissions[-1].student.doubt = found.note

    # An entry keeps its own id. Those who have only the roster's come last, and make way if it is taken.
    from_roster = []
    for position, entries in entries_of.items():
        item = _matched(listed[position], entries, match_of[position], download)
        if len(entries) == 1 and item.student.person.id == entries[0].person.id:
            submissions.append(item)
        else:
            from_roster.append(item)

    taken = {item.student.person.id for item in submissions + from_roster}
    matches = match([student.person for student in graded_earlier], listed)
    for student, found in zip(graded_earlier, matches, strict=True):
        owners = [position for position in found.found + found.doubted if position not in entries_of]
        if student.group and not _is_still_groups(student, [listed[position] for position in found.found]):
            continue
        if len(owners) == len(found.found) == 1 and student.person.id not in taken:
            person = _merged(student.person, listed[owners[0]])
            submissions.append(_kept(student, person))
            entries_of[owners[0]] = []
        elif student.download != download.path:
            for position in owners:
                note = f"The work of {student.person.label}, graded earlier, may be theirs. See earlier/."
                doubts_on[position].append(note)
    for position, person in enumerate(listed):
        if position not in entries_of:
            student = Student(person, absent=True, attention=tuple(doubts_on[position]))
            student.doubt = " ".join(student.attention)
            from_roster.append(Submission(student, Entry(person)))

    taken = {item.student.person.id for item in submissions}
    for item in from_roster:
        while (person := item.student.person).id in taken:
            item.student.person = replace(
                person, id=f"roster-{person.id}", aliases=person.ids, roster_id=person.id
            )
        taken.add(person.id)
    return submissions + from_roster


def _follow_renamed(students: list[Student], graded_earlier: Sequence[Student]) -> None:
    """An id may be a file's name. Marks that were given under it stay with the roster's student."""
    before = {_roster_id(item.person): item for item in graded_earlier if not item.doubt}
    for student in students:
        earlier = before.get(_roster_id(student.person))
        if earlier and not student.doubt and not names_differ(earlier.person.name, student.person.name):
            ids = (earlier.person.id, *earlier.former_ids)
            student.former_ids = tuple(item for item in ids if item != student.person.id)


def _roster_id(person: Person) -> str:
    return person.roster_id or person.id


def _is_still_groups(earlier: Student, listed: list[Person]) -> bool:
    """Marks that came through a group are kept only while the roster has the student in that group."""
    if not earlier.origin.sender and not earlier.origin.names_group:
        return True
    return [group_key(person.group) for person in listed] == [group_key(earlier.group)]


def _kept(earlier: Student, person: Person) -> Submission:
    student = Student(person, download=earlier.download, group=earlier.group, origin=earlier.origin)
    student.doubt, student.is_kept = earlier.doubt, True
    return Submission(student, None)


def _handed_in(person: Person, entry: Entry, download: Download) -> Submission:
    student = Student(person, download=download.path, origin=Origin(download.source, entry.feedback_name))
    if download.source != "plain" and entry.person.aliases:
        student.doubt = "The download has its id under another name too."
    return Submission(student, entry)


def _matched(listed: Person, entries: list[Entry], found: Match, download: Download) -> Submission:
    first = entries[0]
    if len(entries) > 1:
        ids = tuple(entry.person.id for entry in entries)
        joined = Entry(listed, tuple(name for entry in entries for name in entry.names))
        item = _handed_in(_merged(Person(listed.id, aliases=ids), listed), joined, download)
        item.student.attention += (f"Graded together, since each bears this student's id: {', '.join(ids)}.",)
        return item
    if found.is_group:
        item = _handed_in(listed, first, download)
        item.student.group = listed.group
        item.student.origin = replace(item.student.origin, names_group=True)
    else:
        item = _handed_in(_merged(first.person, listed), first, download)
    if found.note:
        item.student.attention += (found.note,)
    if found.is_contested:
        item.student.doubt = found.note
    return item


def _merged(handed: Person, listed: Person) -> Person:
    return replace(
        listed,
        id=handed.id,
        roster_id="" if handed.id == listed.id else listed.id,
        name=listed.name or handed.name,
        aliases=tuple(item for item in dict.fromkeys(listed.ids + handed.aliases) if item != handed.id),
        handed_in=handed.handed_in or listed.handed_in,
        flagged_late=listed.flagged_late if handed.flagged_late is None else handed.flagged_late,
        lms_ids=handed.lms_ids | listed.lms_ids,
    )
