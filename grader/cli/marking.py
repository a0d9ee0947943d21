"""The command for marking by hand."""

import argparse
import sys
from pathlib import Path

from grader.cli.options import Commands, Options, add_command
from grader.errors import UsageError
from grader.reports.text import safe


def register(_: argparse.ArgumentParser, commands: Commands) -> None:
    parser = add_command(commands, "mark", _mark, "mark a class's answers by hand, in the browser")
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder that was grade-class's --out")
    parser.add_argument("--port", type=int, metavar="N", help="0 for any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _mark(options: Options) -> None:
    from grader.learner.study import require_extra

    require_extra("The marking page", ["starlette", "uvicorn"])

    from grader.classroom.worklists.live import LiveClass
    from grader.web.marking.app import mark

    live = LiveClass(options.folder)
    mark(live, options.port, not options.no_browser)
    notes = []
    if not live.has_fresh_reports:
        print("Refreshing the gradebook and the reports ...", file=sys.stderr, flush=True)
        try:
            notes = live.refresh_reports().notes
        except UsageError as error:
            raise UsageError(f"The gradebook and the reports were not refreshed. {error}") from None
    lines = [live.warning, *notes, f"Report:    {live.folder.index}", f"Gradebook: {live.folder.gradebook}"]
    print(safe("\n".join(filter(None, lines))))
