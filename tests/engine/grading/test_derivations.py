"""Derivations in a result, and on a terminal."""

import json
import subprocess
import sys

import pytest
from support import ROOT, run_cli
from writings import RIGHT, WRONG, make_course

from grader.grading.grader import Grader
from grader.reports.terminal import render_result
from grader.reports.text import Style
from grader.settings import Settings

FUNCTIONS = (ROOT / "tests/released/submissions/student-01.py").read_text(encoding="utf-8")
ANSWERS = f"# Homework\n\n## derive_turn\n{RIGHT}\n## derive_speed\n{WRONG}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("grading") / "course")


def grade(course, files, **settings):
    with Grader(Settings(course, **{"derivations": True, **settings})) as grader:
        return grader.grade({name: text.encode() for name, text in files.items()}, "student")


def statuses(result):
    return {item.name: item.status for item in result.exercises if item.kind == "derivation"}


def test_derivations_alone_are_graded_with_no_worker_and_no_cases(course, monkeypatch):
    monkeypatch.setattr("grader.isolation.answer.IsolatedCode.answer", None)
    monkeypatch.setattr("grader.cases.store.CaseStore.get", None)
    result = grade(course, {"hw.md": ANSWERS}, points={"derive_turn": 5})
    assert statuses(result) == {"derive_turn": "passed", "derive_speed": "failed", "derive_last": "missing"}
    right, wrong = result.exercises[:2]
    assert (right.score, right.location, wrong.mistake) == (5, "hw.md line 3", "lost_two")
    assert (wrong.failures[0].line, result.notes, result.attention) == (8, [], [])
    assert result.exercises[2].message == "There is no function mean_speed."


def test_the_fingerprint_follows_the_seed(course):
    first, again, other = (grade(course, {"hw.md": ANSWERS}, seed=seed).exercises[0] for seed in (1, 1, 2))
    assert first.cases_fingerprint == again.cases_fingerprint != other.cases_fingerprint


def test_derivations_that_are_not_selected_change_no_total_and_get_a_note(course):
    plain = grade(course, {"hw.py": FUNCTIONS}, derivations=False)
    both = grade(course, {"hw.py": FUNCTIONS, "hw.md": ANSWERS + "## derive_last\n"}, derivations=False)
    assert (both.exercises, both.max_score) == (plain.exercises, plain.max_score)
    (note,) = set(both.notes) - set(plain.notes)
    assert "Not graded" in note and note.endswith("derive_turn and derive_speed.")


def test_the_parser_is_loaded_only_for_a_started_derivation(course, tmp_path):
    (tmp_path / "hw.md").write_text("## derive_turn\n> The task.\n")
    script = "import sys, grader.cli as c; c.main(sys.argv[1:]); print('lark' in sys.modules)"
    command = [sys.executable, "-c", script, "grade", tmp_path, "--course", course, "--derivations"]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=300).stdout
    assert "not started  derive_turn" in printed and printed.endswith("False\n")


@pytest.mark.parametrize("feedback", ["full", "summary"])
def test_a_fault_in_marking_costs_one_exercise(course, monkeypatch, feedback):
    from grader.derivation.marking import grade_derivation

    def faulty(exercise, *more):
        if exercise.name == "derive_speed":
            raise KeyError("a secret")
        return grade_derivation(exercise, *more)

    monkeypatch.setattr("grader.derivation.marking.grade_derivation", faulty)
    result = grade(course, {"hw.md": ANSWERS}, feedback=feedback)
    assert list(statuses(result).values())[:2] == ["passed", "grader_error"]
    (said,) = result.attention
    assert "derive_speed: KeyError" in said and ("a secret" in said) == (feedback == "full")


def test_a_second_version_is_named_and_flagged_if_the_graded_one_fails(course):
    result = grade(course, {"hw.md": ANSWERS, "old.md": f"## derive_speed\n{RIGHT}## derive_turn\n{WRONG}"})
    assert len([note for note in result.notes if "is written at both hw.md" in note]) == 2
    assert [text.split()[0] for text in result.attention] == ["derive_speed"]


def test_the_terminal_shows_the_false_line_and_a_counterexample(course):
    lines = render_result(grade(course, {"hw.md": ANSWERS}), Style()).split("\n")
    start = lines.index("    Line 8 is false. The power's 2 is lost.")
    assert lines[start + 1] == "      df/dx = x + a = 0" and lines[start + 2].startswith("    With ")


def test_a_caret_stays_under_its_character_and_text_stays_text(course):
    unread = "f(x) = " + "x + " * 12 + "a ) + 1"
    result = grade(course, {"hw.md": f"## derive_turn\n$${unread}$$\n$$f(x) = x \\text{{\x1b[2J}}$$\n"})
    text = render_result(result, Style(width=40))
    lines = text.split("\n")
    row = next(number for number, line in enumerate(lines) if line.strip() == "^")
    assert lines[row - 1][lines[row].index("^")] == ")" and "\x1b" not in text


def test_the_command_takes_a_derivations_name(course, tmp_path):
    (tmp_path / "hw.md").write_text(ANSWERS)
    done = run_cli("grade", tmp_path / "hw.md", "--course", course, "--exercise", "derive_turn", "--json")
    result = json.loads(done.stdout)
    assert (result["score"], result["max_score"]) == (2, 2)
    assert result["notes"] == ["Not graded, since the selection leaves it out: the derivation derive_speed."]
