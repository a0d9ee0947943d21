import csv
import io
import re

import pytest
from bs4 import BeautifulSoup

ASSIGNMENT = """
due = 2027-03-01T12:00:00Z
late = {percent_per_day = 10}

[[questions]]
name = "why"
points = 2
prompt = "Why?"
rubric = {"No mention of <bias>" = -0.5}
"""
HEADER = "Identifier,Full name,Grade,Maximum grade,Last modified (submission),Note,Feedback comments\r\n"
REMARK = 'x<y & "z"; <script>λ</script>, [End of marks] 好'


@pytest.fixture
def export(homework):
    homework.zip({f"Student {name}_assignsubmission_file/hw.py": homework.right for name in ("A_1", "B_2")})
    roster = homework.write("w.csv", worksheet(""))
    homework.grade("--roster", roster, *homework.assignment(ASSIGNMENT))
    quoted = REMARK.replace('"', '""')
    homework.write(
        "out/marks.csv", f'student,question,score,comment,rubric\n1,why,,"{quoted}",No mention of <bias>\n'
    )

    def run(sheet, encoding="utf-8"):
        template, out = homework.write("sheet.csv", sheet, encoding), homework.root / "upload.csv"
        said = homework.run(
            "export", homework.out, "--to", "moodle", "--template", template, "--out", out
        ).out
        text = out.read_bytes().decode(encoding)
        return said, text, list(csv.DictReader(io.StringIO(text)))

    return run


def worksheet(comment):
    first = f"Participant 1,Student A,,10,2027-03-01 13:00,-{comment}\r\n"
    return f"{HEADER}{first}Participant 2,Student B,,10,-,-,kept\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_comment_gives_the_parts_and_users_text_stays_text(export, encoding):
    said, _, (first, second) = export(worksheet(',"<p>Très ""bien"",\nmerci</p>"'), encoding)
    page = BeautifulSoup(first["Feedback comments"], "html.parser")
    assert first["Grade"] == "8.1" and first["Feedback comments"].startswith('<p>Très "bien",\nmerci</p>')
    assert {tag.name for tag in page.find_all()} == {"p", "br"}
    parts = [
        "beta_map: 3 / 3",
        f"why: 1.5 / 2. {REMARK}",
        "<bias> (-0.5)",
        "late by 1 h",
        "10%",
        "Total: 4.05 / 5",
    ]
    assert [part for part in parts if part not in page.text] == []
    assert (second["Grade"], second["Feedback comments"]) == ("", "kept")
    assert "not marked yet (1) - 2 (Student B): why" in said


@pytest.mark.parametrize("comment", ["", ",", ",mine"])
def test_exporting_again_replaces_only_our_comment(homework, export, comment):
    _, once, _ = export(worksheet(comment))
    assert export(once)[1] == once
    homework.override("1,total,5,appeal upheld")
    without_tags = re.sub(r"</?(p|br)>", "", once.replace("</p>", " and more"))
    cell = export(without_tags)[2][0]["Feedback comments"]
    assert cell.count("Total:") == 1 and "appeal upheld" in cell and "late by" not in cell
    assert cell.startswith(comment[1:]) and cell.endswith(" and more")


def test_a_dropped_exercise_is_not_in_the_scale(homework, export):
    homework.override("*,why,drop,ambiguous")
    rows = export(worksheet(","))[2]
    assert [row["Grade"] for row in rows] == ["9", "10"] and "Total: 3 / 3" in rows[1]["Feedback comments"]


def test_a_worksheet_with_no_column_for_comments_says_so(export):
    said, _, rows = export("Identifier,Full name,Grade,Maximum grade\nParticipant 1,Student A,,10\n")
    assert "no column for comments" in said and list(rows[0].values()) == [
        "Participant 1",
        "Student A",
        "8.1",
        "10",
    ]
