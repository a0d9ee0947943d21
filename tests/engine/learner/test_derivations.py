"""Derivations in a workspace."""

import json
import shutil
import zipfile

import pytest
from support import run_cli
from writings import RIGHT, WRONG, add_derivation, make_course

import grader
from grader.course.folder import Course
from grader.learner.checker import Checker
from grader.learner.watch import Session
from grader.learner.workspace import Workspace, remembered_settings

FUNCTIONS = ["mean_speed", "euler_step", "heats", "plot_path"]


class Student:
    def __init__(self, root, course):
        self.root, self.course, self.file = root, course, root / "exercises/motion_derivations.md"

    def run(self, *arguments):
        return run_cli(*arguments, cwd=self.root)

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        result = json.loads(done.stdout)
        return done.returncode, result, {item["name"]: item["status"] for item in result["exercises"]}

    def write(self, name, answer):
        stub = Course(self.course).exercise(name).stub
        text = self.file.read_text(encoding="utf-8")
        self.file.write_text(text.replace(stub, f"{stub}\n\n{answer}"), encoding="utf-8")

    def solve_functions(self):
        shutil.copy(self.course / "solutions/motion.py", self.root / "exercises")

    def checker(self):
        return Checker(Workspace(self.root, remembered_settings(self.root)))


@pytest.fixture
def student(tmp_path):
    course = make_course(tmp_path / "course")
    assert run_cli("start", tmp_path / "mine", "--course", course).returncode == 0
    return Student(tmp_path / "mine", course)


def test_a_derivation_is_listed_and_offered_before_its_function(student):
    assert list(student.json("list")[2]) == ["derive_turn", "derive_speed", *FUNCTIONS, "derive_last"]
    said = student.run().stdout
    assert "Next: write derive_turn, in exercises/motion_derivations.md line 7" in said
    assert "grader check mean_speed" in said
    assert "Differentiate f." in student.run("hint").stdout
    assert (student.root / "exercises/maths.md").read_text(encoding="utf-8").startswith("# ")


def test_a_long_name_keeps_the_scores_in_line(student):
    add_derivation(student.course, "derive_the_turning_point_of_a_parabola")
    for command in (["list"], ["check"], ["grade", "exercises", "--derivations", "--course", student.course]):
        student.solve_functions()
        rows = [line for line in student.run(*command).stdout.split("\n") if line.startswith("  ")]
        columns = [row.index(" / ") for row in rows if " / " in row]
        assert len(columns) == 8 and len(set(columns)) == 1


def test_one_that_is_not_started_neither_fails_nor_counts(student):
    student.solve_functions()
    points = sum(item.points for item in Course(student.course).select())
    for command in (["check"], ["check", "motion"], ["check", "--all"], ["list"]):
        status, result, statuses = student.json(*command)
        assert (status, result["score"], result["max_score"]) == (0, points, points)
        assert statuses["derive_turn"] == "not_started"
    assert student.json("check", "--derivations")[1]["max_score"] == points + 6
    said = student.run("check").stdout
    assert "4/4 passed" in said and "3 derivations" in said and "Next: write derive_last" in said


def test_one_that_is_started_counts_and_can_fail(student):
    student.solve_functions()
    before = student.json("check")[1]["max_score"]
    student.write("derive_turn", RIGHT)
    status, result, _ = student.json("check")
    assert (status, result["score"], result["max_score"]) == (0, before + 2, before + 2)
    student.write("derive_speed", WRONG)
    done = student.run("check", "exercises/motion_derivations.md")
    line = student.file.read_text(encoding="utf-8").split("\n").index("df/dx = x + a = 0") + 1
    assert done.returncode == 1 and f"Line {line} is false" in done.stdout
    assert f"Next: fix derive_speed, in exercises/motion_derivations.md line {line}\n" in done.stdout


def test_a_workspace_without_the_file_is_as_it_was_until_start_adds_it(student):
    student.file.unlink()
    student.solve_functions()
    add_derivation(student.course, "derive_faulty", "points = ")
    assert list(student.json("list")[2]) == FUNCTIONS
    assert "Every exercise passes" in student.run("check").stdout
    add_derivation(student.course, "derive_faulty")
    (student.course / "exercises/motion_derivations.md").write_text(f"## derive_turn\n{RIGHT}")
    assert "1 written" in student.run("start", ".").stdout
    assert student.json("list")[2]["derive_turn"] == "not_started"
    student.file.write_text("mine")
    assert "0 written" in student.run("start", ".").stdout and student.file.read_text() == "mine"


