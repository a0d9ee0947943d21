"""copying.html: the evidence side by side, within a bounded size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.copying.evidence import ENOUGH_RARE_MISTAKES, Evidence, rings
from grader.classroom.copying.pairs import Pair
from grader.classroom.copying.sides import rows_of
from grader.classroom.copying.wording import findings, label_of, some_of
from grader.classroom.students import Student
from grader.messages import counted
from grader.reports.html import report_environment
from grader.reports.text import safe

MOST_COINCIDENCES = 20
_MOST_LISTED = 300
_SIDE_BY_SIDE, _MOST_MATCHES = 8, 16  # exercises for each pair
_BYTES_FOR_EACH_PAIR = 60_000


@dataclass(frozen=True)
class Report:
    title: str
    submissions: list[list[Student]]  # whose each one is
    evidence: Evidence
    notes: list[str]

    @property
    def labels(self) -> list[str]:
        return list(map(label_of, self.submissions))


def render_page(report: Report, most_pairs: int) -> str:
    """The strongest `most_pairs` are shown side by side."""
    environment = report_environment(Path(__file__).with_name("templates"))
    labels, linked = report.labels, rings(report.evidence.pairs)
    shared = {"labels": labels, "counted": counted, "findings": findings, "rows_of": rows_of}

    def card(pair: Pair) -> str:
        groups = {report.submissions[student][0].person.group for student in pair.students}
        values = shared | {"pair": pair, "group": groups.pop() if len(groups) == 1 else ""}
        for shown in range(_SIDE_BY_SIDE, -1, -1):
            text = environment.get_template("pair.html").render(values, shown=shown, most=_MOST_MATCHES)
            if len(safe(text).encode()) <= _BYTES_FOR_EACH_PAIR:
                break
        return text

    chosen = sorted((pair for ring in linked for pair in _spanning(ring)), key=lambda pair: -pair.bits)
    page = environment.get_template("copying.html").render(
        shared,
        report=report,
        enough_mistakes=ENOUGH_RARE_MISTAKES,
        rings=[(names_in(ring, labels), ring) for ring in _first(linked, _MOST_LISTED)],
        shown=chosen[:most_pairs],
        cards={pair.students: card(pair) for pair in chosen[:most_pairs]},
        hidden=max(len(chosen) - most_pairs, 0),
        coincidences=[(pair, card(pair)) for pair in report.evidence.coincidences[:MOST_COINCIDENCES]],
    )
    return safe(page)


def names_in(ring: Sequence[Pair], labels: Sequence[str]) -> str:
    students = sorted({student for pair in ring for student in pair.students})
    return some_of([labels[student] for student in students], 8)


def _first(linked: list[list[Pair]], most_pairs: int) -> Iterator[list[Pair]]:
    for ring in linked:
        if most_pairs > 0:
            yield ring[:most_pairs]
        most_pairs -= len(ring)


def _spanning(ring: Sequence[Pair]) -> Iterator[Pair]:
    """The strongest pairs that show everyone, so that six students take five views and not fifteen."""
    shown: set[int] = set()
    for pair in ring:
        if not shown.issuperset(pair.students):
            shown.update(pair.students)
            yield pair
