"""Any bytes give a result or a clear refusal."""

import json
import random

import pytest
from damage import damaged
from homework import PARTS, notebook, source, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.folder import Course
from grader.course.libraries import LibraryRule
from grader.isolation.answer import load_message
from grader.marking.explanation import because, unrun
from grader.marking.source import blame_source, result_without_running
from grader.result import result_of, to_json
from grader.settings import Limits
from grader.submission import finding
from grader.submission.finding import Submission
from grader.submission.notes import skipped_notes
from grader.submission.planning import dependencies, plan

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
EXERCISES = Course().select(exercises=list(PARTS))
PYTHON_SCRAPS = [*"()[]{}:'\"\\\n\t#%!@=,\0\f", "'''", "def ", "class ", "    ", "beta_map", "import ", "\nx"]

HUGE, DEEP = "0x" + "f" * 4000, "a + " * 400 + "a"
LINES = [
    *PARTS.values(),
    *(f"{start}{value}{end}" for value in (HUGE, DEEP, "'\\ud800'") for start, end in [
        ("def beta_map(h, t=", "): raise ValueError(h)"),
        ("def beta_map(h): raise NotImplementedError(", ")"),
        ("def beta_map(h):\n    import os\n    with suppress(", "): pass"),
        ("if __name__ == ", ": pass"),
        ("beta_map = beta_map(1) + ", ""),
        ("get_ipython().run_cell_magic('time', '', ", ")"),
    ]),
    "def beta_map(ｉｆ, *, b=[]): return 1\n",
    "def beta_map(h):\n    return ratio\n    -h",
    "get_ipython().run_cell_magic('time', '', 'x = 1\\r\\rreturn\\r')",
    "import marimo\n@app.cell\ndef _():\n    ratio = 1\n    return (ratio,)",
    "```{python}\ndef beta_map(h): return 1\n```",
    "<pre>\ndef beta_map(h): return &#xD800;",
    'é = f"{d["\\N{x}"]}"; é = f"{d["é"]}"; print("é")',
    "# coding: utf-16", "# coding: hex", "%%writefile", "%%writefile x.py", "%%time", "%run x", "!ls",
    "from numpy import *", "from . import x", "import x", "ratio = trapz", "def ratio(): global np",
    "try:\n    import x\nfinally:\n    pass", "@", "return", "class A:",
    "    x", "\u200b", "\u3000", "\ud800",
]  # fmt: skip


def read_everything(files):
    """All that the grader does with a submission's text, as if each function had failed."""
    submission = Submission(files, EXERCISES, Limits())
    planned, results = plan(submission, submission.definitions), []
    for exercise in EXERCISES:
        if not (result := result_without_running(exercise, submission)):
            result = unrun(exercise, "error", because("raises"))
            blame_source(result, exercise, submission, LibraryRule())
            assert exercise.name not in dependencies(submission, exercise.name)
        results.append(result)
    result = result_of("s", results, 0, "process")
    result.notes, result.attention = submission.notes + skipped_notes([planned]), submission.attention
    json.dumps(json.loads(to_json(result)), ensure_ascii=False).encode()
    loaded = {name for module in load_message(planned, {}).modules for name in module.functions}
    assert loaded == set(submission.definitions) and (loaded or submission.attention)
    assert submission.sources.failures == {}
    return submission


def mixture(chance):
    cells = ["\n".join(chance.choices(LINES, k=chance.randint(1, 4))) for _ in range(chance.randint(1, 3))]
    for _ in range(chance.randint(0, 2)):
        at = chance.randint(0, len(cells[0]))
        cells[0] = cells[0][:at] + chance.choice(PYTHON_SCRAPS) + cells[0][at + chance.randint(0, 3) :]
    name = chance.choice(["hw.py", "x.py", "hw.ipynb", "hw.ipynb", "hw.qmd", "hw.html"])
    if name == "hw.ipynb":
        odd = {chance.choice(["cell_type", "source", "outputs"]): chance.choice(["raw", None, [1e999], {}])}
        return name, notebook(*cells, **chance.choice([{}, odd]))
    return name, "\n".join(cells).encode(chance.choice(["utf-8", "utf-8", "gbk"]), "replace")


def test_mixtures_of_awkward_code_are_read():
    chance = random.Random(0)
    found = [read_everything(dict([mixture(chance), mixture(chance)])).definitions for _ in range(200)]
    assert sum(map(bool, found)) > 100


def test_a_file_that_breaks_the_reader_costs_only_itself(monkeypatch):
    def breaking(cell, notes, usual=finding.read_statements):
        return [][0] if cell.label == "odd.py" else usual(cell, notes)

    monkeypatch.setattr(finding, "read_statements", breaking)
    files = {"hw.py": source(beta_map="").encode(), "odd.py": PARTS["beta_map"].encode()}
    submission = Submission(files, EXERCISES, Limits())
    assert PARTS.keys() - submission.definitions.keys() == {"beta_map"}
    assert submission.attention[0].startswith("odd.py could not be read")
    assert submission.why_missing("beta_map", ()) == ("unreadable", {"why": submission.attention[0]})


@seeded
@given(
    st.sampled_from(["hw.py", "hw.ipynb", "hw.zip"]),
    st.binary(max_size=60)
    | damaged(st.sampled_from([notebook(source()), zipped({"hw.py": source()}), source().encode("utf-16")]))
    | damaged(st.just(source().encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)),
)
def test_any_file_loads_or_is_flagged(name, data):
    submission = read_everything({name: data})
    assert all(note.startswith(name) for note in skipped_notes([plan(submission, submission.definitions)]))


@seeded
@given(damaged(st.just(PARTS["fit_polynomial"].encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)))
def test_damage_to_one_function_leaves_the_others_whole(damage):
    text = source(fit_polynomial="\ndef spacer(): return 1\n" + damage.decode() + "\n")
    answers = Submission({"hw.py": text.encode()}, EXERCISES, Limits()).definitions
    for name in ("ridge_closed_form", "ridge_with_intercept"):
        assert answers[name].statement.text == PARTS[name].strip()


@pytest.mark.parametrize(
    "text",
    [
        "(" * 100_000,
        "x = " + "1 + " * 100_000 + "1",
        "x = (\n" * 50_000,
        "-" * 200_000 + "1",
        "a" * 400_000 + " b",
        "if x:\n" + " " * 400_000 + "f(",
        "def f():" + "\n" * 400_000 + "    import os",
        "(\n" + 'f"{' * 150_000,
        "(\u00a0" + '"\\' * 200_000,
    ],
    ids=range(9),
)
def test_monstrous_source_spoils_only_itself(text):
    """Work that grew with the square of these sizes would take hours."""
    answers = read_everything({"hw.py": source(after=text).encode()}).definitions
    assert [answer.statement.error for answer in answers.values()] == [""] * len(PARTS)
