import numpy as np

from grader.testing import Canvas, assert_close, core, corner, expect, function, promise, require, student

X_TRAIN = np.array([-1.0, 0.5, 0.0, 2.0, 1.0, -2.0])
Y_TRAIN = np.array([2.0, 1.0, -1.0, 5.0, 0.5, 3.0])
X_TEST = np.array([-1.5, 0.25, 1.5, 2.5])
Y_TEST = np.array([1.0, 0.5, 4.0, 6.0])
DATA = X_TRAIN, Y_TRAIN, X_TEST, Y_TEST


@core("polynomial_errors")
def test_errors_known():
    """It gives the training and the test error of each degree."""
    expect(
        *DATA,
        np.array([1, 2, 4]),
        returns=([3.57210884, 0.665169553, 0.347943989], [4.92228889, 0.945604802, 1.50541556]),
    )
    expect(
        X_TEST,
        Y_TEST,
        X_TRAIN,
        Y_TRAIN,
        np.array([1, 2]),
        returns=([1.19877408, 0.235696715], [5.76060743, 1.80350466]),
    )


@corner("polynomial_errors")
def test_errors_in_any_order():
    """It keeps the order of the degrees, and degree 0 is a constant."""
    expect(*DATA, np.array([2, 0]), returns=([0.665169553, 3.64583333], [0.945604802, 6.3125]))


@promise("polynomial_errors")
def test_errors_of_a_perfect_fit():
    """A line fits data from a line exactly, and then misses only what the test targets add."""
    expect(X_TRAIN, 3 * X_TRAIN, X_TEST, 3 * X_TEST + 2, np.array([1]), returns=([0.0], [4.0]), scale=10)


def checked_folds(n, k, seed):
    """The validation sets that k_fold draws, once its pairs are known to be sound."""
    pairs = student(n, k, np.random.default_rng(seed))
    require(isinstance(pairs, list) or np.ndim(pairs) == 3, "The result is not a list of pairs.")
    require(len(pairs) == k, f"There are {len(pairs)} pairs, not {k}.")
    require(all(len(pair) == 2 for pair in pairs), "Each item should be a pair of index arrays.")
    folds = [np.ravel(held).tolist() for _, held in pairs]
    require(sorted(sum(folds, [])) == list(range(n)), "The validation sets should hold each index once.")
    sizes = sorted(map(len, folds))
    require(sizes[-1] - sizes[0] <= 1, f"The validation sets' sizes, {sizes}, differ by more than 1.")
    for train, held in pairs:
        indices = np.append(train, held)
        require(indices.dtype.kind in "iu", "The indices are not all integers.")
        require(sorted(indices) == list(range(n)), "A pair should hold each index once between its two sets.")
    return {frozenset(fold) for fold in folds}


@core("k_fold")
def test_folds_partition():
    """Each sample is validated on once, in folds of nearly equal size, and trained on otherwise."""
    checked_folds(12, 3, seed=0)
    checked_folds(14, 4, seed=1)


@core("k_fold")
def test_folds_follow_the_generator():
    """The same seed gives the same folds, and another seed gives other folds."""
    first, again, other = (checked_folds(30, 3, seed) for seed in (0, 0, 1))
    require(first == again, "The same seed gave different folds.", mistake="other_randomness")
    require(first != other, "Two different seeds gave the same folds.", mistake="generator_ignored")


@corner("k_fold")
def test_folds_leave_one_out():
    """With as many folds as samples, each fold is one sample."""
    checked_folds(4, 4, seed=0)


LEARNER = "lambda x_train, y_train, x_val: np.max(y_train) + np.multiply(x_val, np.sum(x_train) / 2)"
SPLITS = ([1, 2, 4], [5, 0, 3]), ([0, 2, 3, 5], [4, 1]), ([0, 1, 3, 4, 5], [2])
FOLDS = [(np.array(train), np.array(held)) for train, held in SPLITS]


