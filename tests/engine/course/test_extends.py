"""A course that extends another, through each command."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from pages import edit, save
from support import run_cli

from grader.course.folder import Course
from grader.errors import UsageError
from grader.grading.grader import Grader
from grader.learner.memory import rules_key
from grader.learner.solution import reference_code, worked_derivation
from grader.learner.study import open_workspace
from grader.learner.workspace import Workspace
from grader.proof.inherited import as_installed
from grader.publish.gradescope.running import grade_references
from grader.settings import Settings

CONTENTS, REFERENCES = "solutions/course.toml", "solutions/scale.py"
MARKING = "POINTS = 2\nHINTS = ('a', 'b', 'c')\n"
IMPORTS = "from hypothesis import given\nfrom grader.testing import *\n"
IMPORTS += "from grader.testing.strategies import reals\n"
PARENT = {
    CONTENTS: 'format = 1\ntitle = "Parent"\n[[units]]\nname = "scale"\nbanned = ["numpy.polyfit"]\n',
    REFERENCES: '''"""Scaling."""

import math

_FACTOR = 2


def grow(x):
    """Twice x.

    >>> grow(1.0)
    2.0
    """
    return _FACTOR * x


def grow_twice(x):
    """Four times x.

    >>> grow_twice(1.0)
    4.0
    """
    return grow(grow(x))
''',
    "solutions/marking/scale/grow.py": f'''{MARKING}from grader.authoring import mistake, reference
@mistake
def one_more(x):
    """One too many."""
    return reference.grow(x) + 1
''',
    "solutions/marking/scale/grow_twice.py": MARKING,
    "solutions/derivations/scale.md": "Notation.\n\n## `grow`\n\nOld.\n\n## `grow_twice`\n\nKept.\n",
    "tests/hidden/test_scale_more.py": f"""{IMPORTS}
@core("grow", cases=5)
@given(x=reals(1, 9))
def test_grow(x):
    assert_close(student(x), reference.grow(x), "it")

@core("grow_twice", cases=5)
@given(x=reals(1, 9))
def test_twice(x):
    assert_close(student(x), reference.grow(reference.grow(x)), "it")
""",
    "tests/public/test_scale.py": f"""{IMPORTS}
@core("grow")
def test_grow():
    assert_close(student(2.0), 4.0, "it")

@core("grow_twice")
def test_twice():
    assert_close(student(2.0), 8.0, "it")
""",
    "exercises/scale.md": "# The parent's lesson\n",
    "exercises/glossary.md": "# The parent's glossary\n",
}
CHILD = {
    CONTENTS: 'format = 1\nextends = "../parent"\n',
    REFERENCES: '''import numpy as np

_FACTOR = 3


def shrink(x):
    """A third of x.

    >>> shrink(3.0)
    1.0
    """
    return x / math.sqrt(_FACTOR**2)


def grow(x):
    """Three times x.

    >>> grow(1.0)
    3.0
    """
    return _FACTOR * x
''',
    "solutions/marking/scale/shrink.py": "POINTS = 1\n",
    "solutions/marking/scale/grow_twice.py": "POINTS = 7\n",
    "solutions/derivations/scale.md": "## `grow`\n\nNew.\n",
    "tests/hidden/test_scale.py": f'{IMPORTS}\n@core("shrink")\ndef test_shrink():\n    agrees(6.0)\n',
    "tests/public/test_scale.py": f"""{IMPORTS}
@core("grow")
def test_grow():
    assert_close(student(2.0), 6.0, "it")
