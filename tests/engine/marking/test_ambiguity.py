from grader.cases.calls import LocalAnswer
from grader.cases.store import CaseStore
from grader.course.code import reference_function
from grader.course.folder import Course
from grader.marking.exercise import grade_exercise


def test_two_arguments_that_explain_a_result_equally_are_both_named():
    course = Course()
    exercise = course.exercise("gaussian_mean_map")
    right, cases = reference_function(course, exercise), CaseStore(course, "hidden", 0).get(exercise)
    cases.mistakes = []

    def message(wrong):
        return grade_exercise(exercise, cases, LocalAnswer(wrong)).message

    both = message(lambda x, noise, mean, prior: right(x, noise, mean, -prior))
    assert "Either: noise_var enters with the wrong sign. Or: prior_var enters" in both
    alone = message(lambda x, noise, mean, prior: right(x, noise, -mean, prior))
    assert alone == "prior_mean enters with the wrong sign."
