"""`pytest tests/hidden --submission PATH`. It loads with every pytest run, so it imports little."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

_LIVE = pytest.StashKey[Any]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--submission", metavar="PATH", help="derivelab: the answers to test (default: solutions/)"
    )


def pytest_configure(config: pytest.Config) -> None:
    given = config.getoption("submission")
    if given is not None and not Path(given).exists():
        raise pytest.UsageError(f"There is no file or folder {given}.")


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Iterator[None]:
    if not hasattr(pyfuncitem.obj, "derivelab_mark"):
        return (yield)
    from grader.testing.live import LiveChecks

    __tracebackhide__ = True
    config = pyfuncitem.config
    if _LIVE not in config.stash:
        given = config.getoption("submission")
        config.stash[_LIVE] = LiveChecks(given and config.invocation_params.dir / given)
        config.add_cleanup(config.stash[_LIVE].close)
    with config.stash[_LIVE].testing(pyfuncitem.obj, pyfuncitem.path):
        return (yield)
