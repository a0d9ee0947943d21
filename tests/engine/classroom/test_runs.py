import errno
import json
import shutil
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import ROOT, run_cli

from grader.classroom.folder import ClassFolder, file_stem


@pytest.fixture
def graded(homework):
    homework.hand_in({"a.py": homework.right, "b/hw.py": homework.odd, "c.pdf": "%PDF-1.4"})
    assert "3 graded" in homework.grade().out
    assert homework.scores == {"a": "3", "b": "0", "c": "0"}
    return homework


def outputs(folder):
    names = ["gradebook.csv", "index.html", "results/*", "feedback/*"]
    return {path.relative_to(folder): path.read_bytes() for name in names for path in folder.glob(name)}


def test_an_unchanged_rerun_loads_no_numpy(graded):
    run = run_cli(*graded.arguments(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "0 graded" in run.stdout and "msgspec" in run.stderr and "numpy" not in run.stderr


def test_an_unchanged_rerun_starts_nothing_and_rewrites_no_page(graded, monkeypatch):
    before = outputs(graded.out)
    monkeypatch.delattr("grader.jobs.run_jobs")
    monkeypatch.delattr("grader.classroom.graded.render")
    assert "0 graded, 3 unchanged" in graded.grade().out
    assert outputs(graded.out) == before and not (graded.out / "earlier").exists()


def test_a_changed_submission_is_graded_again_and_its_old_result_kept(graded):
    graded.hand_in({"b/hw.py": graded.right})
    said = graded.grade().out
    assert "1 graded, 2 unchanged" in said and "Scores that moved - b: 0 -> 3" in said
    assert json.loads(graded.read("earlier/run-1/results/b.json"))["score"] == 0


def test_other_settings_tests_or_engine_regrade_everyone(graded, monkeypatch):
    course = graded.root / "course"
    for name in ("solutions", "tests/hidden"):
        shutil.copytree(ROOT / name, course / name)
    assert "0 graded" in graded.grade("--course", course).out
    with (course / "solutions/marking/map_estimate/beta_map.py").open("a") as marking:
        marking.write("\nPOINTS = 4\n")
    assert "a: 3 -> 4" in graded.grade("--course", course).out
    assert "a: 4 -> 6" in graded.grade(*graded.assignment("[points]\nbeta_map = 6")).out
    assert "3 graded" in graded.grade().out
    assert "3 graded" in graded.grade("--regrade").out
    monkeypatch.setattr("grader.classroom.grading.engine_digest", lambda: "newer")
    assert "3 graded" in graded.grade().out


def test_the_class_keeps_its_cases(real_homework, monkeypatch):
    real_homework.hand_in({"a.py": real_homework.right})
    real_homework.grade()
    monkeypatch.setenv("DERIVELAB_CACHE", str(real_homework.root / "empty"))
    monkeypatch.setattr("grader.cases.drawing.draw_checks", None)
    assert "1 graded" in real_homework.grade("--regrade").out


def test_a_student_who_left_has_no_row_but_is_kept(graded):
    (graded.source / "a.py").unlink()
    assert "No longer in the class" in graded.grade().out
    assert list(graded.scores) == ["b", "c"] and not list(graded.out.glob("[rf]*/a.*"))
    assert json.loads(graded.read("earlier/run-1/results/a.json"))["score"] == 3


def test_damaged_outputs_are_made_again(graded):
    before = outputs(graded.out)
    graded.write("out/results/a.json", "{")
    graded.write("out/class.json", "")
    (graded.out / "feedback/b.html").unlink()
    assert "1 graded" in graded.grade().out
    assert outputs(graded.out) == before


def test_an_edited_gradebook_is_kept(graded):
    graded.write("out/gradebook.csv", "my own marks")
    assert "had been edited" in graded.grade().out
    assert graded.read("earlier/run-1/gradebook.csv") == "my own marks"


def test_the_output_may_lie_among_the_submissions(homework):
    homework.hand_in({"a.py": homework.right})
    homework.out = homework.source / "grades"
    homework.grade()
    assert "1 submission: 0 graded" in homework.grade().out


def test_chinese_ids_need_no_utf8_locale(homework):
    homework.zip({"张三.py": homework.right, "李四.py": homework.odd})
    run = run_cli(
        *homework.arguments("--jobs", 2), env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    )
    assert run.returncode == 0, run.stderr
    assert homework.scores == {"张三": "3", "李四": "0"} and "3 / 3" in homework.read("feedback/张三.html")


def test_a_second_run_is_turned_away(graded):
    with ClassFolder(graded.out).locked():
        assert "Another run" in graded.grade(status=2).err


def test_a_full_disk_stops_the_run_and_the_next_resumes(homework, monkeypatch):
    homework.hand_in({"a.py": homework.right, "b.py": homework.right})
    write = ClassFolder.replace_result

    def until_full(folder, result, key, run):
        if result.student == "b":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(folder, result, key, run)

    with monkeypatch.context() as patch:
        patch.setattr(ClassFolder, "replace_result", until_full)
        assert "No space left on device. Finished results are kept" in homework.grade(status=3).err
    arguments = ["export", homework.out, "--to", "canvas", "--template", "x", "--out", homework.root / "y"]
    assert "did not finish" in homework.run(*arguments, status=2).err
    assert "1 graded, 1 unchanged" in homework.grade().out


def test_any_number_of_jobs_gives_the_same_files(real_homework, monkeypatch):
    homework = real_homework
    homework.hand_in({"a.py": homework.right, "b/hw.py": homework.odd, "c.pdf": "%PDF-1.4"})
    homework.grade()
    # A job must import nothing from the folder that it is started in.
    monkeypatch.chdir(homework.write("here/pickle.py", "raise SystemExit(9)").parent)
    before, homework.out = outputs(homework.out), homework.root / "other"
    homework.grade("--jobs", 2)
    assert outputs(homework.out) == before and len(before) == 8


def test_overrides_survive_a_regrade_and_show_their_reason(graded):
    graded.override("B,beta_map,1.5,Right idea, wrong formula", "c,total,4,On paper")
    written = graded.read("overrides.csv")
    assert "above the maximum" in graded.grade("--regrade").out
    assert graded.scores == {"a": "3", "b": "1.5", "c": "4"} and graded.read("overrides.csv") == written
    assert "Right idea, wrong formula" in graded.rows["b"]["override"]
    assert "Right idea, wrong formula" in graded.read("feedback/b.html")
    graded.override()
    assert "b: 1.5 -> 0" in graded.grade().out
    assert "Right idea" not in graded.read("feedback/b.html")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("z,beta_map,1,x", "no student 'z'"),
        ("b,beta_mpa,1,x", "Did you mean beta_map?"),
        ("b,,1,x", "write total"),
        ("b,beta_map,30,x", "from 0 to 3"),
        ("b,total,+1,x", "cannot add +1"),
        ("b,beta_map,nan,x", "not a number"),
        ("b,beta_map,2,5,x", "is the score 2.5?"),
        ("a,beta_map,2,x", "line 2 already"),
    ],
)
def test_a_faulty_override_names_its_line(homework, line, message):
    homework.hand_in({"a.py": homework.right, "b.py": homework.right})
    homework.override("a,beta_map,1,x", line)
    said = homework.grade(status=2).err
    assert "overrides.csv line 3" in said and message in said


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(st.characters(), max_size=300))
@example("con")
@example("nul.txt")
@example("../x")
@example("é")
@example("한글")
@example("a" * 49 + ".b")
@example("\U00020000" * 300)
def test_file_names_are_safe_and_distinct(student):
    stem = file_stem(student)
    assert stem[0] not in ".-" and stem[-1] not in ". " and len(stem.encode()) < 230
    assert set(stem).isdisjoint('/\\:*?"<>|\0\n') and stem.split(".")[0] not in ("con", "nul")
    assert stem == unicodedata.normalize("NFD", stem).casefold()
    for other in {student.upper(), student + ".", student + " ", stem} - {student}:
        assert file_stem(other) != stem


@pytest.mark.parametrize("text", ["", "\ufeff", "\r\n", ",,,\n"])
def test_an_emptied_overrides_file_overrides_nothing(homework, text):
    homework.hand_in({"a.py": homework.right})
    homework.write("out/overrides.csv", text)
    homework.grade()
    assert homework.scores == {"a": "3"}


def test_a_class_marked_on_two_sets_of_cases_is_told_so(graded):
    assert "same cases" not in graded.grade().out
    path = graded.out / "results/a.json"
    result = json.loads(path.read_text())
    result["exercises"][0]["cases_fingerprint"] = "drawn by another version"
    path.write_text(json.dumps(result))
    assert "Not everyone was marked on the same cases of beta_map" in graded.grade().out
    assert "same cases" not in graded.grade("--regrade").out
