"""The class as a whole, gathered one mark at a time so that no two results are held at once."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.classroom.folder import ClassFolder, file_stem
from grader.classroom.marks import Item, Mark
from grader.classroom.students import Student
from grader.classroom.zeros import explain_zero_total
from grader.result import ExerciseResult, WrittenAnswer
from grader.settings import Correction, Question

_BINS = 10
_EXAMPLE_LENGTH = 300
_UNATTEMPTED = ("not_started", "missing")


@dataclass(slots=True)
class Line:
    student: Student
    score: float | None
    exercise_score: float | None  # the exercises' part, which is known before the questions are marked
    passed: int
    overridden: bool
    grader_failed: bool
    is_missing: bool
    unmarked: list[str]
    zero: str  # why work that was handed in has no marks
    attention: list[str]

    @property
    def page(self) -> str:
        return f"{file_stem(self.student.person.id)}.html"

    @property
    def reasons(self) -> list[str]:
        return [self.zero, *self.attention] if self.zero else self.attention

    @property
    def is_only_kept(self) -> bool:
        """After a download of the late work alone, this is most of the class."""
        return self.student.is_kept and len(self.reasons) == 1


@dataclass(slots=True)
class Move:
    line: Line
    old: float | None
    new: float | None
    is_of_exercises: bool = False  # while a question is unmarked, there is no total to compare

    @property
    def change(self) -> float:
        return 0.0 if self.old is None or self.new is None else self.new - self.old


@dataclass(slots=True)
class Group:
    """Students whose answer has one named mistake, or else behaves in one way."""

    exercise: str
    mistake: str | None
    message: str  # the first member's
    false_line: str  # the first member's, in a derivation
    is_shared: bool = True  # whether all members were told just that
    members: list[Line] = field(default_factory=list)


@dataclass
class Tally:
    """One exercise, over those who have a score for it."""

    unit: str
    name: str
    points: float
    scores: list[float] = field(default_factory=list)
    passed: int = 0
    unattempted: int = 0
    failing_checks: Counter[str] = field(default_factory=Counter)  # by title
    fingerprints: set[str] = field(default_factory=set)  # of the cases that it was marked on

    def add(self, exercise: ExerciseResult, item: Item) -> None:
        self.scores.append(item.score or 0.0)
        if _has_passed(exercise, item):
            self.passed += 1
        elif exercise.is_unwritten and not _is_given(item):
            self.unattempted += 1
        if exercise.kind == "function" and exercise.cause != "syntax_error":
            self.failing_checks.update({failure.check: 1 for failure in exercise.failures})


@dataclass(slots=True)
class AnswerLine:
    line: Line
    score: float | None
    state: str
    notes: list[str]
    files: list[tuple[str, str]]  # each attachment's name, and its path within the class's folder


@dataclass
class QuestionTally:
    name: str
    points: float
    chosen: dict[str, int]  # how many answers have each rubric item
    answers: list[AnswerLine] = field(default_factory=list)
    unmarked: int = 0  # counts the scores that wait for it

    @property
    def scores(self) -> list[float]:
        return [answer.score for answer in self.answers if answer.score is not None]


@dataclass
class Spread:
    label: str
    scores: list[float]
    most: float

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def median(self) -> float:
        return statistics.median(self.scores)

    @property
    def histogram(self) -> list[int]:
        """Tenths of the maximum. The last includes full marks."""
        bins = Counter(min(int(round(score / self.most * _BINS, 9)), _BINS - 1) for score in self.scores)
        return [bins[position] for position in range(_BINS)]


@dataclass
class Overview:
    title: str
    max_score: float
    warnings: list[str]
    folder: ClassFolder
    corrections: Sequence[Correction] = ()
    lines: list[Line] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    questions: dict[str, QuestionTally] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    completed: int = 0  # the scores that waited for a mark, and now have their first value
    isolation: str = "sandbox"
    _exercise_scores: list[float] = field(default_factory=list)
    _groups: dict[tuple[str, str], Group] = field(default_factory=dict)

    def add(self, mark: Mark) -> Line:
        result = mark.result
        line = Line(
            mark.student,
            mark.score,
            _exercise_score(mark),
            passed=sum(_has_passed(exercise, mark.items[exercise.name]) for exercise in result.exercises),
            overridden=bool(mark.overrides),
            grader_failed=result.has_grader_error,
            is_missing=mark.is_missing,
            unmarked=mark.unmarked,
            zero=explain_zero_total(mark),
            attention=mark.attention,
        )
        self.lines.append(line)
        if line.exercise_score is not None and not (mark.is_missing or mark.has_only_a_total):
            self._exercise_scores.append(line.exercise_score)
        if result.isolation == "process":
            self.isolation = "process"
        for exercise in result.exercises:
            self._add_exercise(exercise, mark, line)
        answers = {answer.name: answer for answer in result.questions}
        for question in mark.questions:
            self._add_answer(question, answers[question.name], mark, line)
        return line

    def compare(self, line: Line, old: float | None, old_exercise_score: float | None) -> None:
        """Notes how the score has moved since the last run."""
        was_unmarked = old is None and old_exercise_score is not None
        if was_unmarked and line.score is not None:
            self.completed += 1
        if was_unmarked or line.unmarked:
            move = Move(line, old_exercise_score, line.exercise_score, is_of_exercises=True)
        else:
            move = Move(line, old, line.score)
        if move.old != move.new:
            self.moves.append(move)

    @property
    def spreads(self) -> list[Spread]:
        """The totals of those who handed in. Until all are marked, the exercises' part comes first."""
        totals = [line.score for line in self.lines if line.score is not None and not line.is_missing]
        spreads = [Spread("", totals, self.max_score)]
        if self.waiting:
            for_exercises = sum(tally.points for tally in self.tallies.values())
            spreads = [
                Spread("for the exercises alone", self._exercise_scores, for_exercises),
                Spread(f"for the {len(totals)} fully marked", totals, self.max_score),
            ]
        return [spread for spread in spreads if spread.scores and spread.most]

    @property
    def needing_attention(self) -> list[Line]:
        flagged = [line for line in self.lines if line.reasons or line.grader_failed]
        return sorted(flagged, key=lambda line: (not line.grader_failed, line.is_only_kept, not line.zero))

    @property
    def missing(self) -> list[Line]:
        return [line for line in self.lines if line.is_missing]

    @property
    def waiting(self) -> list[Line]:
        return [line for line in self.lines if line.unmarked]

    @property
    def ranked_moves(self) -> list[Move]:
        """Falls come first, since they are what a student will ask about. Then the largest."""
        return sorted(self.moves, key=lambda move: (move.change > 0, -abs(move.change)))

    @property
    def student_groups(self) -> dict[str, list[Line]]:
        """Those who handed in together, by their group's name."""
        members: dict[str, list[Line]] = {}
        for line in self.lines:
            if line.student.group:
                members.setdefault(line.student.group, []).append(line)
        return members

    @property
    def groups(self) -> list[Group]:
        return sorted(self._groups.values(), key=lambda group: -len(group.members))

    def _add_exercise(self, exercise: ExerciseResult, mark: Mark, line: Line) -> None:
        item = mark.items[exercise.name]
        tally = self.tallies.setdefault(item.name, Tally(exercise.unit, item.name, item.max_score))
        if exercise.cases_fingerprint:
            tally.fingerprints.add(exercise.cases_fingerprint)
        if item.score is not None and _is_counted(item, mark):
            tally.add(exercise, item)
        if (kind := group_key(exercise)) is not None:
            self._group(kind, exercise, line)

    def _add_answer(self, question: Question, answer: WrittenAnswer, mark: Mark, line: Line) -> None:
        item = mark.items[question.name]
        tally = self.questions.setdefault(
            item.name, QuestionTally(item.name, item.max_score, dict.fromkeys(question.rubric, 0))
        )
        if not _is_counted(item, mark):
            return
        if item.name in line.unmarked:
            tally.unmarked += 1
        for text in item.rubric:
            tally.chosen[text] += 1
        files = [
            (file.name, self.folder.attachment_file(file).relative_to(self.folder.root).as_posix())
            for file in answer.attachments
        ]
        tally.answers.append(AnswerLine(line, item.score, answer.state, answer.notes, files))

    def _group(self, kind: str, exercise: ExerciseResult, line: Line) -> None:
        own = new_group(exercise)
        group = self._groups.setdefault((exercise.name, kind), own)
        if own.message != group.message:
            group.is_shared = False
        group.members.append(line)


