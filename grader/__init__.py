"""derivelab's grader."""

import os
import sys
from collections.abc import Callable

__version__ = "0.1.0"


def check(function: Callable | str) -> None:
    """Check one exercise's function where it is defined, such as in a notebook, and print the feedback.

    Given a derivation's name, check that derivation as it was last saved.
    """
    from grader.learner.notebook_commands import check_live

    check_live(function)


def hint(function: Callable | str | None = None) -> None:
    """Say what to do about an exercise's present failure, and give one more hint than last time.

    Pass the function or the exercise's name. With neither, it is the exercise that was last checked.
    """
    from grader.learner.notebook_commands import hint_live

    hint_live(function, _callers_names())


def plot(unit: str, out: str | os.PathLike[str] | None = None) -> None:
    """Draw a unit's experiment with the functions defined here, and show it or write it to the file `out`."""
    from grader.learner.notebook_commands import plot_live

    plot_live(unit, out, _callers_names())


def _callers_names() -> dict[str, object]:
    frame = sys._getframe(2)
    return {**frame.f_globals, **frame.f_locals}
