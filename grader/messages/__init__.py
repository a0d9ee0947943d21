"""The words for each kind of fault in an answer. Logic passes keys and values, and never reads a sentence."""

from grader.messages.answers import ANSWERS
from grader.messages.corrections import CORRECTIONS
from grader.messages.credit import CREDIT
from grader.messages.derivations import DERIVATIONS
from grader.messages.patterns import PATTERNS
from grader.messages.questions import QUESTIONS
from grader.messages.repairs import REPAIRS
from grader.messages.slips import SLIPS

MESSAGES = {
    **DERIVATIONS,
    **ANSWERS,
    **PATTERNS,
    **CREDIT,
    **CORRECTIONS,
    **REPAIRS,
    **SLIPS,
    **QUESTIONS,
}


def say(key: str, /, **values: object) -> str:
    return MESSAGES[key].format(**values)


def counted(count: float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:g} {noun}s"


def ordinal(index: int) -> str:
    """Of an index that counts from 0."""
    words = ("first", "second", "third", "fourth", "fifth")
    return words[index] if index < len(words) else f"{index + 1}th"


def shortened(items: list[str], shown: int, key: str = "more", **values: object) -> list[str]:
    """The first items, then the message `key` with a count of the rest. A rest of one is just shown."""
    rest = len(items) - shown
    return [*items[:shown], say(key, count=rest, **values)] if rest > 1 else items


def listed(words: list[str], joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last