def _exercise_score(mark: Mark) -> float | None:
    scores = [mark.items[exercise.name].score for exercise in mark.result.exercises]
    return None if None in scores else round(sum(filter(None, scores)) * (1 - mark.student.penalty), 4)


def _is_given(item: Item) -> bool:
    """Whether someone judged this student's own work."""
    return item.set_by in ("hand", "override")


def _has_passed(exercise: ExerciseResult, item: Item) -> bool:
    return item.score == item.max_score if _is_given(item) else exercise.status == "passed"


def _is_counted(item: Item, mark: Mark) -> bool:
    return _is_given(item) or not (mark.is_missing or mark.has_only_a_total)


def group_key(exercise: ExerciseResult) -> str | None:
    """The same for two answers to one exercise that have one mistake. None for an answer in no group."""
    if exercise.status in ("passed", "grader_error", *_UNATTEMPTED):
        return None
    return exercise.mistake or f"{exercise.status} {exercise.behaviour or _headline(exercise)}"


def new_group(exercise: ExerciseResult) -> Group:
    """With this answer as its example, and no member yet."""
    lines = exercise.source.split("\n") if exercise.steps else []
    false_rows = [step.row for step in exercise.steps if step.verdict == "false"]
    false_line = "".join(lines[row] for row in false_rows if row < len(lines)).strip()[:_EXAMPLE_LENGTH]
    return Group(exercise.name, exercise.mistake, _headline(exercise), false_line)


def _headline(exercise: ExerciseResult) -> str:
    message = exercise.message.partition("\n")[0][:_EXAMPLE_LENGTH]
    if exercise.cause == "false_step":  # its first sentence is one student's line number
        return message.partition(". ")[2]
    return message
