"""A marker's main paths, in a real browser."""

import re

from playwright.sync_api import expect
from serving import Server, serious_findings

from grader.classroom.folder import ClassFolder

expect.set_options(timeout=30_000)


class View:
    """The page on which one list's answers are marked."""

    def __init__(self, page, server, name=None):
        self.page = page
        for part in ("who", "answer", "score", "comment", "saved", "notices", "unsaved", "problem", "done"):
            setattr(self, part, page.locator(f"#{part}"))
        if name:
            page.goto(server.url(f"/lists/{name}"))
        expect(self.answer).not_to_be_empty()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write_comment(self, text):
        self.press("c")
        self.page.keyboard.type(text)

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def is_saved(self, score):
        expect(self.saved).to_have_text("✓ Saved")
        expect(self.score).to_have_value(score)


def test_a_question_is_marked_across_the_class_by_keys(marked, server, page):
    page.goto(server.address)
    expect(page.locator(".lists li").first).to_contain_text("0 of 5 marked")
    assert serious_findings(page) == []
    page.get_by_role("link", name="why_shrink").click()
    view = View(page, server)
    expect(view.who).to_have_text("2027001 (Student A)")
    expect(view.answer.locator(".written")).to_contain_text("<img src=x id=typed><script>")
    assert view.answer.locator("math").count() == 1 and page.locator("#typed").count() == 0
    view.press("1", "2")
    view.is_saved("3")
    assert serious_findings(page) == []

    # Nothing waits for a save, and what is typed goes to the answer for which it was typed.
    view.press("ArrowRight", "2")
    view.write_comment("=Why 1, then?")
    view.press("Control+Enter", "s", "1", ",", "5", "Enter")
    expect(view.who).to_have_text("Team Red: 2027004 (Student D), 2027005 (Student E)")
    view.press("f")
    page.get_by_text("All who gave no answer").click()
    view.click("Give it to 1 answer")
    expect(view.done).to_have_text("5 of 5 marked")
    scores = {
        "2027001": "3",
        "2027002": "1",
        "2027003": "1.5",
        "2027004": "4",
        "2027005": "4",
        "2027006": "0",
    }
    assert marked.marks("why_shrink") == scores
    assert marked.marks("why_shrink", "comment")["2027002"] == "'=Why 1, then?"

    view.press("ArrowLeft", "s", "9")
    expect(view.notices).to_contain_text("from 0 to 4")
    expect(view.saved).to_have_text("✗ Not saved")
    view.press("Escape", "Delete")
    expect(view.saved).to_have_text("Not marked")
    assert "2027003" not in marked.marks("why_shrink")
    view.press("ArrowLeft", "Delete", "ArrowLeft", "z")
    view.is_saved("1")
    expect(view.comment).to_have_value("=Why 1, then?")

    view.press("e")
    assert serious_findings(page) == []
    page.get_by_label("Its points").nth(1).fill("1.5")
    page.get_by_label("The item's text").nth(1).fill("Names the cost in bias")
    view.click("Save the rubric")
    expect(view.notices).to_contain_text("It moved the score of 2 students.")
    assert '"Names the cost in bias" = 1.5\n\n# On paper is fine.' in marked.assignment.read_text()

    page.get_by_role("link", name="Homework 2").click()
    view.click("Refresh the gradebook")
    expect(page.locator("#refreshed")).to_contain_text("Refreshed.")
    moved = {"2027001": "3.5", "2027002": "1.5", "2027003": "", "2027007": "0"}
    assert marked.gradebook("why_shrink") == scores | moved


def test_files_are_shown_and_hidden_names_never_reach_the_page(marked, server, page):
    view = View(page, server, "sketch")
    expect(view.answer.locator("iframe")).to_have_attribute("title", re.compile("sketch_studenta.pdf"))
    while not any(frame.url.startswith("chrome-extension:") for frame in page.frames):  # the PDF viewer
        page.wait_for_event("framenavigated")
    view.press("2", "Enter")  # with no rubric, a digit starts the score
    page.wait_for_function("() => document.querySelector('img.picture')?.naturalWidth === 400")
    view.press("r")
    expect(view.answer.locator("canvas")).to_have_attribute("height", "400")
    view.press("ArrowLeft")
    view.is_saved("2")
    view.press("h")
    expect(view.who).to_contain_text("Answer ")
    page.goto(server.url("/"))
    links = [link.get_attribute("href") for link in page.locator("#progress a").all()]
    assert len(links) >= 5
    received = [page.content()]
    page.on("response", lambda response: received.append(response.url + str(response.headers)))
    for link in links:
        view = View(page, server, link.removeprefix("/lists/"))
        page.locator("#everyone").evaluate("(fold) => fold.open = true")
        expect(page.locator("#entries button").first).to_be_visible()
        for entry in page.locator("#entries button").all():
            entry.click()
            expect(view.answer).not_to_be_empty()
            received += [page.url, page.content()]
    found = re.findall(r"20270\d\d|(?i:student ?[a-g]\b)|Team Red|hw\.(?:md|py)", "\n".join(received))
    assert found == [] and any("[hidden]" in text for text in received)


