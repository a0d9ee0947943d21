import pytest

from grader.grading.grader import Grader
from grader.settings import Settings


@pytest.fixture(scope="module")
def grader():
    with Grader(Settings()) as made:
        yield made


@pytest.fixture(autouse=True)
def errors_are_not_swallowed(monkeypatch):
    monkeypatch.setenv("DERIVELAB_DEBUG", "1")
