"""Answers are found wherever they were written, and the student is told what was chosen and why."""

import html
import json
import textwrap

import numpy as np
import pytest
from homework import PARTS, beta_map_doing, grade, lost, make_grader, notebook, one, source

from grader.course.folder import Course
from grader.grading.grader import Grader
from grader.marking.source import result_without_running
from grader.settings import Limits, Settings
from grader.submission.finding import Submission
from grader.submission.notes import numpy_notes
from grader.submission.numpy_names import REMOVED
from grader.submission.planning import plan

EXERCISE = Course().exercise("beta_map")
RIGHT = PARTS["beta_map"].lstrip()
WRONG = "def beta_map(heads, tails, a, b):\n    return (heads + a) / (heads + tails + a + b)\n"
PDF = {"report.pdf": b"%PDF-1.4"}


@pytest.fixture(scope="module")
def grader():
    with Grader(Settings(exercises=("beta_map",))) as made:
        yield made


def encoded(files):
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


def read(files):
    return Submission(encoded(files), [EXERCISE], Limits())


def graded_text(submission):
    statement = submission.definitions["beta_map"].statement
    return statement.error or statement.text + "\n"


def cells_of(*kinds_and_texts):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in kinds_and_texts]})


@pytest.mark.parametrize(
    "text",
    [
        RIGHT + "\u00a0\n",
        RIGHT + "\u3000\n",
        RIGHT.replace(" ", "\u00a0"),
        RIGHT.replace("    ", "\u3000\u3000", 1),
        RIGHT.replace("beta_map", "beta\u200b_map").replace("==", "=\u2060="),
        "x = 1\n\ufeff" + RIGHT.replace(":\n", ":\u200e\n"),
    ],
    ids=range(6),
)
def test_code_is_read_as_it_looks(text):
    submission = read({"hw.py": text})
    assert graded_text(submission) == RIGHT
    assert "invisible" in submission.notes[0]


def test_an_invisible_character_in_a_string_is_kept(grader):
    assert lost(grade(grader, beta_map_doing("assert\u00a0ord('\u200b') == 0x200B"))) == {}


@pytest.mark.parametrize(("coding", "name"), [("latin-1", "côté"), ("koi8-r", "доля"), ("shift_jis", "表")])
def test_a_coding_line_is_followed(coding, name):
    text = beta_map_doing(f"{name}=1")
    assert graded_text(read({"hw.py": f"#!python\n# coding: {coding}\n{text}".encode(coding)})) == text


@pytest.mark.parametrize(
    "line",
    [
        """assert f"<{dict(k=1)["k"]:>{2}}|{{x}}>" == '< 1|{x}>'""",
        r"""assert f'{"\n".join("ab")}{''}{'#é'}' == 'a\nb#é'""",
    ],
)
def test_the_f_strings_of_python_3_12(grader, line):
    result = grade(grader, beta_map_doing(line))
    assert lost(result) == {} and line in one(result).source


def test_other_newer_syntax_passes_or_is_named(grader):
    result = one(grade(grader, RIGHT.replace("beta_map(", "beta_map[T](")))
    assert result.status == "passed" or "Python 3.12" in result.message


def test_a_marimo_notebook(grader):
    text = (
        "import marimo\napp = marimo.App()\n\nwith app.setup:\n    ONE = 1\n\n\n"
        "@app.cell(hide_code=True)\ndef _(\n    two,\n):\n"
        + textwrap.indent(beta_map_doing("assert two() + math.cos(0) == 3"), "    ")
        + "    return (\n        beta_map,\n    )\n\n\n@app.function\ndef two():\n    return 2 * ONE\n\n\n"
        "@app.cell\ndef _():\n    import math\n    input()\n    return (math,)\n"
    )
    result = grade(grader, text)
    assert (lost(result), one(result).location) == ({}, "hw.py line 12")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hw.qmd", f"# Work\n\n```{{python}}\n{RIGHT}```\n\n```python\n{WRONG}```\n"),
        ("hw.Rmd", f"```{{r}}\nx <- 1\n```\n```{{python, echo=TRUE}}\n{RIGHT}```"),
        (
            "hw.html",
            '<html><div class="highlight hl-ipython3"><pre><span class="k">def</span>'
            f"{html.escape(RIGHT[3:])}</pre></div><pre>{WRONG}</pre>",
        ),
        ("hw.ipynb", cells_of(("code", EXERCISE.stub), ("raw", RIGHT))),
    ],
    ids=lambda value: value[:8],
)
def test_an_export_or_raw_cell_counts_only_where_no_real_code_answers(name, text):
    submission = read({name: text} | PDF)
    assert graded_text(submission) == RIGHT and f"{name} cell" in submission.notes[0]
    assert graded_text(read({name: text, "z/old.py": WRONG})) == WRONG


def test_a_raw_cell_changes_nothing_for_an_answer_in_a_code_cell(grader):
    cells = cells_of(("code", beta_map_doing("abs(1)")), ("raw", f"{WRONG}def abs(): pass"))
    assert lost(grader.grade({"hw.ipynb": cells.encode()}, "s")) == {}


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"answers.tex": RIGHT, "hw.py": EXERCISE.stub}, "answers.tex"),
        ({"answers.md": f"```python\n{RIGHT}```"} | PDF, "answers.md"),
        ({"hw.ipynb": cells_of(("code", "x = 1"), ("markdown", RIGHT))}, "hw.ipynb cell 2"),
    ],
)
def test_an_answer_that_is_not_read_is_pointed_out(files, place):
    submission = read(files)
    message = result_without_running(EXERCISE, submission).message
    assert place in message and ".py file" in message and message in submission.attention


