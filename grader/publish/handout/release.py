"""A handout's contents. Each file is named here or generated: no folder of the course is copied whole."""

import os
from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader.course.assignment import Assignment, chosen_exercises
from grader.course.code import load_module
from grader.course.figures import read_figure
from grader.course.folder import FORMAT, MANIFEST, Course
from grader.course.model import Exercise, Manifest, Rules, Unit, derivations_name
from grader.course.questions import questions_name, read_questions
from grader.errors import UsageError
from grader.learner import study
from grader.lessons.folds import without_answers
from grader.publish.handout.guide import TEMPLATES, lesson_for, readme
from grader.publish.handout.notebook import notebook_of
from grader.publish.handout.public import public_derivation, public_tests
from grader.publish.handout.writing import write_handout
from grader.publish.shipping import Files, data_copy, engine_copy, read_unix, requirements, study_requirements
from grader.settings import Progress, Question, no_progress
from grader.submission.answers.stubs import QUESTIONS_FILE, questions_stub, without_rubrics

_INSTRUCTORS_SIDE = (
    *("classroom/", "publish/", "proof/", "authoring.py", "cli/instructor.py", "cli/classroom.py"),
    *("web/marking/", "cli/marking.py", "cli/copying.py", "scaffold/", "cli/author.py"),
    *("reports/html.py", "reports/templates/"),
)
_FOR_PYTEST = {"pytest.ini": "pytest.ini", "conftest.py": "conftest.txt"}


def release(assignment: Assignment, out: Path, notebooks: bool, progress: Progress = no_progress) -> str:
    """Write the folder and the zip beside it, and say what was written."""
    folder = Path(os.path.abspath(out))  # noqa: PTH100  (a link keeps its own name)
    if folder.suffix.lower() == ".zip" or not folder.name:
        raise UsageError(f"--out names the handout's folder, not {out}. The zip is written beside it.")
    course = Course(assignment.settings.course)
    exercises = chosen_exercises(course, assignment.settings)
    manifest = _manifest(course, exercises, assignment)
    libraries = requirements(assignment.settings, exercises)
    needs = "".join(f"{name}{versions}\n" for name, versions in libraries.items())
    files = {
        MANIFEST: msgspec.json.format(msgspec.json.encode(manifest), indent=1),
        "README.md": readme(manifest, assignment, notebooks).encode(),
        "requirements.txt": needs.encode(),
        study.REQUIREMENTS: study_requirements().encode(),
        "Makefile": read_unix(TEMPLATES / "Makefile"),
        **engine_copy(leaving_out=_INSTRUCTORS_SIDE),
        "grader/__main__.py": read_unix(Path(__file__).with_name("student_main.py")),
    }
    if functions := [item for item in exercises if item.kind == "function"]:
        files |= public_tests(course, functions, progress)
        files |= {name: read_unix(TEMPLATES / source) for name, source in _FOR_PYTEST.items()}
    if manifest.derivations:
        files["exercises/maths.md"] = course.notation_page.encode()
    if glossary := course.page("glossary.md"):
        files["exercises/glossary.md"] = glossary.encode()
    names = {item.name for item in exercises}
    lessons = {unit.name: without_answers(course.page(f"{unit.name}.md"), names) for unit in manifest.units}
    by_hand = manifest.rules.questions
    for unit in manifest.units:
        at_its_end = by_hand if unit is manifest.units[-1] else ()
        files |= _unit_files(course, unit, lessons[unit.name], notebooks, at_its_end)
    if by_hand and not notebooks:
        files[f"exercises/{QUESTIONS_FILE}"] = questions_stub(by_hand).encode()
    archive = folder.with_name(f"{folder.name}.zip")
    write_handout(files, folder, archive)
    lines = [f"Wrote the handout to {folder}", f"Give students {archive}"]
    return "\n".join(lines + _warnings(course, manifest, lessons))


def _warnings(course: Course, manifest: Manifest, lessons: dict[str, str]) -> list[str]:
    if not manifest.derivations:
        return []
    from grader.publish.handout.giveaways import giveaways  # it loads the parser

    pages = {f"the lesson {name}.md": text for name, text in lessons.items()}
    for unit in manifest.units:
        for question in read_questions(course.layers, unit.name):
            pages[f"the question {question.name}"] = "\n\n".join(question.texts)
    pages |= {f"the prompt of {item.name}": item.prompt for item in manifest.rules.questions}
    pages |= {"glossary.md": course.page("glossary.md"), "maths.md": course.notation_page}
    return [
        f"Warning: {place} states the result of {name}. Copying it earns half the points."
        for place, name in giveaways(manifest, pages)
    ]


def _manifest(course: Course, exercises: list[Exercise], assignment: Assignment) -> Manifest:
    settings = assignment.settings
    priced = [item.priced(settings) for item in exercises]
    names = dict.fromkeys(item.unit for item in exercises)
    units = tuple(course.unit(name).holding(priced) for name in names)
    derivations = {item.name: public_derivation(course, item) for unit in units for item in unit.derivations}
    questions = without_rubrics(settings.questions)
    rules = Rules(settings.limits, settings.allowed, settings.allowed_by_unit, settings.scoring, questions)
    return Manifest(FORMAT, assignment.title or course.title, units, rules, derivations)


def _unit_files(course: Course, unit: Unit, page: str, notebooks: bool, by_hand: Sequence[Question]) -> Files:
    whole = course.unit(unit.name)
    lesson = lesson_for(page, unit, whole) if page else ""
    figure, chosen = course.figure_file(unit.name), {item.name for item in unit.exercises}
    has_figure = figure.is_file() and set(load_module(figure).NEEDS) <= chosen
    # The course's own exercises/UNIT.py may hold someone's answers, so the stubs are made afresh.
    if notebooks:
        texts = {f"{unit.name}.ipynb": notebook_of(unit, whole, lesson, has_figure, by_hand)}
    else:
        texts = {
            f"{unit.name}.md": lesson,
            f"{unit.name}.py": unit.stub if unit.exercises else "",
            derivations_name(unit.name): unit.derivation_stub if unit.derivations else "",
        }
    files = {f"exercises/{name}": text.encode() for name, text in texts.items() if text}
    if unit.exercises:
        files |= data_copy(course, unit.name)
    if has_figure:
        files[course.layers.name_of(figure)] = read_unix(figure)
    if read_questions(course.layers, unit.name):
        files[questions_name(unit.name)] = read_unix(course.layers.file(questions_name(unit.name)))
    for path in course.moving_figures(unit.name).values():
        if set(read_figure(path).needs) <= chosen:
            files[course.layers.name_of(path)] = read_unix(path)
    return files
