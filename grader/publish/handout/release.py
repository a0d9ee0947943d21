"""A handout's contents. Each file is named here or generated: no folder of the course is copied whole."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.course.assignment import Assignment, chosen_exercises
from grader.course.code import load_module
from grader.course.folder import FORMAT, MANIFEST, Course
from grader.course.model import Exercise, Manifest, Rules, Unit
from grader.errors import UsageError
from grader.publish.handout.guide import TEMPLATES, lesson_for, readme
from grader.publish.handout.notebook import notebook_of
from grader.publish.handout.public import public_tests
from grader.publish.handout.writing import write_handout
from grader.publish.shipping import Files, engine_copy, read_unix, requirements
from grader.settings import Progress, no_progress
from grader.storage import decode_text

_INSTRUCTORS_SIDE = (
    *("classroom/", "publish/", "proof/", "authoring.py", "cli/instructor.py", "cli/classroom.py"),
    *("reports/html.py", "reports/highlight.py", "reports/templates/"),
)
_AS_THEY_ARE = {"Makefile": "Makefile", "pytest.ini": "pytest.ini", "conftest.py": "conftest.txt"}


def release(assignment: Assignment, out: Path, notebooks: bool, progress: Progress = no_progress) -> str:
    """Write the folder and the zip beside it, and say what was written."""
    folder = Path(os.path.abspath(out))  # noqa: PTH100  (a link keeps its own name)
    if folder.suffix.lower() == ".zip" or not folder.name:
        raise UsageError(f"--out names the handout's folder, not {out}. The zip is written beside it.")
    course = Course(assignment.settings.course)
    exercises = chosen_exercises(course, assignment.settings)
    manifest = _manifest(course, exercises, assignment)
    needs = "".join(f"{name}{versions}\n" for name, versions in requirements(assignment.settings).items())
    files = {
        MANIFEST: msgspec.json.format(msgspec.json.encode(manifest), indent=1),
        "README.md": readme(manifest, assignment, notebooks).encode(),
        "requirements.txt": needs.encode(),
        **{name: read_unix(TEMPLATES / source) for name, source in _AS_THEY_ARE.items()},
        **engine_copy(leaving_out=_INSTRUCTORS_SIDE),
        "grader/__main__.py": read_unix(Path(__file__).with_name("student_main.py")),
        **public_tests(course, exercises, progress),
    }
    if (glossary := course.root / "exercises" / "glossary.md").is_file():
        files["exercises/glossary.md"] = _text(glossary).encode()
    for unit in manifest.units:
        files |= _unit_files(course, unit, notebooks)
    archive = folder.with_name(f"{folder.name}.zip")
    write_handout(files, folder, archive)
    return f"Wrote the handout to {folder}\nGive students {archive}"


def _manifest(course: Course, exercises: list[Exercise], assignment: Assignment) -> Manifest:
    settings = assignment.settings
    priced = [item.priced(settings) for item in exercises]
    units = tuple(
        replace(course.unit(name), exercises=tuple(item for item in priced if item.unit == name))
        for name in dict.fromkeys(item.unit for item in exercises)
    )
    rules = Rules(settings.limits, settings.allowed, settings.allowed_by_unit)
    return Manifest(FORMAT, assignment.title or course.title, units, rules)


def _unit_files(course: Course, unit: Unit, notebooks: bool) -> Files:
    source = course.root / "exercises" / f"{unit.name}.md"
    lesson = lesson_for(_text(source), unit, course.unit(unit.name)) if source.is_file() else ""
    # The course's own exercises/UNIT.py may hold someone's answers, so the stubs are made afresh.
    texts = {"ipynb": notebook_of(unit, lesson)} if notebooks else {"py": unit.stub, "md": lesson}
    files = {f"exercises/{unit.name}.{suffix}": text.encode() for suffix, text in texts.items() if text}
    figure = course.figure_file(unit.name)
    if figure.is_file() and set(load_module(figure).NEEDS) <= {item.name for item in unit.exercises}:
        files[figure.relative_to(course.root).as_posix()] = read_unix(figure)
    return files


def _text(path: Path) -> str:
    return decode_text(path.read_bytes()).replace("\r\n", "\n")
