from datetime import datetime

import pytest

from grader.classroom.lms.people import Person, match
from grader.classroom.lms.rosters import read_roster
from grader.errors import UsageError

DUE = "due = 2027-03-01 12:00:00\ntimezone = 'Asia/Shanghai'\n[late]\npercent_per_day = 10\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "赵玥"), ("utf-8-sig", "张三"), ("utf-16", "张三"), ("gbk", "张三"), ("cp1252", "Müller")],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_roster_reads_the_same_after_a_spreadsheet(homework, encoding, name, delimiter):
    text = f"Autumn term||\r\n||\r\n STUDENT |Name|\r\n00123|{name}|\r\n\r\n".replace("|", delimiter)
    assert read_roster(homework.write("r.csv", text, encoding)).people == [Person("00123", name)]


@pytest.mark.parametrize(
    "text",
    ["2027-03-02 14:05", "Tuesday, 2 March 2027, 2:05 PM", "2027年03月2日 星期二 14:05", "2027/3/2 14:05"],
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
        ("student,submitted\na,soon\n", "line 2: .* not a time"),
        ("PK\x03\x04", "not a CSV file"),
    ],
)
def test_a_faulty_roster_is_refused(homework, text, message):
    with pytest.raises(UsageError, match=message):
        read_roster(homework.write("r.csv", text), with_times=True)


def test_matching_never_guesses_between_two():
    listed = [Person("007", "张三"), Person("7", "张三"), Person("2027001", "李四"), Person("x", "Wu, Wang")]
    entries = [Person("7"), Person("张三"), Person("hw1_2027001"), Person("wang_wu")]
    assert match(entries, "plain", listed, "plain") == {0: 1, 2: 2, 3: 3}
    assert match([Person("李四"), Person("2027001")], "plain", listed, "plain") == {1: 2}


def test_an_lms_id_is_not_matched_by_name_or_to_another_column():
    listed = [Person("11", "张三", aliases=("12",))]
    assert match([Person("12", "张三")], "canvas", listed, "canvas") == {}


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
