"""The mistakes of a marking file, each with the function that makes it."""

import functools
import inspect
import itertools
import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.cases.model import Mistake
from grader.course.code import marked_functions
from grader.course.folder import Course
from grader.course.marks import MOST_SHARE, mark_of, share_of, variants_of
from grader.course.model import Exercise
from grader.errors import GraderError
from grader.messages import say


def listed_mistakes(course: Course, exercise: Exercise) -> list[tuple[Mistake, Callable]]:
    functions = marked_functions(course, exercise, "mistake", "convention", "corner_mistake")
    # Variants come last, so that a mistake with a name of its own wins over a variant that acts alike.
    functions.sort(key=lambda function: bool(variants_of(function)))
    return [pair for function in functions for pair in _with_variants(_mistake(function), function)]


def _mistake(function: Callable) -> Mistake:
    name, role, share = function.__name__, mark_of(function), share_of(function)
    if share is not None and not (type(share) in (int, float) and 0 <= share <= MOST_SHARE):
        raise GraderError(f"the mistake {name} earns {share!r}, but a share is from 0 to {MOST_SHARE}.")
    message = " ".join(re.sub(r"(?<=\w-)\n", "", inspect.getdoc(function) or "").split())
    if message and role == "convention":
        message = say("convention", explanation=message)
    return Mistake(name, message, role == "corner_mistake", share, role == "convention")


def _with_variants(mistake: Mistake, function: Callable) -> Iterator[tuple[Mistake, Callable]]:
    if not (options := variants_of(function)):
        yield mistake, function
        return
    for number, chosen in enumerate(itertools.product(*options.values()), 1):
        words = dict(zip(options, chosen, strict=True))
        values = {name: options[name][word] for name, word in words.items()}
        message = mistake.message
        for name, word in words.items():
            message = message.replace(f"{{{name}}}", word)
        variant = replace(mistake, id=f"{mistake.id}_{number}", message=message, variant_of=mistake.id)
        yield variant, functools.partial(function, **values)
