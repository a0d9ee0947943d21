"""One test for each derivation. With no --submission, it marks the course's own first route."""

from pathlib import Path

import pytest

from grader.testing import derivation_names


@pytest.mark.parametrize("name", derivation_names(Path(__file__)))
def test_derivation(name, check_derivation):
    check_derivation(name)
