import shutil

import pytest
from support import ROOT, run_cli

from grader.course.folder import Course
from grader.course.layers import Layers
from grader.course.questions import questions_name, read_questions
from grader.errors import UsageError
from grader.proof.questions import question_faults

QUESTION = """
[[questions]]
name = 'faster'
prompt = 'What happens to $v$?'

[[questions.choices]]
text = 'It grows.'
right = true
explanation = 'The body falls.'

[[questions.choices]]
text = 'Nothing.'
explanation = 'There is a force.'
"""
FILE = "format = 1\n" + QUESTION


@pytest.fixture
def root(tmp_path):
    shutil.copytree(ROOT / "tests/released/course", tmp_path / "course")
    (tmp_path / "course/exercises/questions").mkdir()
    return tmp_path / "course"


def test_a_file_saved_on_windows_is_read(root):
    (root / questions_name("motion")).write_text(FILE, encoding="utf-8-sig", newline="\r\n")
    (question,) = read_questions(Layers((root,)), "motion")
    assert [(item.text, item.right) for item in question.choices] == [
        ("It grows.", True),
        ("Nothing.", False),
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2\nnew_key = 1", "has format 2"),
        ("format = 1", "", "`format`"),
        ("right = true", "", "faster needs `right = true` on exactly one"),
        ("text = 'Nothing.'", "text = 'Nothing.'\nright = true", "exactly one"),
        ("right = true", "correct = true", "unknown field `correct`"),
        ("explanation = 'There is a force.'", "", "`explanation`"),
        ("There is a force.", " ", "faster has an empty"),
        ("There is a force.", "The body falls.", "an explanation of its own"),
        ("Nothing.", "It grows.", "the same choice twice"),
        (FILE[FILE.rindex("[[") :], "", "at least two choices"),
        ("format = 1", FILE, "two questions have the name faster"),
        ("'faster'", "'go faster'", "letters, digits and underscores"),
        ("'What happens to $v$?'", r'"What is $\theta$?"', "single quotes"),
        ("'What happens to $v$?'", r'"What is $\nabla v$?"', "single quotes"),
        ("'What happens to $v$?'", r'"What is $\mu$?"', "line 5"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(root, old, new, cause):
    (root / questions_name("motion")).write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(UsageError) as error:
        read_questions(Layers((root,)), "motion")
    assert "motion.toml" in str(error.value) and cause in str(error.value)


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("questions/motoin.toml", FILE, "motoin.toml is never read"),
        ("questions/motion.toml", FILE.replace("$v$", r"$\speed$"), r"\speed, in faster, cannot be typeset"),
        ("motion.md", "<!-- question: fastr -->", "Did you mean question: faster?"),
        ("motion.md", "<!-- exercise: heats -->\n" * 2, "stands in 2 places"),
    ],
)
def test_what_a_page_would_pass_over_is_a_fault(root, name, text, fault):
    (root / questions_name("motion")).write_text(FILE, encoding="utf-8")
    assert list(question_faults(Course(root), ["motion"])) == []
    (root / "exercises" / name).write_text(text, encoding="utf-8")
    (found,) = question_faults(Course(root), ["motion"])
    assert fault in found


def test_verify_reports_a_bad_file(root):
    (root / questions_name("motion")).write_text(FILE.replace("right = true", ""), encoding="utf-8")
    done = run_cli("verify", "--course", root, "--exercise", "mean_speed")
    assert done.returncode == 1 and "faster needs `right = true`" in done.stdout
