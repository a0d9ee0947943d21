"""Times derivelab on the steps: from a step's text to its verdict, or with `marking`, to its mark too."""

import sys

import numpy as np
from steps import STEPS, report

from grader.course.folder import Course
from grader.derivation.checking import Checker
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem
from grader.submission.writing import Writing

COURSE = Course()
EXERCISES = {name: COURSE.exercise(name) for name, *_ in STEPS}
# As in a class, an exercise's instances are drawn once. Nothing that a step works out is kept.
PROBLEMS = {name: Problem(COURSE.derivation(exercise), 0) for name, exercise in EXERCISES.items()}
VERDICTS = {"true": True, "false": False}


def judge(name, left, right):
    with np.errstate(all="ignore"):
        checker = Checker(PROBLEMS[name], PROBLEMS[name].fresh(), is_solving=True)
        return VERDICTS.get(checker.check(f"## {name}\n$${left} = {right}$$")[-1].verdict)


def mark(name, left, right):
    marked = grade_derivation(EXERCISES[name], PROBLEMS[name], Writing.of(f"## {name}\n$${left} = {right}$$"))
    return VERDICTS.get(marked.result.steps[-1].verdict)


report(mark if sys.argv[1:] == ["marking"] else judge)
