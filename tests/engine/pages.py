"""Following a page of the documentation as its reader would."""

import re
import shlex

from support import ROOT, run_cli

from grader.course.code import load_module

_STEP = re.compile(r"(?:Save\s[^`]*?\sas\s+`([^`]+)`:\s+)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(page, folder):
    """Saves each file and runs each command. Any output that the page shows must be the real one."""
    printed = ""
    for name, language, text in _STEP.findall((ROOT / "docs" / page).read_text(encoding="utf-8")):
        if name:
            save(folder / name, text)
        elif language == "sh":
            for command in text.splitlines():
                done = run_cli(*shlex.split(command)[1:], cwd=folder)
                assert done.returncode == 0, (command, done.stdout, done.stderr)
                printed = done.stdout
        elif language == "text":
            shown, real = (" ".join(item.split()) for item in (text, printed.replace("\\", "/")))
            assert shown.removesuffix("...") in real, printed


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    load_module.cache_clear()  # as the next command would start afresh


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    save(path, text.replace(old, new))


def files_in(folder):
    """By name. A folder has None."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.read_bytes() if path.is_file() else None for name, path in paths.items()}
