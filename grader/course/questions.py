"""A unit's concept questions, as their author wrote them in one TOML file. They carry no marks."""

import re

from msgspec import Struct

from grader.course.derivations import lost_commands, read_toml
from grader.course.layers import Layers
from grader.errors import UsageError

FORMAT = 1


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    explanation: str
    right: bool = False


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    prompt: str
    choices: tuple[Choice, ...]

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w+", self.name):
            raise ValueError(f"the name {self.name!r} may hold only letters, digits and underscores")
        if not all(map(str.strip, self.texts)):
            raise ValueError(f"the question {self.name} has an empty prompt, choice or explanation")
        if fault := next(lost_commands(self), ""):
            raise ValueError(f"in the question {self.name}, {fault}")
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


def questions_name(unit: str) -> str:
    return f"exercises/questions/{unit}.toml"


def read_questions(layers: Layers, unit: str) -> tuple[Question, ...]:
    """A unit need not have any."""
    path = layers.file(questions_name(unit))
    if not path.is_file():
        return ()
    if (version := read_toml(path, _Version).format) != FORMAT:
        raise UsageError(f"{path} has format {version}; this version of derivelab reads {FORMAT}.")
    return read_toml(path, _Questions).questions
