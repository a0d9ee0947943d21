"""The `grader` command. Each module here turns arguments into one call, and its result into text."""

import argparse
import atexit
import errno
import gc
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from grader.errors import UsageError, describe
from grader.reports.text import safe, spell_out_what_cannot_be_shown

# A handout holds only the learner's modules.
_MODULES = ("learner", "instructor", "classroom", "marking", "copying", "author")
FOUND_FAILURE, WRONG_CALL, GRADER_FAILED, INTERRUPTED = 1, 2, 3, 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    # Before NumPy loads: threads only slow matrices this small, and results must not depend on their number.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    # Start-up makes many objects and no garbage. Collecting as usual, and at exit, would slow every check.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    spell_out_what_cannot_be_shown()
    try:
        options = build_parser().parse_args(arguments)
        if getattr(options, "json", False):
            _keep_stdout_for_python()
        status = options.run(options) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except UsageError as error:
        return _stop(str(error), WRONG_CALL)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
        is_the_machines = error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT) or not error.filename
        return _stop(cause, GRADER_FAILED if is_the_machines else WRONG_CALL)
    except KeyboardInterrupt:
        return _stop("Interrupted.", INTERRUPTED)
    except Exception as error:
        if os.environ.get("DERIVELAB_DEBUG"):
            raise
        return _stop(f"The grader failed: {describe(error)} (DERIVELAB_DEBUG=1 shows where.)", GRADER_FAILED)


def build_parser() -> Parser:
    from grader import __version__

    parser = Parser(prog="grader", description="Exercises on the first derivations of statistical learning.")
    parser.add_argument("--version", action="version", version=f"derivelab {__version__}")
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _MODULES:
        if importlib.util.find_spec(f"{__name__}.{name}"):
            importlib.import_module(f"{__name__}.{name}").register(parser, commands)
    return parser


def _keep_stdout_for_python() -> None:
    """LAPACK prints complaints about a NaN straight to standard output, where they would spoil the JSON."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115, PTH123
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _stop(message: str, status: int) -> int:
    print(f"grader: {safe(' '.join(message.splitlines()))}", file=sys.stderr)
    return status
