import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray
Folds = list[tuple[Array, Array]]

POINTS = 3
HINTS = (
    "Think of shuffling a pack of n cards once, and cutting it into k piles.",
    "rng.permutation shuffles. When k does not divide n, some piles need one card more than others.",
    "np.array_split cuts as evenly as possible. Each pile validates once, while all the others train.",
)


def _with_rest(n: int, folds: list[Array]) -> Folds:
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]


@alternative
def dealt_like_cards(n: int, k: int, rng: np.random.Generator) -> list[list[list[int]]]:
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = int(rng.integers(i + 1))
        order[i], order[j] = order[j], order[i]
    piles = [order[first::k] for first in range(k)]
    return [[list(set(order) - set(pile)), pile] for pile in piles]


@alternative
def shuffled_fold_numbers(n: int, k: int, rng: np.random.Generator) -> Folds:
    numbers = np.arange(n) % k
    rng.shuffle(numbers)
    return [(np.flatnonzero(numbers != fold), np.flatnonzero(numbers == fold)) for fold in range(k)]


@alternative
def random_sort_keys(n: int, k: int, rng: np.random.Generator) -> Folds:
    order = np.argsort(rng.random(n))
    cuts = [(fold * n // k, (fold + 1) * n // k) for fold in range(k)]
    return [(np.concatenate([order[:start], order[stop:]]), order[start:stop]) for start, stop in cuts]


@alternative
def from_a_child_generator(n: int, k: int, rng: np.random.Generator) -> Folds:
    return reference.k_fold(n, k, rng.spawn(1)[0])


@mistake
def no_shuffle(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your folds follow the samples' own order, whatever the generator. Shuffle before you cut: on
    sorted data each fold would be a region the model never saw.
    """
    return _with_rest(n, np.array_split(np.arange(n), k))


@mistake
def generator_ignored(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your folds are the same whichever generator is passed in. Draw the shuffle from rng, not from a
    seed of your own.
    """
    return reference.k_fold(n, k, np.random.default_rng(0))


@mistake
def other_randomness(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your folds change even when rng starts in the same state. Draw from rng alone, not from
    np.random, random or a new generator.
    """
    return _with_rest(n, np.array_split(np.random.permutation(n), k))


@mistake
def barely_shuffled(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your folds vary with rng, but far less than a shuffle would make them. Shuffle all n indices."""
    return _with_rest(n, np.array_split(np.roll(np.arange(n), rng.integers(n)), k))


@mistake
def remainder_dropped(n: int, k: int, rng: np.random.Generator) -> Folds:
    """When k does not divide n, the samples left over are never validated on. Give some folds one more."""
    return _with_rest(n, np.split(rng.permutation(n)[: n // k * k], k))


@convention
@earns(0.5)
def remainder_in_one_fold(n: int, k: int, rng: np.random.Generator) -> Folds:
    """You put all the samples left over into one fold. The task shares them out, one to a fold."""
    return _with_rest(n, np.split(rng.permutation(n), n // k * np.arange(1, k)))


@mistake
def extra_fold(n: int, k: int, rng: np.random.Generator) -> Folds:
    """The samples left over make extra folds of their own. Share them among the k folds."""
    return _with_rest(n, np.split(rng.permutation(n), np.arange(n // k, n, n // k)))


@mistake
def uneven_folds(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your folds' sizes differ by more than 1. Rounding every size up does that, as does picking each
    sample's fold at random.
    """
    return _with_rest(n, np.split(rng.permutation(n), -(-n // k) * np.arange(1, k)))


@mistake
def validation_sets_overlap(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Some samples are validated on more than once. Shuffle a single time, without replacement, and
    cut that one order into pieces.
    """
    return _with_rest(n, [np.array_split(rng.permutation(n), k)[fold] for fold in range(k)])


@mistake
def trains_on_validation(n: int, k: int, rng: np.random.Generator) -> Folds:
    """A training set holds indices of its own validation set. That leaks the targets, and makes the
    error look too small.
    """
    return [(np.arange(n), fold) for fold in np.array_split(rng.permutation(n), k)]


@mistake
def training_set_incomplete(n: int, k: int, rng: np.random.Generator) -> Folds:
    """A training set leaves out some samples. It should hold every index that is not in its validation
    set.
    """
    folds = np.array_split(rng.permutation(n), k)
    return [(folds[i - 1], fold) for i, fold in enumerate(folds)]


@mistake
def pairs_reversed(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your pairs have the validation indices first. The order is train_indices, validation_indices."""
    return [(held, train) for train, held in reference.k_fold(n, k, rng)]


@mistake
@earns(0.5)
def folds_without_pairs(n: int, k: int, rng: np.random.Generator) -> list[Array]:
    """You returned the folds alone. Pair each with its training indices."""
    return np.array_split(rng.permutation(n), k)


@convention
@earns(0.5)
def counts_from_one(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your indices run from 1 to n, as in MATLAB and R. The task's start at 0."""
    return [(train + 1, held + 1) for train, held in reference.k_fold(n, k, rng)]


@mistake
def masks(n: int, k: int, rng: np.random.Generator) -> Folds:
    """You returned True/False masks. Return the indices themselves."""
    return [
        (np.isin(range(n), train), np.isin(range(n), held)) for train, held in reference.k_fold(n, k, rng)
    ]


@mistake
def float_indices(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your indices are floats, which cannot index an array. Joining to an empty list or np.array([])
    has that effect.
    """
    return [(np.append([], train), held) for train, held in reference.k_fold(n, k, rng)]


@corner_mistake
def no_leave_one_out(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Your result is wrong when k equals n. That is leave-one-out, with one sample in each fold."""
    return reference.k_fold(n, min(k, n - 1), rng)
