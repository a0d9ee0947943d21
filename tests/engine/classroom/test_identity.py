"""A grade reaches its own student or nobody, and the instructor is told of any doubt."""

import csv
import io
import json
import random
from collections import Counter

import pytest

from grader.classroom.lms.matching import match
from grader.classroom.lms.people import Person
from grader.result import ExerciseResult, Result

LISTED = [
    Person("20271", "Student A"),
    Person("20272", "Student B"),
    Person("20273", "学生甲"),
    Person("20274", "Student D"),
    Person("20275", "Student D"),
    Person("007", "Student, É"),
    Person("7", "Student F"),
]
SEEDS = 100
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum grade\n"


def numbered(system, number, name):
    return Person(number, name, lms_ids={system: number})


@pytest.mark.parametrize(
    ("person", "owner", "named_in_note"),
    [
        (Person("20271"), "20271", []),
        (Person("7"), "7", []),
        (Person("20,271"), "20271", []),
        (Person("20271_Student A"), "20271", []),
        (Person("hw1_20272"), "20272", ["Student B"]),
        (Person("e_student"), "007", ["Student, É"]),
        (Person("20272_Student A"), "20271", ["Student A", "Student B"]),
        (Person("20271学生甲"), "20273", ["Student A", "学生甲"]),
        (Person("20272-StudentA-final"), None, ["Student A", "Student B"]),
        (Person("20272学生甲作业"), None, ["Student B", "学生甲"]),
        (Person("20272_Student D"), None, ["Student B", "Student D"]),
        (Person("Student D"), None, ["20274", "20275"]),
        (Person("20275_Student D"), "20275", []),
        (Person("20271", "Student Q"), "20271", ["Student A", "Student Q"]),
        (Person("7", "Student Q"), None, ["Student F", "Student Q"]),
        (numbered("canvas", "20272", "studenta"), "20271", ["Student A", "Student B"]),
        (numbered("canvas", "20272", "studentb"), "20272", []),
        (numbered("canvas", "20272", "studentq"), None, ["Student B"]),
        (numbered("moodle", "20272", ""), None, ["Student B"]),
        (numbered("moodle", "20274", "Student D"), None, ["20274", "20275"]),
    ],
    ids=lambda value: getattr(value, "label", ""),
)
def test_what_an_id_and_a_name_prove(person, owner, named_in_note):
    (found,) = match([person], LISTED)
    assert [LISTED[position].id for position in found.found] == ([owner] if owner else [])
    assert all(name in found.note for name in named_in_note) and bool(found.note) == bool(named_in_note)


def test_an_id_beats_a_name_and_two_ids_beat_each_other():
    by_name, by_id = match([Person("Student A"), Person("20271")], LISTED)
    assert (by_name.found, by_name.doubted, by_id.found) == ([], [0], [0])
    assert [item.found for item in match([Person("20271_a"), Person("20271_b")], LISTED)] == [[], []]


def test_namesakes_with_different_ids_of_one_kind_are_two_people():
    listed = [Person("11", "张三", ("12",), lms_ids={"canvas": "11"})]
    assert match([numbered("canvas", "12", "张三")], listed)[0].found == []
    matches = match([Person("20271", "Student A"), Person("20279", "Student B")], LISTED)
    assert [item.found for item in matches] == [[0], []]


def export(homework, system, sheet, *more):
    template, out = homework.write("sheet.csv", sheet), homework.root / "upload.csv"
    said = homework.run("export", homework.out, "--to", system, "--template", template, "--out", out, *more)
    return said.out, list(csv.DictReader(io.StringIO(out.read_text(encoding="utf-8"))))


