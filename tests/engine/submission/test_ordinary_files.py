"""Files as students really save them get the score of the clean file."""

import json
import zipfile

import pytest
from homework import FIRST_TWO, PARTS, beta_map_doing, grade, lost, make_grader, notebook, one, source, zipped
from support import run_cli

from grader.settings import Limits
from grader.submission.finding import Submission

CLEAN = source().encode()
WRONG = "def beta_map(heads, tails, a, b):\n    return (heads + a) / (heads + tails + a + b)\n"


@pytest.fixture(scope="module")
def grader():
    with make_grader(limits=Limits(call_seconds=0.5)) as made:
        yield made


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "comment"),
    [("utf-8", "θ 😀"), ("utf-8-sig", "θ"), ("utf-16", "岭回归"), ("gbk", "岭回归"), ("cp1252", "déjà “vu”")],
)
def test_encodings_and_line_ends(grader, encoding, comment, newline):
    text = source(before=f"# {comment}\nNAME = '{comment}'").replace("    ", "\t").replace("\n", newline)
    submission = Submission({"hw.py": text.encode(encoding)}, grader.exercises, Limits())
    assert submission.sources.cells["hw.py"][0].text == text.replace(newline, "\n")
    assert (list(submission.definitions), submission.notes) == ([item.name for item in grader.exercises], [])


def test_a_coding_line_that_lies(grader):
    assert lost(grade(grader, "# -*- coding: gbk -*-\n" + source(before="θ = 1"))) == {}


def test_a_path_with_spaces_and_chinese_under_the_c_locale(tmp_path):
    path = tmp_path / "作业 一" / "Ridge (1).py"
    path.parent.mkdir()
    path.write_bytes(source(before="# 岭回归").encode("gbk"))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    done = run_cli("grade", path.parent, "--exercise", "beta_map", "--json", env=ascii_only)
    result = json.loads(done.stdout)
    assert (result["student"], result["score"]) == ("作业 一", 3)
    assert run_cli("grade", path.parent, "--exercise", "beta_map", env=ascii_only).returncode == 0


