"""What a handout tells the student."""

from pathlib import Path
from string import Template

from grader.course.assignment import Assignment
from grader.course.model import Manifest, Unit, derivations_name
from grader.messages import counted, listed
from grader.publish.shipping import read_unix
from grader.settings import Kind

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


def readme(manifest: Manifest, assignment: Assignment, notebooks: bool) -> str:
    exercises = [exercise for unit in manifest.units for exercise in unit.all_exercises]
    points = sum(exercise.points for exercise in exercises)
    units = _listed([unit.name for unit in manifest.units])
    summary = f"{counted(len(exercises), 'exercise')} for {counted(points, 'point')}, in {units}."
    if due := assignment.due:
        summary += f" Due {due:%Y-%m-%d %H:%M} ({due.tzinfo})."
    kinds = {exercise.kind for exercise in exercises}
    rules = []
    if "function" in kinds:
        rules.append(_ON_FUNCTIONS + _libraries(manifest))
    if "derivation" in kinds:
        rules.append(_ON_DERIVATIONS)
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
    note = f"> This homework asks only for {_listed([item.name for item in chosen.all_exercises])}."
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
