"""A stale verdict is a wrong mark, and a needless regrade is a slow loop."""

import pytest
from msgspec.structs import replace

from grader.learner.checker import Checker
from grader.learner.workspace import Workspace

NAME = "posterior_predictive"
HELPERS = """import math
from helpers import ONE

SCALE = 1

def kept(function):
    return function

def halved(function):
    return lambda *arguments: function(*arguments) / 2
"""


@pytest.fixture
def checker(learner):
    learner.solve()
    learner.answer("beta_posterior", "return a + heads, b + tails")
    learner.answer(
        NAME,
        "x, y = beta_posterior(heads, tails, a, b)",
        "return SCALE * ONE * float(open('factor.txt').read()) * x / (x + y)",
    )
    learner.edit("import math", HELPERS)
    learner.edit(f"def {NAME}", f"@kept\ndef {NAME}")
    (learner.root / "exercises/helpers.py").write_text("ONE = 1\n")
    (learner.root / "exercises/factor.txt").write_text("1")
    with learner.checker() as checker:
        assert {item.status for item in checker.verdicts(unit(checker)).exercises} == {"passed"}
        yield checker


def unit(checker):
    return checker.workspace.exercises_of("map_estimate")


def forgotten(checker):
    return {item.name for item in unit(checker)} - checker.recall(unit(checker)).keys()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("map_estimate.py", "x / (x + y)", "y / (x + y)"),
        ("map_estimate.py", "SCALE = 1", "SCALE = 2"),
        ("map_estimate.py", "SCALE = 1", "SCALE = 1\nSCALE += 1"),
        ("map_estimate.py", "@kept", "@halved"),
        ("map_estimate.py", "    return function\n", "    return halved(function)\n"),
        ("helpers.py", "ONE = 1", "ONE = 2"),
        ("factor.txt", "1", "2"),
    ],
)
def test_whatever_a_function_depends_on_regrades_it_and_nothing_else(learner, checker, file, old, new):
    learner.file = learner.file.with_name(file)
    learner.edit(old, new)
    assert checker.reload() == [file]
    assert forgotten(checker) == {NAME}
    assert [item.name for item in checker.verdicts(unit(checker)).exercises if item.status != "passed"] == [
        NAME
    ]


def test_a_changed_exercise_regrades_its_callers(learner, checker):
    learner.answer("beta_posterior", "return a + tails, b + heads")
    checker.reload()
    assert forgotten(checker) == {NAME, "beta_posterior"}


def test_a_later_definition_or_a_deleted_file_is_noticed(learner, checker):
    with learner.file.open("a") as file:
        file.write("\ndef beta_map(heads, tails, a, b):\n    return 0.5\n")
    checker.reload()
    assert "beta_map" in forgotten(checker)
    learner.file.unlink()
    checker.reload()
    assert {item.status for item in checker.verdicts(unit(checker)).exercises} == {"missing"}


def test_moved_code_keeps_its_verdict_unless_that_quotes_a_line(learner, checker):
    learner.answer("gaussian_mean_map", "return x[0][0]")
    checker.reload()
    line = int(checker.verdicts(unit(checker)).exercises[0].location.split()[-1])
    learner.edit("import math", "# a note\nimport math")
    with learner.checker() as later:
        assert forgotten(later) == {"gaussian_mean_map"}
        assert later.verdicts(unit(later)).exercises[0].location == f"map_estimate.py line {line + 1}"


def test_another_seed_or_damaged_memory_forgets_all(learner, checker):
    with Checker(Workspace(learner.root, replace(checker.workspace.settings, seed=1))) as reseeded:
        assert reseeded.recall(unit(checker)) == {}
    assert forgotten(learner.checker()) == set()
    (learner.root / ".derivelab/verdicts.json").write_bytes(b'{"format": 1, "exerc\xff')
    assert learner.checker().recall(unit(checker)) == {}


@pytest.mark.parametrize(
    "file",
    [
        "solutions/map_estimate.py",
        "solutions/marking/map_estimate/beta_map.py",
        "tests/hidden/test_map_estimate.py",
    ],
)
def test_a_changed_course_forgets_all(clone, file):
    with clone.checker() as checker:
        checker.verdicts(unit(checker))
    assert forgotten(clone.checker()) == set()
    with (clone.root / file).open("a") as source:
        source.write("# changed\n")
    assert clone.checker().recall(unit(checker)) == {}


def test_remembered_verdicts_need_no_numpy(learner):
    learner.run()
    done = learner.run("list", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "beta_map" in done.stdout and "msgspec" in done.stderr and " numpy\n" not in done.stderr