""",
    "exercises/scale.md": "# The child's lesson\n",
}
RIGHT = (
    "def grow(x):\n    return 3 * x\ndef grow_twice(x):\n    return 4 * x\ndef shrink(x):\n    return x / 3\n"
)


@pytest.fixture
def child(tmp_path):
    for folder, files in (("parent", PARENT), ("child", CHILD)):
        for name, text in files.items():
            save(tmp_path / folder / name, text)
    return tmp_path / "child"


@pytest.fixture
def parent(child):
    return child.with_name("parent")


def marks(course, answer, **settings):
    with Grader(Settings(course, **settings)) as grader:
        return {item.name: item for item in grader.grade({"hw.py": answer.encode()}, "").exercises}


def scores(course, answer):
    return {name: item.score for name, item in marks(course, answer).items()}


def test_it_has_its_own_parts_and_inherits_the_rest(child):
    course = Course(child)
    unit = course.unit("scale")
    assert (course.title, unit.title, unit.banned) == ("Parent", "Scaling", ("numpy.polyfit",))
    assert [(item.name, item.points, len(item.hints)) for item in unit.exercises] == [
        ("grow", 2, 3),
        ("grow_twice", 7, 3),
        ("shrink", 1, 0),
    ]
    assert (
        unit.preamble == '"""Scaling."""\n\nimport math\n\nimport numpy as np' and "Three times" in unit.stub
    )
    assert "child's" in course.page("scale.md") and "parent's" in course.page("glossary.md")
    grow, twice, _ = unit.exercises
    assert [worked_derivation(course, item) for item in (grow, twice)] == [
        "Notation.\n\nNew.",
        "Notation.\n\nKept.",
    ]
    assert "Twice" not in reference_code(course, grow) and "_FACTOR = 3" in reference_code(course, grow)


def test_a_replaced_function_changes_no_inherited_exercise(child, parent):
    assert scores(child, RIGHT) == {"grow": 2, "grow_twice": 7, "shrink": 1}
    assert scores(parent, RIGHT) == {"grow": 0, "grow_twice": 2}
    assert len({marks(item, RIGHT)["grow_twice"].cases_fingerprint for item in (child, parent)}) == 1


def test_author_and_student_are_told_what_builds_on_a_replaced_function(child, tmp_path):
    proved = run_cli("verify", "--course", child, "--exercise", "grow_twice").stdout
    assert "Note on grow_twice: its marks are unchanged" in proved and "your version of grow." in proved
    assert run_cli("start", tmp_path / "work", "--course", child).returncode == 0
    twice, grow = (
        run_cli("solution", name, "--yes", cwd=tmp_path / "work") for name in ("grow_twice", "grow")
    )
    assert "another course's grow." in twice.stdout
    assert "Three times" in grow.stdout and "another course" not in grow.stdout


def test_an_inherited_mistake_follows_the_new_reference(child):
    assert marks(child, "def grow(x):\n    return 3 * x + 1")["grow"].mistake == "one_more"


def test_the_new_reference_stands_in_for_a_wrong_helper(child):
    answer = "def grow(x):\n    return 0\ndef shrink(x):\n    return grow(x) / 9"
    assert scores(child, answer) == {"grow": 0, "grow_twice": 0, "shrink": 1}


def test_own_checks_replace_those_of_one_exercise(child):
    only_at_twenty = "def grow(x):\n    return 3 * x\ndef grow_twice(x):\n    return 4 * x * (x == 20)"
    assert scores(child, only_at_twenty)["grow_twice"] == 0
    save(
        child / "tests/hidden/test_scale_more.py",
        f'{IMPORTS}@core("grow_twice")\ndef test_it():\n    agrees(20.0)',
    )
    assert scores(child, only_at_twenty) == {"grow": 2, "grow_twice": 7, "shrink": 0}


def test_a_new_unit_takes_no_inherited_test_file(child):
    edit(child / CONTENTS, '"\n', '"\n[[units]]\nname = "scale_more"\n')
    save(child / "solutions/scale_more.py", "")
    assert scores(child, RIGHT)["grow_twice"] == 7


def test_a_third_course_inherits_from_both(child):
    save(child / "term" / CONTENTS, 'format = 1\nextends = ".."\n')
    save(child / "term/solutions/marking/scale/shrink.py", "POINTS = 5")
    assert scores(child / "term", RIGHT) == {"grow": 2, "grow_twice": 7, "shrink": 5}


def test_units_are_added_moved_and_changed(tmp_path):
    entries = (
        '[[units]]\nname = "kernels"\nafter = "ridge"\n[[units]]\nname = "least_squares"\noptional = true\n'
    )
    save(tmp_path / CONTENTS, f'format = 1\nextends = "derivelab"\n{entries}')
    course, names = Course(tmp_path), Course().unit_names
    names.insert(names.index("ridge") + 1, "kernels")
    assert course.unit_names == names and "least_squares" in course.optional_units
    assert course.unit("least_squares") == Course().unit("least_squares")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('extends = "../child"', "cannot extend itself, but .*child extends .*parent extends .*child"),
        ('extends = "."', "cannot extend itself"),
        ('extends = "../gone"', "extends '../gone', but .*gone has no solutions/course.toml"),
        ('extends = "derivlab"', "Did you mean derivelab"),
        ('extends = ""', "must be"),
        ('extends = "C:\\new"', "forward slashes"),
        ("extends = 1", "cannot be read"),
        ("", "needs `title`"),
        ('title = "T"\nunits = [{ name = "a", after = "a" }]', "no other unit"),
    ],
)
def test_a_faulty_parent_is_named(child, parent, line, said):
    save(parent / CONTENTS, f"format = 1\n{line}")
    with pytest.raises(UsageError, match=said):
        Course(child)


def test_an_answer_can_read_neither_course(child, parent, isolation):
    for path in (child / REFERENCES, parent / REFERENCES):
        result = marks(child, f"def grow(x):\n    return open({str(path)!r}).read()", isolation=isolation)[
            "grow"
        ]
        assert "PermissionError" in result.message


def test_a_change_in_either_course_regrades_a_class(child, parent, tmp_path):
    save(tmp_path / "class/student_a.py", RIGHT)

    def score():
        assert (
            run_cli("grade-class", "class", "--out", "graded", "--course", child, cwd=tmp_path).returncode
            == 0
        )
        return json.loads((tmp_path / "graded/results/student_a.json").read_bytes())["score"]

    assert score() == 10
    edit(parent / REFERENCES, "_FACTOR = 2", "_FACTOR = 5")
    assert score() == 3
    edit(child / "solutions/marking/scale/shrink.py", "1", "4")
    assert score() == 6


def test_a_workspace_has_the_lessons_of_both_and_notices_the_parent(child, parent, tmp_path):
    work = tmp_path / "work"
    assert run_cli("start", work, "--course", child).returncode == 0
    assert (
        "child's" in (work / "exercises/scale.md").read_text() and (work / "exercises/glossary.md").exists()
    )
    save(work / "exercises/scale.py", RIGHT)
    assert run_cli("check", "scale", cwd=work).returncode == 0
    rules = rules_key(Workspace(work, Settings(child)))
    edit(parent / "tests/public/test_scale.py", "8.0", "8")
    assert rules_key(Workspace(work, Settings(child))) != rules


def test_the_course_s_own_folder_can_be_studied(tmp_path):
    save(tmp_path / CONTENTS, 'format = 1\nextends = "derivelab"\n')
    open_workspace(tmp_path, Settings())
    assert (tmp_path / "exercises/mle.py").read_text(encoding="utf-8") == Course().unit("mle").stub
    assert not (tmp_path / "exercises/mle.md").exists()


def test_a_handout_and_an_autograder_need_neither_folder(child, parent, tmp_path):
    assert run_cli("release", "--course", child, "--out", tmp_path / "hw").returncode == 0
    assert run_cli("gradescope", "--course", child, "--out", tmp_path / "a.zip").returncode == 0
    shutil.rmtree(child)
    shutil.rmtree(parent)
    assert not list((tmp_path / "hw").rglob("solutions"))
    save(tmp_path / "hw/exercises/scale.py", RIGHT)
    assert run_cli("check", "scale", cwd=tmp_path / "hw").returncode == 0
    edit(tmp_path / "hw/exercises/scale.py", "3 * x", "3 * x * (x == 1)")
    assert run_cli("check", "grow", cwd=tmp_path / "hw").returncode == 1

    source = tmp_path / "autograder/source"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(source)
    edit(source / "autograder.json", '"nobody"', "null")
    cases = sorted((source / "cases").iterdir())
    grade_references(source.parent)
    assert sorted((source / "cases").iterdir()) == cases and len(cases) == 3


def test_pytest_runs_own_and_inherited_checks(child, tmp_path):
    save(tmp_path / "hw.py", RIGHT.replace("4 * x", "9 * x"))
    command = [sys.executable, "-m", "pytest", "tests", "--import-mode=importlib", "--submission", "../hw.py"]
    done = subprocess.run(command, cwd=child, capture_output=True, text=True, timeout=300)
    assert "2 failed, 3 passed" in done.stdout and "inherited_test_scale_more.py::test_twice" in done.stdout


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("solutions/rigde.py", "Did you mean ridge?"),
        ("solutions/marking/mel/bernoulli_mle.py", "is never read"),
        ("tests/hidden/test_rigde.py", "is never read"),
    ],
)
def test_verify_reports_a_file_that_replaces_nothing(tmp_path, name, said):
    save(tmp_path / CONTENTS, 'format = 1\nextends = "derivelab"\n')
    done = run_cli("verify", "--course", tmp_path)
    assert done.returncode == 0 and "unchanged from derivelab: 12 units" in done.stdout
    save(tmp_path / name, "")
    done = run_cli("verify", "--course", tmp_path)
    assert done.returncode == 1 and said in done.stdout


@pytest.mark.parametrize(
    "name", ["solutions/marking/mle/bernoulli_mle.py", "tests/public/test_mle_more.py", "exercises/mle.md"]
)
def test_verify_skips_no_unit_that_is_changed(tmp_path, name):
    save(tmp_path / CONTENTS, 'format = 1\nextends = "derivelab"\n')
    save(tmp_path / name, "")
    assert set(Course().unit_names) - set(as_installed(Course(tmp_path))) == {"mle"}
