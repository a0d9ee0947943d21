"""What a handout holds, and what it must not."""

import ast
import json
import re
import shutil
import sys
import zipfile

import msgspec
import pytest
from support import ROOT, run_cli

from grader.cases.calls import LocalAnswer
from grader.cases.model import Recording
from grader.cases.store import CaseStore
from grader.course.assignment import Assignment
from grader.course.code import marked_functions
from grader.course.folder import Course
from grader.course.marks import variants_of
from grader.errors import UsageError
from grader.marking.exercise import grade_exercise
from grader.publish.handout.release import release
from grader.settings import Settings

SEED = 918273645546


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def release_one(out, exercise="beta_map", course=None, notebooks=False):
    release(Assignment(Settings(course=course, exercises=(exercise,))), out, notebooks)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / "whole"
    release(Assignment(Settings(seed=SEED)), folder, notebooks=False)
    return folder


@pytest.fixture
def course(tmp_path):
    for name in ("solutions", "exercises", "tests/public"):
        shutil.copytree(ROOT / name, tmp_path / "course" / name)
    return tmp_path / "course"


def telling_lines(pattern):
    """The statements inside functions that are long enough not to recur by chance."""
    for path in ROOT.glob(pattern):
        source = path.read_text(encoding="utf-8")
        lines = source.split("\n")
        for node in ast.walk(ast.parse(source)):
            inside = isinstance(node, ast.Return | ast.Assign | ast.AugAssign) and node.col_offset
            if inside and len(line := lines[node.lineno - 1].strip()) > 45:
                yield line


def test_no_line_of_a_solution_or_mistake_is_in_it(whole):
    everything = b"\n".join(contents(whole).values())
    lines = set(telling_lines("solutions/**/*.py"))
    assert len(lines) > 500
    assert [line for line in lines if line.encode() in everything] == []


def test_it_has_no_hidden_test_compiled_code_or_seed(whole):
    files = contents(whole)
    assert {name.split("/")[1] for name in files if name.startswith("tests/")} == {"public"}
    assert not [name for name in files if name.endswith(".pyc") or "solutions/" in name or "bundled" in name]
    everything = b"\n".join(files.values())
    assert str(SEED).encode() not in everything and SEED.to_bytes(5, "big") not in everything
    assert b"reference." not in b"".join(
        text for name, text in files.items() if name.startswith("tests/public/test")
    )


def test_recordings_hold_outputs_only_where_the_public_test_states_the_answer(whole):
    paths = list(whole.glob("tests/public/cases/*.cases"))
    assert len(paths) == len(Course().select())
    for path in paths:
        for check in msgspec.msgpack.decode(path.read_bytes(), type=Recording).checks:
            assert not check.file or check.file.startswith("tests/public/")
            for case in check.cases:
                assert all(call.reference is None for call in case.calls)
                for outcomes in case.mistakes.values():
                    for call, outcome in zip(case.calls, outcomes, strict=False):
                        assert call.expected or not (outcome.value or outcome.effects)
                        assert not (outcome.error and (outcome.error.text or outcome.error.frames))


def test_the_zip_is_the_folder(whole):
    with zipfile.ZipFile(whole.with_suffix(".zip")) as archive:
        unpacked = {name.removeprefix("whole/"): archive.read(name) for name in archive.namelist()}
    assert unpacked == contents(whole)


