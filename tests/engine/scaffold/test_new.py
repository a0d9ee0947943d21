"""`grader new`."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest
from pages import edit, files_in, follow, save
from support import run_cli

from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.course.reading import read_source
from grader.scaffold import changes

CONTENTS = "solutions/course.toml"


@pytest.fixture
def course(tmp_path):
    assert run_cli("new", tmp_path / "my course").returncode == 0
    return tmp_path / "my course"


@pytest.fixture
def private(tmp_path):
    assert run_cli("new", tmp_path / "private", "--extends", "derivelab").returncode == 0
    return tmp_path / "private"


def add(course, *targets):
    for target in targets:
        done = run_cli("new", *target.split(), "--course", course)
        assert done.returncode == 0, done.stderr
    return done.stdout


def test_several_in_a_row_are_sound_and_can_be_given_out(course, tmp_path):
    # The unit warm_up_b starts like the name of the first unit's new test file.
    add(course, "warm_up.b_mean", "warm_up_b.mean", "proofs.derive_one", "warm_up.best --derivation")
    done = run_cli("verify", "--course", course)
    assert done.stdout.startswith("Sound") and "3 exercises" in done.stdout and "2 derivations" in done.stdout
    assert run_cli("release", "--course", course, "--derivations", "--out", tmp_path / "hw").returncode == 0
    checked = json.loads(run_cli("check", "proofs", "warm_up", "--json", cwd=tmp_path / "hw").stdout)
    assert [item["status"] for item in checked["exercises"]] == ["not_started"] * 4


def test_inside_a_course_no_command_takes_the_installed_one_in_silence(course):
    assert run_cli("build", cwd=course / "solutions").stdout == "exercises/warm_up.py is up to date.\n"
    assert "1 exercise, 3 checks" in run_cli("verify", "--unit", "warm_up", cwd=course).stdout
    graded = run_cli("grade", "solutions/warm_up.py", "--unit", "warm_up", cwd=course)
    assert "Using derivelab's own course" in graded.stderr and "add --course .\n" in graded.stderr


def test_plain_pytest_finds_all_its_checks_and_derivations(course):
    add(course, "warm_up.derive_one")
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True, timeout=300)
    assert "5 tests collected" in done.stdout and "test_derivation[derive_one]" in done.stdout


def test_it_names_the_files_to_edit_and_commands_that_can_be_pasted(course):
    said = run_cli("new", "energy.kinetic", "--course", course.name, cwd=course.parent).stdout
    edits, commands = said.split("Edit:\n")[1].split("\nNext:\n")
    files = [line.strip() for line in edits.splitlines()[::2]]
    assert len(files) == 5 and all((course.parent / name).is_file() for name in files)
    assert "grader verify --exercise kinetic --course 'my course'" in commands.replace('"', "'")


def test_inside_a_course_it_needs_no_flag(course):
    assert run_cli("new", "energy.kinetic", cwd=course / "tests").returncode == 0
    assert Course(course).exercise("kinetic").unit == "energy"


@pytest.mark.parametrize(
    "text",
    [
        '# Mine\nformat = 1  # keep\ntitle = "é"\n\n[[units]]\nname = "warm_up" # first\n# no line end',
        '\ufeffformat = 1\r\ntitle = "T"\r\n# Mine\r\n[[units]]\r\nname = "warm_up"\r\n',
        'format = 1\ntitle = "T"\nunits = [\n  { name = "warm_up" },  # Mine\n]\n',
    ],
)
def test_the_contents_keep_their_comments_and_line_endings(course, text):
    (course / CONTENTS).write_bytes(text.encode())
    (course / CONTENTS).chmod(0o600)
    mode = (course / CONTENTS).stat().st_mode
    add(course, "energy.kinetic")
    after = (course / CONTENTS).read_bytes().decode()
    assert Course(course).unit_names == ["warm_up", "energy"]
    assert set(text.split("\n")) <= set(after.split("\n")) and (course / CONTENTS).stat().st_mode == mode
    assert after.count("\r\n") in (0, after.count("\n"))


def test_a_reference_file_keeps_all_that_it_had_and_gets_its_import(course):
    own = '"""Mine."""\n\nimport math  # why\n\n\n'
    own += 'def weighted_average(x):\n    """Task."""\n    return x\n# end'
    save(course / "solutions/warm_up.py", own)
    add(course, "warm_up.second")
    with_import = own.replace("# why\n", "# why\nimport numpy as np\n")
    assert read_source(course / "solutions/warm_up.py").startswith(f"{with_import}\n\n\ndef second(")


def test_a_unit_that_is_listed_and_has_no_files_yet_gets_them(course):
    edit(
        course / CONTENTS,
        'name = "warm_up"',
        'name = "warm_up"\n[[units]]\nname = "energy"\n[[units]]\nname = "heat"',
    )
    add(course, "energy.kinetic")
    assert [item.name for item in Course(course).unit("energy").exercises] == ["kinetic"]
    assert (course / CONTENTS).read_text().count("energy") == 1


def test_a_learner_s_work_in_the_stubs_is_left_alone(course):
    edit(course / "exercises/warm_up.py", "raise NotImplementedError", "return 1")
    assert "holds someone's work" in add(course, "warm_up.second")
    assert "return 1" in (course / "exercises/warm_up.py").read_text()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("warm_up.weighted_average", "is taken"),
        ("other.Weighted_Average", "is taken"),
        ("Warm_up.mean", "is taken"),
        ("other.warm_up", "is taken"),
        ("weighted_average.mean", "is taken"),
        ("same.same", "another name than its unit"),
        ("warm_up", "not of the form UNIT.EXERCISE"),
        ("warm_up.", "cannot name an exercise"),
        ("warm_up.a.b", "cannot name an exercise"),
        ("warm_up._hidden", "cannot name an exercise"),
        ("warm_up.größe", "cannot name an exercise"),
        (f"warm_up.{'x' * 300}", "at most 60"),
        ("a/b.mean", "cannot name a unit"),
        ("../up.mean", "cannot name a unit"),
        ("warm_up.lambda", "keyword"),
        ("warm_up.sum", "Python's own sum"),
        ("warm_up.reference", "marking file uses"),
        ("warm_up.nul", "Windows"),
        ("random.mean", "would hide the Python module"),
        ("glossary.mean", "for other files"),
        ("warm_up.mine", "is in the way"),
        ("warm_up_more.mean", "would take"),
        ("warm_up --lesson", "already has a lesson"),
        ("warm_up.mean --extends derivelab", "for a new course"),
    ],
)
def test_a_bad_or_taken_name_changes_nothing(course, words, said):
    save(course / "tests/public/test_warm_up__mine.py", "# mine")
    save(course / "tests/hidden/test_warm_up_more.py", "# mine")
    before = files_in(course.parent)
    done = run_cli("new", *words.split(), "--course", course)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and said in done.stderr
    assert files_in(course.parent) == before


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["my course"], "is a course already"),
        (["notes.txt/course"], "notes.txt"),
        (["./notes.txt"], "is a file"),
        (["work"], "is in the way"),
        (["energy.kinetic"], "Give --course DIR"),
        (["energy.kinetic", "--course", "work"], "is not a course"),
        (["fresh", "--extends", "nowhere"], "nowhere is not a course"),
        (["fresh", "--title", "two\nlines"], "one line"),
        ([""], "Name a folder"),
    ],
)
def test_a_bad_folder_changes_nothing(course, words, said):
    save(course.parent / "notes.txt", "mine")
    save(course.parent / "work/exercises/mine.py", "mine")
    before = files_in(course.parent)
    done = run_cli("new", *words, cwd=course.parent)
    assert done.returncode == 2 and said in done.stderr and files_in(course.parent) == before


def test_a_folder_with_other_files_can_become_a_course(tmp_path):
    save(tmp_path / "README.md", "mine")
    assert run_cli("new", ".", "--title", 'A "B" \\ @NAME@ 统计', cwd=tmp_path).returncode == 0
    assert (Course(tmp_path).title, (tmp_path / "README.md").read_text()) == ('A "B" \\ @NAME@ 统计', "mine")


@pytest.mark.parametrize("writes", range(6))
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_leaves_nothing_half_made(course, monkeypatch, writes, error):
    write, count, before = changes.write_keeping_mode, iter(range(99)), files_in(course)

    def failing(path, content):
        if next(count) == writes:
            raise error
        write(path, content)

    monkeypatch.setattr(changes, "write_keeping_mode", failing)
    assert run_cli("new", "energy.kinetic", "--course", course).returncode
    assert files_in(course) == before


def test_a_run_that_was_killed_can_be_repeated(course):
    contents = (course / CONTENTS).read_bytes()
    add(course, "energy.kinetic")
    whole = files_in(course)
    (course / CONTENTS).write_bytes(contents)  # it is written last
    add(course, "energy.kinetic")
    assert files_in(course) == whole


def test_a_parent_is_named_so_that_both_can_be_moved(course, tmp_path):
    assert run_cli("new", "term/two", "--extends", course.name, cwd=tmp_path).returncode == 0
    assert tomllib.loads((tmp_path / "term/two" / CONTENTS).read_text())["extends"] == "../../my course"
    for name in ("term", course.name):
        shutil.move(tmp_path / name, tmp_path / "moved" / name)
    assert Course(tmp_path / "moved/term/two").unit_names == ["warm_up"]


def test_a_copy_is_the_same_exercise_on_the_same_cases(private):
    add(private, "map_estimate.beta_map", "map_estimate.derive_beta_map", "map_estimate --lesson")
    ours, theirs = Course(private), Course()
    assert ours.unit("map_estimate", True) == theirs.unit("map_estimate", True)
    assert ours.page("map_estimate.md") == theirs.page("map_estimate.md")
    exercise = ours.exercise("beta_map")
    assert all(map(ours.layers.is_own, [*ours.check_files(exercise, "hidden"), ours.marking_file(exercise)]))
    copied, original = (CaseStore(item, "both", 0).get(exercise) for item in (ours, theirs))
    assert [check.cases for check in copied.checks] == [check.cases for check in original.checks]
    assert copied.mistakes == original.mistakes
    assert "prior_weight" not in "".join(map(read_source, private.glob("[st]*/**/*.py")))
    assert "is taken" in run_cli("new", "map_estimate.beta_map", "--course", private).stderr


def test_a_copy_keeps_what_was_replaced_before(private):
    save(private / "solutions/marking/map_estimate/beta_map.py", "POINTS = 10\n")
    add(private, "map_estimate.beta_map")
    assert Course(private).exercise("beta_map").points == 10
    assert run_cli("new", private.parent / "third", "--extends", private).returncode == 0
    add(private.parent / "third", "map_estimate.beta_map")
    assert Course(private.parent / "third").exercise("beta_map") == Course(private).exercise("beta_map")


def test_the_page_on_extending_can_be_followed(tmp_path):
    follow("authoring-extending.md", tmp_path)
    handout = Course(tmp_path / "hw2")
    assert handout.exercise("beta_map").points == 10 and handout.exercise("class_average").unit == "mle"
