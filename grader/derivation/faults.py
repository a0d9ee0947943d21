"""Why a piece of mathematics has no value, and the limits on what is read."""

from grader.messages import say

LIMITS = {
    "length": 50_000,  # characters in an answer
    "steps": 500,  # relations in an answer
    "nesting": 40,  # brackets inside each other
    "symbols": 1_000,  # on one side of a relation
    "power": 1_000,  # an exponent that is written as a number
    "work": 1_000_000,  # operations, to check one answer
}


class Refusal(Exception):
    """The answer is past one of the limits. `at` is an offset in its text."""

    def __init__(self, limit: str, at: int | None = None) -> None:
        super().__init__(say(f"limit.{limit}", limit=LIMITS[limit]))
        self.at = at


class Unreadable(Exception):
    """We cannot tell what the text means. That is never the same as false."""

    def __init__(self, key: str, at: int, **values: object) -> None:
        super().__init__(say(key, **values))
        self.at = at


class Undefined(Exception):
    """No value on this instance, as with a division by zero. It proves nothing."""


class NoValue(Undefined):
    """A log or root of a negative number, or an inverse or optimiser that does not exist."""

    def __init__(self, key: str) -> None:
        super().__init__(say(key))


class ShapeError(Exception):
    """The shapes do not fit, which makes a step false."""

    def __init__(self, key: str, *shapes: tuple[int, int]) -> None:
        super().__init__(key)
        self.key, self.shapes = key, shapes
