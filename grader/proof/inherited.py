"""What `verify` needs to know of a course that extends another."""

from collections.abc import Iterator

from grader.course.contents import installed_root
from grader.course.folder import Course
from grader.course.reading import marking_name, solution_name
from grader.errors import suggestion

_FILES_OF_A_UNIT = ("solutions/{}.py", "solutions/*/{}.*", "solutions/*/{}/*", "exercises/{}.md")
_FIGURES_AND_QUESTIONS = ("exercises/*/{}.*", "exercises/*/{}/*")


def as_installed(course: Course) -> list[str]:
    """The inherited units that are exactly the installed course's, which is verified before its release."""
    layers = course.layers
    if len(layers.roots) == 1 or layers.roots[0] != installed_root():
        return []
    installed, same = Course(), []
    for unit in installed.unit_names:
        patterns = [pattern.format(unit) for pattern in (*_FILES_OF_A_UNIT, *_FIGURES_AND_QUESTIONS)]
        files = [path for pattern in patterns for path in layers.all_versions(pattern)]
        files += [*course.test_files(unit, "hidden"), *course.test_files(unit, "public")]
        if not any(map(layers.depth, files)) and course.unit(unit).banned == installed.unit(unit).banned:
            same.append(unit)
    return same


def idle_replacements(course: Course) -> Iterator[str]:
    """A file with a misspelt name would leave the inherited one in force, with no sign of it."""
    if len(course.layers.roots) == 1:
        return
    for path in sorted(course.root.glob(solution_name("[!._]*"))):
        if path.stem not in course.unit_names:
            advice = suggestion(path.stem, course.unit_names) or " List a new unit in solutions/course.toml."
            yield f"{course.layers.shown(path)} is never read: its name is that of no unit.{advice}"
    for path in sorted(course.root.glob(marking_name("*", "[!._]*"))):
        unit = path.parent.name
        names = [item.name for item in course.unit(unit).exercises] if unit in course.unit_names else []
        if path.stem not in names:
            advice = suggestion(path.stem, names)
            yield f"{course.layers.shown(path)} is never read: {unit} has no such function.{advice}"
