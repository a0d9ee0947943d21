"""`grader copying`."""

import argparse
import sys
from pathlib import Path

from grader.cli.options import Commands, Options, add_command, positive


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "copying", _copying, "look for evidence of copying in a graded class")
    parser.add_argument("folder", type=Path, metavar="DIR", help="the class's folder")
    parser.add_argument(
        "--course",
        type=Path,
        metavar="DIR",
        help="the course (default: the one that the class was graded on)",
    )
    parser.add_argument(
        "--pairs", type=positive, default=50, metavar="N", help="how many to show side by side (default: 50)"
    )


def _copying(options: Options) -> None:
    from grader.classroom.copying.run import render_summary, write_evidence
    from grader.reports.text import style_for

    report = write_evidence(options.folder, options.course, options.pairs)
    print(render_summary(report, options.folder, style_for(sys.stdout)))