def test_unread_derivations_and_a_group_with_one_mistake(marked, server, page):
    view = View(page, server, "derive_coin_mle")
    expect(view.who).to_have_text("2027002 (Student B)")
    expect(view.answer.locator(".row.unread")).to_be_visible()
    assert serious_findings(page) == []
    view.press("2", "Enter")
    view.is_saved("2")
    assert marked.marks("derive_coin_mle") == {"2027002": "2"}

    page.get_by_role("link", name="Homework 2").click()
    expect(page.locator("#progress")).to_contain_text("dℓ/dθ = H/θ + T/(1 − θ)")
    page.get_by_role("link", name="3 answers to beta_map").click()
    expect(view.answer).to_contain_text("return (heads + a)")
    view.press("1", "Enter")
    page.get_by_label("Score for all").fill("2")
    page.get_by_label("Comment for all").fill("The mean, not the mode.")
    assert serious_findings(page) == []
    view.click("Give it to 2 answers")
    expect(page.locator("#settled")).to_have_text("Saved 2 marks.")
    assert marked.marks("beta_map") == {"2027001": "1", "2027002": "2", "2027006": "2"}
    page.get_by_label("Also replace the 3 marks").check()
    view.click("Give it to 3 answers")
    expect(page.locator("#settled")).to_have_text("Saved 3 marks.")
    assert set(marked.marks("beta_map").values()) == {"2"}
    view.click("Undo")
    expect(page.locator("#entries li").first).to_have_text("2027001 (Student A)1")

    server.stop()
    assert server.process.returncode == 0
    assert [marked.gradebook("beta_map")[student] for student in ("2027001", "2027002")] == ["1", "2"]
    assert "The mean, not the mode." in marked.marks("beta_map", "comment").values()


def test_a_stale_tab_and_a_spreadsheet_overwrite_nothing(marked, server, page):
    first, second = View(page, server, "why_shrink"), View(page.context.new_page(), server, "why_shrink")
    second.page.route("**/stamp", lambda route: None)  # as a tab in the background, which does not ask
    second.page.wait_for_event("request", lambda request: request.url.endswith("/stamp"))
    first.press("1")
    first.is_saved("2")
    second.press("2")
    expect(second.notices).to_contain_text("Saved now: Says that the weights shrink")
    assert marked.marks("why_shrink") == {"2027001": "2"}
    second.click("Save mine")
    second.is_saved("1")
    expect(first.notices).to_contain_text("changed elsewhere")
    first.is_saved("1")

    good = marked.sheet.read_text("utf-8-sig").replace("2027003,why_shrink,,", "2027003,why_shrink,4,")
    marked.sheet.write_text(good.replace("why_shrink,4,", "why_shrink,four,"))
    expect(first.problem).to_contain_text("line 4")
    first.press("ArrowRight", "1")
    expect(first.unsaved).to_contain_text("1 mark not saved yet")
    marked.sheet.write_text(good)
    expect(first.done).to_have_text("3 of 5 marked")
    assert marked.marks("why_shrink") == {"2027001": "1", "2027002": "2", "2027003": "4"}
    marked.sheet.write_text(good)  # saved again from the spreadsheet, which knows nothing of the newest mark
    expect(page.locator("#warning")).to_contain_text("without 1 mark")
    first.click("Dismiss")
    expect(page.locator("#warning")).to_be_hidden()


def test_typing_survives_the_lock_a_kill_and_a_regrade(marked, server, page):
    view = View(page, server, "why_shrink")
    with ClassFolder(marked.out).locked():
        view.press("1")
        view.write_comment("Typed while locked.")
        view.press("Control+Enter")
        expect(view.unsaved).to_contain_text("such as grade-class")
        assert marked.marks("why_shrink") == {}
    expect(view.done).to_have_text("1 of 5 marked")

    server.process.kill()
    view.press("2")
    view.write_comment("Typed after the kill.")
    expect(view.saved).to_have_text("✗ Not saved")
    marked.write("in/2027001/studenta_hw.md", "## why_shrink\n\nA new answer.\n")
    marked.grade()
    page.on("dialog", lambda dialog: dialog.accept())
    with Server(marked.root, server.port, ("mark", "out")) as again:
        view = View(page, again, "why_shrink")
        expect(view.answer).to_contain_text("A new answer.")
        expect(view.notices).to_contain_text("The answer has changed since it was marked.")
        view.press("y")
        expect(view.done).to_have_text("2 of 5 marked")
    comments = {"2027001": "Typed while locked.", "2027002": "Typed after the kill."}
    assert marked.marks("why_shrink", "comment") == comments
    assert "has changed" not in marked.gradebook("attention")["2027001"]


def test_a_long_formula_in_an_answer_wraps(server, page):
    page.set_viewport_size({"width": 390, "height": 800})
    view = View(page, server, "why_shrink")
    view.press("n")
    expect(view.answer).to_contain_text("It adds bias.")
    box = view.answer.locator("math").bounding_box()
    assert box["x"] + box["width"] <= 390 and box["height"] > 60
