import json
import runpy

import pytest
from bs4 import BeautifulSoup
from support import ROOT

from grader.classroom.folder import ClassFolder
from grader.classroom.lms.people import Person
from grader.classroom.marks import Mark
from grader.classroom.overview import Overview
from grader.classroom.students import Student
from grader.reports.html import render
from grader.result import ExerciseResult, Result

MARKUP = "<img src=x onerror=alert(1)>"


def page(homework, name):
    return BeautifulSoup(homework.read(name), "html.parser")


def text(element):
    return " ".join(element.get_text().split())


def test_the_class_is_grouped_by_mistake_and_by_behaviour(homework):
    other = homework.odd.replace("1.37", "2.9")
    sources = [
        homework.right,
        homework.mean,
        homework.mean,
        homework.odd,
        homework.odd + "# again",
        other,
        "%PDF",
    ]
    homework.hand_in({f"s{number}.py": source for number, source in enumerate(sources)})
    homework.grade()
    report = page(homework, "index.html")
    groups = report.select("details.card")
    assert [[link.text for link in group.select("a")] for group in groups] == [
        ["s1", "s2"],
        ["s3", "s4"],
        ["s5"],
    ]
    assert "2 students in beta_map (mean_for_mode) This is the posterior's mean" in text(groups[0])
    assert report.h2.text == "Needs attention" and report.select("#students tbody a")[-1].text == "s2"
    assert "14%" in text(report.select_one("#exercises"))
    assert all(
        (homework.out / link["href"].partition("#")[0]).is_file() for link in report.select("a[href^=f]")
    )


@pytest.mark.parametrize(("second", "shown"), [("Off by 0.5.", ""), ("Off by 0.7.", "For example: ")])
def test_a_group_says_only_what_is_true_of_all_its_members(second, shown):
    overview = Overview("", 1, [], ClassFolder(ROOT))
    for text in ("Off by 0.5.", second):
        exercise = ExerciseResult(unit="u", name="f", status="failed", max_score=1, mistake="m", message=text)
        result = Result(student="a", score=0, max_score=1, seed=0, isolation="sandbox", exercises=[exercise])
        overview.add(Mark(Student(Person("a")), result, {}))
    report = BeautifulSoup(render("class.html", overview=overview), "html.parser")
    assert report.select_one(".message").text == f"{shown}Off by 0.5."


def test_a_feedback_page_has_the_diagnosis_and_code_but_no_seed(homework):
    homework.hand_in({"a.py": "input()\n" + homework.mean})
    homework.grade("--seed", 918273645)
    found = page(homework, "feedback/a.html")
    for part in (
        " / 3",
        "This is the posterior's mean",
        "input() was skipped",
        "Expected",
        "return (heads + a)",
    ):
        assert part in text(found)
    assert found.select_one(".code .k").text == "def"
    assert "918273645" not in str(found) and not found.select("script, link, [src]")


def test_summary_feedback_shows_nothing_from_a_hidden_run(homework):
    homework.hand_in(
        {"a.py": "def beta_map(*given):\n    print('LE' + 'AK')\n    raise KeyError('LE' + 'AK')\n"}
    )
    homework.grade()
    assert "LEAK" in homework.read("feedback/a.html")
    homework.grade("--feedback", "summary")
    assert "LEAK" not in homework.read("feedback/a.html") and not page(homework, "feedback/a.html").select(
        "dl"
    )


def test_hostile_text_stays_text(homework):
    code = f"def beta_map(heads, tails, a, b):\n    raise KeyError('</pre>{MARKUP}\x1b[2J' + chr(0xD800))\n"
    homework.zip(
        {"=1+1.py": code, f"{MARKUP}\x1b[2J.py": "%PDF", "A.py": homework.right, "a.py": homework.odd}
    )
    homework.override(f"'=1+1,total,1,{MARKUP};@SUM(1)")
    roster = homework.write("r.csv", "student,name\nA,+张三\n")
    said = homework.grade("--roster", roster, *homework.assignment(f"title = '{MARKUP}'")).out
    pages = [homework.out / "index.html", *homework.out.glob("feedback/*")]
    assert len({path.name.casefold() for path in pages}) == 5
    assert not any(page(homework, path).select("img") for path in pages) and "\x1b" not in said
    rows = homework.rows
    assert (rows["A"]["score"], rows["a"]["score"], rows["A"]["name"]) == ("3", "0", "'+张三")
    assert rows["'=1+1"]["override"].endswith(";'@SUM(1)")
    assert (
        (homework.out / "gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,name,score,max_score,")
    )


def test_the_demo_class_is_seeded_and_synthetic(homework):
    make_class = runpy.run_path(str(ROOT / "docs/examples/make_class.py"))["make_class"]
    written = []
    for folder in (homework.root / "one", homework.root / "two"):
        make_class(folder, 14, 0)
        written.append({path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")})
    assert written[0] == written[1] and all(b"synthetic" in data for data in written[0].values())
    assert {path.suffix for path in written[0]} == {".py", ".ipynb", ".zip", ".pdf", ".md"}
    homework.source = homework.root / "one"
    limits = homework.assignment("[limits]\ncall_seconds = 0.3")
    homework.grade("--exercise", "bernoulli_mle", "--exercise", "ridge_gradient", *limits)
    results = [json.loads(path.read_text()) for path in homework.out.glob("results/*")]
    statuses = {exercise["status"] for result in results for exercise in result["exercises"]}
    assert statuses == {"passed", "failed", "error", "timeout", "missing"}


def test_an_unstarted_exercise_has_a_row_but_no_card_unless_overridden(homework):
    homework.hand_in(
        {"a.py": homework.mean + "def bernoulli_mle(heads, tails):\n    raise NotImplementedError\n"}
    )
    homework.grade("--exercise", "bernoulli_mle")
    found = page(homework, "feedback/a.html")
    assert [card["id"] for card in found.select("section.card")] == ["beta_map"]
    assert "not started" in text(found.select_one("tr#bernoulli_mle"))
    homework.override("a,bernoulli_mle,1,Shown on paper")
    homework.grade("--exercise", "bernoulli_mle")
    assert "Shown on paper" in text(page(homework, "feedback/a.html").select_one("section#bernoulli_mle"))
