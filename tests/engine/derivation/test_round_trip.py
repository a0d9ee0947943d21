"""What is printed in each notation reads back to the same value, and no text makes the reader fail."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from random_maths import NOTATIONS, NUMPY, Formulas, numbers_of, problem_of, series, values_read

from grader.course.folder import Course
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem
from grader.derivation.reading import vocabulary
from grader.submission.writing import Writing

FORMULAS, JUNK = 100, 150
KINDS = {
    "scalars": lambda seed, depth: Formulas(seed, has_arrays=False).scalar(depth + 1),
    "sums": lambda seed, depth: series(Formulas(seed).term(depth)),
    "numbers from arrays": lambda seed, depth: Formulas(seed).scalar(depth),
    "vectors": lambda seed, depth: Formulas(seed).vector("d", depth),
    "matrices": lambda seed, depth: Formulas(seed).square(depth),
}
PIECES = [
    *vocabulary.WORDS,
    *vocabulary.SYMBOLS,
    *(f"\\{word}" for word in (*vocabulary.COMMANDS, *vocabulary.FRACTIONS, *vocabulary.ACCENTS)),
    *[*"HTXxywnidEpLθσμ0123=+-/()[]{}^_|,$ \n²ᵀᵢ⁻′Σ∂∇\u0302"] * 6,
    *(r"\begin{aligned}", r"\end{aligned}", r"\begin{cases}", r"\end{cases}", r"\text{", r"\left", r"\right"),
    *("$$", "```", "let ", " if ", " where ", "所以", "若", "1e999", "\0", "\u202e", "😀"),
]
EXERCISES = [
    "derive_beta_map",
    "derive_normal_variance",
    "derive_ridge_solution",
    "derive_sample_variance_bias",
]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_formula_reads_back_to_its_value(kind, notation):
    problem = problem_of(seed=0)
    for seed in range(FORMULAS):
        formula = KINDS[kind](seed, 1 + seed % 3)
        line = formula.line(notation)
        for instance, read in zip(problem.instances, values_read(problem, line), strict=True):
            expected = np.atleast_2d(formula.value(SimpleNamespace(**numbers_of(instance), **NUMPY)))
            assert_allclose(read, expected.astype(float), rtol=1e-9, atol=1e-11, err_msg=line, strict=True)


def marker_of(name):
    course = Course()
    exercise = course.exercise(name)
    problem = Problem(course.derivation(exercise), 0)
    return (
        problem.context,
        lambda text: grade_derivation(exercise, problem, Writing.of(f"## {name}\n{text}")).result,
    )


@pytest.mark.parametrize("name", EXERCISES)
def test_junk_is_marked_and_does_not_pass(name):
    _, mark = marker_of(name)
    for seed in range(JUNK):
        source = random.Random(f"{name} {seed}")
        sides = [
            source.choice(["", " "]).join(source.choices(PIECES, k=source.randint(1, 8))) for _ in range(3)
        ]
        text = source.choice(["{}", "$${}$$"]).format(" = ".join(sides))
        assert mark(text).status != "passed", text


@pytest.mark.parametrize("name", EXERCISES)
def test_a_damaged_answer_is_marked(name):
    """This junk is nearly maths, so it gets past the grammar, to the evaluation and the diagnosis."""
    derivation, mark = marker_of(name)
    causes = set()
    for seed in range(JUNK):
        source = random.Random(f"{name} {seed}")
        text = getattr(source.choice(derivation.routes), source.choice(NOTATIONS))
        for _ in range(source.randint(1, 4)):
            at = source.randrange(len(text))
            text = text[:at] + source.choice(PIECES) + text[at + source.randint(0, 3) :]
        causes.add(mark(text).cause)
    assert {"false_step", "no_result"} < causes and "past_limit" not in causes
