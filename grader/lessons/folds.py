"""The folds of a lesson, which give away the exercises that their summaries name."""

import re
from collections.abc import Collection

_FOLD = re.compile(r"(?is)<details\b[^>]*>\s*<summary\b[^>]*>(.*?)</summary>.*?</details>\n*")


def without_answers(lesson: str, exercises: Collection[str]) -> str:
    """The lesson without each fold whose summary names one of these exercises in `<code>` or backticks."""

    def kept(fold: re.Match[str]) -> str:
        named = re.findall(r"(?:<code>|`)(\w+)(?:</code>|`)", fold[1])
        return "" if any(name in exercises for name in named) else fold[0]

    return _FOLD.sub(kept, lesson)
