"""The mark on a page that an LMS shows to a whole group. It holds nothing that is one member's own."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from grader.classroom.graded import GradedClass
from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.students import Student

_NOTE = "This page is for the whole group. Anything that is for one member alone is not shown here."


def group_marks(graded: GradedClass, groups: Mapping[str, list[Mark]]) -> dict[str, Mark]:
    if not groups:
        return {}
    # A further member, whom no line of overrides.csv or marks.csv can name, gets just what the group gets.
    further = {name: Student(Person(f"\0{name}"), group=name) for name in groups}
    record = replace(graded.record, students=[*graded.record.students, *further.values()])
    extended = GradedClass(graded.folder, record, graded.record)
    lines = {line.row.line for line in extended.by_hand.lines if line.named.is_group}
    return {
        name: _shared(extended.mark_for(further[name], members[0].result), members, lines)
        for name, members in groups.items()
    }


def _shared(mark: Mark, members: list[Mark], group_lines: set[int]) -> Mark:
    first, name = members[0], mark.student.group
    notes = [note for note in first.student.notes if all(note in item.student.notes for item in members)]
    student = Student(Person(name), group=name, notes=(*notes, _NOTE))
    lateness = {(item.student.late, item.student.penalty, item.student.late_rule) for item in members}
    if len(lateness) == 1:
        student.late, student.penalty, student.late_rule = lateness.pop()

    # What each of several members was given in the same words is nobody's own.
    overrides = dict(mark.overrides)
    for part, override in first.overrides.items():
        others = [item.overrides.get(part) for item in members[1:]]
        if others and all(
            item and (item.score, item.reason) == (override.score, override.reason) for item in others
        ):
            overrides[part] = override

    # A question that has no line for the group is marked as for its first member.
    by_hand = dict(mark.by_hand)
    for part, given in mark.by_hand.items():
        is_alike = all(item.by_hand.get(part, given).version == given.version for item in members)
        if not is_alike and given.line not in group_lines:
            by_hand[part] = replace(given, comment="", rubric=())
    return dataclasses.replace(mark, student=student, overrides=overrides, by_hand=by_hand)
