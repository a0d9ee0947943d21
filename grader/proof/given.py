"""What is wrong with the code and the data files that a unit gives to students."""

import builtins
from collections.abc import Iterator

from grader.course.data import IN_COURSE
from grader.course.folder import Course
from grader.course.model import Unit
from grader.course.names import scan
from grader.course.reading import read_references, used_by_stubs


def given_faults(course: Course, unit: Unit) -> Iterator[str]:
    if unit.has_given_code or any(item.has_starter for item in unit.exercises):
        used = used_by_stubs(unit.stub, read_references(course.layers, unit.name))
        bound = scan(compile(unit.stub, "<stubs>", "exec")).binds
        for name in used - bound - vars(builtins).keys() - {"__file__", "__annotations__"}:
            yield (
                f"{course.layers.shown(course.solution_file(unit.name))}: the code that students are given "
                f"uses {name}, which they do not get. Put it between `# BEGIN GIVEN` and `# END GIVEN`."
            )
    shown = unit.stub + course.page(f"{unit.name}.md")
    files = course.data_files([unit.name])
    for name, path in files.items():
        if not any(part in shown for part in name.split("/")):
            yield (
                f"{course.layers.shown(path)} is given to students, but no task or lesson of {unit.name} "
                "names it. Say what it holds, or move it out."
            )
    for path in course.layers.files(f"{IN_COURSE}/*.*"):
        if path.name in shown and path.name not in files:
            yield f"{course.layers.shown(path)} is never read. Move it to {IN_COURSE}/{unit.name}/."
