"""Every `>>>` example passes plain doctest, whichever right answer it is tried on."""

import doctest
import re

import numpy as np
import pytest
from support import ROOT

from grader.cases.bodies import example_body
from grader.cases.body_run import BodyRun, CheckFailed
from grader.cases.calls import LocalAnswer
from grader.course.code import load_module, marked_functions, reference_function
from grader.course.folder import Course

COURSE = Course()
EXERCISES = [item for unit in COURSE.unit_names for item in COURSE.unit(unit).exercises]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("exercises/*.md")]
PAGES += ROOT.glob("solutions/derivations/*.md")
# Its example needs a data file. test_given.py follows that page, and its `verify` runs the example.
PAGES.remove(ROOT / "docs/authoring-walkthrough.md")


def run_doctest(text, names):
    """The report of the failures, which is empty if there are none."""
    report = []
    test = doctest.DocTestParser().get_doctest(text, dict(names), "example", None, 0)
    assert test.examples
    doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    return "".join(report)


def converted(value, number, array):
    if isinstance(value, tuple):
        return [converted(part, number, array) for part in value]
    if isinstance(value, np.ndarray):
        return array(value)
    return number(value) if isinstance(value, int | float) else value


def other_forms(reference):
    """The reference's results in the other types that the checks accept, and off by rounding noise."""
    forms = [(float, np.ndarray.tolist), (np.float64, tuple), (np.array, np.array)]
    forms += [(lambda value, by=by: value * by,) * 2 for by in (1 - 1e-9, 1 + 1e-9)]
    return [lambda *given, form=form: converted(reference(*given), *form) for form in forms]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda item: item.name)
def test_a_right_answer_passes_the_doctest_of_its_stub(exercise):
    stubs = {}
    exec(COURSE.unit(exercise.unit).stub, stubs)
    text, reference = stubs[exercise.name].__doc__, reference_function(COURSE, exercise)
    alternatives = marked_functions(COURSE, exercise, "alternative")
    for answer in (reference, *alternatives, *other_forms(reference)):
        assert run_doctest(text, stubs | {exercise.name: answer}) == "", answer.__name__
    assert run_doctest(text, stubs | {exercise.name: lambda *_: None}) != ""


def test_the_examples_in_lessons_and_docs_pass():
    """A page may use NumPy, the references of the unit that it is named after, and its own code blocks."""
    texts = {path: path.read_text(encoding="utf-8") for path in PAGES}
    texts = {path: text for path, text in texts.items() if re.search(r"(?m)^\s*>>> ", text)}
    assert ROOT / "docs/authoring.md" in texts
    for path, text in texts.items():
        names = {"np": np}
        if path.stem in COURSE.unit_names:
            names |= vars(load_module(COURSE.solution_file(path.stem)))
        for block in re.findall(r"(?ms)^```python\n(.*?)^```", text):
            if "    >>> " in block and "def " in block:
                exec(block, names)
        assert run_doctest(re.sub(r'(?m)^\s*(```.*|""")$', "", text), names) == "", path


@pytest.mark.parametrize(
    ("name", "result", "reason"),
    [
        ("bernoulli_mle", None, "None"),
        ("bernoulli_mle", np.array([0.625]), r"shape \(1,\)"),
        ("bernoulli_mle", 0.626, "wrong|differ"),
        ("select_degree", [5, 5], r"shape \(2,\)"),
        ("gaussian_pdf", None, "None"),
        ("soft_threshold", None, "None"),
        ("gaussian_mle", 4.0, "a single number"),
        ("ridge_with_intercept", (1.7, [0.66]), "part 2 of 2"),
    ],
)
def test_as_a_check_an_example_shows_the_result_itself_and_not_its_rounding(name, result, reason):
    with pytest.raises(CheckFailed, match=reason), BodyRun(LocalAnswer(lambda *_: result)):
        example_body(COURSE, COURSE.exercise(name))()
