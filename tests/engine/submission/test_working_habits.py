"""What is left in a file by the way that it was written and exported costs no marks."""

import ast
import io
import zipfile

import pytest
from homework import PARTS, RIDGE, beta_map_doing, grade, lost, make_grader, notebook, one, source, zipped
from support import reference_source

from grader.settings import Limits
from grader.submission.finding import Submission
from grader.submission.planning import plan

BETA_MAP, *OTHERS = PARTS.values()


@pytest.fixture(scope="module")
def grader(isolation):
    with make_grader(isolation=isolation) as made:
        yield made


@pytest.fixture(scope="module")
def any_grader():
    """For what is settled before a worker starts, and so cannot depend on its isolation."""
    with make_grader() as made:
        yield made


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("", "sum([1])", "if __name__ == '__main__':\n    sum = 0"),
        ("", "max(1, 2)", "for max in range(3):\n    pass"),
        ("", "pass", "n, p = 3, 0.5\nnp = n * p"),
        ("def mse(a):\n    return a", "mse(1)", "mse, other = mse(1), 2"),
        ("from math import gamma", "'Scaled by gamma.'; assert gamma == 2", "gamma = 2"),
        ("max = 10", "assert max == 10", ""),
        ("TWO = ONE + 1\ndef f(x=TWO):\n    return x", "assert f() == 2", "ONE = 1"),
        ("T = np.zeros((1, 1))\nnp.fill_diagonal(T, 1)", "assert T[0, 0] == 1", ""),
        ("T = [[]]\ndef fill(row):\n    row.append(1)\nfill(T[0])", "assert T == [[1]]", ""),
        ("try:\n    import pandas\n    import math\nexcept ImportError:\n    print('No')", "math.pi", ""),
        (
            "import contextlib\nsp = None\nwith contextlib.suppress(ImportError):\n    import scipy as sp",
            "assert sp is None",
            "",
        ),
        ("import importlib.util", "assert importlib.util.find_spec('scipy') is None", ""),
        ("import sys", "sys.stdout.buffer.write(b'x'); display(heads)", ""),
        ("  import math", "math.pi", ""),
        ("ONE = 1\n    stray words", "assert ONE == 1", ""),
        ('"""A text cell.\n\nLet $\\xi$ be noise.\n"""', "pass", '"""Another\none."""'),
    ],
)
def test_code_around_the_answers(grader, before, line, after):
    assert lost(grade(grader, source(before, after, beta_map=beta_map_doing(line)))) == {}


def test_a_class_built_on_a_forbidden_library_is_named_as_that(grader):
    text = source(
        "from sklearn.base import Base\nclass Own(Base):\n    pass", beta_map=beta_map_doing("Own()")
    )
    assert lost(grade(grader, text)) == {"beta_map": "forbidden"}


@pytest.mark.parametrize(
    "cells",
    [
        ["LOG = np.log(2)", beta_map_doing("LOG + 1"), *OTHERS, "import numpy as np"],
        ["%pylab inline", *PARTS.values()],
        ["%run tools.py", beta_map_doing("tool()"), *OTHERS],
        ["import numpy as np", *PARTS.values(), "from ridge import *"],
    ],
    ids=["out of order", "pylab", "run", "stubs imported last"],
)
def test_a_notebook_as_it_was_left(grader, cells):
    files = {
        "hw.ipynb": notebook(*cells),
        "tools.py": b"import numpy as np\ndef tool():\n    pass\n",
        "ridge.py": grader.course.unit("ridge").stub.encode(),
    }
    assert lost(grader.grade(files, "s")) == {}


@pytest.mark.parametrize(
    "exported",
    [
        f"get_ipython().run_cell_magic('time', '', {BETA_MAP!r})",
        "# Commented out IPython magic to ensure Python compatibility.\n# %%time"
        + BETA_MAP.replace("\n", "\n# "),
    ],
    ids=["Jupyter", "Colab"],
)
def test_a_timed_cell_in_an_exported_script(any_grader, exported):
    assert lost(grade(any_grader, source(beta_map=exported))) == {}


@pytest.mark.parametrize(
    "experiment",
    [
        "for i in range(9):\n    beta_map(1, 2, 3, slow())",
        "print(slow() * LOG, np.exp(LOG))",
        "scaled(slow())",
        "for beta_map in slow():\n    pass",
    ],
)
def test_an_experiment_that_only_reads_what_an_answer_needs_is_not_run(any_grader, experiment):
    setup = "LOG = np.log(2)\nSEEN = {}\ndef scaled(x):\n    return max(x, LOG) / LOG"
    text = source(setup, experiment, beta_map=beta_map_doing("SEEN[heads] = scaled(1)"))
    submission = Submission({"hw.py": text.encode()}, any_grader.exercises, Limits())
    run = [item.text for item in plan(submission, PARTS).statements]
    assert "LOG = np.log(2)" in run and experiment not in run


