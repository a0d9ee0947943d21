import csv
import io

import openpyxl
import pytest

QUESTION = '[[questions]]\nname = "why"\npoints = 2\nprompt = "Why?"\n'


def export(homework, *arguments, name="scores.csv"):
    out = homework.root / name
    said = homework.run("export", *(arguments or [homework.out]), "--to", "plain", "--out", out).out
    if name.endswith(".csv"):
        return said, list(csv.DictReader(io.StringIO(out.read_text(encoding="utf-8-sig"))))
    header, *rows = openpyxl.load_workbook(out).active.rows
    assert all(cell.data_type != "f" for row in rows for cell in row)
    return said, [{top.value: cell.value for top, cell in zip(header, row, strict=True)} for row in rows]


def graded(homework, folder, files, roster=None, assignment=""):
    homework.out = homework.root / folder
    homework.zip(files, f"{folder}.zip")
    listed = ["--roster", homework.write("roster.csv", roster)] if roster else []
    homework.grade(*listed, *homework.assignment(f"title = '{folder}'\n{assignment}"))
    return homework.out


def moodle(*owners):
    return [f"{owner}_assignsubmission_file/hw.py" for owner in owners]


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_one_assignment_in_either_format(homework):
    roster = "id,name\n00123,张三\n00124,=1+1\n00125,a\x07b\n123456789012345678,D\n"
    files = {"00123.py": homework.right, "00124.py": homework.odd, "00125.py": homework.right}
    out = graded(homework, "hw1", files, roster, QUESTION)
    homework.write("hw1/marks.csv", "student,question,score\n00123,why,1.5\n00124,why,0\n")
    said, rows = export(homework, name="scores.xlsx")
    assert columns(rows, "student", "name", "score", "max_score", "status", "beta_map", "why") == [
        ("00123", "张三", 4.5, 5, "graded", 3, 1.5),
        ("00124", "=1+1", 0, 5, "graded", 0, 0),
        ("00125", r"a\x07b", None, 5, "unmarked", 3, None),
        ("123456789012345678", "D", None, 5, "missing", None, None),
    ]
    assert "not marked yet (1) - 00125" in said
    rows = export(homework, out, "--points", 10, "--missing-as-zero")[1]
    assert columns(rows, "score", "max_score") == [("9", "10"), ("0", "10"), ("", "10"), ("0", "10")]
    assert columns(rows, "student", "name")[:2] == [("00123", "张三"), ("00124", "'=1+1")]


def test_a_term_tells_zero_from_missing_and_unmarked(homework):
    roster = "id,name\n001,Student A\n002,Student B\n003,Student C\n"
    first = graded(homework, "hw1", {"001.py": homework.right, "002.py": homework.odd}, roster)
    files = dict.fromkeys(["1.py", "Student B.py", "004.py"], homework.right)
    second = graded(homework, "hw2", files, roster + "004,Student D\n", QUESTION)
    homework.write("hw2/marks.csv", "student,question,score\n001,why,2\n004,why,1\n")
    said, rows = export(homework, first, second, name="term.xlsx")
    assert columns(rows, "name", "hw1", "hw2", "total", "max_score") == [
        ("Student A", 3, 5, 8, 8),
        ("Student B", 0, "unmarked", None, 8),
        ("Student C", "missing", "missing", 0, 8),
        ("Student D", None, 4, 4, 8),
    ]
    assert [row["student"] for row in rows] == ["001", "002", "003", "004"]
    assert "004 (Student D): not in hw1" in said


@pytest.mark.parametrize("has_worksheet", [True, False])
def test_moodles_numbers_are_never_joined(homework, has_worksheet):
    folders = []
    for folder, (a, b) in {"hw1": (10001, 10002), "hw2": (10002, 10001)}.items():
        sheet = "Identifier,Full name,Email address,Grade\n"
        sheet += f"Participant {a},Student A,a@example.edu,\nParticipant {b},Student B,b@example.edu,\n"
        files = dict(
            zip(moodle(f"Student A_{a}", f"Student B_{b}"), [homework.right, homework.odd], strict=True)
        )
        folders.append(graded(homework, folder, files, sheet if has_worksheet else None))
    said, rows = export(homework, *folders)
    assert columns(rows, "name", "total") == [("Student A", "6"), ("Student B", "0")]
    assert ("check these" in said) != has_worksheet


@pytest.mark.parametrize("name", ["张三", "Participant"])
def test_those_who_cannot_be_told_apart_are_not_joined(homework, name):
    files = dict.fromkeys(moodle(f"{name}_1", f"{name}_2"), homework.right)
    said, rows = export(homework, graded(homework, "hw1", files), graded(homework, "hw2", files))
    assert [row["total"] for row in rows] == ["3"] * 4 and "Not in every folder (4)" in said


def test_a_term_joins_folders_of_different_kinds_in_any_order(homework):
    plain = graded(homework, "hw1", {"2027001_hw1.py": homework.right, "2027002.py": homework.odd})
    sheet = "Student,ID,SIS User ID,Section\nStudent A,11,2027001,S\nStudent B,12,2027002,S\n"
    canvas = graded(homework, "hw2", {"studentb_12_901_hw.py": homework.right}, sheet)
    for folders in ([plain, canvas], [canvas, plain]):
        rows = export(homework, *folders, "--missing-as-zero", "--points", 10)[1]
        assert columns(rows, "student", "hw1", "hw2", "max_score") == [
            ("11", "10", "0", "20"),
            ("12", "0", "10", "20"),
        ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("out --to plain --out a.xls", ".csv or .xlsx"),
        ("out out/ --to plain --out a.csv", "given twice"),
        ("out nowhere --to plain --out a.csv", "no graded class"),
        ("out --to plain --out out/marks.csv", "marks.csv"),
        ("out --to plain --out out/gradebook.csv", "overwrite"),
        ("out --to plain --template t.csv --out a.csv", "no --template"),
        ("out --to canvas --out a.csv", "needs --template"),
        ("out in --to canvas --template t.csv --out a.csv", "use --to plain"),
    ],
)
def test_a_wrong_call_writes_nothing(homework, monkeypatch, arguments, message):
    homework.hand_in({"a.py": homework.right})
    homework.grade()
    monkeypatch.chdir(homework.root)
    assert message in homework.run("export", *arguments.split(), status=2).err
    assert not list(homework.root.glob("a.*"))
