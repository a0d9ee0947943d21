"""`grader build` and `grader verify`."""

import argparse

from grader.cli import FOUND_FAILURE
from grader.cli.options import Commands, Options, add_command, add_selection, positive, settings_from


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    add_selection(add_command(commands, "build", _build, "write a course's stubs from its solutions"))
    parser = add_command(commands, "verify", _verify, "prove a course's tests sound")
    add_selection(parser)
    parser.add_argument("--seeds", type=positive, default=1, metavar="N", help="repeat over N seeds")
    parser.add_argument("--mutate", action="store_true", help="also grade mutants of the references")
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes to use (default: all cores)")


def _build(options: Options) -> None:
    from grader.proof.stubs import build_stubs

    print("\n".join(build_stubs(settings_from(options))))


def _verify(options: Options) -> int:
    from grader.proof.verify import verify
    from grader.reports.progress import show_progress

    proof = verify(settings_from(options), options.seeds, options.mutate, options.jobs, show_progress)
    print("\n".join([*proof.problems, proof.summary()]))
    return FOUND_FAILURE if proof.problems else 0
