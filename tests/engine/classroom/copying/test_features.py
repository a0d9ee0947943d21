import pytest

from grader.classroom.copying.features import code_features, line_features

ORIGINAL = """
def spread(x, k):
    centre = np.mean(x)
    scale = len(x) - k
    total = 0
    for value in x:
        total += (value - centre) ** 2 * 0.5
    if scale <= 0:
        raise ValueError("too few")
    return total / scale
"""
DISGUISED = {
    "names": ORIGINAL.replace("centre", "m").replace("total", "s").replace("x", "data"),
    "comments": ORIGINAL.replace(":\n", ":  # mine\n", 2).replace(
        "    centre =", '    """Mine."""\n    centre ='
    ),
    "layout": ORIGINAL.replace("total / scale", "(\n        total\n        / (scale)\n    )"),
    "order": ORIGINAL.replace("    scale = len(x) - k\n", "").replace(
        "    if", "    scale = len(x) - k\n    if"
    ),
    "more temporaries": ORIGINAL.replace(
        "total += (value - centre)", "d = value - centre\n        total += d"
    ),
    "fewer temporaries": ORIGINAL.replace("    centre = np.mean(x)\n", "").replace("centre", "np.mean(x)"),
    "dead code": ORIGINAL.replace("    total = 0\n", "    total = 0\n    n = 7 * k\n    print(n)\n").replace(
        "in x:\n", "in x:\n        n += 1\n        if False:\n            return 3\n"
    )
    + "    total = 1\n",
    "spelling": ORIGINAL.replace("np.mean(x)", "x.mean()")
    .replace("total += (value - centre) ** 2 * 0.5", "total = 0.5 * np.square(value - centre) + total")
    .replace("scale <= 0", "0.0 >= scale"),
}


def live(*pieces):
    return code_features(pieces, opaque={"other_exercise"}).live


@pytest.mark.parametrize("disguise", DISGUISED)
def test_a_disguise_leaves_the_features_as_they_were(disguise):
    assert DISGUISED[disguise] != ORIGINAL
    assert live(DISGUISED[disguise]) == live(ORIGINAL) and len(live(ORIGINAL)) > 20


def test_code_that_is_moved_into_a_helper_or_a_constant_is_the_same_code():
    moved = ORIGINAL.replace("(value - centre) ** 2 * 0.5", "term(value, around=centre)")
    assert live(moved, "HALF = 0.5", "def term(v, around):\n    return (v - around) ** 2 * HALF") == live(
        ORIGINAL
    )


def test_two_functions_that_return_nothing_are_not_alike_for_that():
    assert live("def f(x):\n    print(x + 1)") != live("def f(x):\n    print(x**2)")


def test_another_exercise_is_not_looked_into():
    caller = "def f(x):\n    return other_exercise(x)"
    assert live(caller, "def other_exercise(x):\n    return x**3") == live(caller)


@pytest.mark.parametrize("edit", [("- k", "+ k"), ("0.5", "0.25"), ("value - centre", "centre - value")])
def test_other_arithmetic_shares_only_some_features(edit):
    assert 0.5 < len(live(ORIGINAL.replace(*edit)) & live(ORIGINAL)) / len(live(ORIGINAL)) < 1


@pytest.mark.parametrize(
    "body",
    [
        "return (x",
        "return " + "(" * 500 + "x" + ")" * 500,
        "return " + "x + " * 4000 + "x",
        "return " + "-" * 9000 + "x",
        "return 0x" + "f" * 9000,
        "return x\0",
        "return x + \ud800",
        "x = x + 1\n    " * 9000,
        "".join(f"for i in x:\n{' ' * (5 + depth)}" for depth in range(19)) + "x = x + i",
    ],
    ids=range(9),
)
def test_code_that_cannot_be_followed_is_one_feature(body):
    assert len(live(f"def f(x):\n    {body}")) == 1


def test_helpers_that_multiply_or_recurse_come_to_an_end():
    doubling = [f"def h{at}():\n    h{at + 1}(); h{at + 1}()" for at in range(40)]
    assert len(live("def f(x):\n    return h0()", *doubling)) == 1
    wide = "def h(x):\n    return [" + "x," * 5000 + "]"
    assert len(live("def f(x):\n    return [" + "h(x)," * 1000 + "]", wide)) == 1
    assert len(live("def f(x):\n    return x * f(x - 1)")) > 1


def test_the_same_broken_code_is_recognised_under_other_names():
    broken = "def f(x)\n    total = x.sum()  # add\n    return total"
    assert live(broken) == live("def f(x)\n  s=x.sum()\n  return s") != live(broken.replace("sum", "max"))


def test_a_derivations_lines_are_compared_apart_from_their_spacing():
    written = line_features("> Show that a = b.\nSo:\n$$ a = \\left( b + c \\right) $$").live
    assert written == line_features("a=(b+c)").live != line_features("a=(b-c)").live
