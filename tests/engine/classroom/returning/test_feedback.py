"""The zip's names are tried on a statement of each LMS's rules, which were read from its source."""

import csv
import io
import json
import re
import zipfile

import pytest
from bs4 import BeautifulSoup

QUESTION = '[[questions]]\nname = "why"\npoints = 2\nprompt = "Why?"\n'
GROUP_SET = (
    "name,canvas_user_id,group_name\nStudent A,11,7\nStudent B,12,7\nStudent C,13,Blue\nStudent D,14,Blue\n"
)
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum grade\n" + "".join(
    f"Participant {number},Student {letter},{group},,3\n"
    for number, letter, group in zip((11, 12, 13, 14), "ABCD", ("7", "7", "Blue", "Blue"), strict=True)
)


def canvas_reads(path):
    """The user and the upload that Canvas takes a file to answer."""
    name = path.rpartition("/")[2]
    parts = [part for part in name.split("_") if part != "LATE"]
    assert not parts[-1].startswith("link") and not name.startswith("._")
    return tuple(
        parts[1:3] if parts[0] == "anon" else [part for part in parts if re.fullmatch("[0-9]+", part)][:2]
    )


def moodle_reads(path):
    """The participant's or the group's number. Before 4.1, Moodle needs all five parts."""
    folder, name = path.split("/")
    _, number, kind, plugin, rest = folder.split("_", 4)
    assert (kind, plugin, rest) == ("assignsubmission", "file", "") and name[0] not in ".~"
    return number


