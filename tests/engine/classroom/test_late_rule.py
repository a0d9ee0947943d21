import json

import pytest


@pytest.mark.parametrize(
    ("name", "time", "policy", "rule"),
    [
        ("a.py", "2027-03-01 11:00", "percent_per_day = 10", None),
        ("a.py", "2027-03-01 13:00", "percent_per_day = 0", None),
        (
            "a.py",
            "2027-03-09 13:00",
            "percent_per_day = 10\nmax_percent = 30\ngrace_minutes = 15",
            "The work was due on 2027-03-01 12:00 UTC, with 15 min of grace. Each day begun after that costs "
            "10% of the score, up to 30%.",
        ),
        (
            "a.py",
            "2027-03-09 13:00",
            "percent_per_day = 10\nzero_after_days = 2\n[extensions]\na = 1",
            "The work was due on 2027-03-02 12:00 UTC. Work that is more than 2 d late scores 0.",
        ),
        (
            "a_LATE_1_9_hw.py",
            "",
            "flagged_percent = 25",
            "Work that is flagged as late loses 25% of its score.",
        ),
    ],
    ids=["on time", "free", "by the day", "too late", "flagged"],
)
def test_the_rule_that_cost_points_is_stated(homework, name, time, policy, rule):
    homework.hand_in({name: homework.right})
    roster = homework.write("r.csv", f"id,name,submitted\na,a,{time}\n")
    homework.grade("--roster", roster, *homework.assignment(f"due = 2027-03-01T12:00:00Z\n[late]\n{policy}"))
    (student,) = json.loads(homework.read("class.json"))["students"]
    assert student.get("late_rule") == rule
