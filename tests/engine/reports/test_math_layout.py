import pytest
from bs4 import BeautifulSoup

from grader.reports.mathml import typeset


def parsed(latex):
    return BeautifulSoup(typeset(latex, display=True), "html.parser")


@pytest.mark.parametrize(
    ("latex", "symbol", "spaces"),
    [
        ("a - b", "−", (None, None)),
        ("|a| - b", "−", (None, None)),
        ("(a)^2 - b", "−", (None, None)),
        ("a = -b", "−", ("0em", "0em")),
        ("|-b|", "−", ("0em", "0em")),
        ("x^{a - 1}", "−", ("0em", "0em")),
        (r"T \log x", "log", ("0.17em", "0.17em")),
        (r"1 + \log(x)", "log", ("0em", "0em")),
        (r"a \pm b", "±", (None, None)),
        (r"a \sim b", "∼", (None, None)),
    ],
)
def test_the_spaces_around_an_operator(latex, symbol, spaces):
    operator = parsed(latex).find("mo", string=symbol)
    assert (operator.get("lspace"), operator.get("rspace")) == spaces


@pytest.mark.parametrize(
    ("latex", "selector", "texts"),
    [
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "mtd[columnalign=left]", ["=b", "=c"]),
        (r"a = b \\ c = d", "mtr", ["a=b", "c=d"]),
        (r"\arg\max_w f", "munder > *", ["argmax", "w"]),
        (r"\left( \sum_i x \right)", "munder > *", ["∑", "i"]),
        (r"\begin{bmatrix} 1 \end{bmatrix}^\top", "msup > *", ["[1]", "⊤"]),
        (r"\lVert w \rVert \frac12", "[stretchy=false]", ["‖", "‖"]),
        (r"\left\lVert \frac12 \right\rVert", "[stretchy=true]", ["‖", "‖"]),
        (r"\Gamma \theta", "[mathvariant=normal]", ["Γ"]),
        (r"\hat x \bar y", "mover[accent=true]", ["xˆ", "y¯"]),
        ("f' x^2", "msup", ["x2"]),
    ],
)
def test_the_structure_that_a_browser_needs(latex, selector, texts):
    assert [item.text for item in parsed(latex).select(selector)] == texts
