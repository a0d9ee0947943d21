"""A moving figure on the page."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect
from support import reference_source


def test_a_figure_appears_once_its_functions_pass_and_follows_the_keyboard(server, page):
    page.goto(server.url("/units/map_estimate"))
    figure = page.locator("[data-figure=coin_posterior]")
    figure.evaluate("figure => figure.scrollIntoView()")
    figure.get_by_text("It appears when beta_log_pdf, beta_posterior and beta_map pass.").wait_for()
    (server.root / "exercises/map_estimate.py").write_text(reference_source("map_estimate"), encoding="utf-8")
    figure.get_by_text("the MAP, 0.667").wait_for()
    posterior = figure.locator("[role=img] .chart-line[data-colour=blue]")
    before = posterior.get_attribute("d")
    heads = figure.get_by_label("Heads")
    heads.focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    figure.get_by_text("15 of 18 tosses show heads").wait_for()
    assert posterior.get_attribute("d") != before and heads.get_attribute("aria-valuetext") == "15"
    expect(heads).to_be_focused()


@pytest.mark.parametrize(
    ("name", "query", "status", "said"),
    [
        ("coin_posterior", "&heads=21", 400, "from 0 to 20"),
        ("coin_posterior", "&head=1", 400, "no such slider"),
        ("ridge_fit", "", 404, "no such figure"),
    ],
)
def test_a_wrong_figure_slider_or_position_is_refused(server, name, query, status, said):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(server.url(f"/figures/{name}") + query, timeout=60)
    assert refusal.value.code == status and said in refusal.value.read().decode()
