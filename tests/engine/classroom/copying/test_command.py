import json
import shutil
import zipfile

import pytest
from support import ROOT

ODD = """
def tally(counts):
    total = 0
    while counts:
        total += abs(counts.pop()) % 1e9
    return total

def beta_map(heads, tails, a, b):
    odds = max(tally([heads, a]) - 0.75, 1e-3) / max(tally([tails, b]) - 0.75, 1e-3)
    return round(1 - (1 + odds) ** -1, 11)
"""
COPY = ODD.replace("tally", "add_up").replace("odds", "r").replace("total", "s").replace(":\n", ":  # mine\n")


@pytest.fixture
def copied(homework):
    honest = {f"s{at}.py": [homework.right, homework.mean][at % 2] for at in range(3, 11)}
    homework.hand_in({"s1.py": ODD, "s2.py": COPY, **honest})
    return homework


def test_a_disguised_copy_is_shown_to_the_instructor_alone(copied):
    copied.grade()
    before = {path: path.read_bytes() for path in copied.out.rglob("*") if path.is_file()}
    said = copied.run("copying", copied.out).out
    assert "Compared 10 submissions. 1 pair" in said and "s1 and s2: beta_map" in said
    page = copied.read("copying.html")
    assert "Only these 2 of 10 go wrong in the same way." in page and "not a verdict" in page
    assert page.count('<div class="shared">        ') == 2  # the loop's body, in each one's helper
    assert "add_up" in page and "s3" not in page and "http" not in page.replace("http-equiv", "")
    assert all(path.read_bytes() == content for path, content in before.items())

    copied.run("feedback", copied.out, "--to", "plain", "--out", copied.root / "back.zip")
    with zipfile.ZipFile(copied.root / "back.zip") as archive:
        assert len(archive.namelist()) >= 10
        assert not any("copying" in name or b"copying" in archive.read(name) for name in archive.namelist())


def test_a_group_is_no_pair_and_counts_once(copied):
    copied.write("in/s3.py", ODD)
    copied.grade()
    record = json.loads(copied.read("class.json"))
    for student in record["students"]:
        student["group"] = "Team" if student["person"]["id"] in ("s1", "s3") else ""
    copied.write("out/class.json", json.dumps(record))
    said = copied.run("copying", copied.out).out
    assert "Compared 9 submissions. 1 pair" in said and "Team [s1 and s3] and s2" in said
    assert "Only these 2 of 9" in copied.read("copying.html")


def test_a_folder_of_the_first_release_is_read_with_or_without_its_course(homework):
    shutil.copytree(ROOT / "tests/released/class", homework.out)
    said = homework.run("copying", homework.out).out
    assert "Compared 3 submissions. No pair" in said and "--course" in said
    said = homework.run("copying", homework.out, "--course", ROOT / "tests/released/course").out
    assert "No pair" in said and "--course" not in said and "No pair" in homework.read("copying.html")


def test_a_folder_that_cannot_be_compared_is_refused_by_name(copied):
    assert "holds no graded class" in copied.run("copying", copied.source, status=2).err
    copied.grade()
    assert "is not a course" in copied.run("copying", copied.out, "--course", copied.source, status=2).err
    copied.write("out/results/s4.json", "{")
    assert "s4.json is missing or damaged" in copied.run("copying", copied.out, status=2).err
    assert not (copied.out / "copying.html").exists()
