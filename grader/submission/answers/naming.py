"""Which question a file is named after."""

import re
from collections.abc import Sequence

from grader.course.folder import Course
from grader.settings import Question
from grader.submission.headings import Names, folded, spellings
from grader.submission.sources import is_prose

_PER_UNIT = (".py", ".ipynb")


class FileNames:
    """`why_shrink-2.jpg`, `Why Shrink (1).PDF` and `why_shrink/IMG_7.jpg` all name `why_shrink`."""

    def __init__(self, questions: Sequence[Question], course: Course | None) -> None:
        longest_first = sorted((item.name for item in questions), key=len, reverse=True)
        # Two lists, so that `q1-2.jpg` goes to both `q1` and `q1_2`, which it fits equally well.
        self._patterns = [
            {name: _whole(name, spell(name)) for name in longest_first} for spell in (folded, spellings)
        ]
        self._course = course

    def questions_in(self, path: str) -> list[str]:
        if not self._patterns[0]:
            return []
        folder, _, file = path.rpartition("/")
        named = self._named_by(file.rpartition(".")[0] or file)
        if not (is_prose(path) or path.lower().endswith(_PER_UNIT)):
            return named or self._named_by(folder.rpartition("/")[2])
        # A unit's own files bear its name, which a question may share, or be a part of.
        units = self._course.unit_names if self._course else []
        own = [
            unit for unit in (*units, "questions", "derivations", "glossary", "maths") if unit in folded(file)
        ]
        return [name for name in named if not any(folded(name) in unit for unit in own)]

    def is_surely_an_answer(self, path: str) -> bool:
        """`q1.txt` may as well hold the code of the student's own first question."""
        return any("_" in name for name in self.questions_in(path))

    def derivations_in(self, path: str) -> list[str]:
        derivations = self._course.derivation_units if self._course else {}
        stem = re.sub(r"[^a-z0-9]+", "_", folded(path.rpartition("/")[2]))
        return [name for name in derivations if f"_{name}_" in f"_{stem}_"]

    def _named_by(self, stem: str) -> list[str]:
        found = []
        for patterns in self._patterns:
            rest = folded(stem)
            for name, pattern in patterns.items():
                rest, count = re.subn(pattern, "/", rest)
                if count:
                    found.append(name)
        return list(dict.fromkeys(found))


def names_for(course: Course | None, questions: Sequence[Question]) -> Names:
    return Names(course.derivation_units if course else (), questions)


def _whole(name: str, pattern: str) -> str:
    """A page's number may follow a letter, and a part's letter may follow a number."""
    return rf"(?<![a-z]){pattern}(?!{r'[0-9]' if name[-1].isdigit() else r'[a-z]'})"