def test_a_function_inside_a_string_is_pointed_out():
    assert read({"hw.py": f"'''\n{RIGHT}'''"}).why_missing("beta_map", ())[0] == "quoted"


@pytest.mark.parametrize("output", [float("nan"), float("-inf"), "\ud83d"], ids=ascii)
def test_outputs_do_not_matter(output):
    assert graded_text(read({"hw.ipynb": notebook(RIGHT, outputs=[{"data": output}])})) == RIGHT


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("def half(x):\n    return x / 2", "list(map(half, [1]))", "half = 0.5"),
        ("def half(x):\n    return x / 2", "for f in [half]: f(1)", "for half in range(2): pass"),
        ("def half(x):\n    return x / 2", "assert half * 2 == 1", "half = 0.5"),
        ("", "sorted([1], key=abs)", "abs = 3"),
        ("from math import gamma", "assert pow(3, gamma) == 9", "gamma = 2"),
        ("import numpy as np", "pass", "beta_map = np.poly1d([1, 2])"),
        ("import pandas as pd", "assert not isinstance(a, (pd.Series, pd.DataFrame))", ""),
        ("from pandas import Series", "assert isinstance('', Series | str | Series)", ""),
    ],
)
def test_a_name_keeps_the_meaning_that_the_answer_needs(grader, before, line, after):
    assert lost(grader.grade({"hw.ipynb": notebook(before, beta_map_doing(line), after)}, "s")) == {}


@pytest.mark.parametrize(
    "later",
    [WRONG, "beta_map = other", "def check(x):\n    raise ValueError"],
    ids=["def", "alias", "helper"],
)
def test_a_later_cell_that_replaces_a_function_is_named(grader, later):
    first = "def check(x): return x\ndef other(*_): return 1\n" + beta_map_doing("check(a)")
    result = grader.grade({"hw.ipynb": notebook(first, later)}, "s")
    assert lost(result) and any("cell 1" in note and "cell 2" in note for note in result.notes)


def test_a_library_that_may_be_the_cause_of_an_error_is_named(grader):
    result = one(grade(grader, "import pandas as pd\n" + beta_map_doing("pd.__version__")))
    assert result.status == "error" and "relies on pandas" in result.message


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("hw_v2.py", "hw_v1.py"),
        ("hw_v10.py", "hw_v9.py"),
        ("hwFinal.py", "hw_v3.py"),
        ("final/hw_final.py", "final/hw.py"),
        ("hw final2.py", "hw final.py"),
        ("v2/hw.py", "v1/hw.py"),
        ("hw.py", "map_estimate_old.py"),
        ("hw.py", "Untitled1.ipynb"),
    ],
)
def test_the_later_file_is_graded(later, earlier):
    assert graded_text(read({later: RIGHT, earlier: WRONG})) == RIGHT


def test_a_rival_file_needs_attention_when_the_graded_one_fails(grader):
    assert grader.grade(encoded({"hw_v2.py": RIGHT, "hw_v1.py": WRONG}), "s").attention == []
    (line,) = grader.grade(encoded({"hw_v2.py": WRONG, "hw_v1.py": RIGHT}), "s").attention
    assert "hw_v1.py line 1" in line and "hw_v2.py line 1 was graded" in line


@pytest.mark.parametrize(
    ("body", "cause", "said"),
    [
        ("return heads / (heads + tails + 1)\n    + a", "never_runs", "hw.py line 3 comes after `return`"),
        (
            "x = heads / (tails + 1)\n    + a * b\n    return x",
            "value_unused",
            "hw.py line 3 starts with `+`",
        ),
        ("return top(a)\ndef top(a):\n    return a\n    - 1", "never_runs", "hw.py line 5"),
    ],
)
def test_a_line_without_effect_is_named_in_place_of_a_diagnosis(grader, body, cause, said):
    result = one(grade(grader, f"def beta_map(heads, tails, a, b):\n    {body}\n"))
    assert (result.cause, result.mistake) == (cause, None) and result.message.startswith(said)


def test_leftovers_below_a_return_do_not_hide_the_diagnosis(grader):
    result = one(grade(grader, WRONG + "    print(a)\n    raise NotImplementedError\n"))
    assert result.mistake == "mean_for_mode"


def test_all_that_was_skipped_is_one_note_after_the_errors():
    with make_grader() as grader:
        result = grade(grader, source(after="print(1)\n" * 60 + "!ls\n" * 60 + "def f(:"))
    error, skipped = result.notes
    assert "SyntaxError" in error and "111 more places" in skipped


@pytest.mark.parametrize(
    ("before", "line", "names"),
    [
        ("import numpy as xp", "xp.trapz([xp.Inf])", ["numpy.trapz", "numpy.Inf"]),
        ("from numpy import log, product", "log(1)", ["numpy.product"]),
        ("from numpy import *", "float(NaN)", ["numpy.NaN"]),
        ("import numpy as np", "np.ones(2).ptp()", ["numpy.ndarray.ptp"]),
        ("import numpy as np, itertools\nnp.trapz([1])", "np.ptp(itertools.product())  # np.trapz", []),
    ],
)
def test_needed_code_that_numpy_2_breaks_is_warned_of(before, line, names):
    notes = numpy_notes(plan(read({"hw.py": f"{before}\n{beta_map_doing(line)}"}), ["beta_map"]))
    assert [note.split(" uses ")[1].split(",")[0] for note in notes] == names


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.4.0", reason="it still has some of them")
def test_the_removed_names_are_gone():
    assert [name for name in REMOVED if name in dir(np)] == []
