"""Taking students' names, their ids and the names of their files out of a text."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from grader.classroom.students import Student
from grader.result import ExerciseResult, WrittenAnswer

_FILE = re.compile(
    r"(?i)(?<![\w@~./-])[\w@~./-]{1,200}\.(?:py|ipynb|md|txt|tex|zip|pdf|docx?|png|jpe?g|heic)\b"
)
_PLACE = re.compile(r"(?: cell \d+)?(?: line \d+)?$")
# A shorter one, such as 12 or x1, is more likely to be part of the answer.
_TELLING = re.compile(r".{5,}|[^\W\d]{3,}|[\u3400-\u9fff]{2,}", re.S)


class NameHider:
    """Only whole names are hidden, since a part of one, such as Min or Newton, may belong to the answer."""

    def __init__(self, students: Iterable[Student], files: Iterable[str] = ()) -> None:
        terms = {*files, *(term for student in students for term in _terms_for(student))}
        longest_first = sorted(filter(_TELLING.fullmatch, terms), key=len, reverse=True)
        choices = "|".join("[ _]?".join(map(re.escape, term.split(" "))) for term in longest_first)
        self._names = re.compile(rf"(?i)(?<![A-Za-z0-9\\])(?:{choices or '(?!)'})(?![A-Za-z0-9])")

    def __call__(self, text: str) -> str:
        return _FILE.sub("[hidden]", self._names.sub("[hidden]", text))


def hider_for(students: Iterable[Student], answer: WrittenAnswer | ExerciseResult) -> NameHider:
    files = [_PLACE.sub("", answer.location), *(attachment.name for attachment in answer.attachments)]
    return NameHider(students, files)


def without_names(answer: WrittenAnswer | ExerciseResult, hide: NameHider) -> WrittenAnswer | ExerciseResult:
    """What a PDF or a picture shows cannot be hidden."""
    attachments = [
        replace(attachment, name=f"file-{position}{_ending(attachment.name)}")
        for position, attachment in enumerate(answer.attachments, 1)
    ]
    if isinstance(answer, WrittenAnswer):
        notes = list(map(hide, answer.notes))
        return replace(answer, text=hide(answer.text), location="", attachments=attachments, notes=notes)
    return replace(
        answer,
        attachments=attachments,
        source=hide(answer.source),
        message=hide(answer.message),
        location=hide(answer.location),
        failures=[replace(item, reason=hide(item.reason), code=hide(item.code)) for item in answer.failures],
        helpers=[replace(item, source=hide(item.source), location="") for item in answer.helpers],
    )


def _terms_for(student: Student) -> list[str]:
    person = student.person
    words = person.name.replace(",", " ").split()
    turned = [words[cut:] + words[:cut] for cut in range(len(words))]  # the family name first or last
    family_first = f"{words[-1]}, {' '.join(words[:-1])}" if len(words) > 1 else ""
    return [*person.ids, person.label, person.name, family_first, student.group, *map(" ".join, turned)]


def _ending(name: str) -> str:
    found = re.search(r"\.\w{1,5}$", name)
    return found[0] if found else ""
