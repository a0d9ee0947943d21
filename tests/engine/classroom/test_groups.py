"""Each member gets the group's mark, and nobody gets another's without being told."""

import csv
import io

import pytest

LATE = "due = 2027-03-01T12:00:00Z\n[late]\npercent_per_day = 10\nflagged_percent = 50\n"
GROUP_SET = (
    "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
    '"A, Student",11,00121,sa,S1,Team_1,71,\n'
    '"B, Student",12,00122,sb,S1,Team_1,71,\n'
    '"C, Student",13,00123,sc,S1,蓝 队!,72,\n'
    '"D, Student",14,00124,sd,S1,蓝 队!,72,\n'
    '"E, Student",15,00125,se,S1,,,\n'
    '"F, Student",16,00126,sf,S1,,,\n'
    '"G, Student",17,00127,sg,S1,Team 3,73,\n'
)


def roster(homework, groups, times=""):
    """Students a, b, c and so on, in these groups."""
    times = times.split(",") + [""] * len(groups)
    rows = [f"{'abcdefghijkl'[at]},{group},{times[at]}" for at, group in enumerate(groups)]
    return ["--roster", homework.write("roster.csv", "\n".join(["student,group,submitted", *rows]))]


def marks(homework):
    return "".join(homework.scores.values())


def attention(homework):
    return {student: row["attention"] for student, row in homework.rows.items()}


def test_a_list_of_canvas_numbers_and_groups_needs_no_names(homework):
    homework.zip({"teama_12_901_hw.py": homework.right, "studentc_13_902_hw.py": homework.odd})
    homework.grade("--roster", homework.write("roster.csv", "student,group\n11,Team A\n12,Team A\n13,\n"))
    rows = [f"Student {name},{number},S1," for number, name in enumerate("ABC", 11)]
    sheet = homework.write("sheet.csv", "\n".join(["Student,ID,Section,Homework (5)", *rows]))
    upload = homework.root / "upload.csv"
    homework.run("export", homework.out, "--to", "canvas", "--template", sheet, "--out", upload)
    assert [line.rpartition(",")[2] for line in upload.read_text().splitlines()[1:]] == ["3", "3", "0"]


def test_the_word_team_may_follow_a_groups_name(homework):
    homework.zip({"redteam_12_901_hw.py": homework.right})
    homework.grade(*roster(homework, ["Red", "Red", "Blue"]))
    assert marks(homework) == "330"


def test_canvas_names_a_group_with_one_members_id(homework):
    files = {"team_1_12_901_hw.py": homework.right, "蓝队_LATE_13_902_hw.py": homework.right}
    homework.zip(files | {"studente_15_903_hw.py": homework.right})
    homework.grade("--roster", homework.write("groups.csv", GROUP_SET), *homework.assignment(LATE))
    assert homework.scores == {
        "11": "3",
        "12": "3",
        "13": "1.5",
        "14": "1.5",
        "15": "3",
        "16": "0",
        "17": "0",
    }
    assert not any(attention(homework)[member] for member in ("11", "12", "13", "14", "15"))

    homework.override("00121,beta_map,1,did not take part")
    sheet = "Student,ID,Section,HW (5)\nPoints Possible,,,6\n"
    sheet += "".join(f'"{letter}, Student",{number},S1,\n' for number, letter in enumerate("ABCDEFG", 11))
    out = homework.root / "upload.csv"
    template = homework.write("sheet.csv", sheet)
    said = homework.run("export", homework.out, "--to", "canvas", "--template", template, "--out", out).out
    grades = [row["HW (5)"] for row in csv.DictReader(io.StringIO(out.read_text()))]
    assert grades[1:] == ["2", "6", "3", "3", "6", "", ""]
    assert "different grades in Team_1." in said


def test_a_canvas_group_is_nobodys_if_its_id_is_not_a_members(homework):
    homework.zip({"team3_11_901_hw.py": homework.right})
    said = homework.grade("--roster", homework.write("groups.csv", GROUP_SET)).out
    assert "who is not in it" in said and homework.scores["roster-11"] == homework.scores["17"] == "0"


