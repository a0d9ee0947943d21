"""A unit's concept questions, as their author wrote them in one TOML file. They carry no marks."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from grader.course.derivations import read_toml
from grader.errors import UsageError

FORMAT = 1
_Text = Annotated[str, Meta(pattern=r"\S")]


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    text: _Text
    explanation: _Text
    right: bool = False


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"\A\w+\Z")]
    prompt: _Text
    choices: tuple[Choice, ...]

    def __post_init__(self) -> None:
        if len(self.choices) < 2:
            raise ValueError(f"the question {self.name} needs at least two choices")
        if sum(choice.right for choice in self.choices) != 1:
            raise ValueError(f"the question {self.name} needs `right = true` on exactly one choice")
        if len({choice.text for choice in self.choices}) < len(self.choices):
            raise ValueError(f"the question {self.name} offers the same choice twice")
        if len({choice.explanation for choice in self.choices}) < len(self.choices):
            raise ValueError(f"each choice of the question {self.name} needs an explanation of its own")

    @property
    def texts(self) -> list[str]:
        """All of its Markdown."""
        return [self.prompt, *(text for item in self.choices for text in (item.text, item.explanation))]


class _Version(Struct):
    format: int


class _Questions(_Version, forbid_unknown_fields=True):
    questions: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        names = [question.name for question in self.questions]
        for question in self.questions:
            if names.count(question.name) > 1:
                raise ValueError(f"two questions have the name {question.name}")
            # In double quotes, TOML reads \theta as a tab and "heta", and \frac and \bar likewise.
            if any(character in text for text in question.texts for character in "\t\f\b\r"):
                advice = "Text with a backslash needs single quotes"
                raise ValueError(f"the question {question.name} holds a control character. {advice}")


def questions_file(root: Path, unit: str) -> Path:
    return root / "exercises" / "questions" / f"{unit}.toml"


def read_questions(root: Path, unit: str) -> tuple[Question, ...]:
    """A unit need not have any."""
    path = questions_file(root, unit)
    if not path.is_file():
        return ()
    if (version := read_toml(path, _Version).format) != FORMAT:
        raise UsageError(f"{path} has format {version}; this version of derivelab reads {FORMAT}.")
    return read_toml(path, _Questions).questions
