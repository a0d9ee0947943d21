"""An assignment file: what is graded, under which rules, and by when."""

import contextlib
import math
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from grader.course.corrections import check_targets, corrections_in, points_of
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.written import check_names, questions_in
from grader.errors import UsageError, suggestion
from grader.settings import Feedback, Limits, Scoring, Settings
from grader.storage import decode_text

FORMAT = 1
_MAX_KB = 1024
_DAY = 86_400
_CHOICES = {"feedback": '"full" or "summary"', "scoring": '"fair" or "strict"'}
Percent = Annotated[float, Meta(ge=0, le=100)]
Span = Annotated[float, Meta(ge=0, le=100_000)]
Points = Annotated[float, Meta(ge=0, le=1_000_000)]


class LatePolicy(Struct, frozen=True):
    """Percentages are of the score that the work earned."""

    percent_per_day: Percent = 0.0  # for each day begun
    max_percent: Percent = 100.0
    grace_minutes: Span = 0.0
    zero_after_days: Span | None = None
    flagged_percent: Percent | None = None  # where the LMS says only that the work was late


class Assignment(Struct, frozen=True):
    settings: Settings = Settings()
    title: str = ""
    due: datetime | None = None
    late: LatePolicy = LatePolicy()
    extensions: dict[str, datetime] = {}  # by student, as the file spells them
    timezone: str | None = None  # by name, since JSON keeps only the offset of `due`

    def in_zone(self, moment: datetime) -> datetime:
        """On the class's clock, which is also that of a time that states no zone."""
        zone = self.due.tzinfo if self.due else None
        if self.timezone:
            zone = _zone(self.timezone)
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)

    def extension_for(self, student: str | Iterable[str]) -> datetime | None:
        """`student` is an id, or all the ids of one student. Case counts only where two entries need it."""
        ids = [student] if isinstance(student, str) else list(student)
        found = [self.extensions[item] for item in ids if item in self.extensions]
        folded = {item.casefold() for item in ids}
        return max(
            found or [until for name, until in self.extensions.items() if name.casefold() in folded],
            default=None,
        )

    def seconds_late(self, student: str | Iterable[str], handed_in: datetime) -> float:
        """Zero when on time, within the grace period, or with no due time."""
        if self.due is None:
            return 0.0
        handed_in, deadline = self.in_zone(handed_in), self.in_zone(self.extension_for(student) or self.due)
        elapsed = handed_in.timestamp() - deadline.timestamp()
        if elapsed <= 60 * self.late.grace_minutes:
            return 0.0
        # The two differ by an hour across a change of the clocks, which must not cost the student a day.
        on_the_clock = (handed_in - deadline).total_seconds()
        return min(elapsed, on_the_clock) if on_the_clock > 0 else elapsed

    def late_penalty(self, student: str | Iterable[str], handed_in: datetime) -> float:
        """The share of the score that is lost, from 0 to 1."""
        days, policy = self.seconds_late(student, handed_in) / _DAY, self.late
        if policy.zero_after_days is not None and days > policy.zero_after_days:
            return 1.0
        return min(math.ceil(days) * policy.percent_per_day, policy.max_percent) / 100


class _File(Struct):
    format: int = FORMAT
    title: str = ""
    course: str | None = None
    units: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    derivations: bool = False
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    feedback: Feedback = "full"
    scoring: Scoring = "strict"  # as in every file that was written before there was a choice
    require_sandbox: bool = False
    allowed: tuple[str, ...] = ()
    due: Any = None
    timezone: str | None = None
    points: dict[str, Any] = {}
    late: LatePolicy = LatePolicy()
    extensions: dict[str, Any] = {}
    limits: Limits = Limits()
    allowed_by_unit: dict[str, tuple[str, ...]] = {}
    questions: Any = None
    corrections: dict[str, Any] = {}


def chosen_exercises(course: Course, settings: Settings) -> list[Exercise]:
    """A misspelt name is refused now, before any student meets it."""
    if not course.has_solutions:
        raise UsageError(f"{course.root} is a handout. This needs the course with its solutions.")
    for unit in settings.allowed_by_unit:
        course.unit(unit)
    for name in settings.points:
        course.exercise(name)
    exercises = course.select(settings.units, settings.exercises, settings.derivations)
    if not exercises:
        raise UsageError("The selection holds no exercise.")
    check_names(settings.questions, course)
    points = points_of(exercises, settings)
    if not any(points.values()):
        raise UsageError("Every selected exercise has 0 points.")
    check_targets(settings.corrections, points)
    return exercises


