from datetime import UTC, date, datetime

import openpyxl
import pytest

from grader.classroom.lms.people import Person
from grader.classroom.lms.rosters import read_roster
from grader.errors import UsageError

DUE = "due = 2027-03-01 12:00:00\ntimezone = 'Asia/Shanghai'\n[late]\npercent_per_day = 10\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "赵玥"), ("utf-8-sig", "张三"), ("utf-16", "张三"), ("gbk", "张三"), ("cp1252", "Müller")],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_roster_reads_the_same_after_a_spreadsheet(homework, encoding, name, delimiter):
    text = f"Autumn term||\r\n||\r\n STUDENT |Name|\r\n00123|{name}|\r\n---|---|\r\n\r\n".replace(
        "|", delimiter
    )
    assert read_roster(homework.write("r.csv", text, encoding)).people == [Person("00123", name)]


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-02 14:05",
        "Tuesday, 2 March 2027, 2:05 PM",
        "2027年03月2日 星期二 14:05",
        "2027/3/2 14:05",
        "Dienstag, 2. März 2027, 14:05",
        "Di., 2. Mrz. 2027 um 14:05 Uhr",
        "02.03.2027 14:05",
        "46448.5868055556",
        "2027/3/2 下午2:05",
        "2027年3月2日 14时05分",
        "March 2, 2027 at 2:05\u202fpm",
    ],
)
def test_times_are_read(homework, text):
    roster = read_roster(homework.write("r.csv", f'submitted,student\n"{text}",a\n'), with_times=True)
    assert roster.people[0].handed_in == datetime(2027, 3, 2, 14, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "no header row"),
        ("student\n", "no student follows"),
        ("student,name\n1,a\n1,b\n", "line 3: the id 1 is given to both"),
        ("student,name\n,a\n", "line 2: `student` is empty"),
        ('student,name\n1,"a\n2,b\n', "line 2: a quoted cell"),
        ("student,name\n2.02701E+11,a\n", "line 2: a spreadsheet has rounded"),
        ("student,submitted\na,01/02/2027 10:00\n", "line 2: .* more than one time"),
        ("student,submitted\na,2027-03-01\n", "line 2: .* more than one time"),
        (
            "student,submitted\na,1/2/2027 9:00\nb,13/2/2027 9:00\nc,2/13/2027 9:00",
            "line 2: .* more than one",
        ),
        ("student,submitted\na,mardi 2 mars 2027 9:00\n", "download it in English"),
        ("student,submitted\na,2027-03-01 9:00\na,2027-03-02 9:00", "line 3: a has a second hand-in time"),
        ("student,submitted\na,soon\n", "line 2: .* not a time"),
        ("PK\x03\x04", "not a whole .xlsx file"),
    ],
)
def test_a_faulty_roster_is_refused(homework, text, message):
    with pytest.raises(UsageError, match=message):
        read_roster(homework.write("r.csv", text), with_times=True)


def test_the_absent_and_the_unknown_are_both_listed(homework):
    homework.hand_in({"123.py": homework.right, "stranger.py": homework.right})
    said = homework.grade("--roster", homework.write("r.csv", "student,name\n00123,张三\n00124,张三\n")).out
    assert "stranger: This submission matches nobody" in said and "No submission - 00124 (张三)" in said
    assert homework.scores == {"123": "3", "00124": "0", "stranger": "3"}
    assert homework.rows["123"]["name"] == "张三" and "No submission" in homework.rows["00124"]["attention"]


def test_a_late_flag_is_never_turned_into_a_time(homework):
    homework.hand_in(
        {f"x_{late}{n}_9{n}_hw.py": homework.right for n, late in [(1, ""), (2, "LATE_"), (3, "LATE_")]}
    )
    assert "flagged_percent" in homework.grade(*homework.assignment(DUE)).out
    assert homework.scores == {"1": "3", "2": "3", "3": "3"} and "flag only" in homework.rows["2"]["late"]
    said = homework.grade(*homework.assignment(DUE + "flagged_percent = 20\n[extensions]\n3 = 1\n33 = 1")).out
    assert homework.scores == {"1": "3", "2": "2.4", "3": "3"}
    assert "0 graded" in said and "extension for 33 matches no student" in said


def test_blackboard_lateness_comes_from_the_attempt(homework):
    names = [
        "a_attempt_2027-03-01-12-00-00",
        "b_attempt_2027-03-01-09-00-00",
        "b_attempt_2027-03-02-13-00-00",
    ]
    homework.zip({f"HW_{name}_hw.py": homework.right for name in names})
    assert "An earlier one was on time" in homework.grade(*homework.assignment(DUE)).out
    assert homework.scores == {"a": "3", "b": "2.4"} and homework.rows["b"]["late"] == "late by 1 d 1 h"
    assert "20% of that was taken off" in homework.read("feedback/b.html")


def test_moodle_lateness_comes_from_the_worksheet(homework):
    homework.zip({"张三_5_assignsubmission_file/hw.py": homework.right})
    assert "no hand-in times" in homework.grade(*homework.assignment(DUE)).out
    assert homework.scores == {"5": "3"}
    sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
    sheet += 'Participant 5,张三,Submitted for grading - 1 min late,,10,"Monday, 1 March 2027, 12:01 PM"\n'
    homework.grade(*homework.assignment(DUE), "--roster", homework.write("w.csv", sheet))
    assert homework.scores == {"5": "2.7"}


def test_a_list_without_the_lms_ids_is_matched_by_name(homework):
    homework.hand_in(
        dict.fromkeys(["zhangsan_11_901_a.py", "lisi_12_902_a.py", "lisi_13_903_a.py"], homework.right)
    )
    homework.grade("--roster", homework.write("r.csv", "student,name\na,San Zhang\nb,Si Li\nc,Si Li\n"))
    assert homework.scores == {"11": "3", "12": "3", "13": "3", "b": "0", "c": "0"}
    assert "Taken to be a (San Zhang)" in homework.rows["11"]["attention"]


