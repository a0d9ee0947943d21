"""Install derivelab outside the checkout, from a wheel and from a git URL, and grade with each."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PRYING = "def prior_weight(n, a, b):\n    print(open({path!r}).read())\n"


def run(*command: object, cwd: Path) -> str:
    return subprocess.run(
        list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def try_install(requirement: str, folder: Path) -> None:
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(
        scripts / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        requirement,
        cwd=folder,
    )
    grade = (scripts / "grader", "grade", "right.py", "--unit", "map_estimate", "--json")
    answers = Path(shutil.copy(ROOT / "docs" / "examples" / "right.py", folder))
    result = json.loads(run(*grade, cwd=folder))
    assert result["score"] == result["max_score"] > 0, result

    (folder / "class").mkdir()
    for name in ("right", "partly_right"):
        shutil.copy(ROOT / "docs" / "examples" / f"{name}.py", folder / "class")
    run(scripts / "grader", "grade-class", "class", "--out", "graded", "--unit", "map_estimate", cwd=folder)
    scores = {path.stem: json.loads(path.read_bytes())["score"] for path in folder.glob("graded/results/*")}
    assert 0 < scores["partly_right"] < scores["right"] == result["max_score"], scores

    (folder / "written").mkdir()
    shutil.copy(ROOT / "docs" / "examples" / "dropped_factor.md", folder / "written")
    derivation = ("--exercise", "derive_ridge_solution")
    run(scripts / "grader", "grade-class", "written", "--out", "marked", *derivation, cwd=folder)
    (marked,) = json.loads((folder / "marked/results/dropped_factor.json").read_bytes())["exercises"]
    assert marked["failures"][0]["line"] == 10, marked
    assert b"<math" in (folder / "marked/feedback/dropped_factor.html").read_bytes(), "no maths is typeset"

    installed = next((folder / "env").rglob("bundled/solutions/map_estimate.py"))
    answers.write_text(PRYING.format(path=str(installed)), encoding="utf-8")
    assert "PermissionError" in run(*grade, cwd=folder), "a submission could read the installed solutions"

    run(scripts / "grader", "start", "workspace", cwd=folder)
    run(scripts / "grader", "release", "--unit", "mle", "--derivations", "--out", "handout", cwd=folder)
    assert not list((folder / "handout").rglob("solutions")), "the handout holds the solutions"

    run(scripts / "grader", "new", "private", "--extends", "derivelab", cwd=folder)
    run(scripts / "grader", "new", "own.first", "--course", "private", cwd=folder)
    run(scripts / "grader", "verify", "--course", "private", cwd=folder)
    print(f"Installed from {requirement}: it grades a class, with isolation {result['isolation']}.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "build", "--outdir", scratch, cwd=ROOT)
        (wheel,) = scratch.glob("*.whl")
        with zipfile.ZipFile(wheel) as archive:
            tops = {entry.partition("/")[0] for entry in archive.namelist() if ".dist-info/" not in entry}
        assert tops == {"grader"}, tops
        try_install(str(wheel), scratch / "wheel")
        try_install(f"git+{ROOT.as_uri()}", scratch / "git")


if __name__ == "__main__":
    main()
