"""A handout that has derivations checks their steps, and gives away no result."""

import json
import shutil
import sys

import pytest
from elsewhere import run
from support import ROOT, run_cli

from grader.course.folder import Course
from grader.publish.handout.notebook import notebook_of

WORKING = "\nℓ(θ) = H log θ + T log(1 − θ)\ndℓ/dθ = H/θ − T/(1 − θ) = 0\n"


def release(folder, *flags):
    done = run_cli("release", "--out", folder, *flags)
    assert done.returncode == 0, done.stderr
    return folder


def texts_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace") for path in paths}


def check(handout):
    done = run(sys.executable, "-m", "grader", "check", "derive_coin_mle", "--json", cwd=handout)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def grade(path):
    return json.loads(run_cli("grade", path, "--exercise", "derive_coin_mle", "--json").stdout)


def squeezed(text):
    return "".join(text.split())


def test_no_file_holds_a_result_route_milestone_or_mistake(tmp_path):
    course = Course()
    derivations = {name: course.derivation(course.exercise(name)) for name in course.derivation_units}
    done = run_cli("release", "--derivations", "--out", tmp_path / "hw")
    assert done.returncode == 0, done.stderr
    # This task cannot be set without that result, and so the instructor is told.
    assert [line for line in done.stdout.splitlines() if line.startswith("Warning")] == [
        "Warning: the task of derive_ridge_bias states the result of derive_ridge_solution. "
        "Copying it earns half the points."
    ]
    files = texts_in(tmp_path / "hw")
    shipped = json.loads(files["course.json"])["derivations"]
    assert shipped.keys() == derivations.keys()
    for table in shipped.values():
        assert table.keys().isdisjoint({"routes", "milestones", "mistakes"})
        # To call an unknown an optimiser only restates the task.
        assert all(text[:3] in ("", "arg") for text in table.get("solutions", {}).values())

    # A lesson or a task may show working. Their results are what the warnings above are about.
    stated = [files.pop(f"exercises/{unit}.md", "") for unit in course.unit_names]
    secrets = []
    for item in derivations.values():
        stated += [item.task, *item.hints, *item.givens, *item.definitions, *item.assume]
        stated += [goal.find for goal in item.goals]
        secrets += [*(text for text in item.solutions.values() if text[:3] != "arg"), *item.milestones]
        secrets += [text for mistake in item.mistakes for text in (mistake.message, *mistake.lines)]
        for route in item.routes:
            lines = "\n".join([route.latex, route.plain, route.unicode]).split("\n")
            secrets += [line for line in lines if "=" in line and len(line) > 25]
    public = squeezed("".join(stated))
    secrets = {text for text in map(squeezed, secrets) if len(text) > 11 and text not in public}
    assert len(secrets) > 3 * len(derivations)
    files["course.json"] = str(json.loads(files["course.json"])).replace("\\\\", "\\")
    texts = {name: squeezed(text) for name, text in files.items()}
    assert [(name, secret) for name, text in texts.items() for secret in secrets if secret in text] == []


@pytest.mark.parametrize(
    "said", ["So the peak is at $\\hat\\theta = \\frac{H}{H + T}$.", "$$\n\\hat\\theta = 1 - T/n\n$$"]
)
def test_the_instructor_is_told_of_a_lesson_that_states_a_result(tmp_path, said):
    shutil.copytree(ROOT / "solutions", tmp_path / "course/solutions")
    (tmp_path / "course/exercises").mkdir()
    lesson = f"# Coins\n\nIt is not $\\hat\\theta = H/T$.\n\n{said}\n"
    (tmp_path / "course/exercises/mle.md").write_text(lesson)
    chosen = ["--exercise=derive_coin_mle", "--exercise=derive_coin_log_likelihood"]
    done = run_cli("release", "--out=hw", "--course=course", *chosen, cwd=tmp_path)
    assert done.returncode == 0 and done.stdout.count("Warning") == 1
    assert "the lesson mle.md states the result of derive_coin_mle." in done.stdout


