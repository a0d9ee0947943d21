"""A handout with questions that a person marks, from its release to the zip that is graded."""

import json
import shutil
import zipfile

import pytest
from homework import PARTS
from support import run_cli

ASSIGNMENT = """
exercises = ["beta_map", "derive_coin_mle"]
limits = { archive_mb = 1 }

[[questions]]
name = "why_shrink"
points = 4
prompt = "Why does ridge lower the variance?"
rubric = { "Names the marmalade." = 2 }

[[questions]]
name = "plot_comment"
points = 1.5
prompt = "What does the plot show?"
"""
PDF, PNG = b"%PDF-1.4 ", b"\x89PNG\r\n\x1a\n"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("by_hand")
    (root / "hw.toml").write_text(ASSIGNMENT)
    for form in ("script", "notebook"):
        done = run_cli("release", "--assignment", "hw.toml", "--format", form, "--out", form, cwd=root)
        assert done.returncode == 0, done.stderr
    assert run_cli("start", "workspace", "--assignment", "hw.toml", cwd=root).returncode == 0
    return root


@pytest.fixture
def home(released, tmp_path):
    return shutil.copytree(released / "script", tmp_path / "hw", ignore=shutil.ignore_patterns("grader"))


def put(home, files):
    for name, data in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(data.encode() if isinstance(data, str) else data)


def said(*arguments, cwd, status=0):
    done = run_cli(*arguments, cwd=cwd)
    assert done.returncode == status, done.stderr
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    ("form", "place"),
    [("script", "questions.md"), ("notebook", "map_estimate.ipynb"), ("workspace", "questions.md")],
)
def test_each_question_has_a_place_and_the_rubric_has_none(released, form, place):
    folder = released / form
    assert not [path for path in folder.rglob("*") if path.is_file() and b"marmalade" in path.read_bytes()]
    written = (folder / "exercises" / place).read_text("utf-8")
    assert "## plot_comment (1.5 points)" in written and "> Why does ridge lower the variance?" in written
    assert "not answered why_shrink 4 points not answered plot_comment" in said("list", cwd=folder)
    if form != "workspace":
        readme = (folder / "README.md").read_text("utf-8")
        assert f"exercises/{place}" in readme and "why_shrink.pdf" in readme and "5.5 more points" in readme


def test_a_new_release_keeps_an_answer(released, tmp_path):
    folder = shutil.copytree(released / "script", tmp_path / "hw")
    put(folder, {"exercises/questions.md": "mine"})
    refusal = said("release", "--assignment", "hw.toml", "--out", folder, cwd=released, status=2)
    assert "questions.md may be someone's work" in refusal
    assert (folder / "exercises/questions.md").read_text() == "mine"


def test_an_unanswered_question_fails_no_check_and_pack_warns_of_it(home):
    put(home, {"exercises/map_estimate.py": PARTS["beta_map"], "exercises/plot_comment.jpg": PNG})
    assert "not answered why_shrink 4 points answered plot_comment" in said("check", cwd=home)
    assert "Next: answer why_shrink under its heading" in said("check", "why_shrink", cwd=home)
    assert "a question that a person marks" in said("hint", "why_shrink", cwd=home, status=2)
    assert "Warning: No answer was found to why_shrink. " in said("pack", cwd=home)


def test_what_pack_takes_is_what_the_marker_gets(released, home):
    links = "![](figures/mine.png) ![](../plots/a/b.png) ![](../../private.png)"
    packed = {"exercises/why_shrink.pdf": PDF, "scans/why_shrink-2.jpg": PNG + b"2", "all.pdf": PDF + b"3"}
    packed |= {"exercises/figures/mine.png": PNG + b"4", "plots/a/b.png": PNG + b"5"}
    left = {"exercises/figures/theirs.png": PNG, "../private.png": PNG, "slides/week1.pdf": PDF}
    put(home, packed | left | {"exercises/questions.md": f"## plot_comment\n{links}"})
    text = said("pack", cwd=home)
    assert "Not packed: exercises/figures/theirs.png, slides/week1.pdf." in text
    assert "links to ../../private.png, which is not among the files" in text
    inside = zipfile.ZipFile(home / "submission.zip").namelist()
    assert {name for name in inside if not name.endswith((".py", ".md"))} == {
        name.removeprefix("exercises/") for name in packed
    }
    grade = ["grade", home / "submission.zip", "--assignment", released / "hw.toml"]
    result = json.loads(run_cli(*grade, "--json").stdout)
    found = [
        [item["name"].partition("/")[2] for item in answer["attachments"]] for answer in result["questions"]
    ]
    assert found == [
        ["scans/why_shrink-2.jpg", "why_shrink.pdf", "all.pdf"],
        ["figures/mine.png", "plots/a/b.png", "all.pdf"],
    ]
    assert result["max_score"] == sum(item["max_score"] for item in result["exercises"])
    assert said(*grade, cwd=home).endswith("Still to be marked by hand: 5.5 points.")


def test_work_past_the_limit_is_checked_and_not_packed(home):
    put(home, {"exercises/why_shrink.pdf": PDF + bytes(2 << 20)})
    assert "why_shrink.pdf (2.0 MB) takes your work past 1 MB" in said("pack", cwd=home, status=2)
    assert not (home / "submission.zip").exists()
    assert "`pack` will refuse them" in said("list", cwd=home)


def test_an_answer_below_a_derivation_changes_neither_its_verdict_nor_its_reset(home):
    steps = "ℓ(θ) = H log θ + T log(1 − θ)\ndℓ/dθ = H/θ − T/(1 − θ) = 0\nθ = H/(H + T)"
    answer = "### why_shrink\nBecause\nθ = 2 = 3\n"
    put(home, {"exercises/mle_derivations.md": f"## derive_coin_mle\n{steps}\n{answer}"})
    result = json.loads(run_cli("check", "derive_coin_mle", "--json", cwd=home).stdout)
    assert (result["exercises"][0]["status"], result["notes"]) == ("passed", [])
    said("reset", "derive_coin_mle", cwd=home)
    assert (home / "exercises/mle_derivations.md").read_text("utf-8").endswith(answer)
