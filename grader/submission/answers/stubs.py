"""The place that a student is given for each answer."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.messages import counted, say
from grader.settings import Question

QUESTIONS_FILE = "questions.md"  # in `exercises/`


def without_rubrics(questions: Sequence[Question]) -> tuple[Question, ...]:
    """A rubric may give the answer away."""
    return tuple(replace(item, rubric={}) for item in questions)


def stub_of(question: Question) -> str:
    """The prompt is quoted, so that no heading in it is taken for one of the file's."""
    quoted = "\n".join(f"> {line}".rstrip() for line in question.prompt.splitlines())
    return f"## {question.name} ({counted(question.points, 'point')})\n\n{quoted}".rstrip()


def questions_stub(questions: Sequence[Question]) -> str:
    return "\n\n\n".join([say("questions_file", name=questions[0].name), *map(stub_of, questions)]) + "\n"
