"""`grader new`."""

import argparse
from pathlib import Path

from grader.cli.options import Commands, Options, add_command
from grader.errors import UsageError
from grader.reports.text import safe


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "new", _new, "start a course, or an exercise in one")
    parser.add_argument(
        "target",
        metavar="DIR | UNIT.EXERCISE",
        help="the folder of a new course, or an exercise. One that is inherited is copied in, to be changed",
    )
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="the exercise's (default: the one you are in)"
    )
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--derivation",
        action="store_true",
        help="a derivation, as is any exercise whose name starts with derive_",
    )
    kind.add_argument("--lesson", action="store_true", help="given a UNIT, copy its inherited lesson in")
    parser.add_argument(
        "--extends",
        metavar="COURSE",
        help="inherit from derivelab itself, or from a course's folder",
    )
    parser.add_argument("--title", metavar="TEXT", help="of a new course (default: from the folder's name)")


def _new(options: Options) -> None:
    from grader.course.contents import course_around
    from grader.scaffold import new

    target = options.target
    is_for_a_course = options.extends is not None or options.title is not None
    is_for_an_exercise = options.course or options.derivation or options.lesson
    if not target.strip():
        raise UsageError("Name a folder for a new course, or UNIT.EXERCISE.")
    if is_for_a_course and is_for_an_exercise:
        raise UsageError("--extends and --title are for a new course. Give them with its folder alone.")
    if is_for_a_course or not (is_for_an_exercise or new.names_an_exercise(target)):
        print(safe(new.new_course(Path(target), options.title, options.extends)))
        return
    if not (course := options.course or course_around()):
        raise UsageError(
            f"Give --course DIR, the course that {target} goes in. To start a course in a folder of that "
            f"name, write ./{target}."
        )
    if options.lesson:
        print(safe(new.new_lesson(course, target)))
    else:
        print(safe(new.new_exercise(course, target, options.derivation)))
