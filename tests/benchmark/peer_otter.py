"""Submissions under Otter-Grader's batch API. Prints the seconds and score of each."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import peer_checks
from otter.api import grade_submission

TEST = """
from otter.test_files import test_case
import peer_checks
OK_FORMAT = False
name = "{0}"

@test_case(points=1)
def test_all({0}):
    peer_checks.check_on_seeded_inputs(name, {0})
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("tests").mkdir()
        for exercise in peer_checks.CASES:
            Path("tests", f"{exercise}.py").write_text(TEST.format(exercise))
        subprocess.run([sys.executable, "-m", "otter", "generate"], check=True, capture_output=True)
        measured = []
        for path in sys.argv[1:]:
            start = time.perf_counter()
            score = grade_submission(path, str(Path("autograder.zip").resolve()), quiet=True).total
            measured.append((time.perf_counter() - start, score))
    print(json.dumps(measured))
