import numpy as np

from grader.authoring import alternative, corner_mistake, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "The answer is one of the entries of degrees, not a position and not an error.",
    "np.argmin settles a tie by position. Is the first position always the smallest degree?",
    "Work in two stages: keep every degree whose error is exactly the least, then choose among those.",
)


@alternative
def ordered_pairs(degrees: Array, errors: Array) -> int:
    return min(zip(errors, degrees, strict=True))[1]


@alternative
def sorted_first(degrees: Array, errors: Array) -> int:
    order = np.argsort(degrees)
    return degrees[order][np.argmin(errors[order])]


@alternative
def by_a_loop(degrees: Array, errors: Array) -> int:
    best, least = 0, float("inf")
    for degree, error in zip(degrees, errors, strict=True):
        if error < least or (error == least and degree < best):
            best, least = degree, error
    return best


@mistake
def position(degrees: Array, errors: Array) -> int:
    """You returned the position of the least error. Return the degree at that position."""
    return int(np.argmin(errors))


@mistake
def position_plus_one(degrees: Array, errors: Array) -> int:
    """You returned the position of the least error, counted from 1. The degrees need not be 1, 2, 3
    and so on.
    """
    return int(np.argmin(errors)) + 1


@mistake
def the_error_itself(degrees: Array, errors: Array) -> float:
    """You returned the least error. Return the degree that has it."""
    return errors.min()


@mistake
def greatest_error(degrees: Array, errors: Array) -> int:
    """You picked the degree with the greatest error. Lower is better here."""
    return reference.select_degree(degrees, -errors)


@mistake
def smallest_degree(degrees: Array, errors: Array) -> int:
    """You return the smallest degree whatever the errors. The degree matters only on a tie."""
    return degrees.min()


@mistake
def largest_degree(degrees: Array, errors: Array) -> int:
    """You return the largest degree whatever the errors. Only the training error is sure to be least
    there.
    """
    return degrees.max()


@mistake
def first_dip(degrees: Array, errors: Array) -> int:
    """You stop as soon as the error rises. It can fall again, so look at every degree."""
    rises = np.flatnonzero(np.diff(errors) > 0)
    return degrees[rises[0] if len(rises) else -1]


@mistake
def array_of_winners(degrees: Array, errors: Array) -> Array:
    """You returned an array of the best degrees. Return a single degree."""
    return degrees[errors == errors.min()]


@corner_mistake
def first_on_a_tie(degrees: Array, errors: Array) -> int:
    """On a tie you take the degree listed first. The degrees come in any order, so that need not be
    the smallest.
    """
    return degrees[np.argmin(errors)]


@corner_mistake
def last_on_a_tie(degrees: Array, errors: Array) -> int:
    """On a tie you take the degree listed last. Take the smallest, which is the simplest model."""
    return degrees[errors == errors.min()][-1]


@corner_mistake
def largest_on_a_tie(degrees: Array, errors: Array) -> int:
    """On a tie you take the largest degree. Take the smallest, which is the simplest model."""
    return degrees[errors == errors.min()].max()


@corner_mistake
def near_ties(degrees: Array, errors: Array) -> int:
    """You treat errors that are merely close as tied. Only exactly equal errors tie."""
    return degrees[np.isclose(errors, errors.min())].min()


@corner_mistake
def degrees_sorted_alone(degrees: Array, errors: Array) -> int:
    """You put the degrees in order without moving the errors with them."""
    return np.sort(degrees)[np.argmin(errors)]


@corner_mistake
def sorts_errors_in_place(degrees: Array, errors: Array) -> int:
    """Your choice is right, but you reordered the caller's errors."""
    best = reference.select_degree(degrees, errors)
    errors.sort()
    return best
