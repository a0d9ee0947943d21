import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader.testing import agrees, assert_close, core, corner, function, promise, reference, require, student
from grader.testing.strategies import arrays, awkward_arrays, generators, magnitudes

# Each loss also takes a single sample, so that an answer which loops over the samples is right too.
SQUARED = "lambda y, f: (y - f) ** 2"
ABSOLUTE = "lambda y, f: np.abs(y - f)"
LOPSIDED = "lambda y, f: np.maximum(3 * (y - f), f - y)"
NEGATED_REWARD = "lambda y, f: -y * f"
ZERO_ONE = "lambda y, f: np.where(y == f, 0.0, 1.0)"
MISMATCH = "lambda y, f: y != f"
HINGE = "lambda y, f: np.maximum(0.0, 1 - y * f)"
CROSS_ENTROPY = "lambda t, p: -np.sum(t * np.log(p), axis=-1)"
ORDINARY_LOSSES = [LOPSIDED, ABSOLUTE, SQUARED]

L1 = "lambda w: np.sum(np.abs(w))"
L2 = "lambda w: np.sum(np.square(w))"
LARGEST = "lambda w: np.max(np.abs(w))"
NON_ZERO = "lambda w: float(np.count_nonzero(w))"
ALL_BUT_FIRST = "lambda w: np.sum(np.square(w[1:]))"
LOG_PRIOR = "lambda w: np.sum(np.square(w)) - 2.0"
ORDINARY_PENALTIES = [L1, L2, LARGEST]

# Terms that cancel leave about 1e-15 of their size, so a right answer needs only this share as its scale.
CANCELLATION = 1e-3

LONG = 3 * np.sin(np.arange(1201.0))
LONG_LABELS = np.arange(1201) ** 2 % 7


def floats(*entries):
    return np.array(entries, dtype=float)


def labels(*entries):
    return np.array(entries, dtype=np.int64)


def ordinary_pairs():
    """Targets and predictions, drawn as one array so that no prediction is exact."""
    return st.integers(2, 8).flatmap(lambda n: arrays((2, n))).map(tuple)


def awkward_pairs(longest):
    return st.integers(1, longest).flatmap(lambda n: st.tuples(awkward_arrays(n), awkward_arrays(n)))


def ordinary_scores(n):
    """Scores that stay off the hinge's kink."""
    return arrays(n, -3, 3).map(lambda scores: np.where(np.abs(scores) == 1, 1.05 * scores, scores))


def distributions(rng, n, k):
    """Rows of hundredths, all positive, that sum to 1."""
    return (1 + rng.multinomial(100 - k, rng.dirichlet(np.ones(k), n))) / 100


@st.composite
def ordinary_rows(draw):
    n, k, rng = draw(st.integers(2, 5)), draw(st.integers(2, 5)), draw(generators())
    one_hot = np.eye(k)[rng.integers(k, size=n)]
    return (one_hot if rng.random() < 0.3 else distributions(rng, n, k)), distributions(rng, n, k)


@st.composite
def awkward_rows(draw):
    n, k, rng = draw(st.integers(1, 10)), draw(st.integers(1, 12)), draw(generators())
    possible = rng.random((n, k)) < 0.5
    possible[np.arange(n), rng.integers(k, size=n)] = True
    targets = distributions(rng, n, k) * possible
    decades = draw(st.sampled_from([0, 8, 30, 90]))
    probs = 10 ** -rng.uniform(0, decades, (n, k)) * (possible | (rng.random((n, k)) < 0.5))
    return targets / targets.sum(axis=1, keepdims=True), probs / probs.sum(axis=1, keepdims=True)


@st.composite
def scored_samples(draw, scores, shortest, longest):
    n = draw(st.integers(shortest, longest))
    return draw(generators()).choice([-1, 1], n), draw(scores(n))


@st.composite
def ordinary_labels(draw):
    """Labels from 0 to at most 4, of which some are predicted right and some wrong."""
    n, classes, rng = draw(st.integers(3, 12)), draw(st.sampled_from([3, 4, 5, 2])), draw(generators())
    y = rng.integers(classes, size=n)
    wrong = rng.permutation(n) < rng.integers(1, n)
    return y, (y + wrong * rng.integers(1, classes, size=n)) % classes


@st.composite
def awkward_labels(draw):
    names = draw(st.sampled_from([(-1, 1), (0, 1), (7,), (-3, -2, 0, 2, 3), (1, 257, 65537), (-40, 5, 900)]))
    n, rng = draw(st.integers(1, 40)), draw(generators())
    return rng.choice(names, n), rng.choice(names, n)


