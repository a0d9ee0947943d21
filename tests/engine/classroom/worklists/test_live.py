"""A class that is being marked, without the page."""

import pytest

from grader.classroom.folder import ClassFolder
from grader.classroom.lms.people import Person
from grader.classroom.students import Student
from grader.classroom.worklists.drafts import Draft, Typed
from grader.classroom.worklists.live import LiveClass
from grader.classroom.worklists.names import NameHider
from grader.classroom.worklists.standing import standing_of

HEADER = "student,question,score,comment\n"


def shown(live, name):
    """Each entry with its standing, by its first student."""
    snapshot = live.read()
    worklist = snapshot.lists[name]
    return {
        entry.students[0].person.id: (entry, standing_of(snapshot.graded, worklist, entry))
        for entry in worklist.entries.values()
    }


def draft(live, student, score, name="why_shrink"):
    entry, standing = shown(live, name)[student]
    return Draft(name, entry.key, standing.version, entry.digest, Typed(score))


def statuses(live, *drafts):
    return [reply.status for reply in live.save(drafts)]


def test_marking_reads_no_result_again(marked, monkeypatch):
    live = LiveClass(marked.out)
    first = draft(live, "2027001", "1")
    monkeypatch.setattr(ClassFolder, "read_result", lambda *_: pytest.fail("a result was read"))
    assert statuses(live, first) == ["saved"]
    assert shown(live, "why_shrink")["2027001"][1].state == "marked"


@pytest.mark.parametrize("score", ["5", "-1", "+1", "nan", "1/2", "two"])
def test_a_wrong_score_does_not_hold_up_the_others(marked, score):
    live = LiveClass(marked.out)
    drafts = (
        draft(live, "2027001", score),
        draft(live, "2027001", "1", "sketch"),
        draft(live, "2027002", "2,5"),
    )
    assert statuses(live, *drafts) == ["refused", "saved", "saved"]
    assert (marked.marks("why_shrink"), marked.marks("sketch")) == ({"2027002": "2.5"}, {"2027001": "1"})


def test_a_save_whose_reply_was_lost_may_be_sent_again(marked):
    live = LiveClass(marked.out)
    mine, other = draft(live, "2027001", "1"), draft(live, "2027001", "2")
    assert [statuses(live, item) for item in (mine, mine, other)] == [["saved"], ["saved"], ["conflict"]]


def test_a_mark_for_an_answer_that_was_replaced_is_not_saved(marked):
    live = LiveClass(marked.out)
    drafts = draft(live, "2027003", "1"), draft(live, "2027002", "1")
    marked.write("in/2027003/hw.md", "## why_shrink\n\nA new answer.\n")
    marked.grade()
    assert statuses(live, *drafts) == ["conflict", "saved"]


def test_what_is_settled_elsewhere_waits_for_no_mark(marked):
    marked.write(
        "out/overrides.csv", "student,exercise,score,reason\n2027001,why_shrink,3,\n2027002,total,9,\n"
    )
    marked.sheet.write_text(
        HEADER + "2027004,why_shrink,1,\n2027005,why_shrink,2,\n2027007,sketch,2,On paper\n"
    )
    standings = {student: pair[1] for student, pair in shown(LiveClass(marked.out), "why_shrink").items()}
    assert {student: item.state for student, item in standings.items()} == {
        **{"2027001": "optional", "2027002": "optional", "2027003": "unmarked"},
        **{"2027004": "marked", "2027006": "unmarked", "2027007": "unmarked"},
    }
    assert "set to 3 in overrides.csv" in standings["2027001"].notes[0]
    assert "different marks (1, 2)" in standings["2027004"].notes[0]


def test_marks_that_a_spreadsheets_old_copy_drops_are_kept(marked):
    live, opened = LiveClass(marked.out), marked.sheet.read_text("utf-8-sig")
    live.save([draft(live, "2027001", "3")])
    with_mine = marked.sheet.read_bytes()
    marked.sheet.write_text(opened.replace("2027002,why_shrink,,", "2027002,why_shrink,1,"))
    live.read()
    [kept] = marked.out.glob("earlier/*/marks~*.csv")
    assert kept.read_bytes() == with_mine and "without 1 mark" in live.warning and kept.name in live.warning
    live.save([draft(live, "2027001", "3")])
    assert live.warning == ""


def test_a_page_looks_again_when_its_save_is_undone_byte_for_byte(marked):
    live, opened = LiveClass(marked.out), marked.sheet.read_bytes()
    seen = live.stamp()
    live.save([draft(live, "2027001", "3")])
    marked.sheet.write_bytes(opened)
    assert live.stamp() != seen


def test_an_answer_that_may_be_in_an_unread_file_is_not_settled_with_the_blanks(marked):
    marked.write("in/2027003/hw.md", "")
    marked.write("in/2027003/work.ipynb", '{"cells": [')
    marked.grade()
    worklist = LiveClass(marked.out).read().lists["why_shrink"]
    empty = {item.students[0].person.id: item for item in worklist.entries.values() if item.answer.is_empty}
    together = {student: worklist.is_settled_together(entry) for student, entry in empty.items()}
    assert together == {"2027003": False, "2027006": True, "2027007": False}


def test_clearing_a_mark_is_no_loss(marked):
    live = LiveClass(marked.out)
    for score in ("3", ""):
        assert statuses(live, draft(live, "2027001", score)) == ["saved"]
    live.read()
    assert (marked.marks("why_shrink"), live.warning) == ({}, "")


def test_hidden_names_come_in_another_order_for_each_question(marked):
    lists = LiveClass(marked.out).read().lists
    keys = [entry.key for entry in lists["why_shrink"].in_order(hides_names=True)[:4]]
    assert (
        keys == sorted(keys) != [entry.key for entry in lists["why_shrink"].in_order(hides_names=False)[:4]]
    )
    assert set(keys).isdisjoint(lists["sketch"].entries)


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("By STUDENT MIN (Min, Student), student_min.", "By [hidden] ([hidden]), [hidden]."),
        ("s17@example.org in my_hw.py line 3", "[hidden] in [hidden] line 3"),
        ("我是学生甲。", "我是[hidden]。"),
        ("Min over 12 folds, by Student's t", "Min over 12 folds, by Student's t"),
    ],
)
def test_names_are_hidden_and_the_answer_is_not(text, hidden):
    people = Person("12", "Student Min", ("s17@example.org",)), Person("13", "学生甲")
    assert NameHider(map(Student, people))(text) == hidden


def test_any_comment_is_read_back(marked):
    live = LiveClass(marked.out)
    for comment in ["1", "=1+1", "-1 for the sign", 'Say "why"; =then, how', "a\n\n- b", "# 好", "a;" * 200]:
        new = draft(live, "2027001", "3")
        new.mark.comment = comment
        assert statuses(live, new) == ["saved"]
        assert (live.problem, shown(live, "why_shrink")["2027001"][1].mark.comment) == ("", comment)