def test_its_grader_imports_nothing_that_was_left_behind(whole):
    modules = {path.relative_to(whole).with_suffix("").as_posix() for path in whole.glob("grader/**/*.py")}
    modules = {name.removesuffix("/__init__").replace("/", ".") for name in modules}
    imported = {
        node.module
        for path in whole.glob("grader/**/*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("grader")
    }
    assert imported <= modules
    assert not [
        name for name in modules if name.startswith(("grader.proof", "grader.publish", "grader.class"))
    ]


def test_it_asks_for_every_library_that_its_grader_imports(whole):
    imported = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for path in whole.glob("grader/**/*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    lists = (whole / "requirements.txt").read_text() + (whole / "requirements-study.txt").read_text()
    asked = {name.replace("-", "_").removesuffix("_py") for name in re.findall(r"(?m)^[\w-]+", lists)}
    libraries = imported - sys.stdlib_module_names - {"grader", "markupsafe"}  # which Jinja brings
    assert asked == libraries | {"tzdata", "nicegui", "ziamath"}  # these are wanted for their files


def test_it_names_most_mistakes_and_passes_every_alternative(whole):
    """With -s, prints the figures in docs/handout.md."""
    full, handout, verdicts = Course(), Course(whole), []
    cases = CaseStore(handout, "public", 0)
    for exercise in handout.select():
        public = cases.get(exercise)
        for function in marked_functions(full, exercise, "alternative"):
            assert grade_exercise(exercise, public, LocalAnswer(function)).status == "passed", (
                function.__name__
            )
        listed = {item.id for item in public.mistakes}
        for function in marked_functions(full, exercise, "mistake", "convention"):
            if variants_of(function):
                continue
            result = grade_exercise(exercise, public, LocalAnswer(function))
            named = "right" if result.mistake == function.__name__ else "wrong"
            verdicts.append(
                named if result.mistake in listed else "passed" if result.status == "passed" else "unnamed"
            )
    print({verdict: verdicts.count(verdict) for verdict in ("right", "wrong", "unnamed", "passed")})
    assert verdicts.count("right") >= 0.9 * len(verdicts)
    assert verdicts.count("wrong") <= 0.003 * len(verdicts)


def test_the_zip_depends_on_neither_seed_nor_cache_nor_place(tmp_path):
    for seed in (1, 2):
        env = {"DERIVELAB_CACHE": str(tmp_path / f"cache{seed}"), "PYTHONHASHSEED": str(seed)}
        out = tmp_path / str(seed) / "hw"
        done = run_cli("release", "--out", out, "--unit", "optimizers", "--seed", seed, env=env)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "1/hw.zip").read_bytes() == (tmp_path / "2/hw.zip").read_bytes()


def test_part_of_a_unit_has_only_its_own_stubs_tests_and_hints(tmp_path):
    release_one(tmp_path / "hw")
    files = contents(tmp_path / "hw")
    assert {name for name in files if name.startswith(("exercises/", "tests/"))} == {
        "exercises/glossary.md",
        "exercises/map_estimate.md",
        "exercises/map_estimate.py",
        "exercises/questions/map_estimate.toml",
        "tests/public/cases/beta_map.cases",
        "tests/public/test_map_estimate.py",
    }
    (unit,) = json.loads(files["course.json"])["units"]
    assert [(item["name"], item["points"], bool(item["hints"])) for item in unit["exercises"]] == [
        ("beta_map", 3, True)
    ]
    assert files["exercises/map_estimate.py"].count(b"\ndef ") == 1
    assert b"asks only for `beta_map`" in files["exercises/map_estimate.md"]


def test_work_and_strays_in_the_course_stay_out(course, tmp_path):
    for name in ("exercises/map_estimate.py", "exercises/answers.md", "tests/public/answers.py"):
        (course / name).write_text("PRIVATE = 1\n")
    release_one(tmp_path / "hw", course=course)
    assert b"PRIVATE" not in b"".join(contents(tmp_path / "hw").values())


def test_a_public_test_that_needs_the_solutions_is_refused(course, tmp_path):
    (course / "tests/public/test_optimizers.py").write_text(
        "import numpy as np\nfrom grader.testing import agrees, core, function\n"
        "@core('gradient_descent')\ndef test_it():\n"
        "    agrees(function('lambda w: w'), np.ones(2), 0.1, 3)\n"
        "    agrees(function('lambda w: 2 * w'), np.ones(2), 0.1, 3)  # only a first call is recorded\n"
    )
    with pytest.raises(UsageError, match="gradient_descent would not pass in a handout"):
        release_one(tmp_path / "hw", "gradient_descent", course)
    assert not (tmp_path / "hw").exists()


def test_an_untouched_release_is_replaced_whole(tmp_path):
    release_one(tmp_path / "a/hw", "ridge_objective")
    (tmp_path / "a/hw/.git").mkdir()
    for folder in ("a", "b"):
        release_one(tmp_path / folder / "hw")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert (tmp_path / "a/hw/.git").is_dir()


@pytest.mark.parametrize("name", ["hw/exercises/map_estimate.py", "hw/README.md", "hw/notes.txt", "hw.zip"])
def test_nothing_is_written_over_anyones_work(tmp_path, name):
    release_one(tmp_path / "hw")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(UsageError, match=name.rpartition("/")[2]):
        release_one(tmp_path / "hw", "ridge_objective")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('units = ["rigde"]', "Did you mean ridge?"),
        ("points = {beta_mpa = 1}", "Did you mean beta_map?"),
        ('units = ["mle"]\nallowed = ["no_such_library"]', "not installed"),
    ],
)
@pytest.mark.parametrize("command", ["release", "gradescope"])
def test_a_wrong_name_gets_one_line(tmp_path, command, setting, cause):
    (tmp_path / "hw.toml").write_text(setting)
    done = run_cli(command, "--out", "out", "--assignment", "hw.toml", cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
    assert not (tmp_path / "out").exists()