def test_an_answer_in_any_text_file_is_checked_and_packed(student):
    student.file.unlink()
    folder = student.root / "exercises"
    (folder / "作业.txt").write_bytes(f"## derive_turn\n{RIGHT}".encode("utf-16"))
    (folder / "notes.md").write_text("Nothing to mark.")
    (folder / "maths.md").write_text(f"## derive_speed\n{RIGHT}")
    statuses = student.json("check")[2]
    assert (statuses["derive_turn"], statuses["derive_speed"]) == ("passed", "missing")
    said = student.run("pack").stdout
    assert zipfile.ZipFile(student.root / "submission.zip").namelist() == ["motion.py", "作业.txt"]
    assert "Not packed: exercises/notes.md." in said and "4 exercises are unfinished" in said


def test_a_verdict_is_remembered_until_its_answer_or_its_file_in_the_course_changes(student):
    def remembered():
        with student.checker() as checker:
            return set(checker.recall(checker.workspace.exercises)) - set(FUNCTIONS)

    student.write("derive_turn", RIGHT)
    student.run("list")
    student.write("derive_last", RIGHT)
    assert remembered() == {"derive_turn", "derive_speed"}
    add_derivation(student.course, "derive_last", "order = 3")
    assert remembered() == set()


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_reset_restores_one_section_and_keeps_a_backup(student, encoding, newline):
    student.write("derive_turn", "第一步\n" + RIGHT.strip())
    expected = student.file.read_text(encoding="utf-8").replace("\n", newline).encode(encoding)
    student.write("derive_speed", f"### Step 1\n{WRONG.strip()}")
    before = student.file.read_text(encoding="utf-8").replace("\n", newline).encode(encoding)
    student.file.write_bytes(before)
    assert "is a stub again" in student.run("reset", "derive_speed").stdout
    assert student.file.read_bytes() == expected
    assert (student.root / ".derivelab/backups/motion_derivations-1.md").read_bytes() == before
    assert "already as it started" in student.run("reset", "derive_speed").stdout


def test_reset_brings_back_a_lost_heading_or_file(student):
    student.file.write_text(f"## derive_turn\n{RIGHT}")
    student.run("reset", "derive_speed")
    statuses = student.json("list")[2]
    assert (statuses["derive_turn"], statuses["derive_speed"]) == ("passed", "not_started")
    student.file.unlink()
    assert "written afresh" in student.run("reset", "derive_speed").stdout
    assert student.json("list")[2]["derive_last"] == "not_started"


def test_a_notebook_is_checked_as_saved_and_reset_cell_by_cell(student, monkeypatch, capsys):
    cells = [
        ("markdown", "Intro\n### derive_turn"),
        ("code", "a = 1"),
        ("markdown", f"{WRONG}\n## Later\ntext"),
    ]
    path = student.root / "exercises/hw.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}))
    monkeypatch.chdir(path.parent)
    grader.check("derive_turn")
    said = capsys.readouterr().out
    assert "The power's 2 is lost." in said and "as last saved" in said
    student.run("reset", "derive_turn")
    sources = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    assert sources == [
        f"Intro\n#{Course(student.course).exercise('derive_turn').stub}",
        "a = 1",
        "\n## Later\ntext",
    ]
    grader.check("derive_trun")
    assert "Did you mean derive_turn?" in capsys.readouterr().out


def test_solution_prints_each_route_and_other_commands_say_what_to_do(student):
    assert "Not shown" in student.run("solution", "derive_turn").stdout
    said = student.run("solution", "derive_turn", "--yes").stdout
    assert "by the chain rule\n\nf′(x) = 2(x + a) = 0" in said and "by expanding" in said
    for command, advice in (("debug", "grader check derive_turn"), ("plot", "grader plot motion")):
        done = student.run(command, "derive_turn")
        assert done.returncode == 2 and advice in done.stderr


def test_watch_follows_an_edit_to_a_derivation(student, capsys):
    def frame():
        return capsys.readouterr().out.split("-" * 79)[-1]

    with student.checker() as checker:
        session = Session(checker, None)
        session.begin()
        session.idle()
        assert "Find the minimiser" in frame()
        student.write("derive_last", f"$$f(x) = x ) + 1$$\n{WRONG}")
        session.saved()
        said = frame()
        assert "Next: fix derive_last" in said and "The power's 2 is lost." in said and "  ^\n" in said
        student.file.write_text(student.file.read_text("utf-8").replace(WRONG, RIGHT), encoding="utf-8")
        session.saved()
        assert "pass         derive_last" in frame()


def test_build_writes_the_stubs_and_leaves_answers_alone(student):
    student.file = student.course / "exercises/motion_derivations.md"
    assert "motion_derivations.md was written" in run_cli("build", "--course", student.course).stdout
    add_derivation(student.course, "derive_new")
    run_cli("build", "--course", student.course)
    assert "## derive_new" in student.file.read_text(encoding="utf-8")
    student.write("derive_new", RIGHT)
    assert "motion_derivations.md holds someone's work" in run_cli("build", "--course", student.course).stdout
