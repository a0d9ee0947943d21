import math

import pytest
from bs4 import BeautifulSoup

from grader.figures import Axis, Line, Panel
from grader.reports.chart import number_text, panel_html

UNIT = Axis("x", 0, 1)


def drawn(*marks, y=UNIT):
    return BeautifulSoup(panel_html(Panel("Title", UNIT, y, marks)), "html.parser")


@pytest.mark.parametrize(
    ("y", "axis", "outline"),
    [
        ([0, 0.5, 1], UNIT, "M0.0 196.0L138.0 98.0L276.0 0.0"),
        ([1, 10, 100], Axis("y", 1, 100, log=True), "M0.0 196.0L138.0 98.0L276.0 0.0"),
        ([0, math.nan, 1], UNIT, "M0.0 196.0M276.0 0.0"),
        ([0, math.inf, 1], UNIT, "M0.0 196.0L138.0 -1000000.0L276.0 0.0"),
        ([[0, 0, 0], [1, 1, 1]], UNIT, "M0.0 196.0L138.0 196.0L276.0 196.0M0.0 0.0L138.0 0.0L276.0 0.0"),
    ],
)
def test_a_line_goes_through_its_points(y, axis, outline):
    assert drawn(Line([0, 0.5, 1], y), y=axis).select_one(".chart-line")["d"] == outline


@pytest.mark.parametrize(
    ("axis", "ticks"),
    [(Axis("y", -2.5, 2.5), "−2 −1 0 1 2"), (Axis("y", 1e-7, 1e4, log=True), "10⁻⁶ 10⁻⁴ 0.01 1 100 10⁴")],
)
def test_ticks_are_round_numbers(axis, ticks):
    assert [item.text for item in drawn(y=axis).select("text[text-anchor=end]")] == ticks.split()


def test_a_label_stays_text():
    assert drawn(Line([0], [0], "p <b> n")).select_one("li").text == "p <b> n"


def test_numbers_are_short():
    assert list(map(number_text, [0.1 + 0.2, 3e-5, -2e6, 1000])) == ["0.3", "3×10⁻⁵", "−2×10⁶", "1000"]
