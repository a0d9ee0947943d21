"""Damaged cases are never marked on."""

import json
import shutil

import msgspec
import pytest
from support import ROOT

from grader.cases.checksums import checked, fingerprint, pack, unpack
from grader.cases.store import CaseStore
from grader.cli import main
from grader.course.folder import Course
from grader.errors import GraderError

RELEASED = ROOT / "tests" / "released"
COURSE = Course(RELEASED / "course")
EXERCISE = COURSE.exercise("euler_step")
UNCHECKED = next(RELEASED.glob("class/cases/euler_step-*"))


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def pinned(folder):
    return CaseStore(COURSE, "hidden", 7, folder).get(EXERCISE)


def test_every_flipped_bit_and_every_cut_is_noticed():
    whole = checked(UNCHECKED.read_bytes())
    assert checked(whole) == whole
    assert not any(checked(flipped(whole, bit)) for bit in range(8 * len(whole)))
    assert not any(checked(whole[:end]) for end in range(len(whole)))


def test_a_file_without_a_checksum_is_used_and_gains_one(tmp_path):
    shutil.copy(UNCHECKED, tmp_path)
    cases, stored = pinned(tmp_path), (tmp_path / UNCHECKED.name).read_bytes()
    assert cases.checks == unpack(UNCHECKED.read_bytes()).checks
    assert stored == checked(UNCHECKED.read_bytes()) and cases.fingerprint == fingerprint(stored)


@pytest.mark.parametrize(
    "spoil", [lambda data: flipped(data, 0), lambda data: flipped(data, 160), lambda data: data[:-9]]
)
def test_damage_is_mended_only_with_the_same_cases(tmp_path, spoil):
    first, path = pinned(tmp_path), tmp_path / UNCHECKED.name
    whole = path.read_bytes()
    path.write_bytes(spoil(whole))
    assert pinned(tmp_path).fingerprint == first.fingerprint and path.read_bytes() == whole

    other = unpack(whole)  # as another version of Hypothesis might have drawn them
    other.checks[0].cases.pop()
    path.write_bytes(pack(other))
    assert pinned(tmp_path).fingerprint != first.fingerprint
    path.write_bytes(damaged := spoil(pack(other)))
    with pytest.raises(GraderError, match="is damaged"):
        CaseStore(COURSE, "hidden", 7, tmp_path).prepare([EXERCISE])
    assert path.read_bytes() == damaged


def test_cases_that_are_only_in_the_cache_are_pinned_too(tmp_path):
    CaseStore(COURSE, "hidden", 7).get(EXERCISE)
    CaseStore(COURSE, "hidden", 7, tmp_path).prepare([EXERCISE])
    assert [path.name for path in tmp_path.iterdir()] == [UNCHECKED.name]


def test_stored_cases_in_which_the_reference_broke_are_refused(tmp_path):
    recording = msgspec.msgpack.decode(UNCHECKED.read_bytes())
    recording["checks"][0]["cases"][0][2][0][1][1] = ["NameError", "NameError", "hieght"]
    (tmp_path / UNCHECKED.name).write_bytes(msgspec.msgpack.encode(recording))
    with pytest.raises(GraderError, match="raises NameError"):
        pinned(tmp_path)


def test_the_fingerprint_is_in_the_json_and_leaves_no_trace_on_a_page(tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(RELEASED / "submissions/student-01.py", tmp_path / "in/a.py")
    fingerprints, pages = set(), set()
    for seed in "78":
        out = tmp_path / seed
        selection = ["--course", str(COURSE.root), "--exercise", EXERCISE.name, "--seed", seed]
        assert main(["grade-class", str(tmp_path / "in"), "--out", str(out), *selection]) == 0
        fingerprints.add(
            json.loads((out / "results/a.json").read_text())["exercises"][0]["cases_fingerprint"]
        )
        pages.add((out / "feedback/a.html").read_bytes())
    assert (len(fingerprints), len(pages)) == (2, 1)
