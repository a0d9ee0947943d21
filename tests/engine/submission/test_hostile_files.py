"""Any bytes give a result or a clear refusal."""

import pytest
from damage import damaged
from homework import PARTS, notebook, source, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.folder import Course
from grader.isolation.answer import load_message
from grader.settings import Limits
from grader.submission.finding import Submission
from grader.submission.notes import skipped_notes
from grader.submission.planning import plan

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
EXERCISES = Course().select(exercises=list(PARTS))
PYTHON_SCRAPS = [*"()[]{}:'\"\\\n\t#%!@=,\0\f", "'''", "def ", "class ", "    ", "beta_map", "import ", "\nx"]


@seeded
@given(
    st.sampled_from(["hw.py", "hw.ipynb", "hw.zip"]),
    st.binary(max_size=60)
    | damaged(st.sampled_from([notebook(source()), zipped({"hw.py": source()}), source().encode("utf-16")]))
    | damaged(st.just(source().encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)),
)
def test_any_file_loads_or_is_flagged(name, data):
    submission = Submission({name: data}, EXERCISES, Limits())
    planned = plan(submission, submission.definitions)
    assert submission.definitions or submission.attention
    assert {name for module in load_message(planned, {}).modules for name in module.functions} == set(
        submission.definitions
    )
    assert all(note.startswith(name) for note in skipped_notes([planned]))


@seeded
@given(damaged(st.just(PARTS["fit_polynomial"].encode()), st.sampled_from(PYTHON_SCRAPS).map(str.encode)))
def test_damage_to_one_function_leaves_the_others_whole(damage):
    text = source(fit_polynomial="\ndef spacer(): return 1\n" + damage.decode() + "\n")
    answers = Submission({"hw.py": text.encode()}, EXERCISES, Limits()).definitions
    for name in ("ridge_closed_form", "ridge_with_intercept"):
        assert answers[name].statement.text == PARTS[name].strip()


@pytest.mark.parametrize(
    "text",
    [
        "(" * 100_000,
        "x = " + "1 + " * 100_000 + "1",
        "x = (\n" * 50_000,
        "-" * 200_000 + "1",
        "a" * 400_000 + " b",
    ],
    ids=range(5),
)
def test_monstrous_source_spoils_only_itself(text):
    answers = Submission({"hw.py": source(after=text).encode()}, EXERCISES, Limits()).definitions
    assert [answer.statement.error for answer in answers.values()] == [""] * len(PARTS)
