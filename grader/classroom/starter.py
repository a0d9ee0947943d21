"""A new assignment file, with every key explained."""

import json
import secrets
from pathlib import Path

from grader.course.assignment import FORMAT
from grader.course.folder import Course
from grader.errors import UsageError
from grader.settings import Settings
from grader.storage import path_from, write_atomically

_TEXT = """\
# Keep this file from students: the seed decides the hidden cases.
format = {format}
title = {title}
{course}units = {units}
exercises = {exercises}  # graded as well as the units
derivations = {derivations}  # true adds the units' derivations, which are marked line by line
seed = {seed}
feedback = {feedback}  # "summary" shows no hidden input or value
scoring = {scoring}  # "fair" gives credit for nearly right work; "strict" counts only passed checks

# due = 2027-03-01 23:59:59
# timezone = "America/New_York"
# allowed = ["scipy"]  # beyond NumPy, Matplotlib and the standard library
# require_sandbox = true  # refuse to grade where the system cannot confine the code

[points]  # in place of the course's
{points}

[corrections]  # for the whole class: "drop", "full" or a score
# {exercise} = "full"

[late]  # percentages are of the score earned
# percent_per_day = 10  # for each day begun
# max_percent = 50
# grace_minutes = 15
# zero_after_days = 7
# flagged_percent = 10  # where the LMS says only "late", as Canvas does

[extensions]  # a student's id, and a time or a number of days
# "student-01" = 2027-03-04 23:59:59
# "student-02" = 2

[allowed_by_unit]
# {unit} = ["scipy"]

[limits]
# call_seconds = {limits.call_seconds:g}
# exercise_seconds = {limits.exercise_seconds:g}
# memory_mb = {limits.memory_mb}

# A question that you mark by hand. Repeat these lines for each one; the rubric is optional.
# [[questions]]
# name = "why_shrink"
# points = 4
# prompt = 'Why does the penalty lower the variance?'
# [questions.rubric]
# 'Says that the weights shrink' = 3
# 'Mentions the cost in bias' = 1
"""


def write_starter(path: Path, settings: Settings, title: str | None, seed: int | None) -> None:
    """`seed` is random when None."""
    if path.exists():
        raise UsageError(f"{path} exists already, and was left as it is.")
    course = Course(settings.course)
    exercises = course.select(settings.units, settings.exercises, settings.derivations)
    text = _TEXT.format(
        format=FORMAT,
        title=_toml(title or path.stem),
        course=f"course = {_toml(path_from(path.parent, course.root))}\n" if settings.course else "",
        units=_toml(settings.units if settings.units or settings.exercises else course.default_units),
        exercises=_toml(settings.exercises),
        derivations=_toml(settings.derivations),
        seed=secrets.randbelow(10**15) if seed is None else seed,
        feedback=_toml(settings.feedback),
        scoring=_toml(settings.scoring),
        points="\n".join(f"# {item.name} = {item.points:g}" for item in exercises),
        unit=exercises[0].unit,
        exercise=exercises[0].name,
        limits=settings.limits,
    )
    write_atomically(path, text)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
