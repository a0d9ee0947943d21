"""What the instructor gave stays with the right student when files, rosters and versions change."""

import json

QUESTION = '[[questions]]\nname = "why"\npoints = 2\nprompt = "Why?"\n'
ROSTER = "student,name,group\n2027001,Student A,{0}\n2027002,Student B,{0}\n"


def roster(homework, group=""):
    return ["--roster", homework.write("roster.csv", ROSTER.format(group))]


def mark(homework, *lines):
    homework.write("out/marks.csv", "\n".join(["student,question,score,comment", *lines, ""]))


def test_marks_and_overrides_follow_a_student_whose_file_gets_another_name(homework):
    options = [*roster(homework), *homework.assignment(QUESTION)]
    homework.zip({"2027001_hw/hw.py": homework.right, "2027001_hw/questions.md": "## why\nOld."})
    homework.grade(*options)
    mark(homework, "2027001_hw,why,2,")
    homework.override("2027001_hw,beta_map,1,Appeal")
    for name in ("2027001_v2", "2027001"):
        homework.zip({f"{name}/hw.py": homework.right, f"{name}/questions.md": "## why\nNew."}, f"{name}.zip")
        out = homework.grade(*options).out
        assert homework.scores == {name: "3", "2027002": "0"}
        assert "has changed since it was marked" in homework.rows[name]["attention"]
        assert "No longer in the class" not in out and "count for nobody" not in out


def test_a_mark_does_not_follow_a_file_to_another_student(homework):
    options = [*roster(homework), *homework.assignment(QUESTION)]
    homework.zip({"Student A/hw.py": homework.right})
    mark(homework, "Student A,why,2,")
    homework.grade(*options)
    homework.zip({"2027002.py": homework.right})
    homework.grade(*options)
    assert homework.scores == {"Student A": "5", "2027002": ""}


def test_an_override_is_flagged_while_its_id_is_somebody_elses(homework):
    homework.zip({"Group 2_1_assignsubmission_file_/hw.py": homework.right})
    homework.grade()
    homework.override("1,beta_map,1,Appeal")
    sheet = (
        "Identifier,Full name,Group,Grade\nParticipant 1,Student A,Group 1,\nParticipant 2,Student B,Group 2,"
    )
    worksheet = ["--roster", homework.write("worksheet.csv", sheet)]
    for _ in range(2):
        assert "was written when 1 was Group 2" in homework.grade(*worksheet).out
    homework.override("1,beta_map,1,On paper")
    assert "was written when" not in homework.grade(*worksheet).out


def test_a_zero_for_an_absent_student_does_not_earn_them_the_classs_points(homework):
    homework.hand_in({"2027001.py": homework.mean})
    mark(homework, "2027001,why,1,", "2027002,why,0,Nothing came")
    homework.override("*,beta_map,full,")
    homework.grade(*roster(homework), *homework.assignment(QUESTION))
    assert homework.scores == {"2027001": "4", "2027002": "0"}


def test_kept_marks_come_after_the_doubts_about_late_work(homework):
    homework.zip({"2027001.py": homework.right})
    homework.grade(*roster(homework))
    homework.zip({"Student B/hw.py": homework.right}, "late.zip")
    out = homework.grade(*roster(homework)).out
    assert out.index("by name") < out.index("not in the download")


def as_before_groups(homework):
    record = json.loads(homework.read("class.json"))
    for student in record["students"]:
        student.pop("origin", None)
    homework.write("out/class.json", json.dumps(record))


def test_a_folder_from_before_groups_keeps_its_scores_though_its_roster_has_them(homework):
    homework.hand_in({"2027001.py": homework.right})
    homework.grade(*roster(homework))
    as_before_groups(homework)
    for _ in range(2):
        assert "grade into a new --out folder" in homework.grade(*roster(homework, "Red")).out
        assert homework.scores == {"2027001": "3", "2027002": "0"}


def test_groups_that_are_added_to_such_a_folder_later_are_read(homework):
    homework.hand_in({"2027001.py": homework.right})
    homework.grade(*roster(homework))
    as_before_groups(homework)
    homework.grade(*roster(homework))
    homework.grade(*roster(homework, "Red"))
    assert homework.scores == {"2027001": "3", "2027002": "3"}
