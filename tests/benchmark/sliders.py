"""A slider's redraw in Chromium, beside `grader check` of an exercise that the figure needs."""

import sys
from pathlib import Path
from statistics import median

from timing import GRADER, timed
from work import UNITS, finished_unit

from grader.course.figures import read_figure
from grader.course.folder import Course

sys.path.append(str(Path(__file__).parents[1] / "engine"))
from serving import Server, chromium  # noqa: E402

CHECKS = 3
# Each slider goes through all its positions and back to its own. A move ends when its picture is painted.
SWEEP = """async (figure) => {
  const seconds = [];
  for (const slider of figure.querySelectorAll("input")) {
    const others = [...Array(Number(slider.max) + 1).keys()].filter((position) => position != slider.value);
    for (const position of [...others, slider.value]) {
      const panels = figure.querySelector(".figure-panels");
      const drawn = new Promise((done) => new MutationObserver(done).observe(panels, { childList: true }));
      const begun = performance.now();
      slider.value = position;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await drawn;
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      seconds.push((performance.now() - begun) / 1000);
    }
  }
  return seconds;
}"""


def measure(workspace):
    """For each figure: its name, and the seconds of its usual redraw, its slowest redraw and the check."""
    timed([*GRADER, "start", workspace])
    for unit in UNITS:
        (workspace / "exercises" / f"{unit}.py").write_text(finished_unit(unit), encoding="utf-8")
    with Server(workspace) as server, chromium() as browser:
        page = browser.new_page()
        for unit in UNITS:
            for name, path in Course().moving_figures(unit).items():
                check = [*GRADER, "check", read_figure(path).needs[0]]
                checks = [timed(check, cores=2, cwd=workspace)[0] for _ in range(CHECKS + 1)][1:]
                page.goto(server.url(f"/units/{unit}"))
                page.wait_for_load_state("networkidle")
                figure = page.locator(f"[data-figure={name}]")
                figure.evaluate("figure => figure.scrollIntoView()")
                figure.locator(".chart").first.wait_for()
                redraws = figure.evaluate(SWEEP)
                yield name, median(redraws), max(redraws), median(checks)
