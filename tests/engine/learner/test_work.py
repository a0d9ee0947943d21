"""Which of a learner's files count as their work."""

import pytest

from grader.errors import UsageError
from grader.learner.work import read_work
from grader.settings import Limits


@pytest.fixture
def folder(tmp_path):
    for name in ("a.py", "lib/b.py", "figures/c.py", "env/d.py", "env/pyvenv.cfg", ".old/e.py", "../f.py"):
        (tmp_path / "exercises" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "exercises" / name).write_text("pass")
    return tmp_path / "exercises"


def test_figures_environments_and_hidden_folders_are_no_work(folder):
    assert list(read_work(folder, Limits(), is_writing=lambda _: False)) == ["a.py", "lib/b.py"]


def test_a_link_to_a_file_is_read_and_one_to_a_folder_is_not(folder):
    try:
        (folder / "linked.py").symlink_to(folder.parent / "f.py")
        (folder / "up").symlink_to(folder.parent)
    except OSError:
        pytest.skip("this account cannot make links")
    assert list(read_work(folder, Limits(), is_writing=lambda _: False)) == ["a.py", "lib/b.py", "linked.py"]


def test_too_many_files_are_refused(folder):
    with pytest.raises(UsageError, match="more than 2 files"):
        read_work(folder, Limits(archive_files=2), is_writing=lambda _: False)
