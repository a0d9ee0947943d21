"""The questions that an assignment has marked by hand, under `[[questions]]`."""

import math
import re
from collections.abc import Iterable
from typing import Any

import msgspec

from grader.course.derivations import lost_commands
from grader.course.folder import Course
from grader.errors import UsageError, suggestion
from grader.settings import Question

MOST_QUESTIONS, MOST_ITEMS = 100, 100
_NAME = r"[A-Za-z][A-Za-z0-9_]{0,59}"
# The gradebook and overrides.csv use these for something else.
_TAKEN = ("total", "student", "name", "score", "max_score", "late", "late_penalty", "override", "attention")


def questions_in(tables: Any) -> tuple[Question, ...]:
    if tables is None:
        return ()
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise UsageError("start each question with the line [[questions]], in double brackets.")
    if len(tables) > MOST_QUESTIONS:
        raise UsageError(f"it has more than {MOST_QUESTIONS} questions, which is the limit.")
    questions: dict[str, Question] = {}
    for question in map(_question, tables):
        if questions.setdefault(question.name.casefold(), question) is not question:
            raise UsageError(f"two questions are named {question.name}.")
    return tuple(questions.values())


def check_names(questions: Iterable[Question], course: Course) -> None:
    """An answer is found by its question's name, as a function or a derivation is by its own."""
    for question in questions:
        if course.find(question.name.lower()):
            raise UsageError(f"The question {question.name} has the name of an exercise. Give it another.")


def rubric_of(question: str, points: float, table: Any) -> dict[str, float]:
    if not isinstance(table, dict) or any(isinstance(value, dict | list) for value in table.values()):
        raise UsageError(
            f'write the rubric of {question} under [questions.rubric], in lines like "Names the bias." = 2.'
        )
    if len(table) > MOST_ITEMS:
        raise UsageError(f"the rubric of {question} has more than {MOST_ITEMS} items, which is the limit.")
    rubric: dict[str, float] = {}
    for written, value in table.items():
        text = " ".join(written.split())
        if not text or text in rubric:
            raise UsageError(f"each item in the rubric of {question} needs a text of its own.")
        if (number := number_in(value)) is None or abs(number) > points:
            raise UsageError(
                f"the item {text!r} of {question} has {value!r} points. "
                f"Write a number from -{points:g} to {points:g}."
            )
        rubric[text] = number
    return rubric


def _question(table: dict[str, Any]) -> Question:
    keys = list(Question.__struct_fields__)
    for key in table:
        if key not in keys:
            hint = suggestion(key.lower(), keys) or (
                f" Its keys are {', '.join(keys)}. Other keys go above the first [[questions]]."
            )
            raise UsageError(f"a question has no key `{key}`.{hint}")
    name, points, prompt = table.get("name"), number_in(table.get("points")), table.get("prompt", "")
    if not isinstance(name, str) or not re.fullmatch(_NAME, name):
        given = "has no name" if name is None else f"is named {name!r}"
        raise UsageError(f'a question {given}. Use letters, digits and _, as in name = "why_shrink".')
    if name.lower() in _TAKEN:
        raise UsageError(f"a question cannot be named {name}, which the gradebook uses for something else.")
    if points is None or not 0 <= points <= 1_000_000:
        raise UsageError(f"the question {name} needs a number of points, as in points = 4.")
    if not isinstance(prompt, str):
        raise UsageError(f"the prompt of {name} must be text in quotes.")
    question = Question(name, points, prompt.strip(), rubric_of(name, points, table.get("rubric", {})))
    if problem := next(lost_commands([prompt, *table.get("rubric", {})]), None):
        raise UsageError(f"in the question {name}, {problem}")
    return question


def number_in(value: Any) -> float | None:
    """A finite number, also if it was written in quotes."""
    try:
        number = msgspec.convert(value, float, strict=False)
    except msgspec.ValidationError:
        return None
    return number if math.isfinite(number) else None