def feedback(homework, system, status=0):
    out = homework.root / "feedback.zip"
    said = homework.run("feedback", homework.out, "--to", system, "--out", out, status=status)
    if status:
        assert not out.exists()
        return said.err, {}
    reads = {"canvas": canvas_reads, "moodle": moodle_reads, "plain": str}[system]
    with zipfile.ZipFile(out) as archive:
        files = {reads(name): archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
        assert len(files) == len(archive.namelist())
    return said.out, files


def score_on(page):
    return float(BeautifulSoup(page, "html.parser").select_one(".score").text.split()[0])


def test_canvas_gives_each_page_to_its_own_student(homework):
    names = {
        "studenta_11_901_hw_2_3.py": ("11", "901"),
        "studenta_11_902_notes.md": ("11", "901"),
        "张三_LATE_12_903_link.py": ("12", "903"),
        "o_neil2_13_904_hw.py": ("13", "904"),
        "2027_14_905_hw.py": ("14", "905"),
        "_15_906_hw.py": ("15", "906"),
        "anon_aB3x9_907_hw.py": ("aB3x9", "907"),
        "LATE_anon_12345_908_hw.py": ("12345", "908"),
    }
    homework.zip(dict.fromkeys(names, homework.right) | {"typist_16_text.html": "<p>def f(): pass</p>"})
    homework.grade()
    homework.override(*(f"{user},total,1,for {user} alone" for user, _ in set(names.values())))
    said, files = feedback(homework, "canvas")
    assert set(files) == set(names.values())
    assert all(re.findall(r"for (\w+) alone", page) == [user] for (user, _), page in files.items())
    assert "no file of theirs to answer; use --to plain (1) - 16 (typist)" in said


def test_moodle_gives_each_page_to_its_own_student(homework):
    owners = {"张三": "11", "Student_2_B": "12", ". Ünï": "13", "Participant": "14"}
    homework.zip({f"{name}_{n}_assignsubmission_file_hw.py": homework.right for name, n in owners.items()})
    homework.grade()
    homework.override(*(f"{number},total,1,for {number} alone" for number in owners.values()))
    files = feedback(homework, "moodle")[1]
    assert {n: re.findall(r"for (\w+) alone", page) for n, page in files.items()} == {
        n: [n] for n in owners.values()
    }


@pytest.mark.parametrize(("group", "numbers"), [("", {"11", "12"}), ("Blue", {"11"})])
def test_work_on_paper_is_answered_unless_moodle_could_take_the_number_for_a_groups(homework, group, numbers):
    homework.zip({"Student A_11_assignsubmission_file/hw.py": homework.right})
    sheet = "Identifier,Full name,Group,Grade\nParticipant 11,Student A,,\n"
    sheet += f"Participant 12,Student B,{group},\nParticipant 13,Student C,,\n"
    homework.override("12,total,2,on paper")
    homework.grade("--roster", homework.write("w.csv", sheet))
    said, files = feedback(homework, "moodle")
    assert set(files) == numbers and "no submission (1) - 13" in said


@pytest.mark.parametrize(
    ("system", "names", "roster", "pages"),
    [
        ("canvas", ["7_12_901_hw.py", "blue_13_902_hw.py"], GROUP_SET, [("12", "901")]),
        (
            "canvas",
            ["studenta_11_901_hw.py", "studentb_12_901_hw.py"],
            GROUP_SET,
            [("11", "901"), ("12", "901")],
        ),
        ("canvas", ["studenta_11_901_hw.py", "studentb_12_901_hw.py"], None, [("11", "901"), ("12", "901")]),
        ("moodle", ["7_13_assignsubmission_file/hw.py"], WORKSHEET, ["13"]),
    ],
    ids=["canvas", "canvas's copies", "no roster", "moodle"],
)
def test_a_groups_page_shows_nothing_of_one_member(homework, system, names, roster, pages):
    homework.zip(dict.fromkeys(names, homework.right))
    late = "due = 2027-03-01T12:00:00Z\nextensions = {11 = 2}\n"
    homework.grade(
        *homework.assignment(late + QUESTION),
        *(["--roster", homework.write("r.csv", roster)] if roster else []),
    )
    homework.override(
        "11,beta_map,0,secret reason", f"{7 if roster else 'upload 901'},beta_map,2,for all of you"
    )
    homework.write("out/marks.csv", "student,question,score,comment\n11,why,1,secret comment\n12,why,1,\n")
    said, files = feedback(homework, system)
    assert list(files) == pages and "leaves out this member's own" in said
    for page in files.values():
        assert score_on(page) == 3 and "for all of you" in page
        assert not re.search("secret|had an extension|Student [AB]|student[ab]", page)
    assert "secret reason" in feedback(homework, "plain")[1]["11.html"]


def test_a_group_whose_members_differ_needs_a_mark_of_its_own(homework):
    homework.zip({"7_12_901_hw.py": homework.right})
    homework.grade(*homework.assignment(QUESTION), "--roster", homework.write("r.csv", GROUP_SET))
    lines = "student,question,score,comment\n11,why,0,secret\n12,why,2,\n"
    homework.write("out/marks.csv", lines)
    assert "No page can be returned" in feedback(homework, "canvas", status=2)[0]
    homework.write("out/marks.csv", lines + "7,why,1,well argued\n")
    (page,) = feedback(homework, "canvas")[1].values()
    assert score_on(page) == 4 and "secret" not in page


def test_moodles_copy_for_each_member_is_that_members_own(homework):
    homework.zip(
        {f"7-Student {name}_assignsubmission_file_/hw.py": homework.right for name in ("A_11", "B_12")}
    )
    homework.override("11,beta_map,0,own reason")
    homework.grade("--roster", homework.write("r.csv", WORKSHEET))
    assert {number: "own reason" in page for number, page in feedback(homework, "moodle")[1].items()} == {
        "11": True,
        "12": False,
    }


def test_a_group_taken_for_a_student_is_left_out(homework):
    homework.zip({"red_11_901_hw.py": homework.right, "studentb_12_902_hw.py": homework.right})
    homework.grade(
        "--roster", homework.write("r.csv", "Student,ID,Section\nStudent A,11,S\nStudent B,12,S\n")
    )
    said, files = feedback(homework, "canvas")
    assert list(files) == [("12", "902")] and "not certain whose the work is (1) - 11" in said


def test_plain_adds_a_sheet_and_leaves_out_what_is_unsure(homework):
    files = ["00121.py", "00122.py", "00124_Student C.py", "00125.py"]
    homework.hand_in(dict.fromkeys(files, homework.right))
    names = ["张三", "=Student B", "Student C", "Student D", "Student E", "Student F"]
    rows = [f"0012{at},{name},x{at}@login.example,s{at}@example.edu\n" for at, name in enumerate(names, 1)]
    roster = homework.write("r.csv", "id,name,login,email\n" + "".join(rows))
    homework.grade("--roster", roster, *homework.assignment("seed = 987654321\n" + QUESTION))
    homework.write("out/marks.csv", "student,question,score\n00121,why,2\n00122,why,0.5\n00123,why,2\n")
    homework.write("out/copying.html", "for the instructor")
    said, files = feedback(homework, "plain")
    sheet = list(csv.reader(io.StringIO(files.pop("mail_merge.csv"))))
    assert sheet[1:3] == [
        ["00121", "张三", "s1@example.edu", "5", "5", "graded", "00121.html"],
        ["00122", "'=Student B", "s2@example.edu", "3.5", "5", "graded", "00122.html"],
    ]
    assert [(row[0], row[3], row[5]) for row in sheet[3:]] == [
        ("00124", "", "missing"),
        ("00126", "", "missing"),
    ]
    assert list(files) == [row[-1] for row in sheet[1:]]
    assert "not marked yet (1) - 00125 (Student E): why" in said and "whose the work is (1)" in said
    assert not any("987654321" in page or "Student C" in page for page in files.values())


def test_a_failed_grading_is_not_returned(homework, break_grader):
    break_grader()
    homework.zip({"a_11_901_hw.py": homework.right, "b_12_902_hw.py": homework.right})
    homework.override("12,total,3,read by eye")
    homework.grade(status=3)
    said, files = feedback(homework, "canvas")
    assert list(files) == [("12", "902")] and "the grader failed" in said


def test_names_outlast_a_later_download(homework):
    for name in ("a_11_901_hw.py", "b_12_902_hw.py"):
        homework.zip({name: homework.right}, f"{name}.zip")
        homework.grade()
    assert list(feedback(homework, "canvas")[1]) == [("11", "901"), ("12", "902")]


def test_a_folder_without_the_downloads_names_says_what_to_do(homework):
    homework.zip({"a_11_901_hw.py": homework.right})
    homework.grade()
    assert "not graded from Moodle's download" in feedback(homework, "moodle", status=2)[0]
    record = json.loads(homework.read("class.json"))
    del record["students"][0]["origin"]
    homework.write("out/class.json", json.dumps(record))
    assert "grade-class command again" in feedback(homework, "canvas", status=2)[0]
    assert "11.html" in feedback(homework, "plain")[1]


@pytest.mark.parametrize("name", ["download.zip", "out/results/a.zip", "feedback.csv"])
def test_the_zip_replaces_nothing_of_the_class(homework, name):
    download = homework.zip({"a_11_901_hw.py": homework.right})
    before = download.read_bytes()
    homework.grade()
    homework.run("feedback", homework.out, "--to", "canvas", "--out", homework.root / name, status=2)
    assert download.read_bytes() == before
