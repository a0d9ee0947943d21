"""A derivation on the feedback page."""

import json
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.students import Student
from grader.grading.grader import Grader
from grader.reports.html import render
from grader.settings import Settings

HEADING = "## derive_coin_mle\n"
ALIGNED = r"""> The task, with $\theta$.

先取对数, so $L > 0$ matters.
$$
\begin{aligned}
\ell(\theta) &= H \log\theta + T \log(1-\theta) \\
\frac{d\ell}{d\theta} &= \frac{H}{\theta}
    + \frac{T}{1-\theta} \\
\hat\theta &= \frac{H}{H-T}
\end{aligned}
$$
"""


def page(text, name="hw.md", feedback="full"):
    with Grader(Settings(exercises=("derive_coin_mle",), feedback=feedback)) as grader:
        result = grader.grade({name: text.encode()}, "a")
    html = render("feedback.html", mark=Mark(Student(Person("a")), result, {}), title="", stamp="")
    return BeautifulSoup(html, "html.parser")


def margins(found):
    return [" ".join(item.text.split()) for item in found.select(".row .at") if item.text.strip()]


def test_the_false_row_of_an_aligned_block_is_marked_and_explained():
    found = page(HEADING + ALIGNED)
    assert margins(found) == ["4 ✓", "7 ✓", "8 ✗"]
    (false,) = found.select(".row.false")
    assert false.select_one("mfrac").text == "dℓdθ" and "lost its minus sign" in false.text
    assert found.text.count("lost its minus sign") == 1 and "the left side is" in false.text
    assert found.select_one(".row.quote math").text == "θ" and "先取对数" in found.text
    assert "aligned" not in found.text and not found.select(".answer code, script, link, [src]")


def test_summary_feedback_marks_the_line_with_no_counterexample():
    found = page(HEADING + ALIGNED, feedback="summary")
    assert len(found.select(".row.false")) == 1 and "the left side is" not in found.text


@pytest.mark.parametrize("line", ["dl/dtheta = H/theta + T/(1 - theta)", "dℓ/dθ = H/θ + T/(1 − θ)"])
def test_plain_text_and_unicode_are_shown_as_typed(line):
    assert page(f"{HEADING}\n{line}\n").select_one(".row.false .text").text == line


def test_a_task_wraps_as_paragraphs_and_markdown_shows_no_marks():
    task = "> One $a +\n> b$ and\n> two.\n>\n> Three.\n"
    found = page(f"{HEADING}{task}\n### Step <q>\n所以**相等**, as with a**2 and b**2.\n\nθ̂ = H/T\n")
    assert [row.text for row in found.select(".quote .text")] == ["One a+b and two.", "Three."]
    assert [item.text for item in found.select(".text b")] == ["Step <q>", "相等"]
    assert margins(found) == ["11 ✗"] and "Only the first false line" not in found.text


def test_a_formula_with_an_unknown_command_is_shown_as_typed():
    assert page(HEADING + r"$$H = \wobble{T}{n}$$").select_one(".text code").text == r"H = \wobble{T}{n}"


def test_a_matrix_is_not_cut_into_rows():
    found = page(HEADING + "$$A = \\begin{pmatrix} 1 & 2 \\\\\n 3 & 4 \\end{pmatrix}$$\n")
    assert [row.text for row in found.select("mtr")] == ["12", "34"]


def test_a_sign_that_starts_a_line_of_a_display_is_no_quotation():
    found = page(f"{HEADING}$$\nH + T\n> 0\n$$\n")
    assert [item.text for item in found.select("math")] == ["H+T", ">0"] and not found.select(".quote")


def test_an_unread_line_is_marked_and_its_note_keeps_its_caret():
    found = page(f"{HEADING}\n$$\\ell(\\theta) = H \\log\\theta + * <img>$$\n")
    assert margins(found) == ["3 ?"] and not found.select(".row.false, img")
    line, caret = found.select_one("li pre").text.split("\n")
    assert "<img>" in line and caret.strip() == "^"


def test_a_notebooks_lines_are_counted_within_their_cells():
    texts = [HEADING + "ℓ(θ) = H log θ + T log(1 − θ)", "Then\n\nθ̂ = H/T"]
    cells = [{"cell_type": "markdown", "source": text} for text in texts]
    found = page(json.dumps({"cells": cells}), "hw.ipynb")
    assert margins(found) == ["2 ✓", "3 ✗"]
    assert [item.text for item in found.select(".cell")] == ["Cell 1", "Cell 2"]
    assert found.select(".cell")[1].find_next_sibling().text.strip() == "Then"


def test_markup_in_prose_stays_text():
    found = page(f"{HEADING}\nSee <img src=x> and </div><script>alert(1)</script> here.\n\nθ̂ = H/T\n")
    assert "<script>alert(1)</script>" in found.select_one(".answer").text
    assert not found.select("img, script")


def test_a_class_without_derivations_loads_nothing_for_them(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.py").write_text("def beta_map(h, t, a, b):\n    return 0.5\n")
    script = (
        "import sys\nfrom grader.cli import main\n"
        "main(['grade-class', 'in', '--out', 'out', '--exercise', 'beta_map', '--jobs', '1'])\n"
        "print(sys.modules.keys() & {'jinja2', 'lark', 'latex2mathml', 'grader.derivation'})"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.endswith("{'jinja2'}\n"), done.stderr
