"""What the commands share. A command imports its machinery only when it runs."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.course.assignment import Assignment
    from grader.settings import Settings

Options = argparse.Namespace
Commands = Any  # argparse keeps the type of its sub-command group private


def add_command(
    commands: Commands, name: str, run: Callable[[Options], int | None], summary: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    return parser


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unit",
        action="append",
        metavar="NAME",
        help="a unit; repeatable (default: all that are not optional)",
    )
    parser.add_argument("--exercise", action="append", metavar="NAME", help="an exercise; repeatable")
    parser.add_argument(
        "--derivations", action="store_true", default=None, help="add the selected units' derivations"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="decides the hidden cases (default: 0)")
    parser.add_argument(
        "--feedback", choices=["full", "summary"], help="summary shows no hidden input or value"
    )
    parser.add_argument("--course", type=Path, metavar="DIR", help="another course than the one installed")
    parser.add_argument("--assignment", type=Path, metavar="FILE", help="all of these from a file; flags win")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def settings_from(options: Options, defaults: "Settings | None" = None) -> "Settings":
    from msgspec.structs import replace

    from grader.settings import Settings

    settings = defaults or Settings()
    if options.assignment:
        from grader.course.assignment import read_assignment

        settings = read_assignment(options.assignment).settings
    if options.unit or options.exercise:
        settings = replace(settings, units=tuple(options.unit or ()), exercises=tuple(options.exercise or ()))
    flags = {name: getattr(options, name) for name in ("seed", "feedback", "course", "derivations")}
    settings = replace(settings, **{name: value for name, value in flags.items() if value is not None})
    if not (defaults or settings.course or options.assignment) and (around := other_course_around()):
        print(
            f"Using derivelab's own course. For the one that you are in, add --course {around}",
            file=sys.stderr,
        )
    return settings


def other_course_around() -> Path | None:
    """The course that holds the current folder, unless that is the installed one."""
    from grader.course.contents import course_around, installed_root

    around = course_around()
    return around if around and around.resolve() != installed_root() else None


def assignment_from(options: Options) -> "Assignment":
    from msgspec.structs import replace

    from grader.course.assignment import Assignment, read_assignment

    assignment = read_assignment(options.assignment) if options.assignment else Assignment()
    return replace(assignment, settings=settings_from(options))


def warn_if_unconfined(isolation: str) -> None:
    if isolation == "process":
        print(
            "Warning: no sandbox here (it needs Linux, with Landlock and seccomp working). Student code runs "
            "in a separate process, but could reach your files if it tried hard.",
            file=sys.stderr,
        )
