"""The zip's contents, lateness and results.json, none of which needs root."""

import json
import zipfile
from datetime import datetime

import msgspec
import pytest
from support import run_cli

from grader.course.assignment import Assignment, LatePolicy
from grader.publish.gradescope.lateness import Lateness, lateness_of
from grader.publish.gradescope.results import results_of
from grader.result import ExerciseResult, Result, WrittenAnswer, result_of


def build(tmp_path, *flags):
    done = run_cli("gradescope", "--out", tmp_path / "a.zip", "--exercise", "beta_map", *flags)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        return done.stdout, json.loads(archive.read("autograder.json"))["assignment"]["settings"]


def test_the_zip_fits_gradescopes_defaults_and_is_reproducible(tmp_path):
    said, settings = build(tmp_path)
    assert (settings["limits"]["memory_mb"], settings["limits"]["submission_seconds"]) == (384, 200)
    assert (settings["feedback"], settings["worker_user"]) == ("summary", "nobody")
    assert "points to 3." in said and "seed 0" in said
    first = (tmp_path / "a.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 and b"\r" not in archive.read(name)
    build(tmp_path)
    assert (tmp_path / "a.zip").read_bytes() == first


def test_a_larger_container_keeps_the_assignments_limits(tmp_path):
    limits = build(tmp_path, "--memory-mb", 3072, "--minutes", 40)[1]["limits"]
    assert (limits["memory_mb"], limits["submission_seconds"]) == (1024, 300)


@pytest.mark.parametrize(
    ("flags", "warned"), [("--feedback=full", True), ("--visibility=after_due_date", False)]
)
def test_full_feedback_is_asked_for_or_comes_after_the_deadline(tmp_path, flags, warned):
    said, settings = build(tmp_path, flags)
    assert settings["feedback"] == "full" and ("can resubmit" in said) == warned


def test_another_file_is_not_replaced(tmp_path):
    (tmp_path / "a.zip").write_text("mine")
    done = run_cli("gradescope", "--out", tmp_path / "a.zip")
    assert done.returncode == 2 and (tmp_path / "a.zip").read_text() == "mine"


def day(number):
    return f"2027-03-{number:02}T12:00:00.000000-08:00"


@pytest.mark.parametrize(
    ("handed_in", "users", "penalty"),
    [
        ("2027-03-01T20:00:00Z", [{}], 0),
        ("2027-03-01T20:00:01Z", [{}], 0.1),
        (day(4), [{"email": "student-02@example.com", "sid": None, "assignment": {"due_date": day(9)}}], 0.3),
        (day(4), [{"email": "Student-01@example.com"}], 0.1),
        (day(4), [{"sid": "00123"}], 0),
        (day(4), [{"name": "张三"}, {"sid": "00123"}], 0),
        (day(12), [{"assignment": {"due_date": day(10)}}], 0.2),
    ],
)
def test_the_late_policy_follows_both_kinds_of_extension(tmp_path, handed_in, users, penalty):
    at = datetime.fromisoformat
    extensions = {"student-01@example.com": at(day(3)), "00123": at(day(4))}
    assignment = Assignment(due=at(day(1)), late=LatePolicy(percent_per_day=10), extensions=extensions)
    metadata = {"created_at": handed_in, "assignment": {"due_date": day(9)}, "users": users}
    (tmp_path / "m.json").write_text(json.dumps(metadata))
    assert lateness_of(assignment, tmp_path / "m.json").penalty == pytest.approx(penalty)


def test_without_a_due_time_the_metadata_is_not_needed(tmp_path):
    assert lateness_of(Assignment(), tmp_path / "absent.json") == Lateness()


def results_with(status, visibility="visible", text=""):
    exercises = [
        ExerciseResult(unit="u", name="a", status="passed", score=2, max_score=2),
        ExerciseResult(unit="u", name="b", status=status, max_score=3, message=text),
    ]
    result = Result(
        student="s", score=2, max_score=5, seed=1, isolation="process", notes=[text], exercises=exercises
    )
    return results_of(result, Lateness(), visibility)


def test_a_grader_error_has_no_score_and_withholds_the_total():
    passed, broken, hold = results_with("grader_error")["tests"]
    assert passed["score"] == 2 and "score" not in broken and "not marked" in broken["name"]
    assert hold["visibility"] == "after_published"


def test_a_students_text_stays_text():
    results = results_with("error", text="<script>\x1b[2J\ud800")
    for part in (results, results["tests"][1]):
        assert part["output_format"] == "text" and r"<script>\x1b[2J\ud800" in part["output"]


def test_marks_that_are_held_back_show_nowhere():
    results = results_with("failed", "after_due_date", "b is wrong")
    assert "b is wrong" not in results["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_due_date"}


def test_questions_are_left_to_gradescopes_manual_grading(tmp_path):
    (tmp_path / "hw.toml").write_text('[[questions]]\nname = "why_shrink"\npoints = 4\n')
    said, _ = build(tmp_path, "--assignment", tmp_path / "hw.toml")
    assert "points to 3." in said and "marked by hand: why_shrink (4 points). Enable manual grading" in said
    passed = ExerciseResult(unit="u", name="f", status="passed", score=3, max_score=3)
    answer = WrittenAnswer(name="why_shrink", max_score=4, text="So.", location="hw.md line 2")
    result = result_of("s", [passed], 0, "process")
    result.questions = [answer]
    results = results_of(result, Lateness(), "after_published")
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 3
    assert "leaves out 4 points" in results["output"]
    assert "why_shrink: answered. Typed at hw.md line 2." in results["output"]


def test_a_dropped_exercise_leaves_the_points_and_says_why(tmp_path):
    file = tmp_path / "hw.toml"
    file.write_text('[corrections]\nbeta_map = "drop"\n')
    assert "points to 1." in build(tmp_path, "--assignment", file, "--exercise", "bernoulli_score")[0]
    (tmp_path / "hw.py").write_text("")
    grade = ["grade", tmp_path / "hw.py", "--assignment", file, "--unit", "map_estimate"]
    result = msgspec.json.decode(run_cli(*grade, "--json").stdout, type=Result)
    (sentence,) = [item.correction for item in result.exercises if item.correction]
    assert sentence in " ".join(run_cli(*grade).stdout.split())
    assert any(sentence in test["output"] for test in results_of(result, Lateness(), "visible")["tests"])
