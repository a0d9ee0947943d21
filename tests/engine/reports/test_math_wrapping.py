import pytest
from bs4 import BeautifulSoup

from grader.reports.mathml import typeset


def pieces(latex):
    return [item.text for item in BeautifulSoup(typeset(latex), "html.parser").select("[data-wraps] > *")]


@pytest.mark.parametrize(
    ("latex", "wanted"),
    [
        ("a + b = c", []),
        ("abcdef = -ghijk + lmnop", ["abcdef=", "−ghijk+", "lmnop"]),
        ("= a(b - c) + defghijklmn", ["=a(b−c)+", "defghijklmn"]),
        ("abcdefghijkl(mnopqr)", ["abcdefghijkl", "(mnopqr)"]),
        (r"abcdefghijk \begin{pmatrix} 1 & 2 \end{pmatrix} + xyz", ["abcdefghijk(12)+", "xyz"]),
        (r"\left( abcdefghij + klmnopqrst + u \right)", ["(abcdefghij+", "klmnopqrst+u)"]),
    ],
)
def test_where_a_formula_may_break(latex, wanted):
    assert pieces(latex) == wanted


def test_long_text_may_break_between_words_and_stays_text():
    found = BeautifulSoup(typeset(r"\text{ if it is <b> & long enough }"), "html.parser")
    assert found.text == "\xa0if it is <b> & long enough\xa0" and not found.b
