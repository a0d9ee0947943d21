"""Where the answer to a question that a person marks is found, in synthetic submissions."""

import base64
import json

import pytest
from homework import zipped
from writings import make_course

from grader.course.folder import Course
from grader.publish.handout.notebook import notebook_of
from grader.settings import Limits, Question
from grader.submission.answers import content_of
from grader.submission.answers.stubs import questions_stub, stub_of
from grader.submission.finding import Submission

WHY = Question("why_shrink", 4, "Why does ridge lower the variance?\n\n## Hint\n\n- bias\n- variance")
PLOT = Question("plot_comment", 2, "What does the plot show?")
STUB = questions_stub([WHY, PLOT])
SAID = "A larger $\\lambda$ shrinks w, so 1 = 2."
LESSON = "# Motion\n\nSpeeds add.\n\n## Why shrink?\n\nThe lesson's own words.\n\n![](sketch.png)\n"
PDF, PNG, JPEG = b"%PDF-1.4 one", b"\x89PNG\r\n\x1a\n one", b"\xff\xd8\xff\xe0 one"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("answers") / "course")
    (root / "exercises/motion.md").write_text(LESSON)
    return Course(root)


@pytest.fixture
def hand_in(course):
    def submission(files, questions=(WHY, PLOT), **limits):
        encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        return Submission(encoded, course.select(derivations=True), Limits(**limits), course, questions)

    return submission


def names(answer):
    return [item.name for item in answer.attachments]


def states(submission):
    return [answer.state for answer in submission.answers]


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code(source, *pictures):
    outputs = [{"data": {"image/png": stored(item), "text/plain": ["<Figure>"]}} for item in pictures]
    return {"cell_type": "code", "source": source, "outputs": [{"text": "printed"}, *outputs]}


def notebook(*cells):
    return json.dumps({"cells": cells})


def stored(data):
    return base64.b64encode(data).decode()


def test_an_untouched_handout_answers_nothing(hand_in, course):
    unit = course.unit("motion", derivations=True)
    scripts = {"questions.md": STUB, "motion.md": LESSON, "sketch.png": PNG, "motion.py": unit.stub}
    scripts |= {"motion_derivations.md": unit.derivation_stub, "requirements.txt": "numpy"}
    for files in (scripts, {"hw (1).ipynb": notebook_of(unit, unit, LESSON, True, [WHY, PLOT])}):
        assert [(item.is_empty, item.notes) for item in hand_in(files).answers] == [(True, [])] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_an_answer_below_the_prompt(hand_in, encoding):
    written = STUB.replace("> - variance\n", f"> - variance\n\n{SAID} 因为\n").replace("\n", "\r\n")
    why, plot = hand_in({"questions.md": written.encode(encoding)}).answers
    assert (why.text, why.location, why.max_score) == (f"{SAID} 因为", "questions.md line 8", 4)
    assert plot.is_empty


@pytest.mark.parametrize(
    "heading",
    [
        *("## why_shrink\n", "# 3. `why_shrink` (4 points)\n", "##why_shrink\n", "### Why Shrink\n"),
        *("## why-shrink [4 pts]\n", "**why_shrink**\n", "why_shrink\n----------\n", "Why shrink:\n"),
        *("<h2>why_shrink</h2>\n", "## 第三题 why\\_shrink（4分）\n", "why_shrink: ", "**why_shrink:** "),
        *("## why_shrink: ", "Q3. why_shrink - ", "## Answer to why_shrink\n", "**why_shrink** "),
        *("## Q3. Why does ridge lower the variance?\n", "**Why does ridge lower the variance?**\n"),
        "## why_shrink: Why does ridge lower the variance?\n",
        "## why_shrink\nWhy does ridge\nlower the variance?\n\n",
    ],
)
def test_headings_as_students_write_them(hand_in, heading):
    why = Question("why_shrink", 4, "Why does ridge lower the variance?")
    files = {"hw.txt": f"{heading}{SAID}\n\n## plot_comment\nIt dips."}
    assert [(item.text, item.state) for item in hand_in(files, [why, PLOT]).answers] == [
        (SAID, "answered"),
        ("It dips.", "answered"),
    ]


@pytest.mark.parametrize(
    "answer",
    [
        "> It shrinks.",
        "- variance",
        "First.\n\n## Part b\n\nSecond.\n\n# In short\n\nThird.",
        "See:\n\n```python\n# derive_speed\nx = 1\n```\n\nThat is all.",
        "First.\n\n### Compare with derive_speed\n\nSecond.",
        "$$ never closed",
        "word " * 50_000 + "end",
    ],
    ids=lambda answer: answer[:20],
)
def test_no_answer_is_cut(hand_in, answer):
    written = STUB.replace("> - variance\n", f"> - variance\n{answer}\n") + "\nIt dips.\n"
    assert [item.text for item in hand_in({"questions.md": written}).answers] == [answer, "It dips."]


