import json
import runpy

from bs4 import BeautifulSoup
from support import ROOT

from grader.classroom.overview import Group

MARKUP = "<img src=x onerror=alert(1)>"


def page(room, name):
    return BeautifulSoup(room.read(name), "html.parser")


def text(element):
    return " ".join(element.get_text().split())


def test_the_class_is_grouped_by_mistake_and_by_behaviour(room):
    other = room.odd.replace("1.37", "2.9")
    sources = [room.right, room.mean, room.mean, room.odd, room.odd + "# again", other, "%PDF"]
    room.hand_in({f"s{number}.py": source for number, source in enumerate(sources)})
    room.grade()
    report = page(room, "index.html")
    groups = report.select("details.card")
    assert [[link.text for link in group.select("a")] for group in groups] == [
        ["s1", "s2"],
        ["s3", "s4"],
        ["s5"],
    ]
    assert "2 students in beta_map (mean_for_mode) This is the posterior's mean" in text(groups[0])
    assert report.h2.text == "Needs attention" and report.select_one("#students tbody a").text == "s6"
    assert "14%" in text(report.select_one("#exercises"))
    assert all((room.out / link["href"].partition("#")[0]).is_file() for link in report.select("a"))


def test_a_group_says_only_what_is_true_of_all_its_members():
    assert Group("f", "m", "Scaled. By 0.5.", "Scaled. By 0", []).message == "Scaled."
    assert Group("f", "m", "Off by 0.5.", "Off by 0.", []).message == "For example: Off by 0.5."


def test_a_feedback_page_has_the_diagnosis_and_code_but_no_seed(room):
    room.hand_in({"a.py": "input()\n" + room.mean})
    room.grade("--seed", 918273645)
    found = page(room, "feedback/a.html")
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


def test_summary_feedback_shows_nothing_from_a_hidden_run(room):
    room.hand_in({"a.py": "def beta_map(*given):\n    print('LE' + 'AK')\n    raise KeyError('LE' + 'AK')\n"})
    room.grade()
    assert "LEAK" in room.read("feedback/a.html")
    room.grade("--feedback", "summary")
    assert "LEAK" not in room.read("feedback/a.html") and not page(room, "feedback/a.html").select("dl")


def test_hostile_text_stays_text(room):
    code = f"def beta_map(heads, tails, a, b):\n    raise KeyError('</pre>{MARKUP}\x1b[2J' + chr(0xD800))\n"
    room.zip({"=1+1.py": code, f"{MARKUP}\x1b[2J.py": "%PDF", "A.py": room.right, "a.py": room.odd})
    room.override(f"'=1+1,total,1,{MARKUP};@SUM(1)")
    roster = room.write("r.csv", "student,name\nA,+张三\n")
    said = room.grade("--roster", roster, *room.assignment(f"title = '{MARKUP}'")).out
    pages = [room.out / "index.html", *room.out.glob("feedback/*")]
    assert len({path.name.casefold() for path in pages}) == 5
    assert not any(page(room, path).select("img") for path in pages) and "\x1b" not in said
    rows = room.rows
    assert (rows["A"]["score"], rows["a"]["score"], rows["A"]["name"]) == ("3", "0", "'+张三")
    assert rows["'=1+1"]["override"].endswith(";'@SUM(1)")
    assert (room.out / "gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,name,score,max_score,")


def test_the_demo_class_is_seeded_and_synthetic(room):
    make_class = runpy.run_path(str(ROOT / "docs/examples/make_class.py"))["make_class"]
    written = []
    for folder in (room.root / "one", room.root / "two"):
        make_class(folder, 14, 0)
        written.append({path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")})
    assert written[0] == written[1] and all(b"synthetic" in data for data in written[0].values())
    assert {path.suffix for path in written[0]} == {".py", ".ipynb", ".zip", ".pdf"}
    room.source = room.root / "one"
    room.grade("--exercise", "bernoulli_mle", "--exercise", "ridge_gradient")
    results = [json.loads(path.read_text()) for path in room.out.glob("results/*")]
    statuses = {exercise["status"] for result in results for exercise in result["exercises"]}
    assert statuses == {"passed", "failed", "error", "timeout", "missing"}


def test_an_unstarted_exercise_has_a_row_but_no_card_unless_overridden(room):
    room.hand_in({"a.py": room.mean + "def bernoulli_mle(heads, tails):\n    raise NotImplementedError\n"})
    room.grade("--exercise", "bernoulli_mle")
    found = page(room, "feedback/a.html")
    assert [card["id"] for card in found.select("section.card")] == ["beta_map"]
    assert "not started" in text(found.select_one("tr#bernoulli_mle"))
    room.override("a,bernoulli_mle,1,Shown on paper")
    room.grade("--exercise", "bernoulli_mle")
    assert "Shown on paper" in text(page(room, "feedback/a.html").select_one("section#bernoulli_mle"))