def test_a_handout_of_one_derivation_checks_it_and_is_graded(tmp_path):
    handout = release(tmp_path / "hw", "--exercise", "derive_coin_mle")
    files = texts_in(handout)
    assert {name for name in files if name.startswith(("exercises/", "tests/"))} == {
        *(f"exercises/{name}.md" for name in ("glossary", "maths", "mle", "mle_derivations")),
        "exercises/questions/mle.toml",
    }
    assert "\nlark" in files["requirements.txt"] and "latex2mathml" not in files["requirements.txt"]
    assert "1 exercise for 2 points" in files["README.md"] and "UNIT.py" not in files["README.md"]
    stub, path = files["exercises/mle_derivations.md"], handout / "exercises/mle_derivations.md"
    assert stub.count("\n## ") == 1 and grade(handout)["exercises"][0]["status"] == "not_started"

    path.write_text(f"{stub}{WORKING}θ̂ = H/T\n", encoding="utf-8")
    result = check(handout)
    assert result["exercises"][0]["failures"][0]["line"] == stub.count("\n") + 4
    assert "H/n" not in squeezed(json.dumps(result)) and "odds" not in json.dumps(result)

    path.write_text(f"{stub}{WORKING}θ̂ = H/n\n", encoding="utf-8")
    assert check(handout)["score"] == 2
    assert run_cli("pack", cwd=handout).returncode == 0
    for handed in (handout / "submission.zip", handout):
        result = grade(handed)
        assert (result["score"], result["notes"], result["attention"]) == (2, [], [])


def test_in_a_handout_of_functions_only_the_lesson_names_a_derivation(tmp_path):
    files = texts_in(release(tmp_path / "hw", "--exercise", "bernoulli_mle"))
    assert "lark" not in files["requirements.txt"] and "derivation is" not in files["README.md"]
    assert [name for name, text in files.items() if "derive_coin_mle" in text] == ["exercises/mle.md"]


def test_work_in_the_notebooks_cell_is_checked_and_graded(tmp_path):
    chosen = ["--exercise", "derive_coin_mle", "--exercise", "bernoulli_mle"]
    handout = release(tmp_path / "hw", "--format", "notebook", *chosen)
    path = handout / "exercises/mle.ipynb"
    assert grade(path)["exercises"][0]["status"] == "not_started"
    notebook = json.loads(path.read_bytes())
    at = next(at for at, cell in enumerate(notebook["cells"]) if cell["source"][0] == "## derive_coin_mle\n")
    assert notebook["cells"][at + 2]["source"][0].startswith("def bernoulli_mle")
    notebook["cells"][at]["source"].append(f"{WORKING}θ̂ = H/n")
    path.write_text(json.dumps(notebook))
    code = ["".join(cell["source"]) for cell in notebook["cells"][: at + 2] if cell["cell_type"] == "code"]
    done = run(sys.executable, "-c", "\n".join(code), cwd=path.parent)
    assert "pass" in done.stdout.partition("derive_coin_mle")[0], done.stdout + done.stderr
    assert grade(path)["score"] == 2


@pytest.mark.parametrize("level", ["##", "###"])
def test_the_cell_stands_under_its_step_and_takes_in_no_lesson(tmp_path, level):
    course = Course()
    unit = course.unit("mle").holding([course.exercise("derive_coin_mle")])
    lesson = f"# L\n\n{level} `bernoulli_mle`\n\nFirst.\n\n{level} `gaussian_pdf`\n\n$$H = T$$\n"
    text = notebook_of(unit, course.unit("mle"), lesson)
    assert text.index("First.") < text.index("derive_coin_mle") < text.index("gaussian_pdf")
    (tmp_path / "mle.ipynb").write_text(text, encoding="utf-8")
    assert grade(tmp_path / "mle.ipynb")["exercises"][0]["status"] == "not_started"


def test_a_derivation_whose_own_route_fails_is_not_released(tmp_path):
    shutil.copytree(ROOT / "solutions", tmp_path / "course/solutions")
    path = tmp_path / "course/solutions/derivations/mle/derive_coin_mle.toml"
    path.write_text(path.read_text("utf-8").replace('"θ" = "H/n"', '"θ" = "T/n"'), "utf-8")
    done = run_cli("release", "--out=hw", "--course=course", "--exercise=derive_coin_mle", cwd=tmp_path)
    assert done.returncode == 2 and "derive_coin_mle" in done.stderr and not (tmp_path / "hw").exists()