def test_every_version_is_shown_once(hand_in):
    files = {
        "old.md": "## why_shrink\nOld.",
        "questions.md": "## why_shrink\nNew.",
        "z.md": "# why_shrink\nNew.",
    }
    why = hand_in(files).answers[0]
    assert why.text == "New.\n\n---\n\nOld." and "old.md line 1" in why.notes[0]


@pytest.mark.parametrize("heading", ["## why_shrink", "### why_shrink (see derive_turn)", "**Why shrink**"])
def test_prose_never_reaches_a_derivation(hand_in, heading):
    aside = "### Compare with derive_speed\n3 = 4"
    found = hand_in({"hw.md": f"## derive_speed\nx = -a\n{heading}\n{SAID}\n#{aside}"})
    assert [line.text for line in found.writings.answer("derive_speed").work] == ["x = -a"]
    assert found.writings.started() == ["derive_speed"] and found.writings.rival("derive_speed") is None
    assert found.writings.why_unwritten(found._course.exercise("derive_turn"))[0] == "no_heading"
    assert found.answers[0].text.endswith(f"{SAID}\n#{aside}")


def test_a_derivation_ends_a_question(hand_in):
    found = hand_in({"hw.md": f"# why_shrink\n{SAID}\n### 2. derive_speed\nx = -a"})
    assert found.answers[0].text == SAID and found.writings.answer("derive_speed").work[0].text == "x = -a"


@pytest.mark.parametrize(
    "inside",
    ["### Proof", "**Proof**", "Proof: so", "### Case q1 small", "q1: so", "proof:", "### Bias term"],
)
def test_a_question_named_like_a_word_cuts_no_derivation(hand_in, inside):
    written = f"## Q1: derive_speed\nx = y\n{inside}\nx = -a\n## proof\n{SAID}"
    found = hand_in({"hw.md": written}, [Question(name, 1) for name in ("proof", "q1", "bias_term")])
    assert found.writings.answer("derive_speed").work[-1].text == "x = -a"
    assert found.answers[0].text.endswith(SAID)


def test_code_quoted_in_a_file_of_an_answer_is_not_graded(hand_in, course):
    name = course.unit("motion").exercises[0].name
    quoted = f"As in\ndef {name}(x):\n    return 0\nit's small."
    found = hand_in({"why_shrink.txt": quoted})
    assert found.answers[0].text == quoted and not found.definitions
    assert len(found.notes) == 1 and "goes to the person who marks" in found.notes[0]


@pytest.mark.parametrize(
    "script",
    [
        f"x = 1\n\n# why_shrink: {SAID}\n\ny = 2\n# A comment.",
        f"x = 1\n\n## why_shrink\n\n# {SAID}\n# plot_comment\ny = 2",
        f'x = 1\n\n"""## why_shrink\n\n{SAID}\n"""\n',
        f'x = 1\n\nwhy_shrink = """\n{SAID}\n"""\nother = "no"',
        f"x = 1\n# %% [markdown]\n# ## why_shrink\n#\n# {SAID}\n\n# %%\ny = 2",
    ],
)
def test_an_answer_in_a_script(hand_in, script):
    why, plot = hand_in({"hw.py": script}).answers
    assert (why.text, why.location, plot.is_empty) == (SAID, "hw.py line 3", True)


@pytest.mark.parametrize(
    "name",
    [
        *("why_shrink.pdf", "Why Shrink (1).PDF", "why_shrink-1.pdf", "whyshrink2.pdf", "why_shrink"),
        *("hw1_why-shrink_final.pdf.pdf", "why_shrink/IMG_7.jpg", "作业 why_shrink.py"),
    ],
)
def test_a_file_named_after_a_question(hand_in, name):
    found = hand_in({name: PDF, "questions.md": STUB})
    assert states(found) == ["answered", "not answered"]
    (attached,) = found.answers[0].attachments
    assert (attached.media_type, content_of(found.files, attached)) == ("application/pdf", PDF)


def test_names_that_hold_one_another_and_the_order_of_pages(hand_in):
    files = ["q1-10.jpg", "q1.jpg", "q1-2.jpg", "q10.jpg", "q1_b.jpg", "q1_q10.jpg"]
    questions = [Question(name, 1) for name in ("q1", "q10", "q1_b")]
    answers = hand_in({name: JPEG + name.encode() for name in files}, questions).answers
    assert list(map(names, answers)) == [
        ["q1.jpg", "q1-2.jpg", "q1-10.jpg", "q1_q10.jpg"],
        ["q1_q10.jpg", "q10.jpg"],
        ["q1_b.jpg"],
    ]


