"""Writing a class's pages, report and gradebook from its results. It needs no download."""

import contextlib
import os
from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.classroom.folder import ClassFolder, ClassRecord, short_hash
from grader.classroom.gradebook import gradebook_header, gradebook_row
from grader.classroom.graded import GradedClass
from grader.classroom.lms.sheets import for_spreadsheet, write_sheet
from grader.classroom.marks import Mark
from grader.classroom.overview import Overview
from grader.engine import engine_digest
from grader.messages import counted
from grader.reports.html import render
from grader.storage import write_atomically

_STAMP_WITHIN = 200


@dataclass
class Outcome:
    folder: ClassFolder
    source: str
    overview: Overview
    graded: int = 0
    moved: list[str] = field(default_factory=list)  # the ids of those whose total is not what it was
    notes: list[str] = field(default_factory=list)


def refresh_reports(graded: GradedClass) -> Outcome:
    """After overrides.csv or marks.csv has changed."""
    return publish(graded, replace(graded.record))


def publish(graded: GradedClass, before: ClassRecord) -> Outcome:
    """Write the pages, the report and the gradebook, and last the record, which says that they are whole."""
    folder, record = graded.folder, graded.record
    record.seen_marks = graded.by_hand.note_answers(folder.read_result)
    record.overrides, record.class_overrides, record.scores = graded.overrides, graded.class_overrides, {}
    record.exercise_scores = {}
    warnings = record.warnings + graded.by_hand.warnings
    overview = Overview(graded.title, graded.max_score, warnings, folder, graded.corrections)
    outcome = Outcome(folder, record.source, overview)
    rows, lowered = [gradebook_header(graded.worth)], Counter[str]()
    stayed = set()
    for mark in graded.marks():
        identifier = mark.student.person.id
        refresh_page(graded, mark)
        line = overview.add(mark)
        rows.append(gradebook_row(mark))
        lowered.update(_lowered_by_corrections(mark))
        record.scores[identifier] = mark.score
        record.exercise_scores[identifier] = line.exercise_score
        old_id = next(
            (item for item in (identifier, *mark.student.former_ids) if item in before.scores), None
        )
        if old_id is not None:
            stayed.add(old_id)
            was = before.scores[old_id]  # all of it for exercises, in a folder of the first release
            overview.compare(line, was, before.exercise_scores.get(old_id, was))
            if was != mark.score:
                outcome.moved.append(identifier)

    overview.warnings += [
        f"A correction gives {counted(count, 'student')} less for {name} than the grader did."
        for name, count in lowered.items()
    ]
    if mixed := [tally.name for tally in overview.tallies.values() if len(tally.fingerprints) > 1]:
        overview.warnings.append(
            f"Not everyone was marked on the same cases of {', '.join(mixed)}, since they were drawn again. "
            "Run the command with --regrade."
        )
    folder.retire_all_but(record.scores, before.run)
    if gone := [identifier for identifier in before.scores if identifier not in stayed]:
        overview.warnings.insert(
            0,
            f"No longer in the class: {', '.join(gone)}. They are not in this download, so what was graded "
            f"earlier is moved to {folder.earlier(before.run)}.",
        )
    if not before.run:
        folder.keep(folder.index, before.run)
    write_atomically(folder.index, render("class.html", overview=overview))

    book = for_spreadsheet(rows)
    old = folder.gradebook.read_bytes() if folder.gradebook.exists() else None
    if old != book:
        kept = folder.keep(folder.gradebook, before.run)
        if old is not None and short_hash(old) != before.gradebook:
            outcome.notes.append(
                f"gradebook.csv had been edited, and is kept as {kept}. Scores go in overrides.csv."
            )
        write_sheet(folder.gradebook, book)
    record.finished, record.run, record.gradebook = True, before.run + 1, short_hash(book)
    folder.write_record(record)
    return outcome


def refresh_page(graded: GradedClass, mark: Mark) -> None:
    """Write the student's page, unless its stamp shows that it would not change."""
    # The page goes to the student, so not even its stamp is made from the seed.
    result = mark.result
    exercises = [replace(item, behaviour="", cases_fingerprint="") for item in result.exercises]
    shown = [graded.title, mark.student, mark.overrides, mark.items, mark.questions]
    stamp = short_hash(ascii([engine_digest(), shown, result.notes, result.questions, exercises]).encode())
    path = graded.folder.page_file(mark.student.person.id)
    with contextlib.suppress(FileNotFoundError), path.open("rb") as page:
        # The stamp comes last, so a page that was cut short has none.
        page.seek(max(page.seek(0, os.SEEK_END) - _STAMP_WITHIN, 0))
        if page.read().endswith(f"<!-- {stamp} -->".encode()):
            return
    write_atomically(path, graded.page(mark, stamp))


def _lowered_by_corrections(mark: Mark) -> list[str]:
    pairs = [(exercise, mark.items[exercise.name]) for exercise in mark.result.exercises]
    return [
        item.name
        for exercise, item in pairs
        if item.set_by == "correction" and item.max_score and (item.score or 0) < exercise.score
    ]