def read_assignment(path: Path) -> Assignment:
    with path.open("rb") as stream:
        data = stream.read((_MAX_KB << 10) + 1)
    if len(data) > _MAX_KB << 10:
        raise UsageError(f"{path} is larger than {_MAX_KB} kB, the limit for an assignment file.")
    try:
        return _assignment(tomllib.loads(plain_toml(decode_text(data))), path.parent)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    except (UsageError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from None


def plain_toml(text: str) -> str:
    """Text pasted from a page or a word processor has characters that only look like TOML's."""
    with contextlib.suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        return text
    text = re.sub(r"[\u00a0\u2000-\u200a\u202f\u3000]", " ", re.sub(r"[\u200b\u2060\ufeff]", "", text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        tomllib.loads(text)
        return text
    except tomllib.TOMLDecodeError:
        for number, line in enumerate(text.split("\n"), 1):
            outside_strings = re.sub(r""""[^"]*"|'[^']*'|#.*""", "", line)
            if odd := re.search(r"[^\w\s!-~]", outside_strings):
                name = unicodedata.name(odd[0], "an unusual character").lower()
                raise UsageError(f"line {number} has {odd[0]} ({name}). Type the plain character.") from None
        raise


def _assignment(table: dict[str, Any], folder: Path) -> Assignment:
    if not table:
        raise UsageError("it is empty. `grader assignment FILE` writes one to start from.")
    if str(table.get("format", FORMAT)) not in (str(FORMAT), f"{FORMAT}.0"):
        raise UsageError(f"it has format {table['format']}; this version of derivelab reads {FORMAT}.")
    _check_keys(table)
    file = _convert(table, _File, "")
    settings = Settings(
        course=None if file.course is None else (folder / Path(file.course).expanduser()).absolute(),
        units=file.units,
        exercises=file.exercises,
        derivations=file.derivations,
        seed=file.seed,
        feedback=file.feedback,
        scoring=file.scoring,
        points={name: _convert(value, Points, f"points.{name}") for name, value in file.points.items()},
        limits=file.limits,
        allowed=file.allowed,
        allowed_by_unit=file.allowed_by_unit,
        isolation="sandbox" if file.require_sandbox else None,
        questions=questions_in(file.questions),
        corrections=corrections_in(file.corrections),
    )
    zone = _zone(file.timezone) if file.timezone else None
    if file.due is None:
        policy = file.late
        if policy.percent_per_day or policy.zero_after_days is not None or file.extensions:
            raise UsageError("a late policy or an extension needs a `due` time.")
        return Assignment(settings, file.title, late=policy)
    due = _moment(file.due, zone, "due")
    due = due.astimezone(zone) if zone else due
    extensions = {name: _extension(value, due, name) for name, value in file.extensions.items()}
    return Assignment(settings, file.title, due, file.late, extensions, file.timezone)


def _check_keys(table: dict[str, Any]) -> None:
    top = _File.__struct_fields__
    known = {"": top, "late": LatePolicy.__struct_fields__, "limits": Limits.__struct_fields__}
    for section, keys in [("", table), *table.items()]:
        for key in keys if isinstance(keys, dict) and section != "questions" else ():
            if key in known.get(section, ()):
                continue
            label = f"{section}.{key}" if section else key
            home = next((name for name, fields in known.items() if key in fields), None)
            if home is not None:
                place = f"under [{home}]" if home else "above the first [table]"
                raise UsageError(f"`{label}` is misplaced. Put `{key}` {place}.")
            if section in known:
                choices = list(known[section])
                hint = suggestion(key.lower(), choices) or f" The keys are {', '.join(choices)}."
                raise UsageError(f"there is no key `{label}`.{hint}")


def _convert(value: object, kind: Any, key: str) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `$.")
        key = key or re.sub(r"\[.*|`", "", where)
        advice = f" It is {_CHOICES[key]}." if key in _CHOICES else ""
        raise UsageError(f"`{key}` has a wrong value. {problem}.{advice}") from None


def _zone(name: str) -> tzinfo:
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = suggestion(name, sorted(zoneinfo.available_timezones())) or ' Write it like "Asia/Shanghai".'
        raise UsageError(f"there is no timezone {name!r}.{hint}") from None


def _moment(value: object, zone: tzinfo | None, key: str) -> datetime:
    """A date alone means the end of that day."""
    moment = value
    if isinstance(value, str):
        try:
            moment = (datetime if ":" in value else date).fromisoformat(value.strip())
        except ValueError:
            moment = None
    if isinstance(moment, date) and not isinstance(moment, datetime):
        moment = datetime.combine(moment, time(23, 59, 59))
    if not isinstance(moment, datetime) or not 1971 <= moment.year <= 2999:
        raise UsageError(f"`{key}` is {value}. Write a time like 2027-03-01 23:59:59.")
    if not (moment.tzinfo or zone):
        raise UsageError(f'`{key}` has no zone. Add a line like timezone = "America/New_York".')
    return moment.replace(tzinfo=moment.tzinfo or zone)


def _extension(value: object, due: datetime, student: str) -> datetime:
    if isinstance(value, dict):
        raise UsageError(f"the id that starts with {student} under [extensions] needs quotes around it.")
    if isinstance(value, int | float):
        return due + timedelta(days=_convert(value, Span, f"extensions.{student}"))
    return _moment(value, due.tzinfo, f"extensions.{student}")