def test_a_question_named_after_a_unit_takes_none_of_its_files(hand_in, course):
    files = {"motion.md": LESSON, "motion.py": course.unit("motion").stub, "motion.pdf": PDF}
    (answer,) = hand_in(files, [Question("motion", 1)]).answers
    assert (answer.text, names(answer)) == ("", ["motion.pdf"])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("why_shrink.png", b"<svg onload='x()'/>"),
        ("why_shrink.svg", b"<svg/>"),
        ("why_shrink.pdf", b"<html>%PDF-1.4"),
        ("why_shrink.heic", b"\0\0\0\x18ftypheic"),
        ("why_shrink.docx", zipped({"word/document.xml": "<w/>"})),
        ("why_shrink.pdf", zipped({"word/document.xml": "<w/>"})),
    ],
)
def test_anything_else_is_kept_for_download(hand_in, name, data):
    for files in ({name: data}, {name: data, "hw.py": "x = 1"}):
        (attached,) = hand_in(files).answers[0].attachments
        assert (attached.name, attached.media_type) == (name, "application/octet-stream")


def test_a_document_named_after_no_question_is_shown_for_all(hand_in):
    files = {"hw1-1.pdf": PDF, "derive_speed.jpg": JPEG, "questions.md": f"{STUB}\nSee hw1-1.pdf."}
    found = hand_in(files)
    assert states(found) == ["unclear", "answered"]
    assert list(map(names, found.answers)) == [["hw1-1.pdf"]] * 2
    (why,) = hand_in({"hw1.pdf": PDF}).attention
    assert "hw1.pdf is a PDF" in why and "still goes to the person who marks" in why


def test_text_under_no_name_is_shown_for_what_is_unanswered(hand_in):
    files = {
        "hw.md": f"## plot_comment\nIt dips.\n\n## why_shrnk\n{SAID}",
        "x.txt": "1 2",
        "a.py": "open('x.txt')",
    }
    found = hand_in(files)
    assert states(found) == ["unclear", "answered"]
    assert [item.text for item in found.answers] == [f"## why_shrnk\n{SAID}", "It dips."]


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("![a](img/my%20plot.png)", "hw/img/my plot.png"),
        ("![a](<../my plot.png>)", "my plot.png"),
        ('![](plot (1).png "Title")', "hw/plot (1).png"),
        ('<img width=300 src="C:\\Users\\a\\Plot.PNG">', "plot.png"),
        ("![](img/plot.png)", "plot-1.png"),
        ("![[plot.png]]", "plot.png"),
        ("![][one]\n\n[one]: plot.png", "plot.png"),
        ("It is in plot.png.", "plot.png"),
    ],
)
def test_a_linked_picture_goes_with_its_answer_alone(hand_in, link, path):
    why, plot = hand_in({"hw/questions.md": f"{STUB}\n{link}", path: PNG}).answers
    assert why.is_empty and (names(plot), plot.notes) == ([path], [])


def test_a_text_that_an_answer_refers_to_is_attached(hand_in):
    plot = hand_in(
        {"questions.md": f"{STUB}\nSee notes.txt, and motion.md.", "notes.txt": SAID, "motion.md": LESSON}
    ).answers[1]
    assert names(plot) == ["notes.txt"]


def test_labels_in_plain_text(hand_in):
    found = hand_in({"hw.txt": "q1: One.\nMore.\n\nQ2: Two."}, [Question("q1", 1), Question("q2", 1)])
    assert [(item.text, item.state) for item in found.answers] == [
        ("One.\nMore.", "answered"),
        ("Two.", "answered"),
    ]


def test_what_is_missing_is_said(hand_in):
    files = {"questions.md": f"{STUB}\n![](gone.png) and $[a, b](x)$", "why_shrink.pdf": b""}
    why, plot = hand_in(files).answers
    assert (why.is_empty, why.notes) == (True, ["why_shrink.pdf is empty."])
    assert plot.notes == ["questions.md line 18 links to gone.png, which is not among the files."]
    too_large = hand_in({"why_shrink.pdf": PDF + bytes(2 << 20)}, archive_mb=1).answers[0]
    assert "could not be read" in too_large.notes[0]


def test_what_else_needs_attention_puts_no_note_on_an_answer(hand_in):
    found = hand_in({"hw.md": f"## derive_speed\nx = (\n## why_shrink\n{SAID}"})
    found.attention.append("A line of a derivation could not be read.")
    assert [answer.notes for answer in found.answers] == [[], []]


