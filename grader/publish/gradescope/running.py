"""What runs on Gradescope, given `grade` or `prove`, and `home`, its /autograder folder."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.assignment import Assignment
from grader.course.derivations import as_submission
from grader.course.model import Exercise
from grader.errors import GraderError
from grader.grading.grader import Grader
from grader.publish.gradescope.lateness import lateness_of
from grader.publish.gradescope.results import Visibility, results_of, to_json
from grader.storage import write_atomically
from grader.submission.intake import Handed

FORMAT = 1
PLAN_FILE = "autograder.json"


class Plan(Struct, frozen=True):
    """What the zip tells the autograder."""

    format: int
    assignment: Assignment  # with no course: that lies beside this file
    visibility: Visibility


def grade_submission(home: Path) -> None:
    """What is printed reaches only the instructor."""
    started, plan = time.monotonic(), _plan(home)
    lateness = lateness_of(plan.assignment, home / "submission_metadata.json")
    with _grader(home, plan) as grader:
        result = grader.grade(home / "submission", "submission")
    results = results_of(result, lateness, plan.visibility)
    results["execution_time"] = round(time.monotonic() - started)
    write_atomically(home / "results" / "results.json", to_json(results))
    print(f"Isolation: {result.isolation}, as the user {grader.settings.worker_user}.")
    for line in result.attention:
        print(ascii(line)[1:-1])


def grade_references(home: Path) -> None:
    """Stops the image's build unless the solutions earn full marks in it."""
    with _grader(home, _plan(home)) as grader:
        for handed, exercises in _references(grader):
            result = grader.grade(handed, "reference", exercises)
            for item in result.exercises:
                if item.status != "passed":
                    causes = " ".join([item.message, *result.attention])
                    raise GraderError(f"the reference {item.name} does not pass here. {causes}")
    print("The solutions earn full marks here.")


def _references(grader: Grader) -> Iterator[tuple[Handed, list[Exercise]]]:
    """Each file of references and each derivation's first route, with the exercises that it answers."""
    by_file: dict[Path, list[Exercise]] = {}
    for item in (item for item in grader.exercises if item.kind == "function"):
        by_file.setdefault(grader.course.reference_files(item)[-1], []).append(item)
    for functions in by_file.values():
        yield grader.course.reference_submission(functions[0]), functions
    for item in grader.exercises:
        if item.kind == "derivation" and (routes := grader.course.derivation(item).routes):
            yield as_submission(item.name, routes[0].latex), [item]


def _plan(home: Path) -> Plan:
    return msgspec.json.decode((home / "source" / PLAN_FILE).read_bytes(), type=Plan)


def _grader(home: Path, plan: Plan) -> Grader:
    source = home / "source"
    return Grader(replace(plan.assignment.settings, course=source / "course"), source / "cases")


if __name__ == "__main__":
    {"grade": grade_submission, "prove": grade_references}[sys.argv[1]](Path(sys.argv[2]))
