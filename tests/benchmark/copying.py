"""Measure `grader copying` on a synthetic class: `python copying.py copying_classes/SET WORK_FOLDER`.

The class of 300 is graded by `grader grade-class`.
"""

import argparse
import functools
import itertools
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

from copying_class import DERIVATIONS, make_class, plant_copies
from msgspec.structs import replace

from grader.classroom.copying.background import background_of
from grader.classroom.copying.evidence import find_evidence
from grader.classroom.copying.page import MOST_COINCIDENCES, Report, render_page
from grader.classroom.folder import ClassFolder
from grader.classroom.lms.people import Person
from grader.classroom.students import Student
from grader.course.folder import Course
from grader.result import Helper

COURSE = Course()


def graded(made, work):
    shutil.rmtree(work / "submissions", ignore_errors=True)
    made.write(work / "submissions")
    command = [sys.executable, "-m", "grader", "grade-class", "submissions", "--out", "graded", "--jobs", "1"]
    selection = [f"--exercise={name}" for name in made.exercises]
    subprocess.run(command + selection, cwd=work, check=True, stdout=subprocess.DEVNULL)


def found_among(students, results):
    """The pairs that stand out, and the weaker ones that the page shows."""
    evidence = find_evidence([results[student] for student in students], COURSE)
    return [
        {tuple(sorted(students[at] for at in pair.students)) for pair in pairs}
        for pairs in (evidence.pairs, evidence.coincidences[:MOST_COINCIDENCES])
    ]


def report_whole_class(made, results):
    pairs, coincidences = found_among(list(made.work), results)

    def outcome(item):
        pair = tuple(sorted(item.members))
        return "found" if pair in pairs else "weaker" if pair in coincidences else "missed"

    couples = [item for item in made.planted if len(item.members) == 2]
    extents = list(dict.fromkeys(item.extent for item in couples))
    print("Disguise", *extents, sep=" | ")
    for disguise in dict.fromkeys(item.disguise for item in couples):
        print(disguise, *(outcome(item) for item in couples if item.disguise == disguise), sep=" | ")
    for ring in (item for item in made.planted if len(item.members) > 2):
        inner = pairs & set(itertools.combinations(sorted(ring.members), 2))
        linked = {student for pair in inner for student in pair}
        print(
            f"Ring of {len(ring.members)}, sharing {ring.extent}: {len(linked)} are in a pair that is found."
        )
    copied = made.copied_pairs
    print(f"Pairs that stand out: {len(pairs)}, of which false: {len(pairs - copied)}.")
    print(f"Weaker pairs: {len(coincidences)}, of which false: {len(coincidences - copied)}.")


def report_small_classes(made, results):
    """Each holds one planted pair, among students who copied nothing."""
    chance = random.Random(0)
    planted = {student for item in made.planted for student in item.members}
    honest = [student for student in made.work if student not in planted]
    couples = [item for item in made.planted if len(item.members) == 2]
    for size in (5, 20):
        counts, false = {item.extent: [0, 0] for item in couples}, 0
        for item in couples:
            pairs, _ = found_among(item.members + chance.sample(honest, size - 2), results)
            counts[item.extent][0] += tuple(sorted(item.members)) in pairs
            counts[item.extent][1] += 1
            false += len(pairs - made.copied_pairs)
        shares = ", ".join(f"{extent} {found} of {total}" for extent, (found, total) in counts.items())
        print(f"{len(couples)} classes of {size}. Found: {shares}. False pairs in all of them: {false}.")


def report_growth(folder, results):
    """Each student has new code, in a result that was graded for another: 3,000 take long to grade."""
    seconds = {}
    for size in (300, 3000):
        made = make_class(folder, size, seed=1)
        stored = [
            replace(result, exercises=[_with_code(item, work) for item in result.exercises])
            for work, result in zip(made.work.values(), itertools.cycle(results.values()))
        ]
        start = time.process_time()
        evidence = find_evidence(stored, COURSE)
        render_page(Report("", [[Student(Person(name))] for name in made.work], evidence, []), 50)
        seconds[size] = time.process_time() - start
        print(f"{size} students: {seconds[size]:.1f} s of processor time.")
    print(f"Ten times the class takes {seconds[3000] / seconds[300]:.1f} times as long.")


def _with_code(item, work):
    if item.name in DERIVATIONS:
        return item
    helpers, keyword, rest = work[item.name].rpartition(f"def {item.name}(")
    return replace(item, source=keyword + rest, helpers=[Helper(helpers, "", 1)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--growth", action="store_true", help="time 300 students against 3,000")
    parser.add_argument("--graded", action="store_true", help="use the results that WORK_FOLDER holds")
    options = parser.parse_args()
    made = make_class(options.folder, 300, options.seed)
    plant_copies(made, options.folder, options.seed)
    if not options.graded:
        graded(made, options.work)
    results = {student: ClassFolder(options.work / "graded").read_result(student) for student in made.work}
    if options.growth:
        report_growth(options.folder, results)
    else:
        report_whole_class(made, results)
        with patch("grader.classroom.copying.evidence.background_of", functools.cache(background_of)):
            report_small_classes(made, results)
