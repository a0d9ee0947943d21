"""Where an inherited exercise builds on something that a later course replaces."""

from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.reading import names_in, read_references


def replaced_names(course: Course, exercise: Exercise) -> list[str]:
    """The exercises and the given code that its reference uses, and of which students get another version."""
    files, count = read_references(course.layers, exercise.unit), len(course.reference_files(exercise))
    later = {name for file in files[count:] for name in file.names_for_students}
    if not later:
        return []
    statements = [names_in(node) for file in files[:count] for node in file.tree.body]
    uses = {name: names.uses for names in statements for name in names.binds}
    reached, pending = set[str](), [exercise.name]
    while pending:
        found = uses.get(pending.pop(), set()) - reached
        reached |= found
        pending += found
    return sorted(reached & later)
