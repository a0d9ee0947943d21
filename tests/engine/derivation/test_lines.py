"""What is read, and what is true: each line of lines.txt."""

from pathlib import Path

import pytest
from writings import marked

# For each first character in the table: the verdicts that some step must have, and those that none may.
EXPECTED = {
    "+": ({"true"}, {"false", "unread"}),
    "-": ({"false"}, set()),
    "?": ({"unread"}, {"false"}),
    "~": (set(), {"false", "unread"}),
}


def table():
    exercise = ""
    for number, line in enumerate(Path(__file__).with_name("lines.txt").read_text("utf-8").split("\n"), 1):
        if line.startswith("["):
            exercise = line.strip("[]")
        elif line and not line.startswith("#"):
            yield pytest.param(exercise, line[0], line[2:].replace("⏎", "\n"), id=f"line {number}")


@pytest.mark.parametrize(("exercise", "kind", "answer"), list(table()))
def test_a_line_gets_its_verdict(exercise, kind, answer):
    result = marked(exercise, answer).result
    verdicts = {step.verdict for step in result.steps}
    needed, forbidden = EXPECTED[kind]
    assert result.status != "error" and needed <= verdicts and not forbidden & verdicts
