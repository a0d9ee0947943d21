"""Where an answer to a derivation starts and ends, and in which files it is found."""

import io
import json
import time
import zipfile

import pytest
from writings import make_course

from grader.course.folder import Course
from grader.settings import Limits
from grader.submission.derivations import place_of
from grader.submission.finding import Submission

NAME, STEP = "derive_speed", "x = -a"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("headings") / "course")
    (root / "exercises/motion.md").write_text(f"# Motion\n\n## Before `{NAME}`\n\nx = 1\n")
    return Course(root)


def submission(course, files, limits=None):
    encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return Submission(encoded, course.select(derivations=True), limits or Limits(), course)


def work(course, text, name=NAME):
    answer = submission(course, {"hw.md": text}).writings.answer(name)
    return answer and [line.text for line in answer.work]


def why(course, files):
    return submission(course, files).writings.why_unwritten(course.exercise(NAME))


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


@pytest.mark.parametrize(
    "heading",
    [
        *("## derive_speed", "# `derive_speed`", "### 2. derive_speed (3 points)", r"## derive\_speed"),
        *("##derive_speed", "#derive_speed", "## **derive_speed** ##", "## __derive_speed__"),
        *("＃＃　ｄｅｒｉｖｅ＿ｓｐｅｅｄ", "## 第二题derive_speed（3分）"),
        *("## Derive_SPEED", "\ufeff## derive_\u200bspeed", "\t## derive_speed"),
        *("derive_speed\n====", "Problem 2, derive_speed\n---", "<h3>derive_speed</h3>"),
        *("**derive_speed**", "derive_speed:", "**Problem 2: `derive_speed` (3 points)**"),
        *("第2题 derive_speed", "【derive_speed】", "Q1 - derive_speed", "(b) derive_speed"),
        "=== derive_speed ===",
    ],
)  # fmt: skip
def test_a_heading_holds_the_name(course, heading):
    found = submission(course, {"hw.md": f"{heading}\n{STEP}\n"}).writings.answer(NAME)
    assert place_of(found) == "hw.md line 1"
    assert [line.text for line in found.lines[1:] if line.text] == [STEP]


@pytest.mark.parametrize(
    "text",
    [
        *("## derive_speed_2", "## re_derive_speed", "## derive_speeds", "> ## derive_speed"),
        *("We need derive_speed here.", "- `derive_speed`", "---\ntitle: derive_speed\n---"),
        *("```\n\n## derive_speed\n```", "~~~md\n## derive_speed\n~~~"),
        "````\n```\n## derive_speed\n```\n````",
        *("$$\n# derive_speed\n$$", "<!--\n## derive_speed\n-->"),
    ],
)  # fmt: skip
def test_these_are_not_its_heading(course, text):
    assert work(course, f"{text}\n{STEP}\n") is None


@pytest.mark.parametrize(
    "end",
    ["## Next", "# Next", "##Next", "\nNext\n----", "#### derive_turn", "**derive_turn**", "<h2>Next</h2>"],
)
def test_an_answer_ends_at_a_heading_as_high_or_at_another_derivation(course, end):
    assert work(course, f"## {NAME}\n{STEP}\n{end}\ny = 1\n") == [STEP]


@pytest.mark.parametrize(
    "inside",
    [
        *("### Step 2", "### derive_speed, part 2", "**Step 2**", "**Using derive_turn**", "#heads = H"),
        *("    # a comment", "```python\n# a comment\n```", "$$\n# H = 3\n$$", "\\[\n# H\n\\]", "\n---\n"),
        *("\nx = 2\n---", "\nSo we get:\n---", "```x``` is code"),
    ],
)  # fmt: skip
def test_an_answer_goes_on_past_these(course, inside):
    assert work(course, f"## {NAME}\ny = 1\n{inside}\n{STEP}\n## Next\nz = 1")[-1] == STEP


@pytest.mark.parametrize("opener", ["$$", "```", "```math", "<!--", "\\begin{align}"])
@pytest.mark.parametrize("later", [STEP, f"$$\n{STEP}\n$$", f"```math\n{STEP}\n```", f"$$\n{STEP}"])
def test_an_unclosed_block_costs_only_its_own_answer(course, opener, later):
    text = f"## derive_turn\n{opener}\ny = 1\n\n## {NAME}\n{later}\n"
    assert work(course, text) == later.split("\n")


def test_a_heading_that_cites_another_derivation_is_not_that_ones(course):
    text = f"## {NAME}\n{STEP}\n## derive_turn, using {NAME}\ny = 1\n"
    assert (work(course, text), work(course, text, "derive_turn")) == ([STEP], ["y = 1"])
    assert work(course, f"## derive_turn and {NAME}\n{STEP}") == [STEP]


@pytest.mark.parametrize(
    "name", ["hw.md", "hw.MD", "a/b/hw.markdown", "hw.txt", "hw.qmd", "hw.Rmd", "hw.md.txt"]
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("gbk", "\n")])
def test_any_text_file_is_read_and_none_as_python(course, name, encoding, newline):
    text = f"作业\n\n## {NAME}\n求导，得\nθ = H/(H + T\n".replace("\n", newline)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, text.encode(encoding))
    found = submission(course, {"hw.zip": buffer.getvalue(), "data.csv": "1,2"})
    lines = [(line.number, line.text) for line in found.writings.answer(NAME).work]
    assert lines == [(4, "求导，得"), (5, "θ = H/(H + T")]
    assert (found.notes, found.attention, found.sources.cells) == ([], [], {})


