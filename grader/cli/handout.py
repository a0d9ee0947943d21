"""`grader release` and `grader gradescope`."""

import argparse
from pathlib import Path

from grader.cli.options import Commands, Options, add_command, add_selection, assignment_from, positive


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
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


def _release(options: Options) -> None:
    from grader.handout.release import release
    from grader.reports.progress import show_progress

    print(release(assignment_from(options), options.out, options.format == "notebook", show_progress))


def _gradescope(options: Options) -> None:
    from grader.gradescope.build import Container, build_autograder
    from grader.reports.progress import show_progress

    if options.visibility == "visible":
        # An assignment's "full" is meant for after the deadline; here students read it and submit again.
        options.feedback = options.feedback or "summary"
    container = Container(options.memory_mb, options.minutes)
    print(
        build_autograder(assignment_from(options), options.out, container, options.visibility, show_progress)
    )