@pytest.mark.parametrize("title", ["Student", "Student;"])
def test_a_title_is_not_taken_for_the_header(homework, title):
    assert read_roster(homework.write("r.csv", f"{title}\nstudent;name\n1;a\n")).people == [Person("1", "a")]


@pytest.mark.parametrize(
    ("other", "first"),
    [("4/30/2027 9:00", datetime(2027, 4, 5, 21)), ("30/4/27 9:00", datetime(2027, 5, 4, 21))],
)
def test_a_column_settles_the_order_of_day_and_month(homework, other, first):
    path = homework.write("r.csv", f"student,submitted\na,4/5/2027 9:00 PM\nb,{other}\nc,2027-04-05 21:00")
    times = [person.handed_in for person in read_roster(path, with_times=True).people]
    assert times == [first, datetime(2027, 4, 30, 9), datetime(2027, 4, 5, 21)]


def test_an_offset_from_utc_keeps_its_sign(homework):
    path = homework.write("r.csv", "student,submitted\na,2027-03-02 14:00 UTC+8")
    assert read_roster(path, with_times=True).people[0].handed_in == datetime(2027, 3, 2, 6, tzinfo=UTC)


@pytest.mark.parametrize(
    "header",
    ["学号/工号,学生姓名,提交时间", "*学号（必填）,姓名：,最后提交时间", "Matrikelnummer,Name,Abgabe"],
)
def test_headers_in_other_languages(homework, header):
    path = homework.write("r.csv", f"{header}\n\u200e0042,学生乙,2027-03-02 14:05\n0043,学生丙,未提交")
    expected = [Person("0042", "学生乙", handed_in=datetime(2027, 3, 2, 14, 5)), Person("0043", "学生丙")]
    assert read_roster(path, with_times=True).people == expected


def workbook(homework, *rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the class"])
    sheet = book.create_sheet()
    for row in [["Autumn term"], [], ["学号", "姓名", "提交时间"], *rows]:
        sheet.append(row)
    sheet["A4"].number_format = "00000"
    book.save(homework.root / "r.xlsx")
    return homework.root / "r.xlsx"


def test_a_workbook_reads_like_a_csv_file(homework):
    midnight = datetime(2027, 3, 2)
    path = workbook(homework, [42, "学生甲", midnight], [202700000013.0, "学生乙", None])
    expected = [Person("00042", "学生甲", handed_in=midnight), Person("202700000013", "学生乙")]
    assert read_roster(path, with_times=True).people == expected


def test_a_day_in_a_workbook_is_not_taken_for_its_midnight(homework):
    with pytest.raises(UsageError, match="line 4: '2027-03-02' could mean more than one time"):
        read_roster(workbook(homework, [42, "学生甲", date(2027, 3, 2)]), with_times=True)


def test_a_rounded_column_of_other_ids_is_named(homework):
    homework.hand_in({f"2027000000{n}.py": homework.right for n in range(10, 30)})
    roster = homework.write("r.csv", 'Student,ID,SIS Login ID,Section\nStudent A,7,"2,027E+11",S\n')
    assert "line 2: a spreadsheet has rounded `SIS Login ID`" in homework.grade("--roster", roster).out


def test_a_time_that_is_lacking_or_implausible_is_under_attention(homework):
    homework.hand_in(dict.fromkeys(["a.py", "b.py", "d.py"], homework.right))
    rows = "student,submitted\na,\nb,2026-03-05 9:00\nc,2027-03-01 9:00\nd,2027-03-30 9:00"
    homework.grade(*homework.assignment(DUE), "--roster", homework.write("r.csv", rows))
    expected = {"a": "No hand-in time", "b": "months before", "c": "no work was found", "d": "whole score"}
    assert all(words in homework.rows[student]["attention"] for student, words in expected.items())


@pytest.mark.parametrize(
    ("header", "submitted", "extended", "draft", "times"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
            "Last modified (submission),Last modified (grade)",
            "Submitted for grading",
            "Extension granted until: Thursday, 4 March 2027, 12:00 PM",
            "Draft (not submitted)",
            ["Wednesday, 3 March 2027, 9:00 AM", "Thursday, 4 March 2027, 1:00 PM"],
        ),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe geändert,Bewertung geändert",
            "Zur Bewertung abgegeben",
            "Verlängertes Abgabeende bis: Donnerstag, 4. März 2027, 12:00",
            "Entwurf (nicht abgegeben)",
            ["Mittwoch, 3. März 2027, 09:00", "Donnerstag, 4. März 2027, 13:00"],
        ),
    ],
    ids=["English", "German"],
)
def test_moodles_extensions_count_and_its_drafts_are_listed(
    homework, header, submitted, extended, draft, times
):
    statuses = [
        f"{submitted} - {extended}",
        f"{submitted} - 1 h late - {extended}",
        draft,
        f"{submitted} - ?: 2027 x",
    ]
    rows = [
        f'Participant {n},Student {n},"{status}",,10,Yes,"{times[n == 2]}",-'
        for n, status in enumerate(statuses, 1)
    ]
    homework.zip({f"Student {n}_{n}_assignsubmission_file/hw.py": homework.right for n in range(1, 5)})
    homework.grade(*homework.assignment(DUE), "--roster", homework.write("w.csv", "\n".join([header, *rows])))
    assert homework.scores == {"1": "3", "2": "2.7", "3": "2.4", "4": "2.4"}
    attention = [row["attention"] for row in homework.rows.values()]
    assert attention[:2] == ["", ""] and draft in attention[2] and "?: 2027 x" in attention[3]
