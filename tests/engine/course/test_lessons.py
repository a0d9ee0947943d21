"""A lesson prepares its exercises, and shows no result outside a fold."""

import json
import re

import pytest
from support import ROOT, reference_source, run_cli

from grader.course.folder import Course
from grader.course.questions import read_questions
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem
from grader.lessons.folds import without_answers
from grader.lessons.placing import markers_in
from grader.submission.writing import Writing

COURSE = Course()
QUESTIONS = {unit: read_questions(COURSE.layers, unit) for unit in COURSE.unit_names}
# A question is read with its lesson, so it may give away no more than the lesson does.
LESSONS = {
    unit: "\n\n".join([COURSE.page(f"{unit}.md"), *(text for item in QUESTIONS[unit] for text in item.texts)])
    for unit in COURSE.unit_names
}
ORDER = [
    item.name for unit in COURSE.unit_names for item in COURSE.unit(unit, derivations=True).all_exercises
]
FOLD = re.compile(r"(?s)<details>\n<summary>(.*?)</summary>\n\n(.*?)\n\n</details>")
# The results that later lessons need, as patterns for LaTeX that has lost its spaces and braces.
RESULTS = {
    "gaussian_pdf": r"\\sqrt2\\pi[^$]*\\exp|\\log\(2\\pi",
    "gaussian_log_likelihood": r"-(\\sum[^$]{0,9})?\\frac(\(x(_i)?-\\mu\)|\\lVerty-Xw\\rVert)\^22\\sigma\^2",
    "combine_normals": r"c\^2\\mathrmVar",
    "beta_map": r"H\+a-1",
    "half_sse_gradient": r"X(_j)?\^\\top\((Xw-y|y-Xw)\)",
    "gradient_descent": r"w\\leftarroww[-+]\\eta",
    "ridge_closed_form": r"\+\\alphaI\)\^-1X\^\\topy",
}
# Principles and definitions that a lesson must state, though writing one down earns a first milestone.
STARTING_POINTS = (
    r"p(\theta \mid D) = \frac{p(D \mid \theta) p(\theta)}{p(D)}",
    r"p(w \mid X, y) = \frac{p(y \mid X, w) p(w)}{p(y \mid X)}",
    r"\ell(\mu, \sigma^2) = \sum_{i=1}^{n} \log p(x_i",
    r"J(w) = \frac{1}{n} \sum_i r_i^2",
    "On a quadratic, $u = Hs$",
    "Choose $c$ so that $Vu = 0$",
)


def results_in(text):
    squeezed = re.sub(r"[\s{}]", "", text)
    return {name for name, pattern in RESULTS.items() if re.search(pattern, squeezed)}


def named_in(summary):
    return set(re.findall(r"<code>(\w+)</code>", summary))


def test_each_pattern_finds_its_result_in_some_fold():
    folds = [body for lesson in LESSONS.values() for _, body in FOLD.findall(lesson)]
    assert set().union(*map(results_in, folds)) == set(RESULTS)


@pytest.mark.parametrize("unit", LESSONS)
def test_a_result_stands_only_in_a_fold_that_names_it(unit):
    lesson, last = LESSONS[unit], ORDER.index(COURSE.unit(unit).exercises[-1].name)
    assert lesson.count("<details") == len(FOLD.findall(lesson))
    assert results_in(FOLD.sub("", lesson)) == set()
    for summary, body in FOLD.findall(lesson):
        assert named_in(summary) and results_in(body) <= named_in(summary) <= set(ORDER[:last])


@pytest.mark.parametrize("unit", LESSONS)
def test_a_lesson_places_three_questions_and_each_figure_after_a_prediction(unit):
    markers = markers_in(LESSONS[unit])
    prompts = {f"question: {item.name}": item.prompt for item in QUESTIONS[unit]}
    assert len(prompts) >= 3 and set(prompts) <= set(markers)
    for name in COURSE.moving_figures(unit):
        assert prompts[markers[markers.index(f"figure: {name}") - 1]].startswith("Predict:")


def test_no_lesson_holds_a_line_of_a_reference():
    sources = "\n".join(map(reference_source, COURSE.unit_names))
    lines = {"".join(line.split()) for line in re.findall(r"(?m)^ +return ([^#\n]{16,})", sources)}
    assert len(lines) > 50
    texts = {unit: "".join(FOLD.sub("", lesson).split()) for unit, lesson in LESSONS.items()}
    assert [(unit, line) for unit, text in texts.items() for line in lines if line in text] == []


@pytest.mark.parametrize(("name", "unit"), COURSE.derivation_units.items())
def test_a_derivation_is_named_in_its_step_and_not_done_there(name, unit):
    exercise = COURSE.exercise(name)
    derivation = COURSE.derivation(exercise)
    steps = re.split(r"(?m)^## ", LESSONS[unit])
    (step,) = (text for text in steps if f"`{derivation.before}`" in text.partition("\n")[0])
    assert f"`{name}`" in step

    problem = Problem(derivation, 0)
    paragraphs = [text for text in FOLD.sub("", LESSONS[unit]).split("\n\n") if re.search(r"=|propto", text)]
    for text in paragraphs:
        result = grade_derivation(exercise, problem, Writing.of(f"\n{text}")).result
        is_start = any(start in text for start in STARTING_POINTS)
        assert result.score <= (result.max_score / 4 if is_start else 0), text


def test_a_fold_goes_only_if_its_summary_names_a_chosen_exercise():
    first = "<details open>\n<summary>On `speed` and <code>pace</code></summary>\n\nOne.\n\n</details>\n\n"
    second = "<details><summary>On the pace of <code>pace_of</code></summary>See `pace`.</details>\n\n"
    lesson = f"# Title\n\n{first}Between.\n\n{second}End.\n"
    assert without_answers(lesson, {"other"}) == lesson
    assert without_answers(lesson, {"speed"}) == without_answers(lesson, {"pace"})
    assert without_answers(lesson, {"pace"}) == lesson.replace(first, "")
    assert without_answers(lesson, {"pace", "pace_of"}) == "# Title\n\nBetween.\n\nEnd.\n"


@pytest.mark.parametrize("form", ["script", "notebook"])
def test_a_handout_loses_the_folds_that_answer_it_and_keeps_the_rest(tmp_path, form):
    chosen = ["--exercise=derive_ridge_solution", "--exercise=squared_bias"]
    done = run_cli("release", "--out", tmp_path / "hw", "--format", form, *chosen, cwd=ROOT)
    assert done.returncode == 0 and "Warning" not in done.stdout, done.stderr
    suffix = "md" if form == "script" else "ipynb"
    text = (tmp_path / f"hw/exercises/bias_variance.{suffix}").read_text(encoding="utf-8")
    if form == "notebook":
        text = "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    assert results_in(LESSONS["bias_variance"]) - results_in(text) == {"ridge_closed_form"}
    assert "beta_map" in results_in(text)
