"""Write a synthetic class as an LMS would give it: submissions.zip and sheet.csv, with hw1.toml to grade it.

The work is made from the course's own answers and mistakes. No student wrote it, and no LMS did.
"""

import argparse
import csv
import io
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path

from make_class import NOTICE, choices, derive
from matplotlib.figure import Figure

from grader.course.folder import Course

UNIT = "map_estimate"
ASSIGNMENT = f"""\
title = "Homework 1"
units = ["{UNIT}"]
derivations = true
scoring = "fair"
due = 2027-03-01 23:59:59
timezone = "America/New_York"

[late]
percent_per_day = 10
flagged_percent = 10

[[questions]]
name = "why_prior"
points = 4
prompt = 'Why does the prior matter less as $n$ grows?'

[questions.rubric]
'Says that the likelihood grows with n' = 3
'Says that the prior stays fixed' = 1
"""
ANSWERS = (
    r"The log-likelihood has $n$ terms, but $\log p(\theta)$ stays fixed, so its share falls like $1/n$.",
    "More tosses give more evidence.",
    r"The prior counts as $a + b - 2$ tosses, whatever $n$ is. 数据越多,先验的影响越小。",
    "The prior gets smaller.",
)
MOODLE_COLUMNS = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)


def is_absent(number: int) -> bool:
    return number % 60 == 7


def is_late(number: int) -> bool:
    return number % 25 == 3


def name_of(number: int) -> str:
    """Student A, then Student B, and after Z, Student AA."""
    letters = ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = chr(ord("A") + place) + letters
    return f"Student {letters}"


def on_paper(kind: str) -> bytes:
    figure, content = Figure(figsize=(6, 2)), io.BytesIO()
    figure.text(0.05, 0.5, "A synthetic page.\n" + r"$\kappa = (a + b - 2) / (n + a + b - 2) \to 0$", size=16)
    figure.savefig(content, format=kind)
    return content.getvalue()


def work(size: int, seed: int) -> Iterator[tuple[int, dict[str, bytes]]]:
    course, chance = Course(), random.Random(seed)
    parts, derivations = choices(course, UNIT), course.unit(UNIT, derivations=True).derivations
    pages = {kind: on_paper(kind) for kind in ("pdf", "png")}
    for number in range(1, size + 1):
        slips = chance.choice([0, 0.05, 0.15, 0.3, 0.6])
        code = [
            chance.choice(wrong if wrong and chance.random() < slips else right) for right, wrong in parts
        ]
        writing = [derive(course, item, chance, slips) for item in derivations]
        files = {
            f"{UNIT}.py": "\n\n\n".join(code).encode(),
            f"{UNIT}_derivations.md": "\n\n".join([NOTICE, *writing]).encode(),
        }
        if kind := {4: "pdf", 5: "png"}.get(number % 10):
            files[f"why_prior.{kind}"] = pages[kind]
        elif number % 20 != 6:
            files["questions.md"] = f"{NOTICE}\n\n## why_prior\n\n{chance.choice(ANSWERS)}\n".encode()
        if not is_absent(number):
            yield number, files


def entry(lms: str, number: int, position: int, file: str) -> str:
    if lms == "moodle":
        return f"{name_of(number)}_{5000 + number}_assignsubmission_file/{file}"
    sortable, late = "".join(reversed(name_of(number).lower().split())), "LATE_" if is_late(number) else ""
    return f"{sortable}_{late}{1000 + number}_{90000 + 10 * number + position}_{file}"


def canvas_rows(size: int) -> Iterator[list[str]]:
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (55)"]
    yield ["    Points Possible", "", "", "", "", "100"]
    for number in range(1, size + 1):
        name = ", ".join(reversed(name_of(number).split()))
        yield [name, str(1000 + number), str(2027000 + number), f"s{number}@example.edu", "S1", ""]


def moodle_rows(size: int) -> Iterator[list[str]]:
    yield MOODLE_COLUMNS.split(",")
    for number in range(1, size + 1):
        status, time = "Submitted for grading", "Monday, 1 March 2027, 8:00 PM"
        if is_absent(number):
            status, time = "No submission", "-"
        elif is_late(number):
            status, time = f"{status} - 9 hours late", "Tuesday, 2 March 2027, 9:00 AM"
        person = [f"Participant {5000 + number}", name_of(number), f"s{number}@example.edu"]
        yield [*person, status, "", "100.00", "Yes", time, "-", ""]


def make_download(folder: Path, lms: str, size: int, seed: int) -> None:
    folder.mkdir(parents=True)
    (folder / "hw1.toml").write_text(ASSIGNMENT, encoding="utf-8")
    with (folder / "sheet.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows(moodle_rows(size) if lms == "moodle" else canvas_rows(size))
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, files in work(size, seed):
            for position, (file, data) in enumerate(files.items()):
                archive.writestr(entry(lms, number, position, file), data)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write a synthetic class as an LMS's download.")
    parser.add_argument("lms", choices=["canvas", "moodle"])
    parser.add_argument("folder", type=Path, help="a new folder")
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.folder.exists():
        parser.error(f"{options.folder} exists already")
    make_download(options.folder, options.lms, options.size, options.seed)
