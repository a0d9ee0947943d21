"""What the grader's own tests share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_cli(*arguments, cwd=None, env=None, stdin=""):
    """Run `grader` as a user would, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )


def reference_source(unit):
    return (ROOT / "solutions" / f"{unit}.py").read_text(encoding="utf-8")
