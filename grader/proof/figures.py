"""The proof that a moving figure can be drawn wherever its sliders stand."""

import itertools
from pathlib import Path

from grader.course.figures import MovingFigure, read_figure
from grader.errors import GraderError, UsageError, describe
from grader.grading.grader import Grader
from grader.learner.answers import Answers, reference_answers
from grader.learner.figures import picture_of
from grader.proof.exercise import ExerciseProof
from grader.reports.figure import still_html


def prove_figure(path: Path, grader: Grader) -> ExerciseProof:
    proof, course = ExerciseProof(), grader.course
    try:
        figure = read_figure(path)
        own = {item.name: item for item in course.unit(path.parent.name).exercises}
        if others := [name for name in figure.needs if name not in own]:
            raise GraderError(f"NEEDS names {', '.join(others)}, and the unit has no such function.")
        _draw_at_ends(figure, reference_answers(course, [own[name] for name in figure.needs]))
        proof.counts["figures"] += 1
    except GraderError as error:
        proof.problems[str(error)] = ""
    return proof


def _draw_at_ends(figure: MovingFigure, answers: Answers) -> None:
    defaults = figure.values_at({})
    ends = {slider.name: (slider.values[0], slider.values[-1]) for slider in figure.sliders}
    for name, pair in ends.items():
        if len({_drawn(figure, answers, defaults | {name: value}) for value in (*pair, defaults[name])}) == 1:
            raise GraderError(f"The slider {name} changes nothing.")
    for corner in itertools.product(*ends.values()):
        _drawn(figure, answers, dict(zip(ends, corner, strict=True)))


def _drawn(figure: MovingFigure, answers: Answers, values: dict[str, float]) -> str:
    try:
        picture = picture_of(figure, answers, values)
        if not (picture.panels and picture.description):
            raise UsageError("a picture needs a panel and a description.")
        return still_html(figure, picture)
    except Exception as error:
        where = ", ".join(f"{name} = {value:g}" for name, value in values.items())
        problem = str(error) if isinstance(error, UsageError) else describe(error)
        raise GraderError(f"It cannot be drawn at {where}: {problem}") from error