def test_an_answer_spans_a_notebooks_cells_and_keeps_their_numbers(course):
    image = "![](data:image/png;base64," + "A" * 600_000 + ")"
    cells = [("code", "x = 1"), ("markdown", f"intro\n## {NAME}\n"), ("code", "# check\ny = 1")]
    cells += [("markdown", f"\n{STEP}"), ("markdown", f"## Next\n{image}")]
    answer = submission(course, {"hw.ipynb": notebook(*cells)}).writings.answer(NAME)
    assert place_of(answer) == "hw.ipynb cell 2 line 2"
    assert [(line.cell, line.number, line.text) for line in answer.work] == [(4, 2, STEP)]


def test_a_stub_is_not_started_until_something_is_written_in_it(course):
    stub = course.unit("motion", derivations=True).derivation_stub + "\n<!-- to\ndo -->\n---\n### Answer\n"
    found = submission(course, {"motion_derivations.md": stub})
    assert (found.writings.started(), found.attention) == ([], [])
    assert why(course, {"motion_derivations.md": stub}) == ("not_started", {})
    assert submission(course, {"hw.md": stub + STEP}).writings.started() == ["derive_last"]


def test_versions_are_ranked_as_those_of_a_function_are(course):
    def graded(files):
        writings = submission(course, files).writings
        rival = writings.rival(NAME)
        return place_of(writings.answer(NAME)), rival and place_of(rival)

    stub, one, two = course.exercise(NAME).stub, f"## {NAME}\nx = 1\n", f"## {NAME}\nx = 2\n"
    assert graded({"motion_derivations.md": stub, "old.md": one}) == ("old.md line 1", None)
    assert graded({"hw.md": one + two + stub}) == ("hw.md line 3", "hw.md line 1")
    assert graded({"hw.md": one, "hw (2).md": two}) == ("hw (2).md line 1", "hw.md line 1")
    assert graded({"hw.md": one, "hw copy.md": one + "\n"}) == ("hw.md line 1", None)


def test_the_courses_own_texts_are_no_answers(course):
    answer, lesson = f"## {NAME}\n{STEP}\n", course.page("motion.md")
    checkout = {"tests/hidden/test_a.py": "", "tests/public/test_a.py": "", "exercises/motion.md": lesson}
    checkout |= dict.fromkeys(["README.md", "docs/a.md", "solutions/derivations/motion.md"], answer)
    assert why(course, checkout) == why(course, {"motion.md": lesson}) == ("no_heading", {"name": NAME})
    assert submission(course, {"motion.md": answer}).writings.started() == [NAME]


@pytest.mark.parametrize(
    ("files", "key", "place"),
    [
        ({"hw.md": f"\n## 2. derive_sped\n{STEP}"}, "heading_misspelt", "hw.md line 2"),
        ({"hw.md": f"## Derive speed\n{STEP}", "a.md": f"## {NAME}"}, "heading_misspelt", "hw.md line 1"),
        ({"hw.md": f"```markdown\n## {NAME}\n{STEP}\n```"}, "heading_not_read", "hw.md line 2"),
        (
            {"hw.ipynb": notebook(("code", f"## {NAME}\n{STEP}"))},
            "heading_not_read",
            "hw.ipynb cell 1 line 1",
        ),
        (
            {"hw.md": f"## {NAME}\n> Let $f(x) = (x + a)^2$, where $a > 0$.\n> {STEP}"},
            "only_quoted",
            "hw.md line 3",
        ),
        ({"hw.md": f"## mean_speed\n## derive_turn\n{STEP}"}, "no_heading", None),
    ],
)
def test_an_answer_that_is_not_read_is_explained(course, files, key, place):
    found, values = why(course, files)
    assert (found, values.get("place")) == (key, place)


def test_only_a_large_file_that_names_a_derivation_is_refused(course):
    files = {
        "hw.md": f"## {NAME}\n" + "x = 1\n" * 400,
        "data.txt": "1 2\n" * 900,
        "b.md": "## derive_turn\nx = 1",
    }
    found = submission(course, files, Limits(source_kb=1))
    assert found.writings.started() == ["derive_turn"]
    assert [text.partition(" of")[0] for text in found.attention] == ["hw.md was not read: the limit is 1 kB"]


@pytest.mark.parametrize("piece", ["<!--", "`", "_", f"## {NAME}\nx\n", "## a b c d e f g\n", " ", "$$\n#\n"])
def test_no_text_takes_long(course, piece):
    began = time.process_time()
    why(course, {"hw.md": "## derive_turn\n" + piece * (100_000 // len(piece))})
    assert time.process_time() - began < 4


def test_nothing_could_be_graded_is_said_only_when_it_is_so(course):
    (said,) = submission(course, {"hw.md": "My answers", "hw.pdf": "%PDF"}).attention
    assert "No heading in it holds" in said and "hw.pdf is a PDF" in said and "hw.md is" not in said
