"""The whole course as static pages."""

import re
from urllib.parse import urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from support import reference_source

from grader.course.folder import Course
from grader.learner.site import export_site
from grader.lessons.markdown import render_markdown

COURSE = Course()
PAGES = ["index", "glossary", "maths", *COURSE.unit_names]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    export_site(COURSE, folder)
    return folder


@pytest.fixture(scope="module")
def parsed(site):
    return {path.name: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.glob("*.html")}


def squeezed(text):
    return "".join(text.split())


def test_every_task_and_figure_is_there(parsed):
    for unit in COURSE.unit_names:
        page, exercises = parsed[f"{unit}.html"], COURSE.unit(unit, derivations=True).all_exercises
        assert [item["id"] for item in page.select(".printed-task")] == [item.name for item in exercises]
        assert len(page.select("figure:has(svg)")) == len(COURSE.moving_figures(unit))
        assert len(page.select("figure img")) == COURSE.figure_file(unit).is_file()


def test_no_fold_hint_or_line_of_a_reference_is_there(site, parsed):
    stubs = [path.read_text(encoding="utf-8") for path in site.glob("stubs/*")]
    shown = squeezed(" ".join([*(page.text for page in parsed.values()), *stubs]))
    folds = [
        BeautifulSoup(render_markdown(body), "html.parser").text
        for unit in COURSE.unit_names
        for body in re.findall(r"(?s)</summary>(.*?)</details>", COURSE.page(f"{unit}.md"))
    ]
    lines = re.findall(r"(?m)^ +(return [^#\n]{16,})", "\n".join(map(reference_source, COURSE.unit_names)))
    hints = [item.hints[-1] for item in COURSE.select(COURSE.unit_names, derivations=True)]
    assert folds and lines and "raiseNotImplementedError" in shown
    assert [text for text in (*folds, *lines, *hints) if squeezed(text) in shown] == []


def test_every_address_leads_to_a_place_in_the_site(site, parsed):
    for name, page in parsed.items():
        for item in page.select("[href]:not([rel=icon]), [src]"):
            file, anchor = urldefrag(item.get("href") or item["src"])
            assert (site / (file or name)).is_file(), (name, file)
            assert not anchor or parsed[file or name].find(id=anchor), (name, anchor)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_loads_only_its_own_files(site, page, name):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((site / f"{name}.html").as_uri())
    fonts = page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))")
    assert fonts == ["loaded"] or name == "index"
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert loaded and all(url.startswith(site.as_uri()) for url in loaded)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.parametrize("name", ["index", "glossary", "map_estimate"])
def test_axe_finds_nothing(site, page, name, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert [item["id"] for item in Axe().run(page).response["violations"]] == []


def test_a_question_is_answered_by_keyboard(site, page):
    page.goto((site / "mle.html").as_uri())
    question = page.locator("[data-question=what_a_likelihood_is]")
    question.locator("summary").first.focus()
    assert "Not this one" not in question.inner_text()
    page.keyboard.press("Enter")
    assert (
        "Not this one. That is a statement" in question.inner_text() and "Right" not in question.inner_text()
    )
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert "Right. The likelihood is" in question.inner_text()
