"""The students of a class, and what is known of each before any code runs."""

import math
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from grader.classroom.lms.downloads import Download, Entry
from grader.classroom.lms.people import Person, match, share_an_id
from grader.classroom.lms.rosters import Roster
from grader.course.assignment import Assignment


class Student(Struct, omit_defaults=True):
    person: Person
    absent: bool = False
    late: str = ""  # in words; empty when on time
    penalty: float = 0.0  # the share of the score that is lost
    notes: tuple[str, ...] = ()  # for the student
    attention: tuple[str, ...] = ()  # for the instructor


def list_students(
    download: Download, roster: Roster | None, assignment: Assignment
) -> list[tuple[Student, Entry]]:
    """Everyone who handed something in or is on the roster, in order of id."""
    entries, listed = download.entries, roster.people if roster else []
    pairs = (
        match([entry.person for entry in entries], download.source, listed, roster.source) if roster else {}
    )
    students = []
    for position, entry in enumerate(entries):
        student = Student(entry.person)
        if position in pairs:
            student.person = _merged(entry.person, listed[pairs[position]])
            if not share_an_id(entry.person, listed[pairs[position]]):
                student.attention += (f"Taken to be {listed[pairs[position]].label} on the roster.",)
        elif roster:
            student.attention += ("This submission matches nobody on the roster.",)
        _judge_lateness(student, entry, assignment)
        students.append((student, entry))
    present, ids = set(pairs.values()), {entry.person.id for entry in entries}
    for position, person in enumerate(listed):
        if position not in present and person.id not in ids:
            students.append((Student(person, absent=True), Entry(person)))
    return sorted(students, key=lambda item: _in_order(item[0].person.id))


def class_warnings(download: Download, students: list[Student], assignment: Assignment) -> Iterator[str]:
    for name in download.strays:
        yield f"{name} is nobody's submission, so it was not graded."
    if download.may_hide_a_class:
        cure = "give that folder or zip itself" if download.source == "plain" else "add --from plain"
        owner = download.entries[0].person.label
        yield f"All the work was taken to be one student's, {owner}. If it is a whole class's, {cure}."
    ids = {item.casefold() for student in students for item in student.person.ids}
    for name in assignment.extensions:
        if name.casefold() not in ids:
            yield f"The extension for {name} matches no student."
    people = [student.person for student in students]
    if assignment.due and download.source != "canvas" and not any(person.handed_in for person in people):
        cure = (
            "Moodle's grading worksheet"
            if download.source == "moodle"
            else "a list with a `submitted` column"
        )
        yield f"There are no hand-in times to check against `due`. Give {cure} as --roster."


def _merged(handed: Person, listed: Person) -> Person:
    return Person(
        handed.id,
        listed.name or handed.name,
        tuple(item for item in listed.ids if item != handed.id),
        handed.handed_in or listed.handed_in,
        listed.flagged_late if handed.flagged_late is None else handed.flagged_late,
    )


def _judge_lateness(student: Student, entry: Entry, assignment: Assignment) -> None:
    person, policy = student.person, assignment.late
    extension = assignment.extension_for(person.ids)
    if extension:
        student.notes += (f"You had an extension until {_when(extension)}.",)
    if entry.other_attempts and person.handed_in:
        count = len(entry.other_attempts) + 1
        student.notes += (
            f"The last of your {count} attempts was graded, that of {_when(person.handed_in)}.",
        )
    if person.handed_in and assignment.due:
        if seconds := assignment.seconds_late(person.ids, person.handed_in):
            student.late = f"late by {_duration(seconds)}"
            student.penalty = assignment.late_penalty(person.ids, person.handed_in)
        if student.penalty and person.flagged_late is False:
            student.attention += (
                "Penalised as late, but the LMS says it is not. Was an extension given there?",
            )
        if student.penalty and any(
            not assignment.seconds_late(person.ids, at) for at in entry.other_attempts
        ):
            student.attention += ("The last attempt is late and was graded. An earlier one was on time.",)
    elif person.flagged_late:
        student.late = "late (the LMS's flag only; no time is known)"
        if extension:
            student.attention += (
                "Flagged late, with an extension. No time is known, so nothing was taken off.",
            )
        elif policy.flagged_percent is not None:
            student.penalty = policy.flagged_percent / 100
        elif policy.percent_per_day or policy.zero_after_days is not None:
            student.attention += (
                "Flagged late with no time, so nothing was taken off. Set `flagged_percent` under [late].",
            )


def _duration(seconds: float) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    parts = {"d": hours // 24, "h": hours % 24, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)


def _when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}".strip()


def _in_order(identifier: str) -> tuple[str, str]:
    return identifier.zfill(20) if identifier.isdecimal() else identifier.casefold(), identifier
