"""A verdict on the study page, from the key to the screen in Chromium, beside `grader check`."""

import sys
import time
from pathlib import Path

from timing import GRADER, timed

sys.path.append(str(Path(__file__).resolve().parents[1] / "engine"))

EDITS = 5
# Each answer holds the number of the edit, which its verdict repeats, so an old verdict cannot count.
ANSWERS = {
    "beta_map": (
        "map_estimate",
        "def beta_map(heads, tails, a, b):\n    print({})\n    return (heads + a) / (heads + tails + a + b)",
    ),
    "derive_coin_mle": (
        "mle",
        "Attempt {}\ndl/dtheta = H/theta + T/(1 - theta) = 0\ntheta_hat = H/(H + T)",
    ),
}


def timings(workspace):
    from serving import Server, chromium

    timed([*GRADER, "start", workspace])
    with Server(workspace) as server, chromium() as browser:
        tab = browser.new_page()
        for name, (unit, answer) in ANSWERS.items():
            tab.goto(server.url(f"/units/{unit}"))
            for edit in range(EDITS + 1):
                on_page = _on_page(tab, name, answer, 70700 + edit)
                in_terminal, printed = timed([*GRADER, "check", name], 2, (1,), cwd=workspace)
                assert "FAIL" in printed, printed
                if edit:  # the first draws the cases
                    yield f"page {name}", on_page
                    yield f"check {name}", in_terminal


def _on_page(tab, name, answer, number):
    """The save is timed too. So is the pause after the last key, since a derivation is checked by itself."""
    tab.locator(f"[data-piece={name}] .cm-content").click()
    tab.keyboard.press("Control+A")
    begun = time.perf_counter()
    tab.keyboard.insert_text(answer.format(number))
    if not name.startswith("derive_"):
        tab.keyboard.press("Control+Enter")
    tab.wait_for_function(
        f"() => document.querySelector('#exercise-{name} .panel').textContent.includes({number})"
    )
    return time.perf_counter() - begun