@core("cross_validate")
def test_validate_known():
    """It averages the folds' validation errors, whether or not the folds are equal in size."""
    expect(function(LEARNER), X_TRAIN, Y_TRAIN, FOLDS, returns=19.40625)
    expect(function(LEARNER), Y_TRAIN, X_TRAIN, FOLDS[::-1], returns=14.7118056)


@corner("cross_validate")
def test_validate_one_fold():
    """It holds for one fold that does not use every sample."""
    expect(function(LEARNER), X_TRAIN, Y_TRAIN, [(np.array([0, 1]), np.array([2]))], returns=9.0)


@promise("cross_validate")
def test_validate_does_not_reward_memory():
    """A model that only remembers its training targets gains nothing by it."""
    memoriser = function("lambda x_train, y_train, x_val: np.equal.outer(x_val, x_train) @ y_train")
    assert_close(student(memoriser, X_TRAIN, Y_TRAIN, FOLDS), 4.76388889, "the memoriser's error")


@core("select_degree")
def test_select_known():
    """It picks the degree with the least error."""
    expect(np.array([2, 4, 6, 7, 9]), np.array([0.9, 0.4, 1.5, 0.3, 0.8]), returns=7)
    expect(np.array([3, 5, 8, 12]), np.array([0.6, 0.2, 0.7, 0.5]), returns=5)


@corner("select_degree")
def test_select_ties():
    """An exact tie goes to the smallest degree, wherever it is listed. A near tie is no tie."""
    expect(np.array([7, 2, 5, 1]), np.array([0.2, 0.2, 0.2, 0.9]), returns=2)
    expect(np.array([1, 2]), np.array([2e-12, 1e-12]), returns=2)


def checked_plot(degrees, train, test):
    """The axes that plot_error_curves draws on, once both lines are known to be right."""
    ax = Canvas()
    student(ax, np.array(degrees), np.array(train), np.array(test))
    for name, errors in (("train", train), ("test", test)):
        lines = [line for line in ax.lines if line.label == name]
        # ax.legend([...]) names the lines by their position.
        lines = lines or [line for line, text in zip(ax.lines, ax.legend or (), strict=False) if text == name]
        require(bool(lines), f"The axes hold no line labelled '{name}'.")
        drawn = sorted({point for line in lines for point in zip(line.x, line.y, strict=True)})
        assert_close(np.array(drawn), sorted(zip(degrees, errors, strict=True)), f"the points of '{name}'")
    return ax


@core("plot_error_curves")
def test_example_of_plot_error_curves():
    """It gives the example in its docstring."""
    ax = Canvas()
    student(ax, np.array([1, 2]), np.array([0.5, 0.1]), np.array([0.6, 0.9]))
    assert_close(ax.yscale, "log", "the scale of the y axis")


@core("plot_error_curves")
def test_plot_lines():
    """The lines labelled train and test show those errors against the degree, on a log y axis."""
    ax = checked_plot([1, 3, 9], [0.2, 0.05, 0.001], [0.3, 0.08, 40.0])
    require(ax.xscale != "log", "The x axis is logarithmic, which leaves no place for degree 0.")
    require(ax.yscale != "linear", "The y axis is linear.", mistake="linear_axis")


@corner("plot_error_curves")
def test_plot_any_order():
    """Each error stays with its degree when the degrees are not in order."""
    checked_plot([5, 0, 2], [0.1, 0.9, 0.3], [0.6, 1.0, 0.4])


@promise("plot_error_curves")
def test_plot_is_labelled():
    """Both axes are labelled, and there is a legend."""
    ax = checked_plot([1, 2], [0.5, 0.1], [0.6, 0.9])
    require(bool(ax.xlabel and ax.ylabel), "An axis has no label.", mistake="axis_unlabelled")
    require(ax.legend is not None, "The axes have no legend.", mistake="no_legend")
    require({"train", "test"} <= set(ax.legend), "The legend does not name both lines.")
