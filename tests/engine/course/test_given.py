"""Starter code and data files, in the course that the walk-through makes."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from pages import edit, follow, save
from serving import Server, ask
from support import run_cli

from grader.course.folder import Course
from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.learner.notebook import mark_live
from grader.learner.workspace import Workspace
from grader.settings import Settings

REFERENCE, DATA = "solutions/heights.py", "solutions/data/heights/heights.csv"
GAP = "raise NotImplementedError  # replace this line with your code"
RIGHT = "return np.mean(heights > limit)"
SPOILT = b"height_cm\n1\n2\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walkthrough")
    follow("authoring-walkthrough.md", folder)
    return folder


@pytest.fixture
def course(home, tmp_path):
    return shutil.copytree(home / "stats", tmp_path / "stats")


@pytest.fixture(scope="module")
def stub(home):
    return (home / "hw1/exercises/heights.py").read_text()


def mark(course, files, isolation=None):
    with Grader(Settings(course, exercises=("share_above",), isolation=isolation)) as grader:
        encoded = {name: item if isinstance(item, bytes) else item.encode() for name, item in files.items()}
        return grader.grade(encoded, "").exercises[0]


def test_students_get_the_given_code_and_no_solution(home, stub):
    assert "def load_heights" in stub and stub.endswith(f"    heights = load_heights()\n    {GAP}\n")
    assert [item.name for item in Course(home / "stats").unit("heights").exercises] == ["share_above"]
    with zipfile.ZipFile(home / "hw1.zip") as archive:
        assert not any(b"heights > limit" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("gap", [GAP, "pass", "...", "", "# later\n\n    raise NotImplementedError('soon')"])
def test_an_untouched_starter_is_not_started(home, stub, gap):
    result = mark(home / "stats", {"heights.py": stub.replace(GAP, gap).replace("from 0 to 1", "hmm")})
    assert (result.status, result.score) == ("not_started", 0)


def test_a_starter_that_is_begun_is_run(home, stub):
    result = mark(home / "stats", {"heights.py": stub.replace(GAP, f"above = heights > limit\n    {GAP}")})
    assert (result.status, result.cause) == ("error", "unfinished")


def test_a_left_over_starter_never_hides_the_answer(home, stub):
    answer = stub.replace(GAP, RIGHT)
    assert mark(home / "stats", {"heights.py": stub, "mine.py": answer}).status == "passed"
    assert mark(home / "stats", {"heights.py": answer + stub}).status == "passed"


def test_a_notebook_s_starter_is_not_started_too(home, stub, tmp_path):
    namespace = {}
    save(tmp_path / "cell.py", stub)
    exec(compile(stub, tmp_path / "cell.py", "exec"), namespace)
    assert mark_live(Workspace(home / "hw1", Settings()), namespace["share_above"]).status == "not_started"


@pytest.mark.parametrize(
    ("path", "beside"),
    [
        ('"heights.csv"', {}),
        ('"heights.csv"', {"heights.csv": SPOILT}),
        ('"exercises/heights.csv"', {}),
        ('"data/heights.csv"', {"data/heights.csv": SPOILT}),
        ('"/content/heights.csv"', {}),
        (r'r"C:\Users\me\Heights.csv"', {}),
        ('open("../data/heights.csv")', {}),
        ('__import__("pathlib").Path("/content/heights.csv").read_text().split()', {}),
        ('__import__("pathlib").Path(__file__).parent / "heights.csv"', {"heights.csv": SPOILT}),
    ],
)
def test_an_answer_reads_the_course_s_data(home, stub, isolation, path, beside):
    answer = stub.replace(GAP, RIGHT).replace('"heights.csv"', path)
    assert mark(home / "stats", {"heights.py": answer, **beside}, isolation).status == "passed"


def test_a_path_that_only_the_student_may_read_gives_the_course_s_copy(home, stub, isolation, tmp_path):
    (tmp_path / "heights.csv").write_bytes(SPOILT)
    answer = stub.replace(GAP, RIGHT).replace('"heights.csv"', repr(str(tmp_path / "heights.csv")))
    assert mark(home / "stats", {"heights.py": answer}, isolation).status == "passed"


@pytest.mark.parametrize("line", ['open("/content/my_heights.csv")', 'open("nowhere/heights.csv", "w")'])
def test_no_other_file_is_taken_for_the_data(home, stub, line):
    result = mark(home / "stats", {"heights.py": stub.replace(GAP, f"{line}\n    {RIGHT}")})
    assert result.status == "error" and "FileNotFoundError" in result.message


def test_a_constant_that_is_used_after_the_gap_is_given(course):
    edit(course / REFERENCE, "def share_above", "_WHOLE = 1.0\nshare = 'secret'\n\n\ndef share_above")
    edit(course / REFERENCE, "return float(np.mean(heights > limit))", "share = np.mean(heights > limit)")
    edit(course / REFERENCE, "# END SOLUTION", "# END SOLUTION\n    return share / _WHOLE")
    stub = Course(course).unit("heights").stub
    assert "secret" not in stub
    assert mark(course, {"heights.py": stub.replace(GAP, "share = np.mean(heights > limit)")}).score == 3


def test_verify_reports_replaced_given_code_that_misleads(home, tmp_path):
    save(tmp_path / "solutions/course.toml", f"format = 1\nextends = '{(home / 'stats').as_posix()}'\n")
    in_metres = "def load_heights():\n    return np.loadtxt('heights.csv', skiprows=1) / 100\n"
    save(tmp_path / REFERENCE, f"# BEGIN GIVEN\n{in_metres}# END GIVEN\n")
    done = run_cli("verify", "--exercise", "share_above", cwd=tmp_path)
    assert "given code that leads to a wrong answer" in done.stdout and "of load_heights." in done.stdout


def test_a_data_file_in_the_wrong_place_is_found(course):
    (course / DATA).rename(course / "solutions/heights.csv")
    proved = run_cli("verify", "--course", course, "--exercise", "share_above").stdout
    assert "solutions/heights.csv is never read. Move it to solutions/data/heights/." in proved
    assert "heights.csv not found" in proved


def test_many_data_files_are_not_held_against_the_student(course, stub):
    for number in range(299):
        save(course / f"solutions/data/heights/more/{number}.txt", "1")
    # The folder is looked at only while the grader waits for a call.
    answer = "import time\n" + stub.replace(GAP, f"time.sleep(0.002)\n    {RIGHT}")
    assert mark(course, {"heights.py": answer}).status == "passed"
    save(course / "solutions/data/heights/more/last.txt", "1")
    with pytest.raises(UsageError, match="more than 300 files"):
        Course(course).data_files(["heights"])


def test_a_wrong_example_is_told_with_the_right_value(course):
    edit(course / REFERENCE, "0.375", "0.5")
    done = run_cli("verify", "--course", course, "--exercise", "share_above")
    assert (
        "the example of share_above: The result has the wrong value. Expected 0.5, got 0.375." in done.stdout
    )


def test_a_helper_that_is_taken_for_an_exercise_is_explained(course):
    edit(course / REFERENCE, "def share_above", 'def tidy(x):\n    """Tidy."""\n\n\ndef share_above')
    with pytest.raises(UsageError, match=r"tidy\.py, with the POINTS.* start its name with _"):
        Course(course).unit("heights")


def test_an_edited_copy_cannot_make_a_wrong_answer_right(home, stub):
    in_metres = b"height_m\n1.58\n1.63\n1.63\n1.70\n1.74\n1.77\n1.81\n1.92\n"
    answer = stub.replace(GAP, "return np.mean(heights * 100 > limit)")
    assert mark(home / "stats", {"heights.py": answer, "heights.csv": in_metres}).score == 0


def test_a_handout_checks_with_its_own_copy(home, stub, tmp_path):
    handout = shutil.copytree(home / "hw1", tmp_path / "hw1")
    assert (handout / "exercises/heights.csv").read_bytes() == (home / "stats" / DATA).read_bytes()
    save(handout / "exercises/heights.py", stub.replace(GAP, RIGHT))
    (handout / "exercises/heights.csv").write_bytes(SPOILT)
    assert run_cli("check", "share_above", cwd=handout).returncode == 0


def test_the_study_page_shows_the_given_code(home, tmp_path):
    with Server(tmp_path, arguments=("study", "work", "--course", str(home / "stats"))) as server:
        heights, warm_up = (ask(server, "GET", f"/units/{unit}").text for unit in ("heights", "warm_up"))
    assert "open><summary>The top of the file: the code that you are given" in heights
    assert '"top"><summary>The top of the file: how answers are marked' in warm_up


def test_a_changed_file_regrades_a_class_and_a_workspace(course, tmp_path):
    heights = (158, 163, 163, 170, 174, 177, 181, 192)
    learnt = f"def share_above(limit):\n    return sum(h > limit for h in {heights}) / 8\n"
    save(tmp_path / "class/student_a.py", learnt)
    assert run_cli("start", tmp_path / "work", "--course", course).returncode == 0
    assert (tmp_path / "work/exercises/heights.csv").is_file()
    save(tmp_path / "work/exercises/heights.py", learnt)

    def statuses():
        run_cli(
            "grade-class", "class", "--out", "graded", "--course", course, "--unit", "heights", cwd=tmp_path
        )
        with_memory = run_cli("hint", "share_above", cwd=tmp_path / "work").stdout
        graded = json.loads((tmp_path / "graded/results/student_a.json").read_bytes())
        return graded["exercises"][0]["status"], "FAIL" in with_memory

    assert statuses() == ("passed", False)
    edit(course / DATA, "192", "199")
    assert statuses() == ("failed", True)


def test_every_natural_way_of_reading_works_in_the_course_s_own_code(course):
    edit(course / REFERENCE, "import numpy as np", "from pathlib import Path\n\nimport numpy as np")
    edit(course / REFERENCE, '"heights.csv", skip', 'Path(__file__).parent / "heights.csv", skip')
    edit(course / REFERENCE, "share_above(175.0)", "share_above(load_heights()[4])")
    checks = course / "tests/hidden/test_heights__share_above.py"
    edit(checks, '@core("share', 'LINES = open("heights.csv").readlines()\n\n\n@core("share')
    run_cli("build", "--course", course)
    assert run_cli("verify", "--course", course, "--exercise", "share_above").stdout.startswith("Sound")
    command = [sys.executable, "-m", "pytest", "tests/hidden", "-q", "-k", "tallest"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True, timeout=300)
    assert "1 passed" in done.stdout, done.stdout
    assert [path.name for path in (course / DATA).parent.iterdir()] == ["heights.csv"]


def test_a_comment_that_only_starts_like_a_marker_is_none(course):
    edit(course / REFERENCE, "    heights = load", "    # Begin solution by loading.\n    heights = load")
    assert "# Begin solution by loading." in Course(course).unit("heights").stub


def test_build_tells_an_old_starter_from_work(course):
    edit(course / REFERENCE, "    heights = load_heights()\n", "    heights = load_heights() * 1\n")
    assert "heights.py was written" in run_cli("build", "--course", course).stdout
    edit(course / "exercises/heights.py", "* 1", "* 2")
    assert "heights.py holds someone's work" in run_cli("build", "--course", course).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (
            REFERENCE,
            "    heights = load_heights()",
            "    heights = _load()",
            "uses _load, which they do not get",
        ),
        (
            REFERENCE,
            "    return float(np.mean(heights > limit))\n    # END SOLUTION",
            "    limit = float(limit)\n    # END SOLUTION\n    return np.mean(heights > limit)",
            "given lines alone earn 100%",
        ),
        (
            REFERENCE,
            "return float(np.mean(heights > limit))\n    # END SOLUTION",
            "above = heights > limit\n    # END SOLUTION\n    return sum(above) / len(_load())",
            "uses _load, which they do not get",
        ),
        ("solutions/data/hieghts/more.csv", "", "", "more.csv is never read: its folder is that of no unit"),
        ("solutions/data/heights/answers.csv", "", "", "no task or lesson of heights names it"),
    ],
)
def test_verify_finds_what_is_wrongly_given(course, file, old, new, said):
    edit(course / file, old, new) if old else save(course / file, "")
    edit(
        course / REFERENCE, "def share_above", "def _load():\n    return load_heights()\n\n\ndef share_above"
    )
    done = run_cli("verify", "--course", course, "--exercise", "share_above")
    assert done.returncode == 1 and said in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("# END SOLUTION", "", "has no `# END SOLUTION`"),
        ("# BEGIN SOLUTION", "", "has no `# BEGIN SOLUTION`"),
        (
            "    heights = load",
            "    # BEGIN SOLUTON\n    # END SOLUTON\n    heights = load",
            "would give students",
        ),
        ("    heights = load", "    # start solution\n    # stop\n    heights = load", "would give students"),
        ("# END GIVEN", "", "has no `# END GIVEN`"),
        ("heights = load_heights()", "heights = load_heights()  # SOLUTION", "would give students"),
        (
            "    heights = load_heights()",
            "    # BEGIN GIVEN\n    x = 1\n    # END GIVEN",
            "top-level statements",
        ),
        ("    # END SOLUTION", "    # END SOLUTION\n# BEGIN GIVEN\n# SOLUTION\n# END GIVEN", "no SOLUTION"),
        (
            "    # BEGIN SOLUTION\n    return",
            "    x = (\n    # BEGIN SOLUTION\n    1)\n    return",
            "not valid Python",
        ),
    ],
)
def test_a_marker_that_could_give_away_a_solution_is_refused(course, old, new, said):
    edit(course / REFERENCE, old, new)
    with pytest.raises(UsageError, match=said):
        Course(course).unit("heights")


@pytest.mark.parametrize(
    ("name", "size", "said"),
    [
        ("heights/helpers.py", 1, "cannot be a data file"),
        ("warm_up/Heights.csv", 1, "would be one file"),
        ("heights/large.bin", 20 << 20, "larger than 20 MB"),
    ],
)
def test_a_file_that_cannot_be_given_is_refused(course, name, size, said):
    save(course / "solutions/data" / name, "x" * size)
    done = run_cli("start", course.parent / "work", "--course", course)
    assert done.returncode == 2 and said in done.stderr


def test_a_course_inherits_some_data_and_replaces_or_adds_other(home, stub, tmp_path):
    private = tmp_path / "private"
    assert run_cli("new", private, "--extends", home / "stats").returncode == 0
    assert run_cli("new", "heights.share_above", "--course", private).returncode == 0
    assert Course(private).unit("heights") == Course(home / "stats").unit("heights")
    save(private / "solutions/data/heights/more/notes.txt", "own")
    answer = stub.replace(GAP, f"assert open('more/notes.txt').read() == 'own'\n    {RIGHT}")
    assert mark(private, {"heights.py": answer}).status == "passed"
    save(private / DATA, "height_cm\n160\n190\n")
    answer = "def share_above(limit):\n    return ((160 > limit) + (190 > limit)) / 2"
    assert mark(private, {"heights.py": answer}).status == "passed"
