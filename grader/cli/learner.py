"""The learner's commands."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from grader.cli import FOUND_FAILURE, GRADER_FAILED
from grader.cli.options import Commands, Options, add_command, add_selection, settings_from
from grader.reports.text import show_progress, style_for

if TYPE_CHECKING:
    from grader.learner.checker import Checker
    from grader.learner.workspace import Workspace

_NO_SELECTION = dict.fromkeys(["unit", "exercise", "seed", "feedback", "course", "assignment", "derivations"])


def register(main: argparse.ArgumentParser, commands: Commands) -> None:
    main.set_defaults(run=_where, **_NO_SELECTION)
    start = add_command(commands, "start", _start, "make a workspace of stubs and lessons")
    start.add_argument("folder", type=Path, metavar="DIR", help="new or not; no work in it is overwritten")
    study = add_command(commands, "study", _study, "study in the browser: lessons, editor and checks")
    study.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="made if need be (default: this workspace)"
    )
    study.add_argument("--port", type=int, metavar="N", help="0 for any free one")
    study.add_argument("--no-browser", action="store_true", help="only print the address")
    study.add_argument(
        "--export",
        type=Path,
        metavar="DIR",
        help="serve nothing, and write the lessons there as static pages",
    )
    check = add_command(commands, "check", _check, "check your work")
    check.add_argument(
        "names", nargs="*", metavar="NAME", help="a unit or an exercise (default: the first unfinished unit)"
    )
    check.add_argument("--all", action="store_true", help="check every exercise")
    watch = add_command(commands, "watch", _watch, "check again at each save")
    watch.add_argument("name", nargs="?", metavar="NAME", help="the unit or exercise to begin with")
    listing = add_command(commands, "list", _list, "list the exercises and how far you are")
    hint = add_command(commands, "hint", _hint, "show a hint, one level deeper each time")
    debug = add_command(commands, "debug", _debug, "step through a failing input in the debugger")
    reset = add_command(commands, "reset", _reset, "put one exercise's stub back, keeping a backup")
    solution = add_command(commands, "solution", _solution, "show a worked derivation and its code")
    solution.add_argument("--yes", "-y", action="store_true", help="don't ask, even before it passes")
    plot = add_command(commands, "plot", _plot, "draw a unit's experiment with your functions")
    plot.add_argument("name", metavar="UNIT")
    plot.add_argument("--out", type=Path, metavar="FILE", help="a .png, .pdf or .svg (default: a window)")
    pack = add_command(commands, "pack", _pack, "check the saved files and write the zip to hand in")
    pack.add_argument("--out", type=Path, metavar="FILE", help="default: submission.zip")
    for parser in (hint, debug):
        parser.add_argument("name", nargs="?", metavar="EXERCISE", help="default: the one you are on")
    for parser in (reset, solution):
        parser.add_argument("name", metavar="EXERCISE")
    for parser in (check, listing):
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
    for parser in (start, study, check, watch, listing, pack):
        add_selection(parser)
    for parser in (hint, debug, reset, solution, plot):
        parser.add_argument("--course", type=Path, metavar="DIR", help="another course than the workspace's")


def _workspace(options: Options) -> "Workspace":
    from grader.learner.workspace import Workspace, remembered_settings, require_root

    root = require_root()
    return Workspace(root, settings_from(options, remembered_settings(root)))


def _checker(options: Options) -> "Checker":
    from grader.learner.checker import Checker

    return Checker(_workspace(options), show_progress)


def _where(options: Options) -> None:
    from grader.learner.checking import WELCOME, describe_place
    from grader.learner.workspace import find_root

    if find_root() is None:
        print(WELCOME)
        return
    with _checker(options) as checker:
        print(describe_place(checker, style_for(sys.stdout)))


def _start(options: Options) -> None:
    from grader.learner.start import start
    from grader.learner.workspace import remembered_settings

    print(start(options.folder, settings_from(options, remembered_settings(options.folder))))


def _study(options: Options) -> None:
    from grader.learner.study import open_workspace, require_libraries, root_for
    from grader.learner.workspace import Workspace, remembered_settings

    root = root_for(options.folder)
    settings = settings_from(options, remembered_settings(root))
    require_libraries(to_serve=not options.export)
    if options.export:
        from grader.learner.site import export_site

        workspace = Workspace(root, settings)
        exercises = [item for unit in workspace.offered_units for item in workspace.offered(unit)]
        print(export_site(workspace.course, options.export, exercises))
        return
    from grader.web.app import study

    study(open_workspace(root, settings), options.port, not options.no_browser)


def _check(options: Options) -> int:
    from grader.learner.checker import failing
    from grader.learner.checking import check, describe_check, describe_questions
    from grader.learner.views import with_answers
    from grader.result import to_json

    # Here these flags say what to check, as NAME does, and leave the workspace as it is.
    names = [*options.names, *(options.unit or ()), *(options.exercise or ())]
    options.unit = options.exercise = None
    with _checker(options) as checker:
        workspace = checker.workspace
        questions = {item.name for item in workspace.settings.questions}.difference(workspace.offered_units)
        if names and questions.issuperset(names) and not options.all:
            result, describe = checker.verdicts([]), describe_questions
        else:
            others = [name for name in names if name not in questions]
            chosen = workspace.exercises if options.all else workspace.select(others)
            result, describe = check(checker, chosen), describe_check
        result = with_answers(workspace, result)
        print(to_json(result) if options.json else describe(checker, result, style_for(sys.stdout)))
    if result.has_grader_error:
        return GRADER_FAILED
    return FOUND_FAILURE if failing(result.exercises) else 0


def _list(options: Options) -> int:
    from grader.learner.checking import describe_list
    from grader.learner.views import totalled, with_answers
    from grader.result import to_json

    with _checker(options) as checker:
        result = totalled(checker.workspace, checker.verdicts(checker.workspace.exercises))
        result = with_answers(checker.workspace, result)
        print(to_json(result) if options.json else describe_list(checker, result, style_for(sys.stdout)))
    return GRADER_FAILED if result.has_grader_error else 0


def _watch(options: Options) -> None:
    from grader.learner.watch import watch

    with _checker(options) as checker:
        watch(checker, options.name)


def _hint(options: Options) -> None:
    from grader.learner.hints import hint

    with _checker(options) as checker:
        print(hint(checker, options.name, style_for(sys.stdout)))


def _debug(options: Options) -> None:
    from grader.learner.debug import debug

    with _checker(options) as checker:
        debug(checker, options.name, style_for(sys.stdout))


def _reset(options: Options) -> None:
    from grader.learner.reset import reset

    print(style_for(sys.stdout).wrap(reset(_workspace(options), options.name)))


def _solution(options: Options) -> None:
    from grader.learner.solution import solution

    with _checker(options) as checker:
        print(solution(checker, options.name, options.yes, style_for(sys.stdout)))


def _plot(options: Options) -> None:
    from grader.learner.plot import plot

    with _checker(options) as checker:
        plot(checker, options.name, options.out, style_for(sys.stdout))


def _pack(options: Options) -> int:
    from grader.learner.pack import pack

    result, text = pack(_workspace(options), options.out, style_for(sys.stdout))
    print(text)
    return GRADER_FAILED if result.has_grader_error else 0
