"""Derivations for tests: a small course that has some, and the marking of a text in the real one."""

import functools
import shutil
from pathlib import Path

from support import ROOT

from grader.course.folder import Course
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem, without_answers
from grader.submission.writing import Writing

DERIVATION = """
format = 1
points = 2
{more}
task = "Let $f(x) = (x + a)^2$, where $a > 0$.\\n\\nFind the minimiser $\\\\hat x$, in terms of $a$."
hints = ["Differentiate f.", "Set the derivative to zero."]
variable = "x"
givens = ["f(x) = (x + a)^2"]
solutions = {{ x = "-a" }}
milestones = ["2 (x + a)"]
symbols = {{ x = {{}}, a = {{ between = [1, 3] }} }}
goals = [{{ find = "x̂", form = "x̂, in terms of a", using = ["a"] }}]

[[routes]]
name = "by the chain rule"
latex = "$$f'(x) = 2 (x + a) = 0$$\\n$$\\\\hat x = -a$$"
plain = "df/dx = 2*(x + a) = 0\\nx_hat = -a"
unicode = "f′(x) = 2(x + a) = 0\\nx̂ = −a"

[[routes]]
name = "by expanding"
latex = "$$f(x) = x^2 + 2 a x + a^2$$\\n$$f'(x) = 2 x + 2 a = 0$$\\n$$\\\\hat x = -a$$"
plain = "f(x) = x^2 + 2*a*x + a^2\\ndf/dx = 2*x + 2*a = 0\\nx_hat = -a"
unicode = "f(x) = x² + 2ax + a²\\nf′(x) = 2x + 2a = 0\\nx̂ = −a"

[[mistakes]]
id = "lost_two"
message = "The power's 2 is lost."
lines = ["df/dx = x + a"]
"""
RIGHT = "df/dx = 2*(x + a) = 0\nx_hat = -a\n"
WRONG = "df/dx = x + a = 0\nx_hat = -a\n"


def make_course(root: Path) -> Path:
    """The released course of one unit, `motion`, with three derivations added."""
    shutil.copytree(ROOT / "tests/released/course", root)
    add_derivation(root, "derive_speed", 'before = "mean_speed"\norder = 1')
    add_derivation(root, "derive_turn", 'before = "mean_speed"')
    add_derivation(root, "derive_last")
    return root


def add_derivation(root: Path, name: str, more: str = "") -> Path:
    path = root / "solutions/derivations/motion" / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(DERIVATION.format(more=more), encoding="utf-8")
    return path


@functools.cache
def prepared(name, is_public=False):
    course = Course()
    exercise = course.exercise(name)
    derivation = course.derivation(exercise)
    return exercise, Problem(without_answers(derivation) if is_public else derivation, 0)


def marked(name, answer, feedback="full", is_public=False):
    """The answer starts on line 2, below its heading."""
    return grade_derivation(*prepared(name, is_public), Writing.of(f"## {name}\n{answer}"), feedback)
