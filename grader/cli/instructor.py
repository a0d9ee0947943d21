"""The commands of an instructor and of an author, but for those that grade a class."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from grader.cli import FOUND_FAILURE, GRADER_FAILED
from grader.cli.options import (
    Commands,
    Options,
    add_command,
    add_selection,
    assignment_from,
    other_course_around,
    positive,
    settings_from,
    warn_if_unconfined,
)
from grader.reports.text import show_progress, style_for

if TYPE_CHECKING:
    from grader.settings import Settings


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "grade", _grade, "score one submission")
    parser.add_argument("path", type=Path, metavar="PATH", help="a .py file, a notebook, a folder or a zip")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_selection(parser)

    parser = add_command(commands, "release", _release, "build the students' handout, with no answers in it")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="DIR.zip is written beside it")
    parser.add_argument(
        "--format", choices=["script", "notebook"], default="script", help="of the stubs (default: script)"
    )
    add_selection(parser)

    parser = add_command(commands, "gradescope", _gradescope, "build a Gradescope autograder")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the zip to upload")
    parser.add_argument(
        "--visibility",
        choices=["visible", "after_due_date", "after_published"],
        default="visible",
        help="when students see their marks (default: visible). While visible, feedback is summary "
        "unless --feedback says otherwise",
    )
    parser.add_argument(
        "--memory-mb", type=positive, default=768, metavar="N", help="the container's memory (default: 768)"
    )
    parser.add_argument(
        "--minutes", type=positive, default=10, metavar="N", help="the autograder's timeout (default: 10)"
    )
    add_selection(parser)

    add_selection(add_command(commands, "build", _build, "write a course's stubs from its solutions"))
    parser = add_command(commands, "verify", _verify, "prove a course's tests sound")
    parser.add_argument("--seeds", type=positive, default=1, metavar="N", help="repeat over N seeds")
    parser.add_argument("--mutate", action="store_true", help="also grade mutants of the references")
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes to use (default: all cores)")
    add_selection(parser)


def _grade(options: Options) -> int:
    from grader.grading.grader import Grader
    from grader.reports.terminal import render_result
    from grader.result import to_json
    from grader.submission.intake import student_name

    with Grader(settings_from(options), progress=show_progress) as grader:
        result = grader.grade(options.path, student_name(options.path))
    warn_if_unconfined(result.isolation)
    print(to_json(result) if options.json else render_result(result, style_for(sys.stdout)))
    return GRADER_FAILED if result.has_grader_error else 0


def _release(options: Options) -> None:
    from grader.publish.handout.release import release

    print(release(assignment_from(options), options.out, options.format == "notebook", show_progress))


def _gradescope(options: Options) -> None:
    from grader.publish.gradescope.build import Container, build_autograder

    if options.visibility == "visible":
        # An assignment's "full" is meant for after the deadline; here students read it and submit again.
        options.feedback = options.feedback or "summary"
    container = Container(options.memory_mb, options.minutes)
    print(
        build_autograder(assignment_from(options), options.out, container, options.visibility, show_progress)
    )


def _authors_settings(options: Options) -> "Settings":
    """With no course named, an author means the one that they are in."""
    if not (options.course or options.assignment):
        options.course = other_course_around()
    return settings_from(options)


def _build(options: Options) -> None:
    from grader.proof.stubs import build_stubs

    print("\n".join(item.line for item in build_stubs(_authors_settings(options))))


def _verify(options: Options) -> int:
    from grader.proof.verify import verify

    problems, summary = verify(
        _authors_settings(options), options.seeds, options.mutate, options.jobs, show_progress
    )
    print("\n".join([*problems, summary]))
    return FOUND_FAILURE if problems else 0