@pytest.mark.parametrize("has_roster", [True, False])
def test_a_groups_marks_go_to_its_members(homework, has_roster):
    folders = {"Red team_2": homework.right, "Blue team_1": homework.odd}
    homework.zip({f"{folder}_assignsubmission_file/hw.py": code for folder, code in folders.items()})
    groups = ["Red_team", "Blue team", "Red_team", "Green team"]
    sheet = WORKSHEET + "".join(
        f"Participant {n},Student {n},{group},,3\n" for n, group in enumerate(groups, 1)
    )
    homework.grade(*(["--roster", homework.write("w.csv", sheet)] if has_roster else []))
    assert [row["Grade"] for row in export(homework, "moodle", sheet)[1]] == ["3", "0", "3", ""]
    if has_roster:
        assert homework.scores == {"1": "3", "2": "0", "3": "3", "4": "0"}


def test_a_groups_number_is_nobodys_where_the_worksheet_has_no_groups(homework):
    homework.zip({"Red team_2_assignsubmission_file/hw.py": homework.right})
    said = homework.grade("--roster", homework.write("w.csv", WORKSHEET + "Participant 2,Student A,,,3")).out
    assert homework.scores == {"2": "3", "roster-2": "0"} and "a group's folder" in said


def test_one_number_under_two_names_is_not_one_submission(homework):
    files = {"Student A_2": homework.odd, "Red team_2": homework.right}
    homework.zip({f"{folder}_assignsubmission_file/hw.py": code for folder, code in files.items()})
    assert "graded apart" in homework.grade("--from", "moodle").out
    assert homework.scores == {"2-Red team": "3", "2-Student A": "0"}
    assert export(homework, "moodle", WORKSHEET + "Participant 2,Student A,,,3")[1][0]["Grade"] == "0"


def test_the_first_releases_record_does_not_pass_off_an_lms_number_as_a_school_id(homework):
    homework.zip({"x_2_91_hw.py": homework.right})
    homework.grade()
    record = json.loads(homework.read("class.json"))
    del record["has_lms_ids"], record["students"][0]["person"]["lms_ids"]
    homework.write("out/class.json", json.dumps(record))
    sheet = "Student,ID,SIS User ID,Section,HW (1)\n,1,2,S,\n,2,1,S,"
    assert [row["HW (1)"] for row in export(homework, "canvas", sheet)[1]] == ["", "3"]


def test_hidden_names_are_matched_by_number(homework):
    homework.zip({"Participant_2_assignsubmission_file/hw.py": homework.right})
    homework.grade()
    assert export(homework, "moodle", WORKSHEET + "Participant 2,Student A,,,3")[1][0]["Grade"] == "3"


def test_files_that_bear_one_id_make_one_submission(homework):
    helper = homework.right.replace("beta_map", "mode")
    main = "from s20271_helper import mode\ndef beta_map(*given):\n    return mode(*given)"
    homework.hand_in({"s20271_helper.py": helper, "s20271_main.py": main})
    said = homework.grade("--roster", homework.write("r.csv", "student,name\n20271,Student A")).out
    assert homework.scores == {"20271": "3"} and "s20271_helper, s20271_main" in said


def test_an_id_that_two_students_have_is_not_used_silently(homework):
    homework.zip({"studenta_2_91_hw.py": homework.odd, "studentb_1_92_hw.py": homework.odd})
    roster = ["--roster", homework.write("r.csv", "student,name\n1,Student A\n2,Student B")]
    extension = homework.assignment("due = 2027-03-01T12:00:00Z\n[extensions]\n1 = 2")
    homework.override("2,total,1,x")
    said = homework.grade(*roster, *extension).out
    assert "Given the override on line 2 of overrides.csv. 2 could be 1 (Student B) or 2 (Student A)" in said
    assert "The extension for 1 was given to 1 (Student B). 1 could be" in said
    homework.override("1 (Student B),total,1,x")
    assert "override" not in homework.grade(*roster).out and homework.scores == {"1": "1", "2": "0"}


