import os

import pytest
from serving import CHROMIUM, Server, chromium

from grader.learner.start import start
from grader.settings import Settings


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """On a fresh workspace, which the tests of one file share."""
    root = tmp_path_factory.mktemp("study") / "my 作业"
    start(root, Settings(units=("mle", "map_estimate")))
    with Server(root) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """A tab with nothing stored. An error in one of its scripts fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        context.set_default_timeout(60_000)
        yield context.new_page()
    assert errors == []
