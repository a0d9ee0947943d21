"""The learner's main paths, in a real browser. The tests share a workspace, and no exercise."""

import json

from playwright.sync_api import expect
from serving import Server, serious_findings
from support import run_cli

expect.set_options(timeout=60_000)
BERNOULLI_MLE = """def bernoulli_mle(heads, tails):
    if heads + tails == 0:
        raise ValueError("no tosses")
    return heads / (heads + tails)"""
MARKUP = "<img src=x id=typed>"


class Card:
    """An exercise on a unit's page."""

    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"#exercise-{name}")
        self.editor = self.root.locator(f"[data-piece={name}] .cm-content")
        self.saved = self.root.locator(f"[data-piece={name}] .saved")
        self.badge, self.panel = self.root.locator(".badge"), self.root.locator(".panel")

    def write(self, text):
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(text)

    def check(self, text):
        self.write(text)
        self.page.keyboard.press("Control+Enter")

    def press(self, button):
        self.root.get_by_role("button", name=button).click()


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_function_from_its_stub_to_a_pass(server, page):
    page.goto(server.address)
    page.get_by_role("link", name="Next:").click()
    card = Card(page, "bernoulli_mle")
    card.check(BERNOULLI_MLE.replace("return heads", "return tails"))
    expect(card.panel).to_contain_text("This is the estimate for tails")
    expect(card.panel).to_contain_text("heads = 5")
    expect(card.root.locator(".cm-line.false")).to_have_text("    return tails / (heads + tails)")

    run_cli("hint", "bernoulli_mle", cwd=server.root)
    expect(card.root).to_contain_text("Hint 1 of 3")
    card.press("Hint")
    expect(card.root).to_contain_text("Hint 2 of 3")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        card.press("Solution")
    expect(card.root.locator(".solution")).to_be_hidden()

    card.check(BERNOULLI_MLE)
    expect(card.badge).to_contain_text("Passed")
    assert run_cli("check", "bernoulli_mle", cwd=server.root).returncode == 0
    card.press("Solution")
    expect(card.root.locator(".solution")).to_contain_text("raise ValueError")
    card.press("Reset")
    expect(card.editor).to_contain_text("raise NotImplementedError")
    expect(card.badge).to_contain_text("Not started")

    edit(server.root / "exercises/mle.py", "def bernoulli_mle(", f"{BERNOULLI_MLE}\n\n\ndef _old(")
    expect(card.badge).to_contain_text("Passed")
    page.get_by_role("navigation").get_by_role("link").first.click()
    expect(page.locator(".units li").first).to_contain_text("1 of ")
    assert serious_findings(page) == []


def test_a_derivation_is_judged_line_by_line_as_it_is_typed(server, page):
    page.goto(server.url("/units/mle"))
    card = Card(page, "derive_coin_mle")
    expect(card.root.locator(".cm-placeholder")).to_have_css("text-indent", "0px")  # clear of the line number
    steps = ["l(theta) = H*log(theta) + T*log(1 - theta)", "dl/dtheta = H/theta + T/(1 - theta) = 0"]
    card.write("\n".join([*steps, "H = T +* q", "theta_hat = H/(H + T)"]))
    expect(card.panel.locator(".mark")).to_have_text(["✓ true", "✗ false", "? unread", "✓ true"])
    expect(card.root.locator(".signs .cm-gutterElement")).to_have_text(["✓", "✗", "?", "✓"])
    expect(card.panel.locator("li.false")).to_contain_text("the left side is 0 and the right side is 8")
    expect(card.panel.locator("li.false mfrac")).to_have_text(["∂ℓ∂θ", "Hθ", "T1−θ"])
    for scheme, width in (("light", 1280), ("dark", 390)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 900})
        assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
    card.write("\n".join([steps[0], steps[1].replace("+", "-"), "theta_hat = H/(H + T)"]))
    expect(card.badge).to_contain_text("Passed")
    assert run_cli("check", "derive_coin_mle", cwd=server.root).returncode == 0


def test_the_editor_indents_undoes_and_lets_the_keyboard_out(server, page):
    page.goto(server.url("/units/map_estimate") + "#exercise-prior_weight")
    card = Card(page, "prior_weight")
    expect(card.editor).to_be_focused()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("def prior_weight(n, a, b):\nif n:\npass")
    page.keyboard.press("Tab")
    assert card.editor.inner_text() == "def prior_weight(n, a, b):\n    if n:\n            pass"
    page.keyboard.press("ControlOrMeta+Z")
    assert card.editor.inner_text().endswith(":\n        pass")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(card.root.get_by_role("button", name="Check")).to_be_focused()


