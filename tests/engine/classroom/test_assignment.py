import re
from datetime import UTC, datetime

import msgspec
import pytest

from grader.course.assignment import Assignment, read_assignment
from grader.errors import UsageError

POLICY = """
due = 2027-03-13 23:00:00
timezone = "America/New_York"
[late]
percent_per_day = 10
max_percent = 25
grace_minutes = 5
zero_after_days = 7
[extensions]
"Student-02" = 2
"student-03" = 2027-03-20
"""


def test_every_setting_is_read(homework):
    text = """
    title = "作业 1"
    course = "course"
    units = ["ridge"]
    exercises = ["beta_map"]
    seed = 7
    feedback = "summary"
    require_sandbox = true
    allowed = ["scipy"]
    points = {beta_map = 5}
    limits = {call_seconds = 4}
    allowed_by_unit = {ridge = ["sklearn"]}
    """
    assignment = read_assignment(homework.write("a/hw.toml", text, "utf-16"))
    settings = assignment.settings
    assert (assignment.title, settings.course) == ("作业 1", homework.root / "a" / "course")
    assert (settings.units, settings.exercises, settings.seed) == (("ridge",), ("beta_map",), 7)
    assert (settings.feedback, settings.isolation, settings.points) == ("summary", "sandbox", {"beta_map": 5})
    assert (settings.limits.call_seconds, settings.allowed_in("ridge")) == (4, ("scipy", "sklearn"))


@pytest.mark.parametrize(
    ("student", "handed_in", "penalty"),
    [
        ("a", datetime(2027, 3, 13, 23, 5), 0),
        ("a", datetime(2027, 3, 13, 23, 5, 1), 0.1),
        ("a", datetime(2027, 3, 14, 4, 0, tzinfo=UTC), 0),
        ("a", datetime(2027, 3, 14, 23, 30), 0.1),  # 23.5 hours, since the clocks went forward
        ("a", datetime(2027, 3, 15, 0, 30), 0.2),
        ("a", datetime(2027, 3, 19), 0.25),
        ("a", datetime(2027, 3, 22), 1),
        ("student-02", datetime(2027, 3, 15, 23), 0),
        (["x", "student-02"], datetime(2027, 3, 16, 1), 0.1),
        ("student-03", datetime(2027, 3, 20, 23, 59), 0),
    ],
)
def test_late_penalty(homework, student, handed_in, penalty):
    assert read_assignment(homework.write("hw.toml", POLICY)).late_penalty(student, handed_in) == penalty


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sed = 1", "no key `sed`. Did you mean seed?"),
        ("[limits]\ncall_second = 1", "`limits.call_second`. Did you mean call_seconds?"),
        ("[points]\nseed = 1", "Put `seed` above the first [table]"),
        ("percent_per_day = 1", "under [late]"),
        ("feedback = 'none'", '"full" or "summary"'),
        ("units = 'ridge'", "`units` has a wrong value"),
        ("[points]\nbeta_map = nan", "`points.beta_map` has a wrong value"),
        ("due = 2027-03-01 12:00:00", "has no zone"),
        ("due = '01/02/2027'\ntimezone = 'UTC'", "Write a time like"),
        ("due = 2027-03-01\ntimezone = 'Asia/Shangai'", "Did you mean Asia/Shanghai?"),
        ("due = 2027-03-01T00:00:00Z\n[extensions]\na.b = 1", "needs quotes"),
        ("timezone = 'Nowhere'", "no timezone"),
        ("[late]\npercent_per_day = 10", "needs a `due`"),
        ("format = 2\nnew = 1", "has format 2"),
        ("", "is empty"),
        ("title = “HW”", "line 1 has “ (left double quotation mark)"),
        ("seed = 1\ntitle ＝ 'x'", "line 2 has ＝ (fullwidth equals sign)"),
        ("[points]\nbeta_map = -1", "`points.beta_map` has a wrong value"),
        ("title = ", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 2_000_000, "the limit"),
    ],
    ids=lambda text: text[:25],
)
def test_a_fault_is_named(homework, text, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        read_assignment(homework.write("hw.toml", text))


def test_a_new_file_has_a_secret_seed_and_is_never_overwritten(homework):
    first, second = homework.root / "a.toml", homework.root / "b.toml"
    homework.run("assignment", first, "--unit", "ridge", "--title", 'A "hard" one')
    homework.run("assignment", second)
    written = read_assignment(first)
    assert (written.title, written.settings.units) == ('A "hard" one', ("ridge",))
    assert written.settings.seed != read_assignment(second).settings.seed
    homework.run("assignment", first, status=2)
    assert read_assignment(first) == written


def test_every_commented_line_of_a_new_file_is_valid(homework):
    path = homework.root / "a.toml"
    homework.run("assignment", path, "--exercise", "beta_map")
    path.write_text(re.sub(r"(?m)^# (?=\S+ = |['\[])", "", path.read_text()))
    assignment = read_assignment(path)
    assert assignment.settings.points == {"beta_map": 3}
    assert assignment.late.percent_per_day == 10 and len(assignment.extensions) == 2
    assert len(assignment.settings.questions[0].rubric) == 2 and assignment.settings.corrections


@pytest.mark.parametrize(("minute", "penalty"), [(0, 0.1), (1, 0.2)])
def test_a_late_day_ends_at_the_due_time_when_the_clocks_go_back(homework, minute, penalty):
    text = "due = 2027-10-30 18:00:00\ntimezone = 'Europe/Berlin'\n[late]\npercent_per_day = 10"
    assignment = read_assignment(homework.write("hw.toml", text))
    as_on_gradescope = msgspec.json.decode(msgspec.json.encode(assignment), type=Assignment)
    assert assignment.late_penalty("a", datetime(2027, 10, 31, 18, minute)) == penalty
    assert as_on_gradescope.late_penalty("a", datetime(2027, 10, 31, 17, minute, tzinfo=UTC)) == penalty


@pytest.mark.parametrize("space", "\u00a0\u202f\u3000\u200b")
def test_a_pasted_space_reads_as_a_space(homework, space):
    text = f"{space}seed{space}={space}7\nunits = [{space}'mle']{space}\n"
    settings = read_assignment(homework.write("hw.toml", text)).settings
    assert (settings.seed, settings.units) == (7, ("mle",))
