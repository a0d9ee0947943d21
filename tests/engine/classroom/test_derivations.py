"""A synthetic class that hands in derive_coin_mle, for 2 points, beside beta_map, for 3."""

import shutil

import pytest
from bs4 import BeautifulSoup
from support import ROOT

from grader.course.assignment import chosen_exercises, read_assignment
from grader.course.folder import Course

HEAD = "## derive_coin_mle\n\nℓ(θ) = H log θ + T log(1 − θ)\n"
RIGHT = HEAD + "dℓ/dθ = H/θ − T/(1 − θ) = 0\nθ̂ = H/n\n"
SIGN = HEAD + "dℓ/dθ = H/θ + T/(1 − θ)\n"
SIGN_IN_LATEX = HEAD + "\nSo\n\n$$\\ell'(\\theta) = \\frac{T}{1-\\theta} + \\frac{H}{\\theta}$$\n"
UNREAD = HEAD + "$$\\hat\\theta = \\frac{H}{n} + * $$\n"
SELECTED = ("--exercise", "derive_coin_mle")


def names_in(path):
    return {item.name for item in chosen_exercises(Course(), read_assignment(path).settings)}


def test_an_assignment_has_derivations_only_when_it_asks(homework):
    functions = {item.name for item in Course().unit("mle").exercises}
    assert names_in(homework.write("a.toml", 'units = ["mle"]')) == functions
    added = names_in(homework.write("b.toml", 'units = ["mle"]\nderivations = true')) - functions
    assert "derive_coin_mle" in added and {Course().exercise(name).unit for name in added} == {"mle"}


@pytest.mark.parametrize("flags", [[], ["--derivations"]])
def test_a_new_assignment_file_keeps_the_choice(homework, flags):
    path = homework.root / "hw.toml"
    homework.run("assignment", path, "--unit", "mle", *flags)
    assert (
        ("derive_coin_mle" in names_in(path)) == ("# derive_coin_mle = 2" in path.read_text()) == bool(flags)
    )


def test_points_overrides_and_the_export_treat_it_as_any_exercise(homework):
    homework.hand_in({"11/hw.md": RIGHT, "11/hw.py": homework.right, "12.md": SIGN, "12.py": homework.right})
    homework.override("12,derive_coin_mle,4,Put right in office hours")
    homework.grade(*SELECTED, *homework.assignment("title = 'HW'\npoints = {derive_coin_mle = 7}"))
    assert {key: (row["derive_coin_mle"], row["score"]) for key, row in homework.rows.items()} == {
        "11": ("7", "10"),
        "12": ("4", "7"),
    }
    sheet = homework.write("sheet.csv", "Last Name,First Name,Username,HW [Total Pts: 20 Score] |5\n,,12,\n")
    upload = homework.root / "upload.csv"
    homework.run("export", homework.out, "--to", "blackboard", "--template", sheet, "--out", upload)
    assert upload.read_text().endswith(",12,14\n")


def test_the_report_groups_one_mistake_however_it_was_written(homework):
    odd = [HEAD + f"dℓ/dθ = {side}\n" for side in ("H³ + 17θ", "17θ + H H²", "T³ + 5")]
    answers = [SIGN, SIGN_IN_LATEX, *odd, RIGHT]
    homework.hand_in({f"s{number}.md": text for number, text in enumerate(answers)})
    homework.grade(*SELECTED)
    groups = BeautifulSoup(homework.read("index.html"), "html.parser").select("details.card")
    members = [[link.text for link in group.select("a")] for group in groups]
    assert members == [["s0", "s1"], ["s2", "s3"], ["s4"]]
    assert "chain_rule_sign" in groups[0].text and "dℓ/dθ = H³ + 17θ" in groups[1].text
    assert groups[0].select_one(".message").text.startswith("The derivative of log(1 − θ) has lost")


def test_marks_lost_to_an_unread_line_or_a_scan_need_attention(homework):
    for student, name, content in [("a", "hw.md", UNREAD), ("b", "scan.pdf", "%PDF"), ("c", "hw.md", SIGN)]:
        homework.hand_in({f"{student}/{name}": content, f"{student}/hw.py": homework.right})
    homework.grade(*SELECTED, "--exercise", "derive_beta_map")
    attention = {student: row["attention"] for student, row in homework.rows.items()}
    assert "derive_coin_mle" in attention["a"] and "derive_coin_mle" not in attention["c"]
    assert "the derivations were not found" in attention["b"] and "scan.pdf" in attention["b"]


def test_a_files_name_stays_text_under_attention(homework):
    homework.zip({"a/<q>.md": UNREAD, "b/hw.md": RIGHT})
    homework.grade(*SELECTED)
    alert = BeautifulSoup(homework.read("index.html"), "html.parser").select_one(".alert")
    assert "<q>.md" in alert.text and alert.select("br") and not alert.select("q")


def test_a_result_is_reused_until_the_answer_or_the_derivation_changes(real_homework):
    homework, course = real_homework, real_homework.root / "course"
    shutil.copytree(ROOT / "solutions", course / "solutions")
    homework.hand_in({"a.md": RIGHT, "b.md": SIGN})

    def run():
        return homework.run(
            "grade-class", homework.source, "--out", homework.out, "--course", course, "--jobs", 1, *SELECTED
        ).out

    assert "2 graded" in run() and "0 graded" in run()
    homework.hand_in({"b.md": RIGHT})
    assert "1 graded" in run() and homework.scores == {"a": "2", "b": "2"}
    with (course / "solutions/derivations/mle/derive_coin_mle.toml").open("a") as file:
        file.write("# edited\n")
    assert "2 graded" in run()


@pytest.mark.parametrize(
    "names",
    [
        ("studenta_101_1_hw.py", "studenta_101_2_hw-1.md"),
        ("A_101_assignsubmission_file/hw.py", "A_101_assignsubmission_file/working.txt"),
        ("HW_a_attempt_2027-03-01-10-00-00_hw.py", "HW_a_attempt_2027-03-01-10-00-00_working.txt"),
    ],
)
def test_an_lms_attachment_that_is_text_is_read(homework, names):
    homework.zip(dict(zip(names, [homework.right, RIGHT], strict=True)))
    homework.grade(*SELECTED)
    assert list(homework.scores.values()) == ["5"]


def test_a_later_attempt_that_holds_only_the_derivation_is_pointed_out(homework):
    first, second = "HW_a_attempt_2027-03-01-10-00-00", "HW_a_attempt_2027-03-01-11-00-00"
    homework.zip({f"{first}_hw.py": homework.right, f"{first}_hw.md": SIGN, f"{second}_hw.md": RIGHT})
    homework.grade(*SELECTED)
    assert homework.scores == {"a": "2"} and "An earlier attempt" in homework.rows["a"]["attention"]


def test_a_lone_folder_of_derivation_files_is_one_student(homework):
    homework.hand_in({"a/mle_derivations.md": RIGHT, "a/ridge_derivations.md": "# Not begun"})
    homework.grade(*SELECTED)
    assert homework.scores == {"a": "2"}