@st.composite
def ordinary_risks(draw):
    return draw(st.sampled_from(ORDINARY_LOSSES)), *draw(ordinary_pairs())


def awkward_risks():
    losses = st.sampled_from([*ORDINARY_LOSSES, NEGATED_REWARD])
    return st.one_of(
        st.tuples(losses, awkward_pairs(12)),
        st.tuples(st.just(CROSS_ENTROPY), ordinary_rows()),
        st.tuples(st.just(HINGE), scored_samples(awkward_arrays, 1, 12)),
        st.tuples(st.just(ZERO_ONE), ordinary_labels()),
    ).map(lambda drawn: (drawn[0], *drawn[1]))


def ordinary_weights():
    return st.integers(2, 5).flatmap(lambda d: arrays(d, -3, 3))


def loss_scale(loss, y, prediction):
    """Losses of both signs can cancel in the mean."""
    return np.mean(np.abs(function(loss)(y, prediction)))


def examples(name, values, **others):
    def decorate(test):
        for value in values:
            test = example(**{name: value}, **others)(test)
        return test

    return decorate


RISK_CORNERS = [
    (LOPSIDED, floats(3), floats(1)),
    (SQUARED, floats(1, 2), floats(1, 2)),
    (ABSOLUTE, floats(1, 2, 3, 0), floats(1, 4, 5, 7)),
    (SQUARED, floats(1e-12, 0), floats(3e-12, 1e-12)),
    (SQUARED, floats(1e20, 0), floats(3e20, 1e20)),
    (NEGATED_REWARD, floats(1, 2, -1), floats(3, 2, 1)),
    (ZERO_ONE, labels(0, 2, 1), labels(0, 1, 1)),
    (MISMATCH, labels(0, 2, 1), labels(1, 1, 1)),
    (HINGE, labels(1, -1, 1), floats(0.25, 0.5, 2)),
    (CROSS_ENTROPY, floats([0, 1, 0], [0.5, 0.5, 0]), floats([0.2, 0.7, 0.1], [0.5, 0.2, 0.3])),
    (LOPSIDED, LONG, np.linspace(-1, 4, len(LONG))),
]

LABEL_CORNERS = [
    (labels(3), labels(3)),
    (labels(3), labels(0)),
    (labels(0, 0, 0), labels(0, 0, 0)),
    (labels(0, 1, 2), labels(0, 1, 2)),
    (labels(0, 1, 2), labels(1, 2, 0)),
    (labels(-1, 1, -1), labels(1, 1, -1)),
    (labels(-2, -3, 5, -2), labels(-2, -2, 4, -2)),
    (labels(1, 1, 1, 1), labels(1, 257, 65537, 2**32 + 1)),
    (labels(10**8, 10**8 + 1, 10**8), labels(10**8 + 1, 10**8 + 1, 10**8)),
    (LONG_LABELS, LONG_LABELS[::-1] % 3),
    (LONG_LABELS, LONG_LABELS % 4),
]


@core("squared_loss")
@given(data=ordinary_pairs())
def test_squared(data):
    """It gives each sample's squared error."""
    agrees(*data, scale=np.max(np.square(data)))


@corner("squared_loss")
@given(data=awkward_pairs(30))
@example(data=(floats(3), floats(1)))
@example(data=(floats(1, 0, -2), floats(1, 0, -2)))
@example(data=(floats(0, 2), floats(3, 0)))
@example(data=(floats(1e-20, -2e-20), floats(4e-20, 1e-20)))
@example(data=(floats(1e20, -2e20), floats(4e20, 1e20)))
@example(data=(LONG, LONG[::-1].copy()))
@example(data=(floats(1e5, -1e5), floats(1e5 + 0.75, -1e5 + 0.5)))
def test_squared_corners(data):
    """It holds for one sample, exact predictions, and tiny or large values."""
    agrees(*data, scale=CANCELLATION * np.max(np.square(data)))


@promise("squared_loss")
@given(y=st.integers(2, 8).flatmap(arrays))
def test_squared_ignores_direction(y):
    """A miss by 3 costs 9, whether it is too high or too low."""
    misses = np.resize([3.0, -3.0], len(y))
    assert_close(student(y, y + misses), np.full(len(y), 9.0), "the losses")


