"""How late each student's work is, and what that costs."""

import math
from collections import defaultdict
from datetime import datetime

from msgspec.structs import replace

from grader.classroom.lms.people import Directory, group_key
from grader.classroom.students import Student, Submission, when
from grader.course.assignment import Assignment, LatePolicy

_IMPLAUSIBLY_EARLY_DAYS = 180
_DAY = 86_400


def judge_lateness(submissions: list[Submission], assignment: Assignment, source: str) -> list[str]:
    """Changes the students, and returns warnings on the whole class."""
    groups = _by_group(submissions)
    for members in groups:
        _share_time(members, assignment)
    extensions, warnings = _extensions(assignment, [item.student for item in submissions])
    has_times = any(item.student.person.handed_in for item in submissions)
    for item in submissions:
        student = item.student
        if not student.absent:
            _judge(item, assignment, extensions.get(student.person.id), has_times)
    for members in groups:
        _compare_penalties([item.student for item in members])
    if assignment.due and source != "canvas" and not has_times:
        cure = "Moodle's grading worksheet" if source == "moodle" else "a list with a `submitted` column"
        warnings.append(f"There are no hand-in times to check against `due`. Give {cure} as --roster.")
    return warnings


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


def _judge(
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


def _duration(seconds: float) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    parts = {"d": hours // 24, "h": hours % 24, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
