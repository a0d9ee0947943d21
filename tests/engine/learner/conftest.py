import ast
import json
import shutil

import pytest
from support import ROOT, reference_source, run_cli

from grader.course.folder import Course
from grader.learner.checker import Checker
from grader.learner.start import start
from grader.learner.workspace import Workspace, remembered_settings
from grader.settings import Settings


class Learner:
    """A learner's folder, and the things that a learner does there."""

    MEAN_FOR_MODE = "return (heads + a) / (heads + tails + a + b)"

    def __init__(self, root):
        self.root, self.file = root, root / "exercises" / "map_estimate.py"

    def run(self, *arguments, **options):
        return run_cli(*arguments, **{"cwd": self.root, **options})

    def workspace(self):
        return Workspace(self.root, remembered_settings(self.root))

    def checker(self):
        return Checker(self.workspace())

    def solve(self, unit="map_estimate"):
        (self.root / "exercises" / f"{unit}.py").write_text(reference_source(unit), encoding="utf-8")

    def edit(self, old, new):
        text = self.file.read_text(encoding="utf-8")
        assert old in text
        self.file.write_text(text.replace(old, new, 1), encoding="utf-8")

    def answer(self, name, *body):
        """Replace all that follows a function's docstring."""
        text = self.file.read_text(encoding="utf-8")
        node = next(item for item in ast.parse(text).body if getattr(item, "name", "") == name)
        lines = text.split("\n")
        lines[node.body[0].end_lineno : node.end_lineno] = [f"    {line}" for line in body]
        self.file.write_text("\n".join(lines), encoding="utf-8")

    def check_json(self, *arguments, **options):
        done = self.run("check", "--json", *arguments, **options)
        return {item["name"]: item for item in json.loads(done.stdout)["exercises"]}


@pytest.fixture
def learner(tmp_path):
    """A workspace of functions alone, as the first release made it."""
    root = tmp_path / "my 作业"
    start(root, Settings(units=("map_estimate", "losses")))
    for path in root.glob("exercises/*_derivations.md"):
        path.unlink()
    return Learner(root)


@pytest.fixture
def clone(tmp_path):
    """A course's own folder, cut down to one unit."""
    root = tmp_path / "clone"
    shutil.copytree(ROOT / "solutions/marking/map_estimate", root / "solutions/marking/map_estimate")
    for pattern in ("solutions/map_estimate.py", "tests/*/test_map_estimate*.py"):
        for path in ROOT.glob(pattern):
            (root / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, root / path.relative_to(ROOT))
    (root / "solutions/course.toml").write_text(
        'format = 1\ntitle = "Coins"\n[[units]]\nname = "map_estimate"\n'
    )
    (root / "exercises").mkdir()
    (root / "exercises/map_estimate.py").write_text(Course(root).unit("map_estimate").stub, encoding="utf-8")
    return Learner(root)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released") / "handout"
    done = run_cli("release", "--out", folder, "--unit", "map_estimate", "--format", "notebook")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def handout(released, tmp_path):
    """In notebook form, with the mean for the mode in beta_map."""
    learner = Learner(shutil.copytree(released, tmp_path / "handout"))
    learner.file = learner.file.with_suffix(".ipynb")
    notebook = json.loads(learner.file.read_bytes())
    cell = next(item for item in notebook["cells"] if item["source"][0].startswith("def beta_map"))
    cell["source"][-1] = f"    {Learner.MEAN_FOR_MODE}"
    learner.file.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return learner
