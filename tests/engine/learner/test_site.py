"""What `grader study --export` does to the folder that it is given."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT, run_cli


@pytest.fixture
def export(tmp_path):
    course = shutil.copytree(ROOT / "tests/released/course", tmp_path / "course")
    return lambda: run_cli("study", "--export", tmp_path / "site", "--course", course, cwd=tmp_path)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_export_renews_its_own_files_and_leaves_the_others(tmp_path, export):
    glossary, site = tmp_path / "course/exercises/glossary.md", tmp_path / "site"
    glossary.write_text("# Terms")
    assert export().returncode == 0 and (site / "glossary.html").is_file()
    glossary.unlink()
    (site / "CNAME").write_text("mine")
    (tmp_path / "course/exercises/motion.md").write_text("# A new title")
    assert export().returncode == 0
    assert "A new title" in (site / "motion.html").read_text(encoding="utf-8")
    assert (site / "CNAME").read_text() == "mine" and not (site / "glossary.html").exists()
    assert {path.name for path in tmp_path.iterdir()} == {"course", "site"}


@pytest.mark.parametrize(
    ("is_second", "name"), [(False, "index.html"), (False, "static"), (False, ""), (True, "motion.html")]
)
def test_someone_elses_file_stops_the_export(tmp_path, export, is_second, name):
    if is_second:
        export()
    mine = tmp_path / "site" / name
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    before, done = contents(tmp_path), export()
    assert done.returncode == 2 and str(mine) in done.stderr and contents(tmp_path) == before


def test_nothing_is_written_through_a_link(tmp_path, export):
    for name in ("site", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/static").symlink_to(tmp_path / "elsewhere")
    assert export().returncode == 2 and contents(tmp_path / "elsewhere") == {}


def test_the_stubs_are_not_the_courses_own_files(tmp_path, export):
    (tmp_path / "course/exercises/motion.py").write_text("MY_ANSWER = 1")
    export()
    assert b"def mean_speed" in (tmp_path / "site/stubs/motion.py").read_bytes()
    assert not any(b"MY_ANSWER" in content for content in contents(tmp_path / "site").values())


def test_one_unit_is_exported_without_the_web_extra(tmp_path):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['nicegui', 'starlette', 'uvicorn']));"
        "from grader.cli import main; sys.exit(main(['study', '--export', 'site', '--unit', 'losses']))"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    pages = {path.stem for path in (tmp_path / "site").glob("*.html")}
    assert pages == {"index", "losses", "glossary", "maths"}
    lesson = (tmp_path / "site/losses.html").read_text(encoding="utf-8")
    assert "gives away" not in lesson and "mle.html" not in lesson


def test_a_missing_library_is_named_with_its_cure(export, monkeypatch):
    monkeypatch.setitem(sys.modules, "markdown_it", None)  # as in a handout that has only been checked
    done = export()
    assert done.returncode == 2 and "pip install" in done.stderr
