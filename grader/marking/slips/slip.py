"""What the rules for slips share."""

from collections.abc import Iterator

from grader.marking.repair.code import Edit
from grader.marking.repair.traced import Changes


def slip(kind: str, changes: Changes, is_evident: bool = False, rank: int = 1) -> Edit:
    """The student's mathematics is the same before and after this edit."""
    return Edit(kind, changes, "python", rank, is_evident)


def doubtful(kind: str, changes: Changes, rank: int = 2) -> Edit:
    """This edit could as well be correcting the mathematics."""
    return Edit(kind, changes, "either", rank)


def together_and_alone(kind: str, each: list[Changes]) -> Iterator[Edit]:
    """A habit shows in every place where it can, unless some of them were meant."""
    if len(each) > 1:
        yield slip(kind, sum(each, ()))
    if len(each) > 2:
        yield from (slip(kind, sum(each[:at] + each[at + 1 :], ()), rank=2) for at in range(len(each)))
    yield from (slip(kind, changes) for changes in each)
