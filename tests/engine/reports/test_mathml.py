import pytest
from bs4 import BeautifulSoup

from grader.reports.mathml import MAX_LENGTH, typeset


def parsed(latex):
    return BeautifulSoup(typeset(latex, display=True), "html.parser")


def test_a_formula_keeps_its_structure_and_symbols():
    found = parsed(r"\hat\theta = \frac{H}{n} < \mathbb{E}[x^2] \text{ 所以}")
    assert [item.text for item in found.select("mfrac mi")] == ["H", "n"]
    assert found.select_one("mover mi").text == "θ" and "<𝔼[x2]\xa0所以" in found.text


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\text{&lt;script&gt;</math><script>}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \class{row false}{x}",
        r'\color{red" onclick="x}{y} \colorbox{red}{x}',
        r"\rule{900em}{900em} \hspace{-900em} \raisebox{900em}{x} \Huge x",
        r"\unicode{x3C}img\unicode{x3E}",
        r"\verb|<b>| <i> \frac{",
        r"\left<b\right>",
    ],
)
def test_a_students_text_makes_no_markup(latex):
    elements = parsed(latex).find_all()
    assert elements and all(item.name == "code" or item.name.startswith("m") for item in elements)
    names = {name for item in elements for name in item.attrs}
    assert names <= {"displaystyle", "stretchy", "fence", "form", "lspace", "rspace"}


@pytest.mark.parametrize(
    "latex",
    [
        r"\newcommand{\a}{xxxxxxxx}\newcommand{\b}{\a\a\a\a\a\a}\b\b",
        r"\def\a{\a\a}\a",
        r"\sideset{_a}{_b}" * 8 + "x",
        "{" * 100 + "x" + "}" * 100,
        "{" * 900 + "x" + "}" * 900,
        "x+" * MAX_LENGTH,
        r"\left( a < b",
        "x^",
    ],
    ids=lambda latex: latex[:12],
)
def test_what_cannot_be_typeset_is_shown_as_typed(latex):
    found = parsed(latex)
    assert found.code.text == latex and not found.math
