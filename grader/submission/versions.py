"""Which of several files is most likely a student's last word, going by their names."""

import re

_OLD = re.compile(r"(?<![a-z])(?:old|backup|bak|copy|draft)(?![a-z])")
_NEW = re.compile(r"(?<![a-z])(?:final|latest|new|fixed|corrected|revised|updated)(?![a-z])")
_NUMBER = re.compile(r"(?:(?<![a-z])(?:v|ver|version|rev|attempt|final)|[(_ .-])(\d{1,12})")


def preference(path: str, unit: str) -> tuple[object, ...]:
    """The greatest is graded. Words are counted, since a folder that both files share may hold one too."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", path).lower()
    file = path.rpartition("/")[2].lower()
    return (
        -len(_OLD.findall(words)),
        file.startswith(unit),
        len(_NEW.findall(words)),
        [int(number) for number in _NUMBER.findall(words)],
        ".ipynb" not in file,
        -path.count("/"),
        -len(file),
    )
