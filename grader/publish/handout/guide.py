"""What a handout tells the student."""

from pathlib import Path
from string import Template

from grader.course.assignment import Assignment
from grader.course.model import Manifest, Unit
from grader.messages import counted, listed
from grader.publish.shipping import read_unix

TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = (
    "For each unit, read the lesson `exercises/UNIT.md` and write the functions in `exercises/UNIT.py`."
)
_NOTEBOOKS = (
    "For each unit, open `exercises/UNIT.ipynb` in Jupyter or VS Code, write its functions, and save."
)


def readme(manifest: Manifest, assignment: Assignment, notebooks: bool) -> str:
    exercises = [exercise for unit in manifest.units for exercise in unit.exercises]
    points = sum(exercise.points for exercise in exercises)
    units = _listed([unit.name for unit in manifest.units])
    summary = f"{counted(len(exercises), 'exercise')} for {counted(points, 'point')}, in {units}."
    if due := assignment.due:
        summary += f" Due {due:%Y-%m-%d %H:%M} ({due.tzinfo})."
    return Template(read_unix(TEMPLATES / "README.md").decode()).substitute(
        title=manifest.title,
        summary=summary,
        how=_NOTEBOOKS if notebooks else _SCRIPTS,
        first=exercises[0].name,
        libraries=_libraries(manifest),
    )


def lesson_for(lesson: str, chosen: Unit, whole: Unit) -> str:
    """A lesson stays whole, since each step builds on the last, and says which steps are asked for."""
    if len(chosen.exercises) == len(whole.exercises):
        return lesson
    note = f"> This homework asks only for {_listed([item.name for item in chosen.exercises])}."
    title, _, rest = lesson.partition("\n") if lesson.startswith("# ") else ("", "", lesson)
    return f"{title}\n\n{note}\n\n{rest.lstrip()}".lstrip()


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
