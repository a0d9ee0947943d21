"""Another machine's Python: it has the libraries but not derivelab, and needs no network to set up."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

LIBRARIES = Path(sysconfig.get_path("purelib"))


def make_venv(venv, base=sys.executable):
    subprocess.run([base, "-m", "venv", "--without-pip", venv], check=True)
    packages = next(Path(venv).glob("lib/*/site-packages"))
    for entry in LIBRARIES.iterdir():
        if "derivelab" not in entry.name and entry.name not in ("grader", "__pycache__"):
            (packages / entry.name).symlink_to(entry)
    return Path(venv, "bin", "python")


def python_command(path, base=sys.executable):
    """An interpreter whose new environments already hold all that pip will ask for."""
    own = shlex.join([sys.executable, __file__, str(base)])
    path.write_text(
        f'#!/bin/bash\nif [ "$2" = venv ]; then exec {own} "${{@: -1}}"; fi\n'
        f'exec {shlex.quote(sys.executable)} "$@"\n'
    )
    path.chmod(0o755)
    return path


def run(*command, cwd, **variables):
    kept = {
        name: os.environ[name]
        for name in ("PATH", "DERIVELAB_CACHE", "LD_LIBRARY_PATH")
        if name in os.environ
    }
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=kept
        | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"}
        | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        timeout=600,
    )


if __name__ == "__main__":
    make_venv(sys.argv[2], sys.argv[1])
