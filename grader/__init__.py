"""derivelab's grader."""

from collections.abc import Callable

__version__ = "0.1.0"


def check(function: Callable | str) -> None:
    """Check one exercise's function where it is defined, such as in a notebook, and print the feedback.

    Given a derivation's name, check that derivation as it was last saved.
    """
    from grader.learner.notebook import check_live

    print(check_live(function))
