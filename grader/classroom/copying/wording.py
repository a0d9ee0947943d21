"""What the page and the summary say of the evidence. Each sentence is a count, and none is a verdict."""

from collections.abc import Iterator, Sequence

from grader.classroom.copying.index import members_of
from grader.classroom.copying.matches import Match
from grader.classroom.students import Student
from grader.messages import listed, say

_LONGEST_NAME = 80
_MOST_NAMED = 6
_EXTENTS = (
    (0.9, "their code is the same or nearly so"),
    (0.6, "much of their code is the same"),
    (0.0, "some of their code is the same"),
)


def label_of(members: Sequence[Student]) -> str:
    """Of one submission: a student's, or a group's."""
    names = [_short(student.person.label) for student in members]
    if not members[0].group:
        return names[0]
    return f"{_short(members[0].group)} [{some_of(names, _MOST_NAMED)}]"


def findings(match: Match, students: tuple[int, int], labels: Sequence[str]) -> Iterator[str]:
    size, answer = len(match.index.answers), match.index.answers[students[0]]

    def who(holders: Sequence[int]) -> str:
        others = [labels[student] for student in holders[: _MOST_NAMED + 1] if student not in students]
        if not others:
            return f"Only these 2 of {size}"
        named = f" (also {listed(others)})" if len(holders) <= _MOST_NAMED else ""
        return f"{len(holders)} of {size}{named}"

    if match.failing_alike:
        fault = "reach the same false line" if answer.is_derivation else "go wrong in the same way"
        yield f"{who(match.failing_alike)} {fault}."
        if match.is_listed:
            yield "The course lists this mistake, as one that students make on their own."
    if match.sharers and (match.code_bits >= 1 or not match.failing_alike):
        holders = sorted(members_of(match.sharers))
        if answer.is_derivation:
            yield f"{who(holders)} have all of the shared lines."
        else:
            extent = next(words for least, words in _EXTENTS if match.overlap >= least)
            yield f"Apart from names, comments and order, {extent}."
            yield f"{who(holders)} have all of the shared code."
            if match.failing_alike:
                yield "The code and the mistake count as one fact."


def some_of(names: list[str], most: int) -> str:
    return (
        listed(names)
        if len(names) <= most + 1
        else " ".join([", ".join(names[:most]), say("more", count=len(names) - most)])
    )


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else f"{text[:_LONGEST_NAME]}…"
