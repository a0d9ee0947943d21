"""`grader grade`."""

import argparse
import sys
from pathlib import Path

from grader.cli import GRADER_FAILED
from grader.cli.options import (
    Commands,
    Options,
    add_command,
    add_selection,
    settings_from,
    warn_if_unconfined,
)


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "grade", _grade, "score one submission")
    parser.add_argument("path", type=Path, metavar="PATH", help="a .py file, a notebook, a folder or a zip")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_selection(parser)


def _grade(options: Options) -> int:
    from grader.grading.grader import Grader
    from grader.reports.progress import show_progress
    from grader.reports.terminal import render_result
    from grader.reports.text import style_for
    from grader.result import to_json
    from grader.submission.intake import student_name

    with Grader(settings_from(options), progress=show_progress) as grader:
        result = grader.grade(options.path, student_name(options.path))
    warn_if_unconfined(result.isolation)
    print(to_json(result) if options.json else render_result(result, style_for(sys.stdout)))
    return GRADER_FAILED if result.has_grader_error else 0
