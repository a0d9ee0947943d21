"""`python -m grader` in a handout, which any Python 3 may be asked to run."""

import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

_LIBRARIES = ("charset_normalizer", "hypothesis", "matplotlib", "msgspec", "numpy", "platformdirs", "psutil")


def _libraries() -> "tuple[str, ...]":
    """Only a handout that has derivations asks for their parser."""
    requirements = Path(__file__).parents[1] / "requirements.txt"
    if requirements.is_file() and b"\nlark" in requirements.read_bytes():
        return (*_LIBRARIES, "lark")
    return _LIBRARIES


def run() -> int:
    venv = Path(__file__).parents[1] / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # Python puts the current folder first on its path, where a student's numpy.py or random.py may lie.
    sys.path[:] = [entry for entry in sys.path if entry not in ("", str(Path.cwd()))]
    able = sys.version_info[:2] >= (3, 11) and all(map(importlib.util.find_spec, _libraries()))
    in_venv = Path(sys.prefix).resolve() == venv.resolve()
    # The feedback suggests `python -m grader`, also to those whose libraries `make` put in .venv.
    if not in_venv and python.exists() and (not able or (venv / "ready").exists()):
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call([str(python), "-m", "grader", *sys.argv[1:]])
    if not able:
        print(
            "grader: This needs Python 3.11 or later and some libraries. Run `make check`, or see README.md.",
            file=sys.stderr,
        )
        return 2
    from grader.cli import main

    return main()


if __name__ == "__main__":
    sys.exit(run())