def test_a_text_past_the_limit_is_attached_whole(hand_in):
    why = hand_in({"hw.md": "## why_shrink\n" + "word " * 500}, source_kb=1).answers[0]
    assert names(why) == ["hw.md"] and "attached whole" in why.notes[-1]


def test_pictures_in_a_notebook(hand_in, course):
    pasted, inline, drawn = (PNG + bytes([number]) * 2000 for number in range(3))
    function = course.unit("motion").exercises[0]
    cells = [
        code("plt.plot(before)", PNG),
        text(
            "## why_shrink\n![a](attachment:a%20b.png)",
            attachments={"a b.png": {"image/png": stored(pasted)}},
        ),
        text(f"![b](data:image/png;base64,{stored(inline)})"),
        text("## plot_comment\nSee."),
        code(function.stub),
        code("plt.plot(x)", drawn),
        text("## The dip"),
        text("## Problem 3"),
        code("plt.plot(after)", PNG),
    ]
    found = hand_in({"hw.ipynb": notebook(*cells)}, source_kb=2)
    why, plot = found.answers
    assert [content_of(found.files, item) for item in why.attachments] == [pasted, inline]
    assert [content_of(found.files, item) for item in plot.attachments] == [drawn]
    assert "base64" not in why.text and plot.text == "See.\n\n````python\nplt.plot(x)\n````\n\n## The dip"
    assert (plot.location, names(plot)) == ("hw.ipynb cell 4 line 1", ["hw.ipynb cell 6, output 1.png"])


@pytest.mark.parametrize("odd", [{"attachments": []}, {"attachments": {"a.png": {"image/png": "A"}}}, {}])
def test_a_damaged_picture_costs_no_text(hand_in, odd):
    why = hand_in(
        {"hw.ipynb": notebook(text(f"## why_shrink\n{SAID} ![](attachment:a.png)", **odd))}
    ).answers[0]
    assert why.text.startswith(SAID) and why.notes and not why.attachments


def test_a_blank_answer_under_an_earlier_wording_is_not_called_answered(hand_in):
    earlier = STUB.replace("lower the variance", "help")
    blank = hand_in({"questions.md": earlier}).answers[0]
    assert blank.state == "unclear" and "only a quotation" in blank.notes[-1] and "ridge help" in blank.text
    for written in (earlier.replace("- variance", f"- variance\n\n{SAID}"), f"{stub_of(WHY)}\n> {SAID}"):
        assert states(hand_in({"questions.md": written}))[0] == "answered"


def test_a_line_that_only_looks_like_a_links_definition_stays(hand_in):
    assert hand_in({"why_shrink.md": "Variances:\n[1]: 0.25"}).answers[0].text == "Variances:\n[1]: 0.25"


def test_what_a_cell_below_the_question_printed_is_part_of_the_answer(hand_in):
    outputs = [
        {"name": "stdout", "text": ["variance ", "0.25\n"]},
        {"name": "stderr", "text": "a warning"},
        {"data": {"text/plain": ["0.5"]}},
        {"data": {"image/png": stored(PNG), "text/plain": "<Figure>"}},
    ]
    endless = code("loop()") | {"outputs": [{"name": "stdout", "text": "1\n" * 10_000}]}
    cells = [text(stub_of(WHY)), code("show()") | {"outputs": outputs}, text(stub_of(PLOT)), endless]
    why, plot = hand_in({"hw.ipynb": notebook(*cells)}).answers
    assert why.text == "````python\nshow()\n````\n\n````\nvariance 0.25\n0.5\n````"
    assert len(plot.text) < 5200 and "The rest of this output" in plot.text


@pytest.mark.parametrize(
    ("typed", "state", "shown", "attached"),
    [
        (
            "<p><b>why_shrink</b></p><p>因为 a &lt; b,<br>so</p>",
            "answered",
            "因为 a < b,\nso",
            ["onlinetext.html"],
        ),
        ('<p dir="ltr">It shrinks.</p>', "unclear", "It shrinks.", ["onlinetext.html"]),
        ("<p><br></p>", "not answered", "", []),
        ("<p>x<sup>2</sup></p>", "unclear", "", ["onlinetext.html"]),
    ],
)
def test_an_lms_text_box_is_shown_as_text_where_nothing_is_lost(hand_in, typed, state, shown, attached):
    page = f"<!DOCTYPE html><html><head><title>Homework</title></head><body>{typed}</body></html>"
    answer = hand_in({"onlinetext.html": page, "motion.py": "x = 1"}).answers[0]
    assert (answer.state, answer.text, names(answer)) == (state, shown, attached)
