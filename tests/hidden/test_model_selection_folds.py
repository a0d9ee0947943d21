"""k_fold has many right answers, so its result is never compared with the reference's."""

from itertools import chain

from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import Seeded, core, corner, promise, require, student
from grader.testing.strategies import generators

SEEDS = generators().map(lambda rng: int(rng.integers(10_000)))

# Even with only 3 possible splits, a fair shuffle repeats itself this often once in 1e14 times.
RETRIES = 30


@st.composite
def ordinary_sizes(draw, least=0):
    k = draw(st.integers(2, 6))
    return draw(st.integers(max(least, 2 * k + 2), 24)), k


@st.composite
def any_sizes(draw):
    n = draw(st.integers(2, 16))
    return n, draw(st.integers(2, n))


def is_pair_of_lists(pair):
    return type(pair) is list and len(pair) == 2 and type(pair[0]) is type(pair[1]) is list


def drawn_pairs(n, k, seed):
    """The student's result, as pairs of lists of integers."""
    pairs = student(n, k, Seeded(seed), lists=True)
    require(type(pairs) is list, "The result is not a list of pairs.")
    if not all(map(is_pair_of_lists, pairs)):
        flat = all(type(fold) is list and set(map(type, fold)) == {int} for fold in pairs)
        bare_folds = flat and sorted(sum(pairs, [])) == list(range(n))
        reason = "Each item of the result should be a pair (train_indices, validation_indices)."
        require(False, reason, mistake="folds_without_pairs" if bare_folds else None)
    kinds = set(map(type, chain.from_iterable(chain.from_iterable(pairs))))
    if kinds - {int}:
        mistake = "masks" if kinds == {bool} else "float_indices" if float in kinds else None
        require(False, "The indices are not all integers.", mistake=mistake)
    return pairs


def require_partition(pairs, n, k):
    if len(pairs) != k:
        extra = len(pairs) > k and n % k > 0 and len(pairs[0][1]) == n // k
        require(False, f"There are {len(pairs)} pairs, not {k}.", "extra_fold" if extra else None)
    everything = list(range(n))
    validated = sorted([index for _, held in pairs for index in held])
    if validated != everything:
        reason = f"The validation sets should hold each of 0 ... {n - 1} once, but hold {validated}."
        require(False, reason, mistake=why_no_partition(pairs, validated, n, k))
    sizes = sorted(len(held) for _, held in pairs)
    if sizes[-1] - sizes[0] > 1:
        piled = sizes[:-1] == [n // k] * (k - 1)
        reason = f"The validation sets' sizes, {sizes}, differ by more than 1."
        require(False, reason, mistake="remainder_in_one_fold" if piled else "uneven_folds")
    for train, held in pairs:
        if sorted(train + held) != everything:
            reason = f"The training set {train} is not exactly the indices outside the validation set {held}."
            require(False, reason, mistake=why_no_complement(train, held, n))


def why_no_partition(pairs, validated, n, k):
    if sorted(index for train, _ in pairs for index in train) == list(range(n)):
        return "pairs_reversed"
    if validated == list(range(1, n + 1)):
        return "counts_from_one"
    if len(set(validated)) < len(validated):
        return "validation_sets_overlap"
    if all(len(held) == n // k for _, held in pairs) and n % k:
        return "remainder_dropped"
    return None


def why_no_complement(train, held, n):
    if not set(train).isdisjoint(held):
        return "trains_on_validation"
    return "training_set_incomplete" if set(train + held) < set(range(n)) else None


def groups(pairs):
    return {frozenset(held) for _, held in pairs}


def in_original_order(pairs, n, k):
    """Whether the folds are runs of neighbours, or dealt out in turn, beyond what chance explains."""
    runs = all(max(held) - min(held) < len(held) for _, held in pairs)
    dealt = all(len({index % k for index in held}) == 1 for _, held in pairs)
    return n >= 12 and (runs or dealt)


def require_shuffled_by_generator(n, k, seed):
    pairs = drawn_pairs(n, k, seed)
    require_partition(pairs, n, k)
    require(
        drawn_pairs(n, k, seed) == pairs,
        "Two generators with the same seed gave different results.",
        mistake="other_randomness",
    )
    # With k = n there is only one way to group the samples.
    if k < n and all(groups(drawn_pairs(n, k, seed + i)) == groups(pairs) for i in range(1, RETRIES + 1)):
        reason = f"{RETRIES + 1} different seeds all gave the folds {[sorted(held) for _, held in pairs]}."
        require(
            False, reason, mistake="no_shuffle" if in_original_order(pairs, n, k) else "generator_ignored"
        )


@core("k_fold")
@given(size=ordinary_sizes(), seed=SEEDS)
def test_folds_partition(size, seed):
    """Each sample is validated on once, in folds of nearly equal size, and trained on otherwise."""
    require_partition(drawn_pairs(*size, seed), *size)


@core("k_fold", cases=8)
@given(size=ordinary_sizes(least=12), seed=SEEDS)
@example(size=(12, 3), seed=0)
@example(size=(14, 4), seed=0)
def test_folds_follow_the_generator(size, seed):
    """The same seed gives the same folds, and another seed gives other folds."""
    require_shuffled_by_generator(*size, seed)


@corner("k_fold", cases=75)
@given(size=any_sizes(), seed=SEEDS)
@example(size=(43, 40), seed=0)
def test_folds_partition_at_any_size(size, seed):
    """The folds are a fair partition for every k from 2 to n."""
    require_partition(drawn_pairs(*size, seed), *size)


@corner("k_fold", cases=10)
@given(size=any_sizes(), seed=SEEDS)
@example(size=(2, 2), seed=0)
@example(size=(3, 2), seed=0)
@example(size=(3, 3), seed=0)
@example(size=(4, 2), seed=0)
@example(size=(7, 6), seed=0)
@example(size=(9, 5), seed=0)
@example(size=(12, 12), seed=0)
@example(size=(49, 11), seed=0)
@example(size=(1003, 2), seed=0)
def test_folds_corners(size, seed):
    """It holds for two samples, for leave-one-out, for folds of one or two samples, and for large n."""
    require_shuffled_by_generator(*size, seed)


@promise("k_fold", cases=1)
@given(seed=SEEDS)
def test_folds_are_well_mixed(seed):
    """Over many seeds the splits keep changing, and no two samples always share a fold."""
    # A rotation has only n splits. A fair shuffle has 2e8, and fails here less than once in 1e13 times.
    n, k, draws = 18, 4, 24
    splits, folds_of = set(), [[] for _ in range(n)]
    for i in range(draws):
        pairs = drawn_pairs(n, k, seed + i)
        require_partition(pairs, n, k)
        splits.add(frozenset(groups(pairs)))
        for fold, (_, held) in enumerate(pairs):
            for index in held:
                folds_of[index].append(fold)
    mistake = "barely_shuffled" if len(splits) > 1 else None
    require(len(splits) > n, f"{draws} seeds gave only {len(splits)} different splits.", mistake=mistake)
    require(len(set(map(tuple, folds_of))) == n, "Some samples always share a fold.", mistake=mistake)
