"""From the lines of marks.csv to each student's marks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.by_hand.model import HandMark, Seen, answer_digest, answers_of, digest_of
from grader.classroom.by_hand.sheet import MarksSheet
from grader.classroom.lines import ClassList, Named, score_in
from grader.classroom.lms.people import fold, names_differ
from grader.classroom.lms.sheets import Row, number
from grader.errors import suggestion
from grader.messages import counted
from grader.result import Result
from grader.settings import Question


@dataclass(frozen=True)
class Line:
    row: Row
    named: Named
    name: str  # of the question or the exercise
    mark: HandMark
    signature: str  # the same for as long as nobody edits the line


class HandMarks:
    """`points` are those of each exercise and question. `seen` is from the last run, by signature."""

    def __init__(
        self,
        path: Path,
        students: ClassList,
        questions: Sequence[Question],
        points: Mapping[str, float],
        seen: Mapping[str, Seen],
    ) -> None:
        self.file, self.students, self.points = MarksSheet.read(path), students, points
        self.questions = {question.name: question for question in questions}
        self._names, self._seen = {name.casefold(): name for name in points}, seen
        self._unplaced: dict[str, Row] = {}  # marks that were given, for a student or question now gone
        self.lines = [line for row in self.file.sheet.body if (line := self._line(row))]
        self._by_student = self._share_out()

    def of(self, student: str) -> dict[str, HandMark]:
        """By question or exercise."""
        return self._by_student.get(student, {})

    @property
    def warnings(self) -> list[str]:
        name, warnings = self.file.sheet.path.name, []
        if rows := list(self._unplaced.values()):
            warnings.append(
                f"{name} has {counted(len(rows), 'mark')} for a student or a question that the class no "
                f"longer has, from line {rows[0].line}. They count for nobody. If a file was renamed, write "
                "its new id on the line."
            )
        # A rubric is changed together with the points, so only a typed score can be left behind.
        reweighted = Counter(
            (line.name, seen.out_of)
            for line in self.lines
            if (seen := self._seen.get(line.signature)) and line.mark.score and not line.mark.rubric
            if self.points[line.name] not in (0, seen.out_of)
        )
        return warnings + [
            f"{question} had {was:g} points when {counted(count, 'mark')} in {name} "
            f"{'was' if count == 1 else 'were'} given, and now has {self.points[question]:g}. "
            "Marks are never scaled, so change their scores or their comments."
            for (question, was), count in reweighted.items()
        ]

    def note_answers(self, read_result: Callable[[str], Result | None]) -> dict[str, Seen]:
        """Tie each new line to the answer that the class's folder holds now, since that is what was read."""
        seen = {signature: self._seen[signature] for signature in self._unplaced}
        for position, line in enumerate(self.lines):
            known = self._seen.get(line.signature)
            if known is None and line.mark.score is not None:
                digest = line.mark.answer or _digest(line, read_result)
                known = Seen(digest, self.points[line.name]) if digest else None
            if known:
                seen[line.signature] = known
                mark = replace(line.mark, answer=known.answer)
                self.lines[position] = Line(line.row, line.named, line.name, mark, line.signature)
        self._seen, self._by_student = seen, self._share_out()
        return seen

    def _line(self, row: Row) -> Line | None:
        file, sheet = self.file, self.file.sheet
        student, question, score, comment, rubric, answer = (
            file.text(row, name) for name in ("student", "question", "score", "comment", "rubric", "answer")
        )
        named, name = self.students.find(student), self._names.get(question.casefold())
        if not (score or comment or rubric) or (student.startswith("#") and not named.students):
            return None
        signature = digest_of(fold(student), question.casefold(), number(score), comment.split(), answer)
        if not (named.students and name):
            if signature in self._seen or answer:
                self._seen = {signature: Seen(answer, 0), **self._seen}
                self._unplaced[signature] = row
                return None
            if not named.students:
                raise sheet.problem(row, self.students.why_unknown(student))
            hint = suggestion(question, list(self.points))
            raise sheet.problem(row, f"this assignment has no question {question!r}.{hint}")
        mark = self._mark(row, name, comment, tuple(filter(None, map(str.strip, rubric.split("\n")))))
        known = self._seen.get(signature)
        doubts = (*mark.attention, *self._doubts(row, named, name))
        mark = replace(mark, answer=known.answer if known else answer, attention=doubts)
        return Line(row, named, name, mark, signature)

    def _mark(self, row: Row, name: str, comment: str, items: tuple[str, ...]) -> HandMark:
        file, question = self.file, self.questions.get(name, Question(name, self.points[name]))
        counted_then = number(file.text(row, "rubric_score")) if items else None
        gone = [item for item in items if item not in question.rubric]
        follows_rubric = counted_then is not None and not gone
        score = None
        if file.text(row, "score"):
            most = None if follows_rubric else question.points or None
            score = score_in(file.sheet, row, file.column("score"), most)
            is_typed = file.sheet.delimiter == "," and not file.text(row, "answer")
            if is_typed and file.text(row, "score").isdecimal() and comment.isdecimal():
                raise file.sheet.problem(row, f"is the score {score:g}.{comment}? Write it with a point.")
        if gone:
            doubt = (
                f"The mark for {name} has the item “{gone[0]}”, which is not in the rubric, so it does not "
                f"follow the rubric's points. See line {row.line} of {file.sheet.path.name}."
            )
            return HandMark(score, comment, items, line=row.line, attention=(doubt,))
        if items and score is None:
            score = question.score_for(items)
        elif score is not None and counted_then is not None:
            # A score that was typed over the rubric's keeps its distance from it.
            score = question.within_range(score + question.score_for(items) - counted_then)
        return HandMark(score, comment, items, line=row.line)

    def _doubts(self, row: Row, named: Named, name: str) -> list[str]:
        place = f"the mark for {name} on line {row.line} of {self.file.sheet.path.name}"
        doubts = [f"Given {place}. {named.doubt}"] if named.doubt else []
        written, known = self.file.text(row, "name"), named.students[0].person.name
        if not named.is_group and names_differ(written, known):
            doubts.append(
                f"Given {place}, which has this student's id but the name {written}. "
                "If that is part of the comment, put the comment in quotes."
            )
        return doubts

    def _share_out(self) -> dict[str, dict[str, HandMark]]:
        """A member with no score of their own has the group's, or else the one that the others agree on."""
        written: dict[tuple[bool, str, str], Line] = {}
        for line in self.lines:
            student = line.named.students[0]
            key = (
                line.named.is_group,
                student.group if line.named.is_group else student.person.id,
                line.name,
            )
            first = written.setdefault(key, line)
            if first.mark.version != line.mark.version:
                whom = self.file.text(line.row, "student")
                raise self.file.sheet.problem(
                    line.row, f"line {first.row.line} already marks {line.name} for {whom}. Keep one of them."
                )
        marks: dict[str, dict[str, HandMark]] = defaultdict(dict)
        for (is_group, identifier, name), line in written.items():
            if not is_group:
                marks[identifier][name] = line.mark
        for group, members in self.students.groups.items():
            for name in self.points:
                keys = [(False, member.person.id, name) for member in members]
                if (True, group, name) in written:
                    keys = [(True, group, name)]
                given = [written[key].mark for key in keys if key in written]
                given = [mark for mark in given if mark.score is not None]
                if len({mark.score for mark in given}) == 1:
                    for own in (marks[member.person.id] for member in members):
                        if name not in own or own[name].score is None:
                            own[name] = replace(given[0], comment=own.get(name, given[0]).comment)
        return marks


def _digest(line: Line, read_result: Callable[[str], Result | None]) -> str:
    student = line.named.students[0]
    result = next(filter(None, map(read_result, (student.person.id, *student.former_ids))), None)
    answer = answers_of(result).get(line.name) if result else None
    return answer_digest(answer) if answer else ""
