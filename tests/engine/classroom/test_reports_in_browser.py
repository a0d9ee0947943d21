"""The class report and a student's page in Chromium, which is started once."""

import os

import pytest
from serving import CHROMIUM, chromium

TERMS = " + ".join([r"0 \cdot \frac{H}{\theta}"] * 20)
WRITING = rf"""
## derive_coin_mle
$$\ell(\theta) = H \log\theta + T \log(1-\theta) + {TERMS}$$
$$\ell(\theta) = \left( H \log\theta + T \log(1-\theta) + {TERMS} \right)$$
$$\ell(\theta) = \frac{{H \log\theta + T \log(1-\theta) + {TERMS}}}{{1}}$$

## why_shrink
Since ${TERMS}$, $$x \text{{ {"is said in many words " * 9}}}$$ and
$$\begin{{aligned}} a &= {TERMS} \\ &= \sqrt{{{TERMS}}} \end{{aligned}}$$

|{"a heading|" * 7}
|{"-|" * 7}
|{"0.123456789|" * 7}
"""
CODE = f"def beta_map(heads, tails, a, b):\n    raise KeyError('{'long' * 60}')\n"
ROSTER = f"student,name\n{'9' * 70},{'Long' * 30}\nb1,Stüdent Ø\nb2,Student B\n"
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("body *")]
  .filter((item) => item.scrollWidth > item.clientWidth + 1)
  .filter((item) => item === document.documentElement || getComputedStyle(item).overflowX !== "visible")
  .map((item) => item.tagName + " " + item.textContent.slice(0, 40))"""
A4_WIDTH = 718  # in CSS pixels, within margins of 1 cm


@pytest.fixture(scope="module")
def tab():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture
def graded(homework):
    homework.hand_in({"b1/hw.py": CODE, "b1/hw.md": WRITING, f"{'9' * 70}.py": homework.right})
    question = homework.assignment('[[questions]]\nname = "why_shrink"\npoints = 4\nprompt = "Why?"')
    homework.grade("--exercise", "derive_coin_mle", "--roster", homework.write("r.csv", ROSTER), *question)
    return homework.out


def test_nothing_is_cut_off_or_left_folded(tab, graded):
    for name in ("index.html", "feedback/b1.html"):
        tab.goto((graded / name).as_uri())
        folded = tab.locator("details:not([open]) > :not(summary)").first
        tab.emulate_media(media="print")
        tab.set_viewport_size({"width": A4_WIDTH, "height": 1000})
        assert folded.evaluate("(item) => item.checkVisibility()") and tab.evaluate(CUT_OFF) == []
        tab.emulate_media(media="screen")
        assert not folded.evaluate("(item) => item.checkVisibility()")
        tab.set_viewport_size({"width": 390, "height": 800})
        tab.evaluate("document.querySelectorAll('details').forEach((item) => item.open = true)")
        assert tab.evaluate(CUT_OFF) == []
    assert tab.locator("math").count() == 6


def test_the_search_box(tab, graded):
    tab.goto((graded / "index.html").as_uri())
    for typed, found in {
        "STUDENT": ["b1", "b2"],
        "student o": ["b1"],
        "Ø, b1": ["b1"],
        "student b": ["b2"],
        " B1 ": ["b1"],
        "no submission": ["b2"],
        ".*": [],
        "": ["9" * 70, "b1", "b2"],
    }.items():
        tab.fill("#search", typed)
        assert sorted(tab.locator("#students tbody tr:visible a").all_inner_texts()) == found, typed
        assert tab.inner_text("#found").startswith(f"{len(found)} of 3" if typed else "")