@pytest.mark.parametrize(
    "files",
    [
        {"Ridge (1).py": CLEAN},
        {"ridge.py.txt": CLEAN, "report.pdf": b"%PDF-1.4"},
        {"HW.PY": CLEAN, "notes.md": b"hello"},
        {"homework": CLEAN},
        {"script.ipynb": CLEAN},
        {"notebook.py": notebook(source())},
        {"really a zip.rar": zipped({"hw.py": CLEAN})},
        {"outer.zip": zipped({"a/inner.zip": zipped({"b/c/hw.py": CLEAN})})},
        {"windows.zip": zipped({"hw\\hw.py": CLEAN})},
        {"hw.py": CLEAN, "damaged.zip": b"PK\x03\x04junk"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_names_and_wrappings(grader, files):
    assert lost(grader.grade(files, "s")) == {}


def test_junk_is_ignored_in_zips_and_folders(grader, tmp_path):
    junk = ["__MACOSX/map_estimate.py", "._map_estimate.py", ".ipynb_checkpoints/map_estimate.py"]
    files = dict.fromkeys(junk, WRONG) | {f".venv/lib/{index}.py": "" for index in range(2100)}
    archive = zipped({"a/b/hw.py": CLEAN, **files})
    (tmp_path / "hw.zip").write_bytes(archive)
    zipfile.ZipFile(tmp_path / "hw.zip").extractall(tmp_path / "folder")
    for path in (tmp_path / "hw.zip", tmp_path / "folder"):
        result = grader.grade(path, "s")
        assert (lost(result), result.notes) == ({}, [])


def test_zip_names_that_are_not_utf8_are_readable(grader):
    archive = zipped({"XXXX.py": CLEAN}).replace(b"XXXX", "作业".encode("gbk"))
    assert "作业.py line" in one(grader.grade({"hw.zip": archive}, "s")).location


def test_stubs_beside_or_below_the_finished_answers(grader):
    stubs = {f"{unit.name}.py": unit.stub.encode() for unit in grader.course.units}
    result = grader.grade({**stubs, "zzz.py": CLEAN}, "s")
    assert (lost(result), result.notes) == ({}, [])
    assert lost(grade(grader, source(after=grader.course.exercise("beta_map").stub))) == {}


def test_untouched_stubs_score_nothing(grader):
    result = grader.grade({f"{unit.name}.py": unit.stub.encode() for unit in grader.course.units}, "s")
    assert (result.score, set(lost(result).values())) == (0, {"not_started"})


@pytest.mark.parametrize(
    ("chosen", "other"),
    [("map_estimate.py", "a.py"), ("hw.py", "old/hw.py"), ("hw (2).py", "hw.py"), ("hw-1.py", "hw.py")],
)
def test_of_two_finished_versions_a_rule_picks_one_and_a_note_names_both(grader, chosen, other):
    result = grader.grade({chosen: CLEAN, other: WRONG.encode()}, "s")
    assert lost(result) == {}
    assert any(f"{chosen} line" in note and f"{other} line" in note for note in result.notes)


@pytest.mark.parametrize(
    ("path", "line", "call"),
    [
        ("helpers.py", "from helpers import ratio", "ratio"),
        ("helpers.py", "from helpers import *", "ratio"),
        ("helpers.py", "import helpers as h", "h.ratio"),
        ("helpers.py", "from .helpers import ratio", "ratio"),
        ("helpers.py", "from . import helpers", "helpers.ratio"),
        ("helpers.py", "import importlib", "importlib.import_module('helpers').ratio"),
        ("lib/helpers.py", "from lib.helpers import ratio", "ratio"),
        ("lib/helpers.py", "from lib import helpers", "helpers.ratio"),
        ("lib/helpers.py", "import lib.helpers", "lib.helpers.ratio"),
        ("statistics.py", "from statistics import ratio", "ratio"),
        ("lib/__init__.py", "import lib", "lib.ratio"),
    ],
)
def test_a_helper_module(grader, path, line, call):
    helper = b"ONE = 1\ndef ratio(top, bottom):\n    return ONE * top / bottom\ninput()\n"
    answer = PARTS["beta_map"].replace("return (heads + (a - 1)) / (", f"return {call}(heads + (a - 1), ")
    files = {"hw.py": source(line, beta_map=answer).encode(), path: helper}
    assert lost(grader.grade(files, "s", grader.course.select(exercises=FIRST_TWO))) == {}


def test_a_messy_notebook(grader):
    cells = [
        "%matplotlib inline\n!pip install it's\nfiles = !ls\nnp.eye?\nimport numpy as np",
        "%%bash\necho hello",
        WRONG,
        "1 / 0",
        "this was not python",
        "%%time\n" + PARTS["beta_map"].replace("== 2:", "== (2\n% 5):"),
        "  " + PARTS["fit_polynomial"].strip().replace("\n", "\n  "),
        PARTS["ridge_closed_form"] + "%timeit ridge_closed_form(1, 2, 3)",
        "%%writefile ridge.py\nimport numpy as np\n"
        + PARTS["ridge_closed_form"]
        + PARTS["ridge_with_intercept"],
    ]
    result = grader.grade({"hw.ipynb": notebook(*cells, outputs=[{"data": "x" * 500_000}], metadata=3)}, "s")
    assert lost(result) == {}
    assert one(result).location == "hw.ipynb cell 6 line 3"
    assert any(note.startswith("hw.ipynb cell 2: the %%bash cell was skipped") for note in result.notes)
    assert any(note.startswith("hw.ipynb cell 5 line 1: SyntaxError") for note in result.notes)


@pytest.mark.parametrize("where", ["before", "after"])
@pytest.mark.parametrize(
    "line",
    [
        "name = input('Name? ')",
        "import matplotlib.pyplot as plt; plt.show()",
        "import sys; sys.exit(1)",
        "assert beta_map(1, 1, 1, 1) == 7",
        "data = np.loadtxt('absent.csv')",
        "import not_installed",
        "while True: pass",
        "import os; os._exit(0)",
        "beta_map = beta_map(1, 2, 3, 4)",
        "np.seterr(all='raise')",
    ],
)
def test_top_level_code_costs_nothing_and_gets_a_note(grader, line, where):
    text = source(**{where: line})
    result = grade(grader, text)
    assert lost(result) == {}
    number = text.split("\n").index(line) + 1
    assert any(note.startswith(f"hw.py line {number}: ") and "skipped" in note for note in result.notes)


@pytest.mark.parametrize(
    "setup",
    [
        "T = {}\nT['one'] = 1",
        "T = {}\nfor key in ['one']:\n    T[key] = 1",
        "T = {}\ndef fill():\n    T.update(one=1)\nfill()",
        "T = None\ndef fill():\n    global T\n    T = {'one': 1}\nfill()",
        "def fill():\n    global T\n    T = {'one': 1}\nfill()",
        "T = {}\ndef register(f):\n    T[f.__name__] = f()\n@register\ndef one():\n    return 1",
        "T = {}\nalias = T\nalias['one'] = 1",
        "if __name__ == '__main__':\n    T = {'one': 1}\n    input()",
        "T = {'one': 1}\nif __name__ == '__main__':\n    T = None",
        "T = {'one': 1}\nwhile T: pass",
        "T = {'one': 1}\nimport os\nT and os._exit(3)",
        "import json\nwith open('data/table.json') as file:\n    T = json.load(file)",
        "from dataclasses import dataclass\n@dataclass\nclass P:\n    one: int = 1\nT = vars(P())",
        "try:\n    from numba import njit\nexcept ImportError:\n    njit = lambda f: f\n"
        "T = njit(dict)(one=1)",
    ],
)
def test_setup_that_an_answer_needs_is_run(grader, setup):
    text = source(setup, beta_map=beta_map_doing("assert T['one'] == 1"))
    files = {"hw.py": text.encode(), "data/table.json": b'{"one": 1}'}
    assert lost(grader.grade(files, "s", grader.course.select(exercises=FIRST_TWO))) == {}


def test_prints_warnings_and_global_settings_inside_a_function(grader):
    noisy = beta_map_doing(
        "import warnings, sys",
        "print('debug 岭'); print('oops', file=sys.stderr); warnings.warn('careful')",
        "np.seterr(all='raise'); np.random.seed(1); np.set_printoptions(precision=1); breakpoint()",
    )
    result = grade(grader, source(beta_map=noisy))
    assert lost(result) == {}
    assert one(result).output == "debug 岭\noops\n"


@pytest.mark.parametrize(
    "broken",
    [
        "def beta_map(heads, tails, a, b):\n    return (heads + a\n",
        "def beta_map(heads, tails, a, b):\n    return max（heads，a）\n",
        "def beta_map(heads, tails, a, b):\n\tn = 1\n        return n\n",
        "def beta_map(heads, tails, a, b)\n    return 1\n",
        "def beta_map（heads, tails, a, b）：\n    return 1\n",
        'def beta_map(heads, tails, a, b):\n    """Never closed\n    return 1\n',
        "def beta_map(heads, tails, a, b):\n    n = 1\nreturn n\n",
        "def beta_map(heads, tails, a, b):\n    n = 1\nm = 2\n    return n\n",
        "def beta_map(heads, tails, a, b):\n",
        "def beta_map(heads, tails, a, b):\n    break\n",
        "def beta_map(heads, tails, a, b):\n    return 1\0\n",
        "@staticmethod\ndef beta_map(heads, tails, a, b):\n    return [1,\n",
        "def helper(x):\n    return (x\ndef beta_map(heads, tails, a, b):\n    return helper(1)\n",
    ],
)
@pytest.mark.parametrize("last", [False, True])
def test_a_syntax_error_costs_one_exercise(grader, broken, last):
    documented = PARTS["fit_polynomial"].replace(":\n", ':\n    """A docstring."""\n')
    text = source(after=broken, beta_map="") if last else source(beta_map=broken, fit_polynomial=documented)
    result = grade(grader, text)
    assert lost(result) == {"beta_map": "error"}
    quoted = one(result).message.partition("\n\n")[0]
    assert quoted.startswith("hw.py line ") and quoted.endswith("^")


def test_a_caret_stands_under_the_fault(grader):
    result = grade(grader, source(beta_map="def beta_map(heads, tails, a, b):\n    return heads，a\n"))
    assert one(result).message.split("\n")[1:3] == ["return heads，a", "            ^"]


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("def beta_map", "def beta_MAP", "missing", "beta_MAP, at hw.py line 4"),
        ("def beta_map", "def betamap_", "missing", "betamap_"),
        ("tails, a, b)", "tails, a)", "error", "signature"),
        ("tails, a, b)", "tails, a, b, c)", "error", "signature"),
        ("heads, tails, a, b)", "a, b, tails, heads)", "failed", "another order"),
        ("return ", "result = ", "failed", "`return`"),
    ],
)
def test_a_slip_in_one_function_is_named(grader, old, new, status, said):
    result = grade(grader, source(beta_map=PARTS["beta_map"].replace(old, new)), *FIRST_TWO)
    assert lost(result) == {"beta_map": status}
    assert said in one(result).message and one(result).score <= one(result).max_score / 2


def test_renamed_and_extra_optional_parameters_are_fine(grader):
    renamed = PARTS["beta_map"].replace("heads", "H").replace("a, b)", "a, b, verbose: Absent = False)")
    assert lost(grade(grader, source(beta_map=renamed))) == {}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hw.py", b"", "empty"),
        ("hw.py", b"%PDF-1.7 ...", "PDF"),
        ("hw.rar", b"Rar!\x1a\x07\x00", "RAR"),
        ("hw.zip", zipped({"hw.py": CLEAN})[:-30], "damaged"),
        (
            "hw.zip",
            zipped({"hw.py": CLEAN}).replace(b"\x14\x00\x00\x00\x08", b"\x14\x00\x01\x00\x08"),
            "encrypted",
        ),
        ("hw.zip", zipped({}), "no files"),
        ("hw.ipynb", notebook(source())[:-20], "damaged notebook"),
        ("hw.py", b"print('hello')", "none of the exercises"),
        ("hw.py", bytes(range(256)) * 20, "none of the exercises"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_a_flagged_zero_with_its_cause(grader, name, content, cause):
    result = grader.grade({name: content}, "s")
    assert (result.score, set(lost(result).values())) == (0, {"missing"})
    assert cause in " ".join(result.attention)
