"""What a handout tells the student."""

from pathlib import Path
from string import Template

from grader.course.assignment import Assignment
from grader.course.model import Manifest, Unit, derivations_name
from grader.messages import counted, listed, say
from grader.publish.shipping import read_unix
from grader.settings import Kind
from grader.submission.answers.stubs import QUESTIONS_FILE

TEMPLATES = Path(__file__).with_name("templates")
_ON_FUNCTIONS = """\
**Passing the public tests is not the final mark.** That comes from hidden tests on many more inputs,
including every corner that a docstring names. Keep each function's name and parameters, and leave its
arguments unchanged. """
_ON_DERIVATIONS = """\
**A derivation is checked line by line.** Write it under its heading, one step to a line, in LaTeX, plain
text or Unicode, as `exercises/maths.md` shows. `make check` finds the first line that is false. Full marks
need the result in the form asked for, some working, and no false line. The final mark may try your lines on
other numbers, and gives part of the points for an unfinished derivation that is on its way."""
_ON_QUESTIONS = """\
**A person marks {names}.** Answer in either of these ways, or in both:

- Type under the question's heading in `exercises/{file}`, with any LaTeX between dollar signs. To show a
  picture, save it in `exercises/` and write `![](plot.png)`.
- Save a PDF, PNG or JPEG in `exercises/` under the question's name, such as `{first}.pdf`, or
  `{first}-1.jpg` and `{first}-2.jpg` for two pages. One that is named after no question is shown for all.

`make check` says which questions are answered, but not whether they are right. `make pack` puts these files
in the zip. All your files together may take up to {limit} MB."""


def readme(manifest: Manifest, assignment: Assignment, notebooks: bool) -> str:
    exercises = [exercise for unit in manifest.units for exercise in unit.all_exercises]
    points = sum(exercise.points for exercise in exercises)
    units = _listed([unit.name for unit in manifest.units])
    summary = f"{counted(len(exercises), 'exercise')} for {counted(points, 'point')}, in {units}."
    if questions := manifest.rules.questions:
        more = counted(sum(item.points for item in questions), "more point")
        summary += f" Also {counted(len(questions), 'question')} marked by hand, for {more}."
    if due := assignment.due:
        summary += f" Due {due:%Y-%m-%d %H:%M} ({due.tzinfo})."
    kinds = {exercise.kind for exercise in exercises}
    rules = []
    if "function" in kinds:
        rules.append(_ON_FUNCTIONS + _libraries(manifest))
    if "derivation" in kinds:
        rules.append(_ON_DERIVATIONS)
    if questions:
        rules.append(_on_questions(manifest, notebooks))
    return Template(read_unix(TEMPLATES / "README.md").decode()).substitute(
        title=manifest.title,
        summary=summary,
        how=_how(kinds, notebooks),
        first=exercises[0].name,
        rules="\n\n".join(rules),
    )


def lesson_for(lesson: str, chosen: Unit, whole: Unit) -> str:
    """A lesson stays whole, since each step builds on the last, and says which steps are asked for."""
    if len(chosen.exercises) == len(whole.exercises):
        return lesson
    note = say("part_of_unit", names=_listed([item.name for item in chosen.all_exercises]))
    title, _, rest = lesson.partition("\n") if lesson.startswith("# ") else ("", "", lesson)
    return f"{title}\n\n{note}\n\n{rest.lstrip()}".lstrip()


def _how(kinds: set[Kind], notebooks: bool) -> str:
    places = {"derivation": derivations_name("UNIT"), "function": "UNIT.py"}
    if notebooks:
        work = listed([f"{kind}s" for kind in places if kind in kinds])
        return (
            f"For each unit, open `exercises/UNIT.ipynb` in Jupyter or VS Code, write its {work}, and save."
        )
    work = listed([f"the {kind}s in `exercises/{name}`" for kind, name in places.items() if kind in kinds])
    return f"For each unit, read the lesson `exercises/UNIT.md` and write {work}."


def _on_questions(manifest: Manifest, notebooks: bool) -> str:
    names = [item.name for item in manifest.rules.questions]
    file = f"{manifest.units[-1].name}.ipynb" if notebooks else QUESTIONS_FILE
    limit = manifest.rules.limits.archive_mb
    return _ON_QUESTIONS.format(names=_listed(names), file=file, first=names[0], limit=limit)


def _libraries(manifest: Manifest) -> str:
    rules = manifest.rules
    more = f", and also {_listed(list(rules.allowed))}" if rules.allowed else ""
    sentences = [f"You may use NumPy, Matplotlib and the standard library{more}."]
    for unit in manifest.units:
        own = list(rules.allowed_by_unit.get(unit.name, ()))
        if own:
            sentences.append(f"`{unit.name}` also allows {_listed(own)}.")
        if banned := [name for name in unit.banned if name not in (*rules.allowed, *own)]:
            sentences.append(f"`{unit.name}` bans {_listed(banned)}.")
    return "\n".join(sentences)


def _listed(names: list[str]) -> str:
    return listed([f"`{name}`" for name in names])
