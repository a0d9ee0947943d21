"""Python's text with its strings and comments blanked out, even where it does not parse."""

import re

# A quote straight after a value is MATLAB's transpose, and starts no string.
_NOT_CODE = re.compile(
    r'''"""[\s\S]*?"""|(?<![\w)\]])\'\'\'[\s\S]*?\'\'\'|#.*|"(?:[^"\\\n]|\\.)*+"'''
    r"""|(?:(?<![\w)\].'])|(?<=\(f))'(?:[^'\\\n]|\\.)*+'"""
)


def masked(text: str) -> str:
    """Of the same length. A comment becomes spaces, and a string becomes a row of double quotes."""
    return _NOT_CODE.sub(lambda found: re.sub(".", " " if found[0][0] == "#" else '"', found[0]), text)
