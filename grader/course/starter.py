"""The code that a reference file gives to students, as its comments mark it."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import UsageError

PLACEHOLDER = "raise NotImplementedError"
STARTER_GAP = f"{PLACEHOLDER}  # replace this line with your code"
# Only one in capitals may go on, since "# Begin solution of the system" is a plain comment.
_MARKER = re.compile(r"\s*#+\s*(?i:(BEGIN|END)[ _]+(SOLUTION|GIVEN))(\W*$|(?<=[A-Z])\b)")
# Also one with a slip in its last word, or one of another tool's, such as `# BEGIN HIDDEN TESTS`.
_LIKE_A_MARKER = re.compile(r"#.*\bSOLUTION\b|#\s*BEGIN[ _]|#\s*(?i:(begin|start)[ _]*sol\w*)\W*$")


class Block(NamedTuple):
    """The positions of its two markers among the file's lines, from 0."""

    begin: int
    end: int

    def holds(self, node: ast.stmt) -> bool:
        return self.begin < node.lineno - 1 < self.end


def given_blocks(path: Path, tree: ast.Module, lines: list[str]) -> list[Block]:
    """The top-level code between `# BEGIN GIVEN` and `# END GIVEN`."""
    blocks = list(_blocks(path, lines, range(len(lines)), "GIVEN"))
    for block in blocks:
        for row in block:
            if any(node.lineno <= row < (node.end_lineno or 0) for node in tree.body):
                raise UsageError(
                    f"{path} line {row + 1}: GIVEN marks whole top-level statements. To give some lines of "
                    "an exercise, put the others between `# BEGIN SOLUTION` and `# END SOLUTION`."
                )
        if any(_LIKE_A_MARKER.search(line) for line in lines[block.begin + 1 : block.end]):
            raise UsageError(
                f"{path} line {block.begin + 1}: students get all of GIVEN, so it can hold no SOLUTION "
                "and no other BEGIN."
            )
    return blocks


def starter_lines(path: Path, tree: ast.Module, node: ast.FunctionDef, lines: list[str]) -> list[str]:
    """The lines below the docstring, with a placeholder for each solution. Empty if none is given."""
    start = node.body[0].end_lineno or 0
    # The last `# END SOLUTION` is a comment, and so lies past what Python takes for the function's end.
    limit = next((item.lineno - 1 for item in tree.body if item.lineno > node.lineno), len(lines))
    blocks = list(_blocks(path, lines, range(start, limit), "SOLUTION"))
    if not blocks:
        return []
    kept, done = [], start
    for block in blocks:
        code = [line for line in lines[block.begin : block.end] if line.strip()[:1] not in ("", "#")]
        if not code:
            raise UsageError(f"{path} line {block.begin + 1}: this SOLUTION holds no code.")
        indent = code[0].removesuffix(code[0].lstrip())
        kept += [*lines[done : block.begin], indent + STARTER_GAP]
        done = block.end + 1
    kept += lines[done : node.end_lineno]
    # A mistyped marker would give the lines that it was meant to hide.
    if stray := next(filter(_LIKE_A_MARKER.search, kept), None):
        raise UsageError(
            f"{path}: {node.name} would give students `{stray.strip()}`. Write `# BEGIN SOLUTION` and "
            "`# END SOLUTION` on lines of their own."
        )
    return kept if sum(bool(line.strip()) for line in kept) > 1 else []


def without_markers(code: str) -> str:
    return "\n".join(line for line in code.split("\n") if not _MARKER.match(line))


def _blocks(path: Path, lines: list[str], rows: range, kind: str) -> Iterator[Block]:
    begin = None
    for row in (row for row in rows if "#" in lines[row]):
        if not ((found := _MARKER.match(lines[row])) and found[2].upper() == kind):
            continue
        if found[1].upper() == "BEGIN":
            if begin is not None:
                break
            begin = row
        elif begin is None:
            raise UsageError(f"{path} line {row + 1}: `# END {kind}` has no `# BEGIN {kind}` before it.")
        else:
            yield Block(begin, row)
            begin = None
    if begin is not None:
        raise UsageError(f"{path} line {begin + 1}: `# BEGIN {kind}` has no `# END {kind}` after it.")
