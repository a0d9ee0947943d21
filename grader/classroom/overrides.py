"""The instructor's own scores, and corrections for the whole class, from overrides.csv."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.lines import ClassList, Named, remark_in, score_in
from grader.classroom.lms.people import Person, names_differ
from grader.classroom.lms.sheets import Row, Sheet, read_sheet
from grader.course.corrections import WORDS, correction_of
from grader.errors import UsageError, suggestion
from grader.settings import Correction

COLUMNS = ("student", "exercise", "score", "reason")
TOTAL, EVERYONE = "total", "*"


class Override(Struct, frozen=True):
    score: float
    reason: str
    out_of: float = 0.0  # the points when it was written
    attention: tuple[str, ...] = ()
    given_to: str = ""  # the name that its id had when it was written


Overrides = dict[str, Override]  # one student's, by exercise or TOTAL


@dataclass(frozen=True)
class _Line:
    row: Row
    named: Named
    exercise: str
    part: str  # a check or a mistake
    is_for_everyone: bool

    @property
    def rank(self) -> int:
        """A student's own line wins over their group's, and that over the class's."""
        if self.is_for_everyone:
            return 0
        return 1 if self.named.is_group else 2


class OverridesFile:
    """`points` are those of each exercise and question, before any is dropped."""

    def __init__(self, path: Path, students: ClassList, points: Mapping[str, float]) -> None:
        self._students, self._points = students, points
        self._sheet = Sheet(path, [], Row(0, [], ""), ",", "utf_8")
        if path.exists():
            wanted = ", ".join(COLUMNS)
            self._sheet = read_sheet(
                path, lambda row, _: set(COLUMNS[:3]) <= set(row.keys), wanted, may_be_blank=True
            )
        self._student, self._exercise, self._score, self._reason = map(self._sheet.column, COLUMNS)
        self._lines = [line for row in self._sheet.body if (line := self._line(row))]

    def corrections(self) -> list[Correction]:
        found: dict[str, tuple[Correction, Row]] = {}
        for line in filter(self._is_correction, self._lines):
            written = line.row[self._score]
            score: str | float = written
            if written.lower() not in WORDS:
                try:
                    score = score_in(self._sheet, line.row, self._score, self._points[line.exercise] or None)
                except UsageError as error:
                    raise UsageError(f"{error} For the whole class, it may also be drop or full.") from None
            reason = remark_in(self._sheet, line.row, self._reason)
            correction = correction_of(f"{line.exercise}.{line.part}", score, reason)
            first, row = found.setdefault(correction.target, (correction, line.row))
            if first != correction:
                raise self._repeated(line.row, row, correction.target)
        return [correction for correction, _ in found.values()]

    def overrides(
        self,
        worth: Mapping[str, float],
        was_worth: Mapping[str, float],
        was_named: Mapping[str, str],
        earlier: Mapping[str, Overrides],
    ) -> dict[str, Overrides]:
        """By student id. The last three arguments are from the last run, and show what has changed."""
        sheet = self._sheet
        worth = {TOTAL: round(sum(worth.values()), 4), **worth}
        was_worth = {TOTAL: round(sum(was_worth.values()), 4), **was_worth}
        found: dict[str, Overrides] = {}
        sources: dict[tuple[str, str], _Line] = {}
        for line in sorted(self._lines, key=lambda line: -line.rank):
            exercise, row = line.exercise, line.row
            if self._is_correction(line) or worth[exercise] == 0:  # a dropped exercise counts for nobody
                continue
            score = score_in(sheet, row, self._score, self._points.get(exercise))
            reason = remark_in(sheet, row, self._reason)
            for person in (student.person for student in line.named.students):
                old = earlier.get(person.id, {}).get(exercise)
                out_of = _out_of(score, reason, old, was_worth.get(exercise, 0), worth[exercise])
                name = _given_to(score, reason, old, was_named.get(person.id, "")) or person.name
                override = Override(score, reason, out_of, given_to=name)
                override = replace(override, attention=self._doubts(line, override, worth[exercise], person))
                first = found.setdefault(person.id, {}).setdefault(exercise, override)
                source = sources.setdefault((person.id, exercise), line)
                if source.rank == line.rank and (first.score, first.reason) != (score, reason):
                    raise self._repeated(row, source.row, exercise)
        return found

    def _line(self, row: Row) -> _Line | None:
        sheet, written = self._sheet, row[self._student]
        is_for_everyone = written in (EVERYONE, "＊")
        if is_for_everyone:
            named = Named([student for student in self._students.by_id.values() if not student.absent])
        elif not (named := self._students.find(written)).students:
            if written.startswith("#"):
                return None
            raise sheet.problem(row, self._students.why_unknown(written))
        names = {name.casefold(): name for name in [TOTAL, *self._points]}
        name, _, part = (text.strip() for text in row[self._exercise].partition("."))
        if (exercise := names.get(name.casefold())) is None:
            usual = f" For the whole score, write {TOTAL}."
            if is_for_everyone:
                usual = " For a mistake or a check, write the exercise, a point and its name."
            hint = suggestion(name, list(names.values())) or usual
            raise sheet.problem(row, f"this assignment has no exercise {row[self._exercise]!r}.{hint}")
        line = _Line(row, named, exercise, part, is_for_everyone)
        if part and not self._is_correction(line):
            advice = f"Write {EVERYONE} as the student, and an exercise's name before the point."
            raise sheet.problem(row, f"a check or a mistake is corrected only for the whole class. {advice}")
        return line

    def _is_correction(self, line: _Line) -> bool:
        return line.is_for_everyone and line.exercise in self._points

    def _doubts(self, line: _Line, override: Override, worth: float, person: Person) -> tuple[str, ...]:
        score, out_of = override.score, override.out_of
        place, doubts = f"line {line.row.line} of {self._sheet.path.name}", []
        if line.named.doubt:
            doubts.append(f"Given the override on {place}. {line.named.doubt}")
        if line.row[self._student] == person.id and names_differ(override.given_to, person.name):
            doubts.append(
                f"The override of {line.exercise} was written when {person.id} was {override.given_to}. "
                f"Correct the id on {place}, or change its reason to confirm it."
            )
        if out_of != worth:
            doubts.append(
                f"The override of {line.exercise} was {score:g} out of {out_of:g}, and now counts as "
                f"{score:g} out of {worth:g}. Change its score or reason on {place}."
            )
        return tuple(doubts)

    def _repeated(self, row: Row, first: Row, exercise: str) -> UsageError:
        return self._sheet.problem(
            row, f"line {first.line} already overrides {exercise} for {row[self._student]}. Keep one of them."
        )


def _given_to(score: float, reason: str, old: Override | None, was_named: str) -> str:
    """Whom the instructor had in mind. A roster can give a Moodle group's number to a participant."""
    if old and old.given_to and (old.score, old.reason) == (score, reason):
        return old.given_to
    return was_named


def _out_of(score: float, reason: str, old: Override | None, was_worth: float, worth: float) -> float:
    """The points that the instructor had in mind. Whoever edits a line has seen the present ones."""
    if old:
        return old.out_of if (old.score, old.reason) == (score, reason) else worth
    return was_worth if was_worth and score <= was_worth else worth
