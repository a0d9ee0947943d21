"""A result, as Gradescope's results.json. Students read it, so it never holds the seed."""

import json
from typing import Any, Literal

from grader.publish.gradescope.lateness import Lateness
from grader.reports.terminal import LABELS, found_for, marks, points_by_hand, render_details
from grader.reports.text import Style, safe
from grader.result import ExerciseResult, Result, WrittenAnswer

Results = dict[str, Any]
Visibility = Literal["visible", "after_due_date", "after_published"]
# Gradescope has no way to give no score, but it withholds the total from a student while a test is unshown.
_HOLD = {
    "name": "GRADER ERROR: rerun this submission before publishing grades",
    "status": "failed",
    "output": "The score is incomplete. The autograder's output gives the cause.",
    "visibility": "after_published",
}
_NO_MARK = "This run is not your mark. Submit again, and tell your instructor if it happens again."


def results_of(result: Result, lateness: Lateness, visibility: Visibility) -> Results:
    tests = [_test(number, item) for number, item in enumerate(result.exercises, 1)]
    lost = round(result.score * lateness.penalty, 4)
    lines = [lateness.note] if lateness.note else []
    if lost:
        text = f"{lateness.note} The work earned {marks(result.score, result.max_score)}."
        tests.append(
            {"name": "Late penalty", "score": -lost, "max_score": 0, "status": "failed", "output": text}
        )
    notes = [f"- {safe(note)}" for note in result.notes]
    if visibility == "visible":
        lines += notes
    else:
        # The top-level text is always shown, and a note can tell which exercises failed.
        if notes:
            tests.append({"name": "Notes", "output": "\n".join(notes)})
        lines.append("Your work was received. Its marks will be shown later.")
        if all(item.is_unwritten for item in result.exercises):
            what = "answer to an exercise" if result.questions else "answer"
            lines.append(f"No {what} was found in it. Check that you handed in the right files.")
    lines += _on_questions(result.questions)
    if result.has_grader_error:
        lines.insert(0, f"The grader failed on part of this submission. {_NO_MARK}")
    tests = [{"visibility": visibility, **test} for test in tests]
    return _results(round(result.score - lost, 4), lines, tests, result.has_grader_error)


def not_graded() -> Results:
    """In place before anything runs, and left there if the run does not finish."""
    return _results(0, [f"The grader did not finish. {_NO_MARK}"], [], grader_error=True)


def to_json(results: Results) -> str:
    return json.dumps(results, indent=2, allow_nan=False) + "\n"


def _results(score: float, lines: list[str], tests: list[Results], grader_error: bool) -> Results:
    if grader_error:
        tests = [*tests, _HOLD]
    return {
        "score": score,
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"grader_error": grader_error},
        "tests": [{**test, "output_format": "text"} for test in tests],
    }


def _on_questions(answers: list[WrittenAnswer]) -> list[str]:
    """They are no tests, since Gradescope keeps points given by hand apart from the autograder's."""
    if not answers:
        return []
    lines = [
        f"The autograder's score leaves out {points_by_hand(answers)}, which a person marks by hand later."
    ]
    for answer in answers:
        lines.append(
            safe(" ".join([f"- {answer.name}: {answer.state}.", found_for(answer), *answer.notes])).strip()
        )
    return lines


def _test(number: int, exercise: ExerciseResult) -> Results:
    passed = exercise.status == "passed"
    test: Results = {
        "name": f"{exercise.unit}: {exercise.name}",
        "number": str(number),
        "status": "passed" if passed else "failed",
        "output": _praise(exercise) if passed else render_details(exercise, Style(), 0),
    }
    if exercise.correction:
        test["output"] = f"{safe(exercise.correction)}\n{test['output']}"
    if exercise.status == "grader_error":
        return test | {"name": f"{test['name']} ({LABELS[exercise.status][0]}, not marked)"}
    return test | {"score": exercise.score, "max_score": exercise.max_score}


def _praise(exercise: ExerciseResult) -> str:
    if exercise.kind == "derivation":
        return "The result is reached, and no step is false."
    return f"Passed all {exercise.cases} cases."
