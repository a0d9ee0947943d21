"""Imports follow the table in docs/architecture.md."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENTRY_POINTS = {"__init__.py", "__main__.py", "handout/student_main.py"}
MODULES = sorted(
    name
    for path in (ROOT / "grader").rglob("*.py")
    if (name := path.relative_to(ROOT / "grader").as_posix()) not in ENTRY_POINTS
)


def documented_order():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| In `grader/` |")[1]
    first_cells = [row.split("|")[1] for row in table.split("\n\n")[0].splitlines()[2:]]
    return re.findall(r"`(\w+)(?:\.py|/)`", " ".join(first_cells))


def package_of(module):
    return module.split("/")[0].removesuffix(".py")


def imported_packages(module):
    for node in ast.walk(ast.parse((ROOT / "grader" / module).read_bytes())):
        if isinstance(node, ast.ImportFrom | ast.Import):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if found := re.match(r"grader\.([a-z]\w+)", prefix + alias.name):
                    yield found[1]


def test_the_table_lists_every_package():
    assert sorted(documented_order()) == sorted({package_of(module) for module in MODULES})


@pytest.mark.parametrize("package", documented_order())
def test_a_package_imports_only_those_listed_before_it(package):
    order = documented_order()
    allowed = order[: order.index(package) + 1]
    backwards = [
        (module, imported)
        for module in MODULES
        if package_of(module) == package
        for imported in imported_packages(module)
        if imported not in allowed
    ]
    assert backwards == []
