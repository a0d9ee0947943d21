"""The rules of docs/architecture.md, held against the source."""

import ast
import re
import string
import sys

import pytest
from support import ROOT

from grader.cases.calls import LocalAnswer
from grader.cases.store import CaseStore
from grader.course.folder import Course
from grader.engine import PACKAGE, engine_files
from grader.marking.exercise import grade_exercise
from grader.messages import MESSAGES

ENTRY_POINTS = {"__init__.py", "__main__.py", "publish/handout/student_main.py"}
TREES = {
    name: ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
    if (name := path.relative_to(PACKAGE).as_posix()) not in ENTRY_POINTS
}


def documented_order():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| In `grader/` |")[1]
    first_cells = [row.split("|")[1] for row in table.split("\n\n")[0].splitlines()[2:]]
    return re.findall(r"`(\w+)(?:\.py|/)`", " ".join(first_cells))


def package_of(module):
    return module.split("/")[0].removesuffix(".py")


def imports_of(package):
    for node in (
        node for name, tree in TREES.items() if package_of(name) == package for node in ast.walk(tree)
    ):
        if isinstance(node, ast.ImportFrom | ast.Import):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def packages_used_by(package):
    return {found[1] for name in imports_of(package) if (found := re.match(r"grader\.([a-z]\w+)", name))}


def test_the_table_lists_every_package():
    assert sorted(documented_order()) == sorted(set(map(package_of, TREES)))


@pytest.mark.parametrize("package", documented_order())
def test_a_package_imports_only_those_listed_before_it(package):
    order = documented_order()
    assert packages_used_by(package) <= set(order[: order.index(package) + 1])


def test_isolation_knows_no_mark():
    used = packages_used_by("isolation")
    assert "cases" in used and used.isdisjoint({"marking", "result"})


@pytest.mark.parametrize("package", ["marking", "derivation"])
def test_a_core_imports_nothing_for_processes_files_or_clocks(package):
    assert {name.partition(".")[0] for name in imports_of(package)}.isdisjoint(
        {"time", "datetime", "pathlib", "subprocess", "threading", "socket", "resource"}
    )


def test_marking_uses_no_process_file_or_clock():
    course, events = Course(), []
    exercise = course.exercise("beta_map")
    cases = CaseStore(course, "both", 0).get(exercise)
    answer = LocalAnswer(lambda h, t, a, b: (h + a) / (h + t + a + b))
    grade_exercise(exercise, cases, answer)  # a first failure imports modules, and that opens their files
    watched = ["open", "os.listdir", "os.scandir", "os.fork", "subprocess.Popen", "resource.setrlimit"]
    sys.addaudithook(lambda event, _: event in watched and events.append(event))
    result = grade_exercise(exercise, cases, answer)
    watched.clear()
    assert (result.mistake, events) == ("mean_for_mode", [])


def test_the_engine_names_no_unit_or_exercise():
    course = Course()
    names = [item.name for item in course.select(derivations=True) if "_" in item.name]
    names += [name for name in course.unit_names if name != "losses"]
    pattern = re.compile(rf"\b({'|'.join(names)})\b")
    found = {
        (path.name, name) for path in engine_files() for name in pattern.findall(path.read_text("utf-8"))
    }
    # There these words are notation, as in w_ridge, whatever the course's units are called.
    assert found <= {("vocabulary.py", name) for name in ("mle", "ridge", "lasso")}


def test_the_engines_files_are_found_at_any_depth():
    found = {path.relative_to(PACKAGE).as_posix() for path in engine_files()}
    assert found > {*TREES, "reports/templates/page.css"} and max(name.count("/") for name in TREES) > 1


def test_every_message_is_used_and_every_key_is_in_the_table():
    nodes = [
        node for name, tree in TREES.items() if package_of(name) != "messages" for node in ast.walk(tree)
    ]
    words = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert [key for key in MESSAGES if key not in words and key.partition(".")[2] not in words] == []
    for node in nodes:
        match node:
            case ast.Call(
                ast.Name("say" | "because" | "pattern" | "Fault"), [ast.Constant(key), *_], keywords
            ):
                fields = {field for _, field, _, _ in string.Formatter().parse(MESSAGES[key]) if field}
                assert fields <= {keyword.arg for keyword in keywords}, key
