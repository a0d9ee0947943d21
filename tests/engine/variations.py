"""Grading a variation of a reference, in this process."""

from dataclasses import replace

from grader.cases.calls import LocalAnswer
from grader.cases.store import CaseStore
from grader.course.code import reference_function
from grader.course.folder import Course
from grader.marking.exercise import grade_exercise

COURSE = Course()
CASES = CaseStore(COURSE, "hidden", 0)


def graded(name, wrong, listed=True, **options):
    """`wrong` takes the reference, and then the exercise's arguments."""
    exercise = COURSE.exercise(name)
    reference, cases = reference_function(COURSE, exercise), CASES.get(exercise)
    cases = cases if listed else replace(cases, mistakes=[])
    return grade_exercise(exercise, cases, LocalAnswer(lambda *given: wrong(reference, *given)), **options)