class Class:
    """Ids of every kind come from the same few numbers, and names from the same few names."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.size = size = rng.randint(2, 7)
        first = rng.choice([1, 20271])
        self.school, self.number = (rng.sample(range(first, first + size + 1), size) for _ in range(2))
        pool = ["学生甲", "学生乙", *(f"Student {letter}" for letter in "ABCDEF"[:size])]
        self.names = rng.choices(pool, k=size)
        self.system = rng.choice(["canvas", "moodle"])
        self.present = rng.sample(range(size), rng.randint(1, size))

    def files(self):
        """Each holds its own student's position, which becomes the score."""
        layout = self.random.choice([self.system, "plain"])
        return {self._file_name(layout, student): str(student + 1) for student in self.present}

    def _file_name(self, layout, student):
        name, number, school = self.names[student], self.number[student], self.school[student]
        if layout == "canvas":
            return f"{name.replace(' ', '').lower()}_{number}_9{student}_hw.py"
        if layout == "moodle":
            return f"{name}_{number}_assignsubmission_file/hw.py"
        # A slip that gives a namesake's id could not be told from the truth.
        slips = [self.school[other] for other in range(self.size) if self.names[other] != name]
        slip = self.random.choice(slips or [school])
        forms = [
            f"{school}.py",
            f"{school}_{name}.py",
            f"{slip}_{name}_v{student}.py",
            f"{name}_v{student}.py",
        ]
        return self.random.choice(forms)

    def roster(self):
        return "student,name\n" + "".join(
            f"{n},{name}\n" for n, name in zip(self.school, self.names, strict=True)
        )

    def sheet(self):
        ids = self.school if self.random.random() < 0.5 else [""] * self.size
        rows = zip(self.number, self.names, ids, strict=True)
        if self.system == "canvas":
            return "ID,Student,SIS User ID,Section,HW (1)\n" + "".join(
                f"{a},{b},{c},S,\n" for a, b, c in rows
            )
        return "Identifier,Full name,ID number,Grade\n" + "".join(
            f"Participant {a},{b},{c},\n" for a, b, c in rows
        )


def test_every_grade_reaches_its_own_student_or_nobody(homework, monkeypatch):
    def attempt(grader, submissions, count, progress):
        for student, entry in submissions:
            (content,) = grader.download.files(entry, grader.settings.limits).contents.values()
            score = float(content)
            mark = ExerciseResult(unit="u", name="beta_map", status="failed", score=score, max_score=3)
            fields = {"score": score, "max_score": 3, "seed": 0, "isolation": "sandbox", "exercises": [mark]}
            yield student, entry, Result(student=student.person.id, **fields), ""

    monkeypatch.setattr("grader.classroom.grading.ClassGrader._attempt", attempt)
    fates = Counter()
    for seed in range(SEEDS):
        students, homework.out = Class(seed), homework.root / f"out-{seed}"
        homework.zip(students.files())
        sheet = students.sheet()
        roster = students.random.choice([None, students.roster(), students.roster(), sheet])
        homework.grade(*(["--roster", homework.write("r.csv", roster)] if roster else []))
        rows = {int(row["score"]) - 1: row for row in homework.rows.values() if row["score"] != "0"}
        assert sorted(rows) == sorted(students.present), seed
        for student, row in rows.items() if roster else ():
            assert row["name"] == students.names[student] or "matches nobody" in row["attention"], seed

        template, out = homework.write("sheet.csv", sheet), homework.root / f"upload-{seed}.csv"
        arguments = ["--to", students.system, "--template", template, "--out", out, "--missing-as-zero"]
        said = homework.run("export", homework.out, *arguments, status=None)
        if said.status:
            assert "Nobody in" in said.err and not out.exists(), seed
            fates["nobody"] += len(rows)
            continue
        cells = [line.rpartition(",")[2] for line in out.read_text(encoding="utf-8").splitlines()[1:]]
        for student, cell in enumerate(cells):
            if student not in rows:
                assert cell in ("", "0"), seed
            elif cell == str(student + 1):
                fates["placed"] += 1
            else:
                assert f"- {rows[student]['student']}" in said.out, seed
                is_warned = "may belong to a student who was given zero" in said.out
                assert cell == "" or (cell == "0" and is_warned), seed
                fates["nobody"] += 1
    assert fates["placed"] > 2 * fates["nobody"] > 0, fates