@pytest.mark.parametrize("header", ["Def helper(x):", "helper(x):", "if __name__ == '__main__':"])
def test_a_broken_block_does_not_take_the_function_above_it(any_grader, header):
    looping = BETA_MAP.replace("    return", "    while True:\n        return")
    assert lost(grade(any_grader, source(beta_map=f"{looping}\n{header}\n    return (1\n"))) == {}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace('"""', "", 1),
        lambda text: "".join(text.rsplit('"""', 1)),
        lambda text: text + "\n    '''an old attempt",
        lambda text: text + " + (1",
    ],
    ids=["unopened", "unclosed", "left open below", "bracket"],
)
def test_two_syntax_errors_among_real_docstrings(any_grader, spoil):
    text = reference_source("ridge")
    functions = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}
    own = [ast.get_source_segment(text, functions[name]) for name in ("ridge_gradient", "linear_log_joint")]
    for function in own:
        text = text.replace(function, spoil(function))
    submission = Submission({"ridge.py": text.encode()}, any_grader.course.unit("ridge").exercises, Limits())
    broken = {name for name, answer in submission.definitions.items() if answer.statement.error}
    assert broken == {"ridge_gradient", "linear_log_joint"}
    assert len(submission.definitions) == len(any_grader.course.unit("ridge").exercises)


def test_a_zipped_environment_of_any_name_is_ignored(any_grader):
    buffer = io.BytesIO(zipped({"hw/hw.py": source(), "hw/env/pyvenv.cfg": ""}))
    with zipfile.ZipFile(buffer, "a") as archive:
        link = zipfile.ZipInfo("hw/env/bin/python")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "python3")
    assert lost(any_grader.grade({"hw.zip": buffer.getvalue()}, "s")) == {}


def test_a_whole_checkout_earns_nothing_from_its_solutions(any_grader):
    files = {"c/solutions/ridge.py": source(), "c/exercises/map_estimate.py": BETA_MAP}
    assert lost(any_grader.grade({"hw.zip": zipped(files)}, "s")) == {}
    result = any_grader.grade({"hw.zip": zipped(files | {"c/tests/hidden/test_ridge.py": "pass"})}, "s")
    assert lost(result) == dict.fromkeys(PARTS.keys() - {"beta_map"}, "missing")
    assert "exercises/" in one(result).location and "solutions/" in result.notes[0]


@pytest.mark.parametrize(
    ("parameters", "between", "call"),
    [
        ("X, y, alpha", "solve = ridge_closed_form", "solve(A, b, alpha)"),
        ("X, y, alpha", "WAYS = {'exact': ridge_closed_form}", "WAYS['exact'](A, b, alpha)"),
        ("X, y, alpha", "def fit(*a, by=ridge_closed_form):\n    return by(*a)", "fit(A, b, alpha)"),
        ("alpha, X, y", "", "ridge_closed_form(alpha, A, b)"),
        ("X, y, alpha, *, verbose=False", "", "ridge_closed_form(A, b, alpha, verbose=False)"),
        ("X, y, alpha=1.0", "", "ridge_closed_form(A / alpha**0.5, b / alpha**0.5)"),
    ],
)
def test_credit_follows_however_the_wrong_function_is_reached(grader, parameters, between, call):
    wrong = f"def ridge_closed_form({parameters}):\n    return 0 * X[0]\n{between}"
    caller = (
        "def ridge_with_intercept(X, y, alpha):\n    A, b = X - X.mean(axis=0), y - y.mean()\n"
        f"    w = {call}\n    return y.mean() - X.mean(axis=0) @ w, w"
    )
    result = grade(grader, source(ridge_closed_form=wrong, ridge_with_intercept=caller), *RIDGE)
    assert lost(result) == {"ridge_closed_form": "failed"}


@pytest.mark.parametrize(
    "before",
    [
        "This is my report, and it is long.\n" * 1500,
        "!ls\n" * 2000,
        "a0 = 1\n" + "".join(f"a{index + 1} = [a{index}]\n" for index in range(2000)) + "T = a2000",
        "T = []; " + "T.append(1); " * 2000,
    ],
    ids=["prose", "shell lines", "a chain", "semicolons"],
)
def test_a_great_many_lines_above_the_answers(any_grader, before):
    assert lost(grade(any_grader, source(before, beta_map=beta_map_doing("heads < 0 and T")))) == {}
