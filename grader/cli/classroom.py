"""`grader assignment`, `grader grade-class`, `grader export` and `grader feedback`."""

import argparse
import sys
from pathlib import Path

from grader.cli import GRADER_FAILED
from grader.cli.options import (
    Commands,
    Options,
    add_command,
    add_selection,
    assignment_from,
    positive,
    settings_from,
    warn_if_unconfined,
)
from grader.errors import UsageError

_SYSTEMS = ["canvas", "moodle", "blackboard"]


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "assignment", _assignment, "write an assignment file with a secret seed")
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write, such as hw1.toml")
    parser.add_argument("--title", help="as in the LMS (default: the file's name)")
    add_selection(parser)

    parser = add_command(commands, "grade-class", _grade_class, "score a class, and write its reports")
    parser.add_argument(
        "path",
        type=Path,
        metavar="PATH",
        help="an LMS's download, or a folder or zip with an entry per student",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the class's folder")
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="a list of the students, or the LMS's sheet"
    )
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes to use (default: one per core)")
    parser.add_argument(
        "--from",
        dest="source",
        choices=[*_SYSTEMS, "plain"],
        help="how PATH is laid out (default: recognised)",
    )
    parser.add_argument("--regrade", action="store_true", help="grade unchanged submissions too")
    add_selection(parser)

    parser = add_command(commands, "export", _export, "fill in an LMS's grade sheet, or write a plain one")
    parser.add_argument("folder", type=Path, metavar="DIR", help="the class's folder")
    parser.add_argument(
        "more",
        type=Path,
        nargs="*",
        default=[],
        metavar="MORE",
        help="more such folders, for a term's totals",
    )
    parser.add_argument(
        "--to", required=True, choices=[*_SYSTEMS, "plain"], type=str.lower, help="the LMS, if any"
    )
    parser.add_argument("--template", type=Path, metavar="FILE", help="the LMS's sheet")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FILE",
        help="the sheet to write; a plain one is .csv or .xlsx",
    )
    parser.add_argument("--column", metavar="TITLE", help="the column to fill (default: the assignment's)")
    parser.add_argument(
        "--points", type=_points, metavar="N", help="scale to N (default: what the sheet states)"
    )
    parser.add_argument(
        "--missing-as-zero", action="store_true", help="give 0 to those who handed in nothing"
    )

    parser = add_command(commands, "feedback", _feedback, "write one zip that returns every student's page")
    parser.add_argument("folder", type=Path, metavar="DIR", help="the class's folder")
    parser.add_argument(
        "--to",
        required=True,
        choices=["canvas", "moodle", "plain"],
        type=str.lower,
        help="the LMS, or plain for a mail merge",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the zip to write")


def _assignment(options: Options) -> None:
    from grader.classroom.starter import write_starter
    from grader.reports.text import safe

    write_starter(options.file, settings_from(options), options.title, options.seed)
    print(safe(f"Wrote {options.file}. Keep it from students: its seed decides the hidden cases."))


def _grade_class(options: Options) -> int:
    from grader.classroom.run import Request, grade_class
    from grader.classroom.summaries import render_outcome
    from grader.reports.text import show_progress, style_for

    assignment = assignment_from(options)
    request = Request(
        options.path,
        options.out,
        assignment,
        options.roster,
        options.source,
        options.jobs,
        options.regrade,
        keeps_scoring=not options.assignment,
        assignment_file=options.assignment,
    )
    outcome = grade_class(request, show_progress)
    warn_if_unconfined(outcome.overview.isolation)
    print(render_outcome(outcome, style_for(sys.stdout)))
    return GRADER_FAILED if any(line.grader_failed for line in outcome.overview.lines) else 0


def _export(options: Options) -> None:
    from grader.classroom.returning.export import Target, export
    from grader.classroom.returning.plain import Scale, export_plain
    from grader.reports.text import style_for

    if options.to == "plain":
        if options.template or options.column:
            raise UsageError("--to plain writes a sheet of its own, so it takes no --template or --column.")
        scale = Scale(options.points, options.missing_as_zero)
        summary = export_plain([options.folder, *options.more], scale, options.out)
    elif options.more:
        raise UsageError("An LMS's sheet takes one class's folder. For a term's totals, use --to plain.")
    elif not options.template:
        raise UsageError(f"--to {options.to} needs --template, the sheet that you downloaded from it.")
    else:
        target = Target(options.to, options.template, options.column, options.points, options.missing_as_zero)
        summary = export(options.folder, target, options.out)
    print(summary.render(style_for(sys.stdout)))


def _feedback(options: Options) -> None:
    from grader.classroom.returning.feedback import write_feedback
    from grader.reports.text import style_for

    print(write_feedback(options.folder, options.to, options.out).render(style_for(sys.stdout)))


def _points(text: str) -> float:
    from grader.classroom.lms.sheets import number

    if (value := number(text)) is None or value <= 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return value
