import json

import pytest

from grader.course.folder import Course
from grader.errors import UsageError
from grader.learner.reset import reset

STUB = Course().exercise("beta_map").stub + "\n"
ABOVE = "# mine: café\nimport math\n\n\ndef beta_posterior(heads, tails, a, b):\n    return 1\n\n\n"
BELOW = "\n\n# about the weight\ndef prior_weight(n, a, b):\n    return (2  # broken too\n"
HEAD = "def beta_map(heads, tails, a, b):\n"


def backups(learner):
    return [path.read_bytes() for path in sorted((learner.root / ".derivelab" / "backups").glob("*"))]


@pytest.mark.parametrize(
    "attempt",
    [
        HEAD + "    return 1\n",
        HEAD + "    return 1\n    # return 2\n",
        HEAD + "    return (1 +\n",
        HEAD + '    """unclosed\n    return 1\n',
        HEAD + "    x = 1\nreturn x\n",
        HEAD + "    x = 1\n\treturn x\n",
        HEAD + "    return 'a\x0cb'\n",
        HEAD,
        "def beta_map(heads, tails\n    return 1\n",
        "@staticmethod\n" + HEAD + "    return 1\n",
        "beta_map = lambda *_: 1\n",
        HEAD + "    return 1\n" + HEAD + "    return 2\n",
    ],
)
def test_only_that_function_is_replaced(learner, attempt):
    before = (ABOVE + attempt + BELOW).encode()
    learner.file.write_bytes(before)
    reset(learner.workspace(), "beta_map")
    assert learner.file.read_bytes().decode() == ABOVE + STUB + BELOW
    assert backups(learner) == [before]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "cp1252"])
def test_encoding_and_line_endings_are_kept(learner, encoding):
    def saved(middle):
        return (ABOVE + middle + BELOW).replace("\n", "\r\n").encode(encoding)

    learner.file.write_bytes(saved(HEAD + "    return 1\n"))
    reset(learner.workspace(), "beta_map")
    assert learner.file.read_bytes() == saved(STUB)


def test_every_backup_is_kept_and_a_stub_needs_none(learner):
    fresh, attempts = learner.file.read_bytes(), []
    for body in ("return 1", "return 2"):
        learner.answer("beta_map", body)
        attempts.append(learner.file.read_bytes())
        assert learner.run("reset", "beta_map").returncode == 0
    assert "already" in reset(learner.workspace(), "beta_map")
    assert backups(learner) == attempts and learner.file.read_text(encoding="utf-8") == fresh.decode()


def test_a_lost_function_or_file_comes_back(learner):
    fresh = learner.file.read_bytes()
    learner.file.write_bytes(ABOVE.encode())
    reset(learner.workspace(), "beta_map")
    assert learner.file.read_bytes().decode() == ABOVE + STUB
    learner.file.unlink()
    reset(learner.workspace(), "beta_map")
    assert learner.file.read_bytes() == fresh


def test_another_exercise_is_never_swept_away(learner):
    text = HEAD + "    return 1\n    def prior_weight(n, a, b):\n        return 2\n"
    learner.file.write_text(text)
    with pytest.raises(UsageError, match="prior_weight is indented inside beta_map"):
        reset(learner.workspace(), "beta_map")
    assert learner.file.read_text() == text


def test_a_copy_that_takes_over_is_named(learner):
    learner.answer("beta_map", "return 1")
    learner.file.with_name("old.py").write_text(HEAD + "    return 2\n")
    assert "old.py line 1" in reset(learner.workspace(), "beta_map")


def test_a_notebook_changes_in_one_cell(handout, released):
    mine = {
        "cell_type": "code",
        "id": "x",
        "metadata": {"tags": ["θ"]},
        "outputs": [{"text": "1"}],
        "source": "%ls\n1",
    }
    notebook, fresh = (
        json.loads(handout.file.read_bytes()),
        json.loads((released / "exercises" / handout.file.name).read_bytes()),
    )
    for item in (notebook, fresh):
        item["cells"].append(mine)
    handout.file.write_text(json.dumps(notebook))
    assert handout.run("reset", "beta_map").returncode == 0
    assert json.loads(handout.file.read_bytes()) == fresh
    assert json.loads(backups(handout)[0]) == notebook


def test_a_notebook_gets_a_lost_cell_back(handout):
    handout.edit("def beta_map", "def renamed")
    cells = json.loads(handout.file.read_bytes())["cells"]
    reset(handout.workspace(), "beta_map")
    *kept, added = json.loads(handout.file.read_bytes())["cells"]
    assert kept == cells and "".join(added["source"]) + "\n" == STUB
    assert added["id"] not in [cell["id"] for cell in cells]


def test_a_damaged_notebook_is_left_alone(handout):
    damaged = handout.file.read_bytes()[:-500]
    handout.file.write_bytes(damaged)
    with pytest.raises(UsageError, match="left alone"):
        reset(handout.workspace(), "beta_map")
    assert handout.file.read_bytes() == damaged
