"""A progress bar on standard error."""

import sys

_BAR = 24


def bar(done: int, total: int, width: int = _BAR) -> str:
    filled = width * done // max(total, 1)
    return f"[{'#' * filled}{'-' * (width - filled)}] {done}/{total}"


def show_progress(task: str, done: int, total: int) -> None:
    """Redrawn in place on a terminal, and wiped at the end. A log gets only a first line."""
    if sys.stderr.isatty():
        line = f"{bar(done, total)} {task}" if done < total else ""
        print(f"\r{line:<79.79}\r", end="", file=sys.stderr, flush=True)
    elif done == 0:
        print(f"{task} ({total} to do) ...", file=sys.stderr, flush=True)
