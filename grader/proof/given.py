"""What is wrong with the code and the data files that a unit gives to students."""

import builtins
from collections.abc import Iterator

from grader.course.data import IN_COURSE, RESERVED_ENDINGS
from grader.course.folder import Course
from grader.course.model import Unit
from grader.course.names import scan
from grader.course.reading import read_references, solution_name, strings_in, used_by_stubs

_WRONG_PLACES = ("*.*", "data/*.*", "exercises/*.*", "solutions/*.*", f"{IN_COURSE}/*.*")  # for a data file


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
    strings = set().union(*map(strings_in, course.layers.versions(solution_name(unit.name))))
    for path in (path for pattern in _WRONG_PLACES for path in course.layers.files(pattern)):
        is_data = path.is_file() and not path.name.endswith(RESERVED_ENDINGS)
        is_named = path.name in strings or (path.name in shown and path.parent.name == "data")
        if is_data and is_named and path.name not in files:
            yield f"{course.layers.shown(path)} is never read. Move it to {IN_COURSE}/{unit.name}/."
