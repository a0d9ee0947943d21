"""The glossary's terms, and their translations at the place where a lesson first uses each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token


class Term(NamedTuple):
    names: tuple[str, ...]
    translation: str


def gloss_first_uses(tokens: Sequence[Token], terms: Sequence[Term]) -> None:
    pass
