"""The students of a class, and what is known of each before any code runs."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.groups import share_work
from grader.classroom.lms.downloads import Download, Entry
from grader.classroom.lms.matching import Match, match, with_canvas_ids
from grader.classroom.lms.model import Origin
from grader.classroom.lms.people import Directory, Person, group_key, names_differ
from grader.classroom.lms.rosters import Roster
from grader.course.assignment import Assignment, LatePolicy

_IMPLAUSIBLY_EARLY_DAYS = 180
_DAY = 86_400


class Student(Struct, omit_defaults=True):
    person: Person
    absent: bool = False
    late: str = ""  # in words; empty when on time
    penalty: float = 0.0  # the share of the score that is lost
    notes: tuple[str, ...] = ()  # for the student
    attention: tuple[str, ...] = ()  # for the instructor
    download: str = ""  # the path of the one that held the work
    group: str = ""  # whose one submission this is; empty for individual work
    late_rule: str = ""  # the rule that cost points, as a sentence for the student
    origin: Origin = Origin()
    doubt: str = ""  # why it is not certain whose the work is, or that there is none
    former_ids: tuple[str, ...] = ()  # from the names that their files had in earlier runs, latest first
    is_kept: bool = False  # whether the marks are those of an earlier download


@dataclass
class Submission:
    student: Student
    entry: Entry | None  # None for work that was graded earlier, and is not in this download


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
    groups = _by_group(submissions)
    for members in groups:
        _share_time(members, assignment)
    people = [item.student.person for item in submissions]
    extensions, on_extensions = _extensions(assignment, [item.student for item in submissions])
    warnings += on_extensions
    has_times = any(person.handed_in for person in people)
    for item in submissions:
        student = item.student
        if student.person.odd_status:
            student.attention += (f'The sheet gives its status as "{student.person.odd_status}".',)
        if student.group:
            student.notes += (f"This is the work of your group, {student.group}.",)
        if not student.absent:
            _judge_lateness(item, assignment, extensions.get(student.person.id), has_times)
    for members in groups:
        _compare_penalties([item.student for item in members])
    if assignment.due and download.source != "canvas" and not has_times:
        cure = (
            "Moodle's grading worksheet"
            if download.source == "moodle"
            else "a list with a `submitted` column"
        )
        warnings.append(f"There are no hand-in times to check against `due`. Give {cure} as --roster.")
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


def _by_group(submissions: list[Submission]) -> list[list[Submission]]:
    groups = defaultdict(list)
    for item in submissions:
        if item.student.group:
            groups[item.student.group].append(item)
    return list(groups.values())


def _share_time(members: list[Submission], assignment: Assignment) -> None:
    """One submission has one time, though the roster or the LMS may give it for one member alone."""
    present = [(item.student, item.entry.person) for item in members if item.entry]
    stated = [student for student, _ in present if student.person.handed_in]
    stated = [student for student in stated if not student.origin.sender] or stated
    times = sorted(
        set(filter(None, (student.person.handed_in for student in stated))), key=assignment.in_zone
    )
    for student, handed in present:
        own = student.person.flagged_late
        flag = handed.flagged_late if own is None else own
        student.person = replace(student.person, handed_in=times[0] if times else None, flagged_late=flag)
        if len(times) > 1 and assignment.seconds_late((), times[-1]):
            student.attention += (
                f"{student.group} has several hand-in times, the last of them late. The first counts.",
            )


def _compare_penalties(members: list[Student]) -> None:
    if len({student.penalty for student in members}) > 1:
        for student in members:
            if student.penalty:
                student.attention += (
                    f"Another member of {student.group} loses a different share for lateness.",
                )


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


def _extensions(assignment: Assignment, students: list[Student]) -> tuple[dict[str, datetime], list[str]]:
    """By student id, the latest that the assignment file or the LMS gives, and warnings."""
    people = [student.person for student in students]
    given, warnings, directory = defaultdict(list), [], Directory(people)
    for written, until in assignment.extensions.items():
        person, doubt = directory.find(written)
        members = [
            item.person for item in students if item.group and group_key(item.group) == group_key(written)
        ]
        for owner in [person] if person else members:
            given[owner.id].append(until)
        if not person and not members:
            warnings.append(f"The extension for {written} matches no student. {doubt}".strip())
        elif person and doubt:
            warnings.append(f"The extension for {written} was given to {person.label}. {doubt}")
    for person in people:
        if person.extension and assignment.due:
            given[person.id].append(max(assignment.in_zone(person.extension), assignment.due))
    return {identifier: max(times) for identifier, times in given.items()}, warnings


def _judge_lateness(
    submission: Submission, assignment: Assignment, extension: datetime | None, has_times: bool
) -> None:
    student, policy = submission.student, assignment.late
    person = student.person
    attempts = sorted({time for time, _ in submission.entry.earlier_files}) if submission.entry else []
    assignment = replace(assignment, extensions={person.id: extension} if extension else {})
    attention = []
    if extension:
        student.notes += (f"You had an extension until {when(extension)}.",)
    if attempts and person.handed_in:
        count = len(attempts) + 1
        student.notes += (f"The last of your {count} attempts was graded, that of {when(person.handed_in)}.",)
    if person.handed_in and assignment.due:
        if seconds := assignment.seconds_late(person.id, person.handed_in):
            student.late = f"late by {_duration(seconds)}"
            student.penalty = assignment.late_penalty(person.id, person.handed_in)
        if student.penalty:
            student.late_rule = _late_rule(assignment.late, extension or assignment.due, seconds)
        if student.penalty and person.flagged_late is False:
            attention.append("Penalised as late, but the LMS says it is not. Was an extension given there?")
        if student.penalty and attempts and not assignment.seconds_late(person.id, attempts[0]):
            attention.append("The last attempt is late and was graded. An earlier one was on time.")
        if (assignment.due - assignment.in_zone(person.handed_in)).days > _IMPLAUSIBLY_EARLY_DAYS:
            attention.append(f"Handed in on {when(person.handed_in)}, months before `due`. Are both right?")
    elif person.flagged_late:
        student.late = "late (the LMS's flag only; no time is known)"
        if extension:
            attention.append("Flagged late, with an extension. No time is known, so nothing was taken off.")
        elif policy.flagged_percent is not None:
            student.penalty = policy.flagged_percent / 100
            if student.penalty:
                student.late_rule = (
                    f"Work that is flagged as late loses {policy.flagged_percent:g}% of its score."
                )
        elif policy.percent_per_day or policy.zero_after_days is not None:
            attention.append(
                "Flagged late with no time, so nothing was taken off. Set `flagged_percent` under [late]."
            )
    elif assignment.due and has_times and person.flagged_late is None:
        attention.append("No hand-in time is known, so the work counts as on time.")
    if student.penalty == 1:
        attention.append(f"The whole score is lost, since the work is {student.late}.")
    student.attention += tuple(attention)


def _late_rule(policy: LatePolicy, deadline: datetime, seconds_late: float) -> str:
    due = f"The work was due on {when(deadline)}"
    if policy.grace_minutes:
        due += f", with {_duration(60 * policy.grace_minutes)} of grace"
    limit = policy.zero_after_days
    if limit is not None and seconds_late > limit * _DAY:
        lateness = f"more than {_duration(limit * _DAY)} late" if limit else "late"
        return f"{due}. Work that is {lateness} scores 0."
    most = f", up to {policy.max_percent:g}%" if policy.max_percent < 100 else ""
    return f"{due}. Each day begun after that costs {policy.percent_per_day:g}% of the score{most}."


def when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}".strip()


def _duration(seconds: float) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    parts = {"d": hours // 24, "h": hours % 24, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)


def in_order(identifier: str) -> tuple[str, str]:
    return identifier.zfill(20) if identifier.isdecimal() else identifier.casefold(), identifier
