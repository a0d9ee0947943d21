"""Plain axes either hold exactly what Matplotlib's would, or give way to them."""

import warnings

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.cases.axes import detached_axes, read_axes
from grader.grading.grader import Grader
from grader.isolation.sandbox.plain_axes import PlainAxes
from grader.settings import Settings

X, Y = np.array([3, 0, 1]), np.array([0.5, 1e-30, 2e20])
NUMBERS = [X, Y, Y.tolist(), 0 * Y, Y.astype("f4")]
ODD_NUMBERS = [
    -Y,
    Y[:2],
    Y[:, None],
    Y * np.nan,
    X > 0,
    ["a", "b", "c"],
    (1, 2, 3),
    [],
    np.ma.array(Y, mask=X),
]
SHORT_STYLES = ["o", "o-", "r--s", "-.", ".-", "k", ":d", "D", "*", "g", ""]
STYLES = [{}, {}, {"marker": "o"}, {"linestyle": "--"}, {"color": "red"}, {"color": "r"}, {"linewidth": 2}]
ODD_STYLES = [
    {"marker": "?"},
    {"colour": "r"},
    {"linestyle": "None"},
    {"label": "_x"},
    {"label": ""},
    {"lw": 1},
]
SETTINGS = [
    ("set_yscale", ["log"], {}),
    ("set_yscale", ["linear"], {}),
    ("set_xlabel", ["degree"], {}),
    ("set_ylabel", [], {"ylabel": "$x^$"}),
    ("set_title", ["t"], {}),
    ("set", [], {"xscale": "log", "xlabel": "", "title": "u"}),
    ("grid", [], {}),
    ("grid", [False], {}),
    ("legend", [], {}),
    ("legend", [], {"loc": "upper center"}),
]
ODD_SETTINGS = [
    ("set_yscale", ["logarithmic"], {}),
    ("set_xlabel", [None], {}),
    ("set", [], {"yscale": "symlog"}),
    ("set", [], {"lines": "log"}),
    ("legend", [["a", "b"]], {}),
    ("legend", [], {"loc": "top"}),
    ("clear", [], {}),
    ("xlabel", ["a"], {}),
]


def drawing_calls(numbers, short_styles, styles):
    return st.builds(
        lambda name, x, y, short, label, style: (name, [x, y, *short], {"label": label} | style),
        st.sampled_from(["plot", "semilogy"]),
        st.sampled_from(numbers),
        st.sampled_from(numbers),
        st.lists(st.sampled_from(short_styles), max_size=1),
        st.sampled_from(["train", "test"]),
        st.sampled_from(styles),
    )


PLAIN = drawing_calls(NUMBERS, SHORT_STYLES, STYLES) | st.sampled_from(SETTINGS)
ODD = drawing_calls(NUMBERS + ODD_NUMBERS, ["oo", "--", "z", "red", "1"], STYLES + ODD_STYLES)
LINE = ("plot", [X, Y], {"label": "train"})


def drawn(axes, calls):
    for name, arguments, keywords in calls:
        getattr(axes, name)(*arguments, **keywords)
    return read_axes(axes)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(PLAIN, max_size=5), st.lists(ODD | st.sampled_from(ODD_SETTINGS), max_size=1))
@example([LINE] * 10 + [("legend", [], {})], [])
@example([LINE] * 11 + [("legend", [], {})], [])
@example([LINE, ("legend", [], {}), LINE], [])
def test_whatever_they_accept_matplotlib_draws_alike(plain, odd):
    calls = [LINE, *plain[:2], *odd, *plain[2:]]
    try:
        ours = drawn(PlainAxes(), calls)
    except NotImplementedError:
        return
    with warnings.catch_warnings(action="ignore"):
        assert ours == drawn(detached_axes(), calls)


@pytest.mark.parametrize("call", SETTINGS)
def test_they_accept_the_plain_calls(call):
    assert drawn(PlainAxes(), [LINE, call]) == drawn(detached_axes(), [LINE, call])


ANSWER = """
def plot_error_curves(ax, degrees, train, test):
    (line,) = ax.semilogy(degrees, train, "o-", label="train")
    ax.plot(degrees, test, label="test")
    ax.set(xlabel="degree", ylabel="error")
    print(type(ax).__name__)
    {}
"""


@pytest.fixture(scope="module")
def grader():
    with Grader(Settings(exercises=("plot_error_curves",))) as made:
        yield made


@pytest.mark.parametrize(
    ("ending", "status", "axes"),
    [
        ("return ax.legend()", "passed", "PlainAxes"),
        ("try: line.get_color(); ax.legend()\n    except Exception: pass", "passed", "Axes"),
        ("ax.legend(loc='top')", "error", "Axes"),
    ],
)
def test_an_answer_gets_real_axes_only_where_it_needs_them(grader, ending, status, axes):
    (result,) = grader.grade({"hw.py": ANSWER.format(ending).encode()}, "s").exercises
    assert (result.status, result.output.strip()) == (status, axes)
