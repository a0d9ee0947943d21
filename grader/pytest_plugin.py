"""`pytest tests/hidden --submission PATH`. It loads with every pytest run, so it imports little."""

import functools
import itertools
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

_FLAG, _OPTION = "--submission", "derivelab_submission"
_LIVE = pytest.StashKey[Any]()


def pytest_addoption(parser: pytest.Parser) -> None:
    # A handout's own copy is loaded by its conftest.py, too late for the next hook.
    if (Path(__file__).parents[1] / "course.json").is_file():
        _add_option(parser)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Iterator[None]:
    """The option is ours only if it is given and the project's own conftest.py leaves it undefined."""
    if _is_unclaimed(parser, args):
        # Otherwise pytest takes the submission for a folder of tests, and runs its conftest.py.
        given = [value for flag, value in itertools.pairwise(args) if flag == _FLAG]
        known = early_config.known_args_namespace
        known.file_or_dir = [path for path in known.file_or_dir if path not in given]
    yield
    if _is_unclaimed(parser, args):
        _add_option(parser)


def _is_unclaimed(parser: pytest.Parser, args: list[str]) -> bool:
    given = [item for item in args if item.partition("=")[0] == _FLAG]
    return bool(given) and given[0] in parser.parse_known_and_unknown_args(args)[1]


def _add_option(parser: pytest.Parser) -> None:
    parser.addoption(_FLAG, dest=_OPTION, metavar="PATH", help="derivelab: the answers to test")


def pytest_configure(config: pytest.Config) -> None:
    given = config.getoption(_OPTION, None)
    if given is not None and not Path(given).exists():
        raise pytest.UsageError(f"There is no file or folder {given}.")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, pytest.CollectReport, Any]:
    """A course's test file is imported beside its data, and its folder also holds the inherited checks."""
    if isinstance(collector, pytest.Module) and _is_suite(collector.path.parent):
        from grader.testing.collecting import beside_data

        with beside_data(collector.path):
            return (yield)
    report = yield
    if isinstance(collector, pytest.Directory) and _is_suite(collector.path) and report.passed:
        from grader.testing.collecting import implied_files

        report.result += implied_files(collector)
    return report


def _is_suite(folder: Path) -> bool:
    if folder.name not in ("hidden", "public") or folder.parent.name != "tests":
        return False
    root = folder.parents[1]
    return (root / "solutions" / "course.toml").is_file() or root == Path(__file__).parents[1]


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Iterator[None]:
    if not hasattr(pyfuncitem.obj, "derivelab_mark"):
        return (yield)
    __tracebackhide__ = True
    with _live_checks(pyfuncitem.config).testing(pyfuncitem.obj, pyfuncitem.path):
        return (yield)


@pytest.fixture
def check_derivation(request: pytest.FixtureRequest) -> Callable[[str], None]:
    """derivelab: marks the named derivation, and fails the test unless it earns full marks."""
    return functools.partial(_live_checks(request.config).check_derivation, request.path)


def _live_checks(config: pytest.Config) -> Any:
    from grader.testing.live import LiveChecks

    if _LIVE not in config.stash:
        given = config.getoption(_OPTION, None)
        config.stash[_LIVE] = LiveChecks(given and config.invocation_params.dir / given)
        config.add_cleanup(config.stash[_LIVE].close)
    return config.stash[_LIVE]
