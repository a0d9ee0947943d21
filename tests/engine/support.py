"""What the grader's own tests share."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

from grader.cli import main

ROOT = Path(__file__).parents[2]


def run_cli(*arguments, cwd=None, env=None, stdin=""):
    """Run `grader`: in this process, which is quicker, or with `env` as a user would, in one of its own."""
    words = list(map(str, arguments))
    if env is not None:
        return subprocess.run(
            [sys.executable, "-m", "grader", *words],
            cwd=cwd,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
    streams = {"stdin": io.StringIO(stdin), "stdout": io.StringIO(), "stderr": io.StringIO()}
    with contextlib.chdir(cwd or "."), mock.patch.multiple(sys, **streams):
        status = main(words)
    return subprocess.CompletedProcess(
        words, status, streams["stdout"].getvalue(), streams["stderr"].getvalue()
    )


def reference_source(unit):
    return (ROOT / "solutions" / f"{unit}.py").read_text(encoding="utf-8")
