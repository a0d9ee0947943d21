import stat
import zipfile

import pytest

from grader.classroom.lms.downloads import read_download
from grader.classroom.lms.people import Person
from grader.errors import UsageError
from grader.settings import Limits

AT = "_attempt_2027-03-0{}-10-00-00"
LAYOUTS = {
    "plain": (
        {
            "a.py": "1",
            "a.ipynb": "2",
            "b.c/x/hw.py": "3",
            "b.c/.git/x": "",
            "张三.py.txt": "4",
            "list.csv": "",
        },
        {"a": {"a.ipynb": b"2", "a.py": b"1"}, "b.c": {"x/hw.py": b"3"}, "张三": {"张三.py.txt": b"4"}},
    ),
    "canvas": (
        {
            "zhangsan_11_901_ridge-2.py": "1",
            "zhangsan_11_902_1_2_data.csv": "2",
            "zhangsan_LATE_12_903_hw.py": "3",
            "zhangsan_LATE_12_904_hw.py": "4",
            "a_b_13_text.html": "5",
            "LATE_anon_aB3x9_905_hw.py": "6",
            "list.csv": "",
        },
        {
            "11": {"ridge.py": b"1", "1_2_data.csv": b"2"},
            "12": {"hw.py": b"3", "hw (2).py": b"4"},
            "13": {"text.html": b"5"},
            "aB3x9": {"hw.py": b"6"},
        },
    ),
    "moodle": (
        {
            "张三_21_assignsubmission_file/hw.py": "1",
            "张三_21_assignsubmission_onlinetext/onlinetext.html": "2",
            "张三_22_assignsubmission_file_/a/hw.py": "3",
            ". Solo_23_assignsubmission_file_my_hw.py": "4",
            "list.csv": "",
        },
        {"21": {"hw.py": b"1", "onlinetext.html": b"2"}, "22": {"a/hw.py": b"3"}, "23": {"my_hw.py": b"4"}},
    ),
    "blackboard": (
        {
            f"HW_1_s_01{AT.format(1)}.txt": "Name: 张三 (s_01)\r\nAssignment: HW_1",
            f"HW_1_s_01{AT.format(1)}_old.py": "1",
            f"HW_1_s_01{AT.format(2)}_new.py": "2",
            f"HW_1_s_01{AT.format(3)}.txt": "Name: 张三 (s_01)\nComments: no files",
            f"HW_1_s_02{AT.format(1)}_hw.txt": "3",
            f"HW_1_s_03{AT.format(1)}.txt": "Name: 李四 (s_03)",
            "list.csv": "",
        },
        {"s_01": {"new.py": b"2"}, "s_02": {"hw.txt": b"3"}, "s_03": {}},
    ),
}


def contents(path, **options):
    with read_download(path, **options) as download:
        found = {entry.person.id: download.files(entry, Limits()).contents for entry in download.entries}
        return download.source, found, download.strays


@pytest.mark.parametrize("source", LAYOUTS)
@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("wrapper", ["", "submissions/", "term/hw1/"])
def test_a_layout_is_recognised(homework, source, zipped, wrapper):
    files, expected = LAYOUTS[source]
    files = {wrapper + name: text for name, text in files.items()} | {"__MACOSX/._a.py": "", ".DS_Store": ""}
    (homework.zip if zipped else homework.hand_in)(files)
    assert contents(homework.source) == (source, expected, ["list.csv"])


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("names", "roster", "students"),
    [
        ("a/mle.py a/ridge.py", "", "a"),
        ("a/hw1/exercises/x.py a/hw1/tests/t.py a/hw1/Makefile", "", "a"),
        ("a/hw.py a/helper.py", "a b", "a"),
        ("hw1/a.py hw1/b.py README.txt list.csv", "", "a b"),
        ("hw1/a.py", "a b", "a"),
        ("hw1/a.py hw1/ridge.py", "a b", "a ridge"),
        ("submissions/a/ridge.py", "", "a"),
        ("a_2027_03_01.py b_2027_03_01.py", "", "a_2027_03_01 b_2027_03_01"),
        (f"HW_s_01{AT.format(1)}_a.py HW_s_02{AT.format(1)}_a.py", "", "s_01 s_02"),
        (f"HW_1_00123{AT.format(1)}_a.py HW_1_00124{AT.format(1)}_a.py", "", "00123 00124"),
    ],
)
def test_each_student_gets_one_entry(homework, zipped, names, roster, students):
    (homework.zip if zipped else homework.hand_in)(dict.fromkeys(names.split(), "1"))
    _, found, strays = contents(homework.source, units=["ridge"], roster=list(map(Person, roster.split())))
    assert list(found) == students.split()
    assert strays == [name for name in ("README.txt", "list.csv") if name in names]


def test_endless_wrappers_are_one_students(homework):
    homework.zip({"a/" * 2000 + "hw.py": "1"})
    assert list(contents(homework.source)[1]) == ["a"]


def test_a_receipts_title_tells_where_the_username_starts(homework):
    homework.hand_in({f"HW_1_a_b{AT.format(1)}.txt": "Name: 张三\nAssignment: HW_1\n"})
    assert list(contents(homework.source)[1]) == ["a_b"]


@pytest.mark.parametrize(
    ("names", "cure"),
    [
        ("hw_1_2027001_a.py hw_1_2027002_b.py", "--from plain"),
        ("x/a.py x/b.py x/ridge.py", "folder or zip itself"),
    ],
)
def test_a_class_taken_for_one_student_is_reported(homework, names, cure):
    homework.hand_in(dict.fromkeys(names.split(), homework.right))
    assert cure in homework.grade().out


def test_the_layout_can_be_forced(homework):
    homework.hand_in({"hw_1_2027001_a.py": "", "hw_1_2027002_b.py": ""})
    assert len(contents(homework.source, source="plain")[1]) == 2
    with pytest.raises(UsageError, match="no submissions named as Moodle"):
        contents(homework.source, source="moodle")


def test_a_bad_entry_costs_only_itself(homework):
    link = zipfile.ZipInfo("a/link.py")
    link.external_attr = stat.S_IFLNK << 16
    homework.zip(
        {link: "../b/hw.py", "a/../b/hw.py": "1", "../c.py": "2", "b/hw.py": "3", "d/big": "x" * 2**21}
    )
    with read_download(homework.source) as download:
        a, b, d = (download.files(entry, Limits(archive_mb=1)) for entry in download.entries)
    assert (a.contents, len(a.refusals), b.contents, download.strays) == ({}, 2, {"hw.py": b"3"}, [".."])
    assert not d.contents and "1 MB" in d.refusals[0]


def test_a_link_to_a_classmate_is_not_followed(homework):
    homework.hand_in({"a.py": homework.right})
    try:
        (homework.source / "b.py").symlink_to("a.py")
    except OSError:
        pytest.skip("this account cannot make links")
    assert contents(homework.source)[1]["b"] == {}


def test_a_damaged_download_is_nobodys_zero(homework):
    path = homework.zip({"a.py": homework.right, "b.py": homework.right + "# marker"})
    path.write_bytes(path.read_bytes().replace(b"marker", b"MARKER"))
    assert "download is damaged" in homework.grade(status=3).out
    assert homework.scores == {"a": "3", "b": ""}


@pytest.mark.parametrize(
    ("name", "message"), [("none", "no folder or zip"), ("in/.x", "grader grade"), ("in", "no submissions")]
)
def test_unusable_input_leaves_no_folder(homework, name, message):
    homework.hand_in({".x": "text"})
    homework.source = homework.root / name
    assert message in homework.grade(status=2).err
    assert not homework.out.exists()