def test_an_edit_made_elsewhere_is_never_overwritten(server, page):
    file = server.root / "exercises/map_estimate.py"
    page.route("**/stamp", lambda route: route.fulfill(json="the page is not told of any change"))
    page.goto(server.url("/units/map_estimate"))
    card = Card(page, "beta_map")
    expect(card.saved).to_contain_text("Saved")
    edit(file, "import numpy as np", "import numpy as np  # from an editor")
    card.write("def beta_map(heads, tails, a, b):\n    return 'first'")
    expect(card.saved).to_contain_text("Saved")
    assert "# from an editor" in file.read_text("utf-8") and "'first'" in file.read_text("utf-8")

    edit(file, "'first'", "'theirs'")
    card.write("def beta_map(heads, tails, a, b):\n    return 'mine'")
    conflict = card.root.locator("[data-piece=beta_map] .conflict")
    expect(conflict).to_contain_text("'theirs'")
    page.reload()
    expect(conflict).to_contain_text("'theirs'")
    assert "'theirs'" in file.read_text("utf-8")
    card.press("Keep my text")
    expect(card.saved).to_contain_text("Saved")
    assert "'mine'" in file.read_text("utf-8")


def test_typed_work_survives_a_stopped_server_and_reaches_a_second_tab(tmp_path, page):
    run_cli("start", tmp_path, "--exercise", "beta_map")
    card = Card(page, "beta_map")
    with Server(tmp_path) as first:
        page.goto(first.url("/units/map_estimate"))
        expect(card.badge).to_contain_text("Not started")
    assert first.process.returncode == 0
    card.write("def beta_map(heads, tails, a, b):\n    return 'typed with no server'")
    expect(page.locator("#connection")).to_contain_text("does not answer")
    tabs = page.context.new_page(), page.context.new_page()
    page.close()
    with Server(tmp_path, first.port) as second:
        assert second.token != first.token
        for tab in tabs:
            tab.goto(second.url("/units/map_estimate"))
            expect(Card(tab, "beta_map").editor).to_contain_text("typed with no server")
            expect(Card(tab, "beta_map").saved).to_contain_text("Saved")
        Card(tabs[1], "beta_map").write("def beta_map(heads, tails, a, b):\n    return 'from the other tab'")
        expect(Card(tabs[0], "beta_map").editor).to_contain_text("from the other tab")


def test_an_endless_loop_costs_one_check_and_typed_markup_stays_text(server, page):
    page.goto(server.url("/units/mle"))
    code, derivation = Card(page, "bernoulli_score"), Card(page, "derive_normal_mean")
    code.check("def bernoulli_score(theta, heads, tails):\n    while True:\n        pass")
    derivation.write(f"Words {MARKUP}\n$x = \\text{{{MARKUP}}}$\nmu = {MARKUP}")
    expect(derivation.panel).to_contain_text(f"Words {MARKUP}")
    expect(code.badge).to_contain_text("Out of time")
    code.check(
        f"def bernoulli_score(theta, heads, tails):\n    print('{MARKUP}')\n    raise KeyError('{MARKUP}')"
    )
    expect(code.panel).to_contain_text(MARKUP)
    assert page.locator("#typed").count() == 0


def test_a_handout_of_notebooks_is_studied_with_its_own_grader(tmp_path, page, monkeypatch):
    handout, selection = (
        tmp_path / "handout",
        ["--exercise", "bernoulli_mle", "--exercise", "derive_coin_mle"],
    )
    assert run_cli("release", "--out", handout, "--format", "notebook", *selection).returncode == 0
    assert "nicegui" in (handout / "requirements-study.txt").read_text()
    monkeypatch.delenv("PYTHONPATH", raising=False)
    with Server(handout) as server:
        page.goto(server.address)
        page.get_by_role("link", name="Next:").click()
        code, derivation = Card(page, "bernoulli_mle"), Card(page, "derive_coin_mle")
        derivation.write("dl/dtheta = H/theta - T/(1 - theta) = 0\nθ̂ = H/(H + T)")
        expect(derivation.badge).to_have_text("✓ Passed")
        code.check(BERNOULLI_MLE)
        expect(code.panel).to_contain_text("only the public tests")
        assert page.get_by_role("button", name="Solution").count() == 0
        assert page.request.post(server.url("/exercises/bernoulli_mle/solution")).status == 400
    result = json.loads(run_cli("check", "--json", "--all", cwd=handout).stdout)
    assert [item["status"] for item in result["exercises"]] == ["passed", "passed"]