def test_a_canvas_group_with_your_own_list(homework):
    homework.zip({"red_7_901_hw.py": homework.right})
    homework.grade(*roster(homework, ["Red", "Blue", "red "]))
    assert homework.scores == {"a": "3", "b": "0", "c": "3"}


@pytest.mark.parametrize("own_list", [False, True])
def test_moodle_may_repeat_a_groups_files_for_each_member(homework, own_list):
    folders = {
        "Red-1-Student A_1": homework.right,
        "Red-1-Student B_2": homework.right,
        "Blue-Student C_3": "",
    }
    homework.zip({f"{folder}_assignsubmission_file_/hw.py": code for folder, code in folders.items()})
    header = "id,name,group,,\n" if own_list else "Identifier,Full name,Group,Grade,Maximum grade\n"
    rows = "7,Student A,Red-1,,3\n8,Student B,Red-1,,3\n9,Student C,Blue,,3\n"
    rows = rows if own_list else rows.translate(str.maketrans("789", "123"))
    homework.grade("--roster", homework.write("w.csv", header + rows))
    assert marks(homework) == "330"
    assert "your group, Red-1" in homework.read("feedback/2.html")


@pytest.mark.parametrize("name", ["a", "Team 1", "team_1", "TEAM1_hw1", "a1234_c1234"])
def test_one_file_serves_its_group(homework, name):
    homework.hand_in({f"{name}.py": homework.right})
    listed = "id,login,group\na,a1234,Team 1\nb,b1234,Team 10\nc,c1234,team 1\nd,d1234,Team 10\ne,e1234,\n"
    homework.grade("--roster", homework.write("r.csv", listed))
    assert homework.scores == {"a": "3", "b": "0", "c": "3", "d": "0", "e": "0"}
    assert attention(homework)["b"] == "No submission."


@pytest.mark.parametrize("nothing", ["", "-", "none", "N/A", "0", "0.0", "NaN", "#N/A"])
def test_those_in_no_group_share_nothing(homework, nothing):
    homework.hand_in({"a.py": homework.right})
    homework.grade(*roster(homework, [nothing, nothing]))
    assert marks(homework) == "30"


@pytest.mark.parametrize("second", ["right", "odd"])
def test_a_tutorial_groups_absentee_gets_nothing(homework, second):
    homework.hand_in({"a.py": homework.right, "b.py": getattr(homework, second), "c.py": homework.right})
    homework.hand_in({"e.py": homework.right})
    groups = ["T1"] * 4 + ["T2"] * 2 if second == "odd" else ["T1"] * 4 + ["T2"]
    said = homework.grade(*roster(homework, groups)).out
    assert marks(homework) == {"odd": "303030", "right": "33303"}[second] and "look like sections" in said
    assert "your group" not in homework.read("feedback/a.html")


def test_the_first_to_hand_in_does_not_serve_a_whole_section(homework):
    homework.hand_in({"a.py": homework.right})
    homework.grade(*roster(homework, ["T1"] * 9))
    assert marks(homework) == "300000000" and "over 8 members" in attention(homework)["b"]


def test_two_members_with_different_work_keep_their_own(homework):
    homework.hand_in({"a.py": homework.right, "b.py": homework.odd, "d.py": homework.right})
    homework.grade(*roster(homework, "XXXYY"))
    notes = attention(homework)
    assert marks(homework) == "30033" and all("different work" in notes[member] for member in "abc")
    assert "Given the marks of d" in notes["e"]

    sheet = homework.write(
        "s.csv", "Last Name,First Name,Username,HW\n" + "".join(f",,{name},\n" for name in "abcdef")
    )
    out = homework.root / "upload.csv"
    homework.run(
        "export", homework.out, "--to", "blackboard", "--template", sheet, "--out", out, "--missing-as-zero"
    )
    assert [row["HW"] for row in csv.DictReader(io.StringIO(out.read_text()))] == [
        "3",
        "0",
        "",
        "3",
        "3",
        "0",
    ]


