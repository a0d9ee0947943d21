"""The two promises: what was released still works, and what users stored still opens."""

import csv
import importlib
import inspect
import json
import re
import shutil
import zipfile

import msgspec
import pytest
from support import ROOT

from grader.cli import build_parser, main
from grader.course.folder import Course
from grader.result import Result

RELEASED = ROOT / "tests" / "released"
SURFACE = json.loads((RELEASED / "surface.json").read_text())
GRADE_CLASS = "grade-class submissions --assignment assignment.toml --roster roster.csv --out class --jobs 1"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASED, tmp_path / "released")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        code = main(command.split())
        printed = capsys.readouterr()
        assert code == status, printed
        return printed.out

    return run


def holds(new, old):
    """Whether `new` has all that `old` has. A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def marks(result):
    fields = ("name", "status", "score", "max_score", "cases", "mistake")
    return [[exercise[field] for field in fields] for exercise in result["exercises"]]


def gradebook(folder):
    with (folder / "class/gradebook.csv").open(encoding="utf-8-sig") as file:
        return [
            {key: cell for key, cell in row.items() if key != "attention"} for row in csv.DictReader(file)
        ]


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_every_command_keeps_its_arguments(command):
    actions = build_parser()._subparsers._group_actions[0].choices[command]._actions
    found = {name: action for action in actions for name in action.option_strings or [f"<{action.metavar}>"]}
    released = {name: form for names, form in SURFACE["commands"][command].items() for name in names.split()}
    for name, form in released.items():
        assert found[name].nargs == form["nargs"]
        assert found[name].choices is None or set(form["choices"]) <= set(found[name].choices)
    required = {name for name, action in found.items() if action.required}
    assert required <= {name for name, form in released.items() if form["required"]}


@pytest.mark.parametrize("module", SURFACE["names"])
def test_every_name_keeps_its_parameters(module):
    for name, released in SURFACE["names"][module].items():
        found = getattr(importlib.import_module(module), name)
        if released is None:
            continue
        parameters = [
            "*"
            if item.kind == item.VAR_POSITIONAL
            else item.name + ("" if item.default is item.empty else "=")
            for item in inspect.signature(found).parameters.values()
            if item.kind != item.VAR_KEYWORD
        ]
        assert parameters[: len(released)] == released
        assert all(added.endswith("=") for added in parameters[len(released) :])


@pytest.mark.parametrize("unit", SURFACE["points"])
def test_every_unit_keeps_its_exercises_and_points(unit):
    assert {item.name: item.points for item in Course().select([unit])} == SURFACE["points"][unit]


def test_a_result_opens_whole():
    old = json.loads((RELEASED / "result.json").read_text())
    assert holds(msgspec.to_builtins(msgspec.convert(old, Result)), old)


def test_a_course_and_an_assignment_give_the_same_marks(stored, run):
    old = json.loads((stored / "result.json").read_text())
    new = json.loads(run("grade submissions/student-02.py --assignment assignment.toml --json"))
    assert marks(new) == marks(old)
    assert new.keys() >= old.keys() and new["exercises"][0].keys() >= old["exercises"][0].keys()
    assert [new[key] for key in ("score", "max_score", "seed")] == [2, 9, 7]
    assert "up to date" in run("build --course course")


# Each listed mistake of the released course, and work that fair scoring would give more.
@pytest.mark.parametrize(
    ("returned", "guard", "score"),
    [
        ("distances.mean() / time", "raise ValueError", 0),
        ("distances.sum() / time", "return 0.0", 2.4),
        ("[distances.sum() / time]", "raise ValueError", 0),
        ("round(distances.sum() / time, 2)", "raise ValueError", 0),
    ],
)
def test_wrong_work_scores_as_it_did_with_or_without_the_assignment(stored, run, returned, guard, score):
    answer = f"def mean_speed(distances, time):\n    if time == 0:\n        {guard}\n    return {returned}\n"
    (stored / "submissions/student-02.py").write_text(answer)
    result = json.loads(run("grade submissions/student-02.py --assignment assignment.toml --json"))
    assert result["exercises"][0]["score"] == score
    run("grade-class submissions --course course --seed 7 --roster roster.csv --out class --jobs 1")
    assert (
        json.loads((stored / "class/results/student-02.json").read_text())["exercises"][0]["score"] == score
    )


def test_a_class_is_exported_as_it_stands(stored, run):
    run("export class --to canvas --template sheet.csv --out new.csv")
    assert (stored / "new.csv").read_bytes() == (stored / "upload.csv").read_bytes()


def test_a_class_is_regraded_on_its_recorded_cases_with_its_overrides(stored, run, monkeypatch):
    monkeypatch.setenv("DERIVELAB_CACHE", str(stored / "empty"))
    monkeypatch.setattr("grader.cases.drawing.draw_checks", None)
    assert "3 graded" in run(f"{GRADE_CLASS} --regrade")
    assert holds(gradebook(stored), gradebook(RELEASED))
    assert (stored / "class/overrides.csv").read_bytes() == (RELEASED / "class/overrides.csv").read_bytes()
    for old in RELEASED.glob("class/results/*.json"):
        new = stored / "class/results" / old.name
        assert marks(json.loads(new.read_text())) == marks(json.loads(old.read_text()))


def test_a_handout_checks_answers_and_names_mistakes(stored, run, monkeypatch):
    monkeypatch.chdir(stored / "handout")
    shutil.copy(stored / "submissions/student-01.py", "exercises/motion.py")
    assert json.loads(run("check --json"))["score"] == 9
    shutil.copy(stored / "submissions/student-02.py", "exercises/motion.py")
    result = json.loads(run("check --json", status=1))
    assert [item["status"] for item in result["exercises"]] == ["failed", "failed", "passed", "passed"]
    assert result["exercises"][0]["mistake"] == "mean_distance"
    assert "Add up the distances." in run("hint mean_speed")


def test_a_handout_is_known_as_untouched_and_released_again(stored, run):
    run("release --assignment assignment.toml --out handout")
    manifests = [json.loads((root / "handout/course.json").read_text()) for root in (stored, RELEASED)]
    assert holds(*manifests) and manifests[0]["rules"]["scoring"] == "strict"


def test_an_autograder_made_from_the_assignment_scores_strictly(stored, run):
    run("gradescope --assignment assignment.toml --out autograder.zip")
    plan = json.loads(zipfile.Path(stored / "autograder.zip", "autograder.json").read_text())
    assert plan["assignment"]["settings"]["scoring"] == "strict"


def test_a_workspace_keeps_its_selection_seed_work_and_hints(stored, run, monkeypatch):
    monkeypatch.chdir(stored / "workspace")
    result = json.loads(run("list --json"))
    statuses = {item["name"]: item["status"] for item in result["exercises"]}
    assert (result["seed"], statuses) == (5, {"beta_posterior": "passed", "beta_map": "not_started"})
    assert re.findall(r"Hint (\d)", run("hint")) == ["1", "2", "3"]


def test_marks_by_hand_corrections_and_groups_open_whole(stored, run, monkeypatch):
    folder = stored / "questions"
    monkeypatch.chdir(folder)
    before, marks_file = gradebook(folder), (folder / "class/marks.csv").read_bytes()
    assert [row["score"] for row in before] == ["8", "8", "3.5", "4"]
    run("export class --to plain --out scores.csv")
    with (folder / "scores.csv").open(encoding="utf-8-sig") as file:
        assert [row["score"] for row in csv.DictReader(file)] == [row["score"] for row in before]
    assert "has changed" not in run(f"{GRADE_CLASS} --regrade")
    assert gradebook(folder) == before and (folder / "class/marks.csv").read_bytes() == marks_file
    # The stored digests must still tell the same answer from another.
    (folder / "submissions/Team 1/questions.md").write_text("## why_divide\n\nAnother answer.\n")
    (folder / "submissions/Team 2/why_divide.pdf").write_bytes(b"%PDF-1.4 another")
    assert " ".join(run(GRADE_CLASS).split()).count("has changed since it was marked") == 3
