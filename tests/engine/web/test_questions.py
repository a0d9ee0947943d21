"""Answering a question that a person marks, in a real browser."""

from playwright.sync_api import expect
from serving import Server

from grader.learner.start import start
from grader.settings import Question, Settings

expect.set_options(timeout=60_000)
QUESTIONS = (Question("why_shrink", 4, "Why does $w$ shrink?"), Question("paper_proof", 2, "Prove it."))
TYPED = "As $\\lambda$ grows. <img src=x id=typed>\n\n## In short\n\nIt shrinks."


def test_a_typed_answer_is_saved_and_typeset_and_a_new_file_is_noticed(page, tmp_path):
    start(tmp_path, Settings(exercises=("beta_map",), questions=QUESTIONS))
    with Server(tmp_path) as server:
        page.goto(server.url("/"))
        expect(page.locator(".by-hand .badge")).to_have_text(["○ Not answered"] * 2)
        page.get_by_role("link", name="why_shrink").click()
        page.locator("[data-piece=why_shrink] .cm-content").click()
        page.keyboard.insert_text(TYPED)
        expect(page.locator(".badge")).to_have_text(["✓ Answered", "○ Not answered"])
        panel = page.locator("#exercise-why_shrink .panel")
        assert panel.locator("math").count() == 1 and page.locator("#typed").count() == 0
        written = (tmp_path / "exercises/questions.md").read_text("utf-8")
        assert f"> Why does $w$ shrink?\n\n{TYPED}\n\n## paper_proof" in written
        (tmp_path / "exercises/paper_proof.pdf").write_bytes(b"%PDF-1.4")
        expect(page.locator("#exercise-paper_proof .attached")).to_have_text("Attached: paper_proof.pdf")
        page.reload()
        expect(page.locator("[data-piece=why_shrink] .cm-content")).to_contain_text("It shrinks.")
