"""The instructor's guide, followed on the first students of its own synthetic class."""

import csv
import json
import re
import shlex
import zipfile

import pytest
from support import ROOT, run_cli

GUIDE = (ROOT / "docs/instructor.md").read_text(encoding="utf-8")
SIZE, ABSENT, LATE = 7, 7, 3
SYSTEMS = {"canvas": (1000, "ID", "Homework 1 (55)"), "moodle": (5000, "Identifier", "Grade")}


def follow(command, lms, folder):
    written = re.search(rf"(?m)^grader ({command} .*)", GUIDE)[1]
    done = run_cli(*shlex.split(written.replace("canvas", lms)), cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("lms", SYSTEMS)
def test_a_download_becomes_a_sheet_and_a_feedback_zip(lms, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/examples")
    import make_download

    folder, (first, id_column, grade_column) = tmp_path / "trial", SYSTEMS[lms]
    make_download.make_download(folder, lms, SIZE, seed=0)
    assert f"```toml\n{(folder / 'hw1.toml').read_text()}```" in GUIDE
    assert "not marked yet for 6 students" in follow("grade-class", lms, folder)
    marked = {number: number % 4 for number in range(2, ABSENT)}  # the first stays unmarked
    with (folder / "grades/hw1/marks.csv").open("a", encoding="utf-8") as marks:
        marks.writelines(f"{first + key},why_prior,{score},Only for {key}\n" for key, score in marked.items())

    assert "not marked yet (1)" in follow("export", lms, folder)
    with (folder / "upload.csv").open(encoding="utf-8") as sheet:
        rows = [row for row in csv.DictReader(sheet) if row[id_column]]
    grades = {int(row[id_column][-4:]) - first: row[grade_column] for row in rows}
    assert grades[1] == grades[ABSENT] == ""
    for number, score in marked.items():
        result = json.loads((folder / f"grades/hw1/results/{first + number}.json").read_text())
        expected = (result["score"] + score) * (0.9 if number == LATE else 1) * 100 / 28
        assert result["score"] > 0 and float(grades[number]) == pytest.approx(expected, abs=0.005)

    follow("feedback", lms, folder)
    with zipfile.ZipFile(folder / "feedback.zip") as archive:
        comments = {
            int(re.search(r"_(\d{4})_", name)[1]) - first: re.findall(rb"Only for (\d)", archive.read(name))
            for name in archive.namelist()
        }
    assert comments == {number: [str(number).encode()] for number in marked}