@core("cross_entropy")
@given(rows=ordinary_rows())
def test_cross_entropy(rows):
    """It gives each row's cross-entropy, for one-hot and soft targets."""
    agrees(*rows, scale=1)


@corner("cross_entropy")
@given(rows=awkward_rows())
@example(rows=(floats([1]), floats([1])))
@example(rows=(floats([1], [1]), floats([1], [1])))
@example(rows=(floats([0.25, 0.75]), floats([0.4, 0.6])))
@example(rows=(floats([1, 0], [0, 1]), floats([1, 0], [0, 1])))
@example(rows=(floats([0.5, 0.5, 0], [0, 1, 0]), floats([0.2, 0.8, 0], [0, 0.5, 0.5])))
@example(rows=(floats([1, 0], [0, 1]), floats([1e-20, 1], [0.5, 0.5])))
@example(rows=(floats([1, 0], [0, 1]), floats([1e-100, 1], [0.5, 0.5])))
@example(rows=(floats([1e-9, 1 - 1e-9]), floats([1e-100, 1])))
@example(rows=(np.eye(7)[LONG_LABELS], distributions(np.random.default_rng(0), 1201, 7)))
@example(rows=(np.full((2, 300), 1 / 300), np.random.default_rng(0).dirichlet(np.ones(300), 2)))
@example(rows=(floats([1e-13, 1 - 1e-13]), floats([1e-100, 1])))
@example(rows=(floats([0, 1]), floats([1e-11, 1 - 1e-11])))
def test_cross_entropy_corners(rows):
    """It holds for one row, one class, and probabilities that are tiny or exactly 0."""
    agrees(*rows, scale=CANCELLATION)


@corner("cross_entropy")
def test_cross_entropy_has_no_ceiling():
    """A confident wrong answer is charged in full."""
    targets, probs = np.eye(3)[:2], floats([1e-100, 0.5, 0.5], [0.3, 0.2, 0.5])
    losses, expected = student(targets, probs), reference.cross_entropy(targets, probs)
    if np.shape(losses) == (2,) and abs(losses[1] - expected[1]) < 0.01:
        capped = 5 < losses[0] < 0.999 * expected[0]
        require(not capped, "The first row's loss is too small.", mistake="clipped")
    assert_close(losses, expected, "the losses")


@promise("cross_entropy")
@given(rows=ordinary_rows())
def test_cross_entropy_is_a_likelihood(rows):
    """With one-hot targets it is the negative log-likelihood of the true class."""
    probs = rows[1]
    n, k = probs.shape
    classes = np.arange(n) % k
    assert_close(student(np.eye(k)[classes], probs), -np.log(probs[np.arange(n), classes]), "the losses")


@core("hinge_loss")
@given(data=scored_samples(ordinary_scores, 3, 8))
def test_hinge(data):
    """It gives each sample's shortfall from a margin of 1."""
    agrees(*data, scale=1)


@corner("hinge_loss")
@given(data=scored_samples(awkward_arrays, 1, 30))
@example(data=(labels(-1), floats(0.5)))
@example(data=(labels(1, -1), floats(0, 0)))
@example(data=(labels(1, -1, 1, -1), floats(1, -1, -1, 1)))
@example(data=(labels(1, 1), floats(2, 3)))
@example(data=(labels(-1, -1), floats(0.5, -3)))
@example(data=(labels(1, -1), floats(0.999999, -1.000001)))
@example(data=(labels(1, -1, 1), floats(-1e9, 2e9, 1e9)))
@example(data=(np.where(LONG_LABELS > 1, 1, -1), LONG))
@example(data=(labels(1, -1), floats(1 - 5e-9, -1 + 5e-9)))
@example(data=(labels(1, -1), floats(-1e30, 2e30)))
def test_hinge_corners(data):
    """It holds for one sample, one class, margins of exactly 0 and 1, and large scores."""
    agrees(*data, scale=1)


@promise("hinge_loss")
@given(data=scored_samples(lambda n: arrays(n, 0.1, 3), 3, 8))
def test_hinge_charges_the_shortfall(data):
    """A margin beyond 1 is free, and one short of 1 costs the gap, for either label."""
    y, gaps = data
    short = np.arange(len(y)) % 2 == 0
    margins = np.where(short, 1 - gaps, 1 + gaps)
    assert_close(student(y, y * margins), gaps * short, "the losses", scale=1)


@core("empirical_risk")
@given(risk=ordinary_risks())
def test_empirical(risk):
    """It gives the risk under the loss that it is handed."""
    loss, y, prediction = risk
    agrees(function(loss), y, prediction)


