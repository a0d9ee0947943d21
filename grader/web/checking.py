"""Checks run in threads of their own, so that an endless loop holds up no page and no save."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from grader.learner.checker import Checker
from grader.learner.workspace import Workspace

Value = TypeVar("Value")


class CheckerThread:
    """Does one job at a time, each on the files and verdicts as they are when it starts."""

    def __init__(self, workspace: Workspace) -> None:
        self._checker, self._thread = Checker(workspace), ThreadPoolExecutor(1)

    async def run(self, job: Callable[[Checker], Value]) -> Value:
        def afresh() -> Value:
            self._checker.reload_verdicts()
            self._checker.reload()
            return job(self._checker)

        return await asyncio.wrap_future(self._thread.submit(afresh))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._checker.close()
