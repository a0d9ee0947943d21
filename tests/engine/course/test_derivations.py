"""How a course's derivations are read, selected and ordered."""

import msgspec
import pytest
from writings import add_derivation, make_course

from grader.cli import build_parser
from grader.cli.options import settings_from
from grader.course.folder import FORMAT, MANIFEST, Course
from grader.course.model import Manifest
from grader.errors import UsageError
from grader.proof.stubs import out_of_step
from grader.settings import Settings

FUNCTIONS = ["mean_speed", "euler_step", "heats", "plot_path"]


@pytest.fixture
def root(tmp_path):
    return make_course(tmp_path / "course")


def names(exercises):
    return [item.name for item in exercises]


def test_a_derivation_is_selected_only_on_request(root):
    course = Course(root)
    assert names(course.select()) == names(course.select(["motion"])) == FUNCTIONS
    assert names(course.select(derivations=True)) == [
        "derive_turn",
        "derive_speed",
        *FUNCTIONS,
        "derive_last",
    ]
    assert names(course.select(exercises=["derive_last", "heats"], derivations=True)) == [
        "heats",
        "derive_last",
    ]
    assert names(course.select(["motion"], ["derive_speed"])) == ["derive_speed", *FUNCTIONS]


def test_a_derivation_is_an_exercise_with_its_task_quoted(root):
    course = Course(root)
    exercise = course.exercise("derive_speed")
    assert (exercise.kind, exercise.unit, exercise.points, len(exercise.hints)) == (
        "derivation",
        "motion",
        2,
        2,
    )
    assert course.derivation(exercise).variable == "x"
    text = course.unit("motion", derivations=True).derivation_stub
    assert text.count("\n> Let $f(x)") == 3 and text.index("## derive_turn") < text.index("## derive_speed")
    assert not any(set(line) & set("$=") for line in text.split("\n") if not line.startswith(">"))
    with pytest.raises(UsageError, match="Did you mean derive_speed"):
        course.exercise("derive_sped")


@pytest.mark.parametrize(
    ("more", "said"), [("points = ", "cannot be read"), ('before = "heat"', "Did you mean heats")]
)
def test_a_faulty_file_costs_only_selections_that_hold_it(root, more, said):
    add_derivation(root, "derive_faulty", more)
    assert names(Course(root).select(["motion"], ["derive_last"])) == [*FUNCTIONS, "derive_last"]
    with pytest.raises(UsageError, match=rf"derive_faulty\.toml.*{said}"):
        Course(root).select(derivations=True)


def test_the_fingerprint_covers_only_the_selected_derivations(root):
    def fingerprints():
        course = Course(root)
        return [course.fingerprint(course.select(derivations=flag)) for flag in (False, True)]

    before = fingerprints()
    add_derivation(root, "derive_last", "order = 4")
    after = fingerprints()
    assert before[0] == after[0] and before[1] != after[1]


def test_a_handout_keeps_the_order_even_without_the_function_that_a_derivation_precedes(root, tmp_path):
    add_derivation(root, "derive_step", 'before = "euler_step"')
    course = Course(root)
    chosen = course.select(exercises=["heats", "derive_step", "mean_speed", "derive_speed", "derive_turn"])
    data = {item.name: course.derivation(item) for item in chosen if item.kind == "derivation"}
    manifest = Manifest(FORMAT, "", (course.unit("motion").holding(chosen),), derivations=data)
    (tmp_path / MANIFEST).write_bytes(msgspec.json.encode(manifest))
    handout = Course(tmp_path)
    order = ["derive_turn", "derive_speed", "mean_speed", "derive_step", "heats"]
    assert names(handout.select(derivations=True)) == order
    assert handout.derivation(handout.exercise("derive_step")) == data["derive_step"]
    assert handout.find("derive_last") is None


def test_the_flag_adds_derivations_and_its_absence_changes_nothing():
    def parsed(*flags, defaults=None):
        return settings_from(build_parser().parse_args(["grade", "hw.py", *flags]), defaults).derivations

    assert (parsed(), parsed("--derivations"), parsed(defaults=Settings(derivations=True))) == (
        False,
        True,
        True,
    )


def test_a_clone_has_todays_tasks_to_write_under():
    """If this fails after a change to a task, run `grader build`."""
    course = Course()
    assert [name for unit in course.units for name in out_of_step(course, unit)] == []