def test_two_members_with_the_same_files_are_one_submission_at_the_first_time(homework):
    homework.hand_in({"a.py": homework.right, "b/hw.py": homework.right})
    listed = roster(homework, "XXX", "2027-03-02 09:00,2027-03-01 09:00")
    homework.grade(*listed, *homework.assignment(LATE))
    assert marks(homework) == "333" and "The first counts" in attention(homework)["a"]


def test_a_members_own_work_comes_before_the_groups(homework):
    homework.hand_in({"Red.py": homework.right, "b.py": homework.odd})
    homework.grade(*roster(homework, ["Red"] * 3))
    assert marks(homework) == "303" and "their own work" in attention(homework)["b"]


@pytest.mark.parametrize(
    ("files", "groups", "note"),
    [
        (["red.py", "Red_.py"], ["Red", "Red"], "More than one"),
        (["team11_final.py"], ["Team 1.1", "Team 11"], "Team 1.1 or Team 11"),
        (["blue_draft.py", "c.py"], ["Blue", "", "Blue"], "work of their own"),
    ],
)
def test_a_groups_file_in_doubt_is_nobodys(homework, files, groups, note):
    homework.hand_in(dict.fromkeys(files, homework.right))
    said = homework.grade(*roster(homework, groups)).out
    assert homework.scores["a"] == homework.scores["b"] == "0" and note in said


def test_numbers_that_are_both_ids_and_groups_are_not_shared(homework):
    homework.hand_in({"1.py": homework.right})
    said = homework.grade("--roster", homework.write("r.csv", "id,group\n1,2\n2,2\n3,1\n4,1\n")).out
    assert marks(homework) == "3000" and "a group has this name too" in said


def test_a_student_in_two_groups_is_in_none(homework):
    homework.hand_in({"a.py": homework.right})
    said = homework.grade("--roster", homework.write("r.csv", "id,team\na,X\nb,X\nb,Y\n")).out
    assert marks(homework) == "30" and "b is listed in X and Y" in said


@pytest.mark.parametrize(("extended", "scores"), [("b", ["2.7", "3", "2.7"]), ("red", ["3", "3", "3"])])
def test_lateness_is_the_groups_and_an_extension_is_for_whom_it_names(homework, extended, scores):
    homework.hand_in({"a.py": homework.right})
    assignment = homework.assignment(f"{LATE}[extensions]\n{extended} = 1")
    homework.grade(*roster(homework, ["Red"] * 3, "2027-03-02 09:00"), *assignment)
    assert list(homework.scores.values()) == scores
    assert ("different share for lateness" in attention(homework)["c"]) == (extended == "b")


def test_shared_marks_follow_the_roster_and_later_downloads(homework):
    homework.hand_in({"a.py": homework.right, "c.py": homework.odd})
    homework.grade(*roster(homework, "XXYY"))
    assert marks(homework) == "3300"
    homework.zip({"c.py": homework.right})
    homework.grade(*roster(homework, "XXYY"))
    assert marks(homework) == "3333"
    homework.grade(*roster(homework, "XZYZ"))
    assert marks(homework) == "3030"


def test_late_work_in_a_tutorial_group_replaces_nobodys(homework):
    homework.hand_in({"a.py": homework.odd, "b.py": homework.mean})
    homework.grade(*roster(homework, "TTTT"))
    before = homework.scores
    homework.zip({"c.py": homework.right})
    homework.grade(*roster(homework, "TTTT"))
    assert homework.scores == before | {"c": "3"} and before["d"] == "0"


@pytest.mark.parametrize("has_roster", [True, False])
@pytest.mark.parametrize("name", ["red", "studenta"])
def test_zeros_come_with_a_warning_where_canvas_groups_are_not_known(homework, has_roster, name):
    homework.zip({f"{name}_11_901_hw.py": homework.right})
    sheet = homework.write("s.csv", "Student,ID,Section,HW (5)\nStudent A,11,S,\nStudent B,12,S,\n")
    homework.grade(*(["--roster", sheet] if has_roster else []))
    arguments = ["--to", "canvas", "--template", sheet, "--out", homework.root / "u.csv", "--missing-as-zero"]
    said = homework.run("export", homework.out, *arguments).out
    assert ("names one member of each group" in said) == ("group set" in said) == (name == "red")
