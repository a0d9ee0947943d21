"""Finding each student in the folders of a term's assignments."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.classroom.lms.matching import match
from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.returning.summary import Summary
from grader.classroom.students import Student, in_order


@dataclass
class TermRow:
    person: Person
    marks: dict[str, Mark]  # by the assignment's title
    notes: list[str] = field(default_factory=list)


def join_classes(classes: Mapping[str, list[Mark]], summary: Summary) -> list[TermRow]:
    """Where there is doubt, the work has a row of its own."""
    rows: list[TermRow] = []
    # A file's name can be looked up in a list of names and ids, but not the other way round.
    for title in sorted(classes, key=lambda title: -_known(classes[title])):
        people = [_lasting(mark.student) for mark in classes[title]]
        matches = match(people, [row.person for row in rows])
        for mark, person, found in zip(classes[title], people, matches, strict=True):
            label = f"{mark.student.person.label}, {title}"
            if found.found:
                row = rows[found.found[0]]
                row.person, row.marks[title] = _joined(row.person, person), mark
                if found.note:
                    summary.add(
                        "Joined, but not proved by id and name together; check these", label, found.note
                    )
                if found.is_contested:
                    row.notes.append(f"{title}: {found.note}")
            else:
                row = TermRow(person, {title: mark})
                rows.append(row)
                if found.note:
                    summary.add("Given a row of its own: it is not certain whose it is", label, found.note)
                    row.notes.append(f"{title}: {found.note}")
                for position in found.doubted:
                    rows[position].notes.append(f"{title}: the row of {person.label} may be theirs.")
            if mark.student.doubt:
                row.notes.append(f"{title}: {mark.student.doubt}")
    for row in rows:
        if not row.person.id:
            row.person = replace(row.person, id=row.person.name or _participant(row))
    return sorted(rows, key=lambda row: in_order(row.person.id))


def _known(marks: list[Mark]) -> float:
    """How much a folder says of each student, on average."""
    people = [_lasting(mark.student) for mark in marks]
    return sum(bool(person.name) + bool(person.id) + bool(person.aliases) for person in people) / len(people)


def _lasting(student: Student) -> Person:
    """What stays true from one assignment to the next. Moodle numbers its participants anew for each."""
    person = student.person
    lms_ids = {system: item for system, item in person.lms_ids.items() if system != "moodle"}
    ids = list(person.ids)
    if person.aliases and (
        person.id.startswith("roster-") or person.id == f"{person.aliases[0]}-{person.name}"
    ):
        del ids[0]  # made up, since the id was taken
    if "moodle" in person.lms_ids and person.lms_ids["moodle"] in ids:
        ids.remove(person.lms_ids["moodle"])
    first, *aliases = sorted(ids, key=lambda item: item != person.roster_id) or [""]
    return Person(first, person.name, tuple(aliases), lms_ids=lms_ids, email=person.email)


def _joined(known: Person, new: Person) -> Person:
    first, *aliases = list(filter(None, dict.fromkeys(known.ids + new.ids))) or [""]
    name, email = known.name or new.name, known.email or new.email
    return Person(first, name, tuple(aliases), lms_ids=new.lms_ids | known.lms_ids, email=email)


def _participant(row: TermRow) -> str:
    ((title, mark),) = row.marks.items()
    return f"Participant {mark.student.person.id} of {title}"
