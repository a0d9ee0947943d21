"""One mark given by hand, and the digest that ties it to the answer that was read."""

import hashlib

from msgspec import Struct

from grader.result import ExerciseResult, Result, WrittenAnswer


class HandMark(Struct, frozen=True):
    score: float | None = None  # None is unmarked, though there may be a comment
    comment: str = ""
    rubric: tuple[str, ...] = ()  # the items that the answer has
    answer: str = ""  # the digest of the answer that it was given for; empty for the present one
    line: int = 0
    attention: tuple[str, ...] = ()

    @property
    def version(self) -> str:
        """Differs once anyone has changed the mark. That of no mark at all is `HandMark().version`."""
        return digest_of(self.score, self.comment, self.rubric)

    def is_outdated(self, answer: WrittenAnswer | ExerciseResult) -> bool:
        return self.score is not None and self.answer not in ("", answer_digest(answer))


class Seen(Struct, array_like=True):
    """What a line of marks.csv referred to when a run first saw it. A spreadsheet's lines do not say."""

    answer: str
    out_of: float


def answers_of(result: Result) -> dict[str, WrittenAnswer | ExerciseResult]:
    answers: list[WrittenAnswer | ExerciseResult] = [*result.exercises, *result.questions]
    return {answer.name: answer for answer in answers}


def answer_digest(answer: WrittenAnswer | ExerciseResult) -> str:
    """The same for the same work in another file, or at another place in it."""
    files = sorted({item.digest for item in answer.attachments})
    if isinstance(answer, WrittenAnswer):
        return digest_of(answer.text.split(), files)
    sources = [answer.source, *(helper.source for helper in answer.helpers)]
    lines = [line.rstrip() for source in sources for line in source.split("\n") if line.strip()]
    return digest_of(lines + files)


def digest_of(*facts: object) -> str:
    # It starts with a letter, so that no spreadsheet takes it for a number.
    return "h" + hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