@corner("empirical_risk")
@given(risk=awkward_risks())
@examples("risk", RISK_CORNERS)
def test_empirical_corners(risk):
    """It holds for one sample, class labels, rows of probabilities, and losses of any sign or size."""
    loss, y, prediction = risk
    agrees(function(loss), y, prediction, scale=loss_scale(*risk))


@promise("empirical_risk")
@given(risk=ordinary_risks())
def test_empirical_ignores_copies(risk):
    """Two copies of a data set have the same risk as one."""
    loss, y, prediction = risk
    once = reference.empirical_risk(function(loss), y, prediction)
    assert_close(
        student(function(loss), np.tile(y, 2), np.tile(prediction, 2)), once, "the risk of two copies"
    )


@core("structural_risk")
@given(
    risk=ordinary_risks(),
    penalty=st.sampled_from(ORDINARY_PENALTIES),
    w=ordinary_weights(),
    lam=magnitudes(0.02, 5),
)
def test_structural(risk, penalty, w, lam):
    """It weighs the given penalty against the risk under the given loss."""
    loss, y, prediction = risk
    agrees(function(loss), y, prediction, function(penalty), w, lam)


@corner("structural_risk")
@given(
    risk=awkward_risks(),
    penalty=st.sampled_from([*ORDINARY_PENALTIES, NON_ZERO, ALL_BUT_FIRST, LOG_PRIOR]),
    w=st.integers(1, 12).flatmap(awkward_arrays),
    lam=magnitudes(1e-9, 1e9) | st.just(0.0),
)
@examples("risk", RISK_CORNERS, penalty=L1, w=floats(1, -2), lam=0.5)
@examples("lam", [0.0, 1e-12, 1e20], risk=RISK_CORNERS[0], penalty=L2, w=floats(2))
@examples("lam", [0.0, 1e-20], risk=RISK_CORNERS[1], penalty=L2, w=floats(1, -2))
@examples("w", [floats(0, 0), floats(0.5, 0), LONG], risk=RISK_CORNERS[0], penalty=LOG_PRIOR, lam=0.5)
@example(risk=RISK_CORNERS[1], penalty=L1, w=floats(1e-15, -2e-15), lam=0.5)
def test_structural_corners(risk, penalty, w, lam):
    """It holds for lam = 0, tiny or large lam, one sample, one weight, and any loss or penalty."""
    loss, y, prediction = risk
    scale = loss_scale(*risk) + lam * abs(function(penalty)(w))
    agrees(function(loss), y, prediction, function(penalty), w, lam, scale=scale)


@promise("structural_risk")
@given(risk=ordinary_risks(), w=ordinary_weights(), lam=magnitudes(0.02, 5))
def test_structural_ignores_copies(risk, w, lam):
    """Two copies of a data set strike the same balance between fit and penalty as one."""
    loss, y, prediction = risk
    once = reference.structural_risk(function(loss), y, prediction, function(L2), w, lam)
    twice = student(function(loss), np.tile(y, 2), np.tile(prediction, 2), function(L2), w, lam)
    assert_close(twice, once, "the risk of two copies")


@core("error_rate")
@given(data=ordinary_labels())
def test_error_rate(data):
    """It gives the share of wrong labels."""
    agrees(*data, scale=1)


@corner("error_rate")
@given(data=awkward_labels())
@examples("data", LABEL_CORNERS)
def test_error_rate_corners(data):
    """It holds for one sample, all right, all wrong, and negative or large labels."""
    agrees(*data, scale=1)


@promise("error_rate")
@given(data=ordinary_labels())
def test_error_rate_is_a_risk(data):
    """It is the empirical risk under the 0-1 loss."""
    assert_close(student(*data), reference.empirical_risk(function(ZERO_ONE), *data), "the error rate")


@core("accuracy")
@given(data=ordinary_labels())
def test_accuracy(data):
    """It gives the share of right labels."""
    agrees(*data, scale=1)


@corner("accuracy")
@given(data=awkward_labels())
@examples("data", LABEL_CORNERS)
def test_accuracy_corners(data):
    """It holds for one sample, all right, all wrong, and negative or large labels."""
    agrees(*data, scale=1)


@promise("accuracy")
@given(data=ordinary_labels())
def test_accuracy_completes_the_errors(data):
    """Accuracy and error rate together account for every sample."""
    assert_close(student(*data), 1 - reference.error_rate(*data), "the accuracy")
