import pytest
from bs4 import BeautifulSoup

from grader.lessons.glossary import terms_for
from grader.lessons.markdown import Surroundings, render_answer, render_markdown

GLOSSARY = """\
## Waves (`waves`)

| Term | 中文 | Meaning |
|---|---|---|
| wave | 波 | |
| standing wave | 驻波 | |
| crest, trough | 波峰，波谷 | |
| simple harmonic motion (SHM) | 简谐运动（谐振动） | |
| Hooke's law | 胡克定律 | |
| transverse motion | 横向运动 | |
| oscillation | 振荡 | |
| period | 周期 | |

## Energy (`energy`)

| Term | 中文 | Meaning |
|---|---|---|
| work | 功 | |
| kinetic energy | 动能 | |
| period | 时段 | |
"""


def page_of(text, **surroundings):
    return BeautifulSoup(render_markdown(text, Surroundings(**surroundings)), "html.parser")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Waves meet. A wave breaks.", "Waves[波] meet. A wave breaks."),
        ("A standing\nwave is a wave.", "A standing wave[驻波] is a wave[波]."),
        ("A trough, a crest.", "A trough[波谷], a crest[波峰]."),
        ("SHM is simple harmonic motion.", "SHM[简谐运动] is simple harmonic motion."),
        ("By Hooke's law.", "By Hooke’s law[胡克定律]."),
        ("It is **transverse**.", "It is transverse[横向运动]."),
        (
            "It **oscillates** by a **law**, in **motion**.",
            "It oscillates[振荡] by a law[胡克定律], in motion.",
        ),
        ("One period.", "One period[周期]."),
        (
            "We work out the kinetic energy and the **work**.",
            "We work out the kinetic energy[动能] and the work[功].",
        ),
        ("A microwave, `wave`, [wave](#a), wave-like.", "A microwave, wave, wave, wave-like."),
        ("## Wave\n\n<details>\n<summary>S</summary>\n\nwave\n\n</details>\n\nwave", "Wave S wave wave[波]"),
    ],
)
def test_a_term_is_translated_at_its_first_use(text, shown):
    page = page_of(text, terms=terms_for(GLOSSARY, "waves"))
    for gloss in page.select(".gloss[lang=zh-Hans]"):
        gloss.replace_with(f"[{gloss.text}]")
    assert " ".join(page.text.split()) == shown


def test_links_lead_to_the_pages_that_exist():
    text = "[a](waves.md#nodes) [b](gone.md) [c](#top) [d](https://example.org/x.md) `waves` `gone`"
    page = page_of(text, addresses={"waves": "/units/waves"})
    assert {link.text: link["href"] for link in page.select("a")} == {
        "a": "/units/waves#nodes",
        "c": "#top",
        "d": "https://example.org/x.md",
        "waves": "/units/waves",
    }
    assert page.text.strip() == "a b c d waves gone"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "A <img src=x onerror=alert(1)> picture",
        '<details onclick="alert(1)"><summary style="top: 0">S</summary>',
        "![A picture](https://example.org/a.png)",
        "[A link](javascript:alert(1))",
        "<!-- a --><iframe src=x><!-- b -->",
    ],
)
def test_a_text_can_load_nothing_and_run_nothing(text):
    page = page_of(text)
    assert page.text.strip() and all(item.name in ("p", "em") and not item.attrs for item in page.find_all())


def test_a_fold_holds_markdown_and_formulas():
    page = page_of("<details>\n<summary>On `speed` and $v$</summary>\n\n$$\nv = 1\n$$\n\n</details>\n\nAfter")
    assert page.select_one("details > summary > code").text == "speed" and page.select_one("summary math")
    assert page.select_one("details > .display").text == "v=1" and "After" not in page.details.text


@pytest.mark.parametrize(
    ("latex", "count"),
    [(r"a = 1, \qquad b = 2", 2), (r"\left( a \qquad b \right)", 1), (r"\frac{a \qquad b}{c}", 1)],
)
def test_a_display_may_wrap_only_between_whole_formulas(latex, count):
    assert len(page_of(f"$${latex}$$").select(".display math")) == count


def test_punctuation_stays_with_its_formula():
    assert [item.text for item in page_of("Take $x$, then $y$ too.").select(".formula")] == ["x,", "y"]


@pytest.mark.parametrize(
    "text",
    [
        "<b>bold</b> <!-- aside --> <script>alert(1)</script>",
        "[here](javascript:alert(1)) and <https://example.org>",
        "[1]: https://example.org",
        "a*b*c and x**2 + y**2 and w_1 + w_2",
        "*" * 50_001,
    ],
    ids=["html", "links", "reference", "products", "too long"],
)
def test_a_students_answer_keeps_this_as_text(text):
    page = BeautifulSoup(render_answer(text), "html.parser")
    assert page.text.strip() == text and {tag.name for tag in page.find_all()} <= {"p", "pre", "code"}


@pytest.mark.parametrize("text", ["$ a - b $", r"\(a - b\)", "So\n$$\na\n- b\n$$", "\\[\na\n\n- b\n\\]"])
def test_a_students_formula_is_typeset_however_it_is_opened(text):
    assert BeautifulSoup(render_answer(text), "html.parser").math.text == "a−b"


@pytest.mark.parametrize("row", ["| $|x|$ | kept |", "| 1 | 2 | kept |", r"| $\|x\|$ | kept |"])
def test_an_answers_table_that_would_lose_something_is_left_as_lines(row):
    head = "| a | b |\n|---|---|\n"
    assert "<table>" in render_answer(f"{head}| 1 | 2 |\n\n$|x| + |y|$")
    assert "kept" in render_answer(head + row) and "<table>" not in render_answer(head + row)


def test_prices_in_an_answer_are_no_formula():
    assert "It costs $5 or $6." in render_answer("It costs $5 or $6.")
