"""A file is cut into pieces for the study page's editors, and saved from them."""

import pytest

from grader.course.folder import Course
from grader.errors import UsageError
from grader.learner.editing import ChangedElsewhere, documents_of, save
from grader.learner.pieces import TOP, code_pieces, prose_pieces
from grader.submission.headings import Names

UNIT = Course().unit("map_estimate")
SCRIPT = """import numpy as np


def _above(x):
    return np.abs(x)


# A comment.
@cache
def beta_map(heads, tails, a, b):
    return _above(_below(heads))


def _below(x):
    return x


def prior_weight(n, a, b):
    return (1 +
"""


def named(pieces):
    return {piece.name: piece.text for piece in pieces if piece.name}


def test_a_function_keeps_its_helpers_even_above_a_syntax_error():
    assert named(code_pieces(SCRIPT, UNIT)) == {
        TOP: "import numpy as np",
        "beta_map": SCRIPT[SCRIPT.index("def _above") : SCRIPT.index("\n\n\ndef prior_weight")],
        "prior_weight": "def prior_weight(n, a, b):\n    return (1 +",
    }


def test_no_line_is_lost_or_repeated_wherever_the_typing_stops():
    text = SCRIPT + "def beta_map(): pass\nx = 1; prior_weight = lambda: 1; beta_map = lambda: x\n'''\n\f"
    for end in range(len(text) + 1):
        assert "\n".join(piece.text for piece in code_pieces(text[:end], UNIT)) == text[:end]


def test_a_derivations_piece_is_its_answer_alone():
    text = "# Title\n\n## derive_a\n\n> Task.\n\nx = 1\n\ny = 2\n\n## derive_b\n\n> Task.\n\n\n## Notes\n"
    pieces = prose_pieces(text, Names(["derive_a", "derive_b"]))
    assert named(pieces) == {"derive_a": "x = 1\n\ny = 2", "derive_b": ""}
    assert "\n".join(piece.text for piece in pieces) == text


def with_text(learner, text):
    document = documents_of(learner.workspace(), "map_estimate")[0]
    next(piece for piece in document.pieces if piece.name == "beta_map").text += text
    return document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_save_keeps_the_files_encoding_and_line_ends(learner, encoding):
    text = "# 我的作业，第一次\r\ndef beta_map():\r\n    pass\r\n"
    learner.file.write_bytes(text.encode(encoding))
    save(learner.workspace(), with_text(learner, "\n    # θ"))
    assert learner.file.read_bytes() == f"{text}    # θ\r\n".encode(encoding)


def test_a_save_is_refused_once_the_file_has_changed(learner):
    document = with_text(learner, "  # mine")
    learner.edit("import numpy as np", "import numpy as np  # theirs")
    before = learner.file.read_bytes()
    with pytest.raises(ChangedElsewhere):
        save(learner.workspace(), document)
    assert learner.file.read_bytes() == before


def test_a_save_that_would_make_the_file_too_long_to_check_is_refused(learner):
    workspace = learner.workspace()
    with pytest.raises(UsageError, match="longer than"):
        save(workspace, with_text(learner, "#" * (workspace.settings.limits.source_kb << 10)))


def test_the_file_that_is_edited_is_the_one_that_is_checked(learner):
    (learner.file.parent / "mine.py").write_text("def beta_map(heads, tails, a, b):\n    return 0.5\n")
    documents = documents_of(learner.workspace(), "map_estimate")
    assert [item.path for item in documents if "beta_map" in named(item.pieces)] == ["mine.py"]
