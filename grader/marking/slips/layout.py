"""Brackets that do not pair, and indentation that Python refuses. The text's strings are already blanked."""

import re
from collections.abc import Iterator

Rewrite = tuple[str, list[tuple[int, int, str]]]  # a kind of slip, and each span with its new text
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NEW_STATEMENT = re.compile(
    r"\n[ \t]*(?:(?:return|if|elif|else|for|while|raise|def)\b|[\w, \[\]]+ [-+*/]?= )"
)


def is_balanced(plain: str) -> bool:
    return sum(map(plain.count, _CLOSERS)) == sum(map(plain.count, _CLOSERS.values()))


def brackets(plain: str) -> Iterator[Rewrite]:
    """Each place for the bracket that is missing or one too many, the likeliest first."""
    open_at: list[int] = []
    for found in re.finditer(r"[()\[\]{}]", plain):
        if found[0] in _CLOSERS:
            open_at.append(found.start())
        elif not open_at:
            yield from _surplus(plain, found.start())
            return
        elif _CLOSERS[plain[opener := open_at.pop()]] != found[0]:
            yield "bracket_kinds", [(*found.span(), _CLOSERS[plain[opener]])]
            yield from _unclosed(plain, opener)
            yield from _surplus(plain, found.start())
            return
    if open_at:
        yield from _unclosed(plain, open_at[-1])


def _unclosed(plain: str, opener: int) -> Iterator[Rewrite]:
    following = _NEW_STATEMENT.search(plain, opener)
    statement = plain[: following.start() if following else len(plain)].rstrip().removesuffix(":")
    ends = [found.end() for found in re.compile(r"[\w)\]](?![\w.(\[])").finditer(statement, opener)]
    for end in reversed(ends):
        yield "bracket_unclosed", [(end, end, _CLOSERS[plain[opener]])]


def _surplus(plain: str, closer: int) -> Iterator[Rewrite]:
    start = plain.rfind("\n", 0, closer) + 1
    for at in range(closer, start, -1):
        if plain[at] == plain[closer] and plain[at - 1] != plain[at]:
            yield "bracket_unopened", [(at, at + 1, "")]
    for found in re.compile(r"(?<![\w.)\]])(?!return\b)[\w(-]").finditer(plain, start, closer):
        yield "bracket_unopened", [(found.start(), found.start(), "(" if plain[closer] == ")" else "[")]


def indentation(plain: str, row: int, error: SyntaxError) -> Iterator[Rewrite]:
    lines = plain.split("\n")
    if not (isinstance(error, IndentationError) or "outside" in error.msg):
        return
    starts = [0, *(found.end() for found in re.finditer("\n", plain))]
    widths = {at: len(line) - len(line.lstrip()) for at, line in enumerate(lines) if line.strip()}
    if tabbed := [at for at, width in widths.items() if "\t" in lines[at][:width]]:
        yield (
            "indentation",
            [(starts[at], starts[at] + widths[at], lines[at][: widths[at]].expandtabs(4)) for at in tabbed],
        )
        return
    above = [at for at in widths if at < row and not lines[at].lstrip().startswith('"')]
    if row not in widths:
        return
    if above and lines[row].lstrip()[0] in "+-*/@" and not lines[above[-1]].rstrip().endswith(":"):
        end = starts[above[-1]] + len(lines[above[-1]].rstrip())
        yield "line_not_joined", [(end, starts[above[-1] + 1] - 1, " \\")]
        return
    if above and widths[before := above[-1]] % 4 and not widths[row] % 4:
        yield "indentation", [(starts[before], starts[before] + widths[before], " " * widths[row])]
    levels = {widths[at] for at in widths if at < row and widths[at]} | {
        widths[at] + 4 for at in above[-1:]
    } or {0}
    alike = [row]
    for at in (at for at in widths if at > row):
        if widths[at] < widths[row]:
            break
        alike.append(at)
    for level in sorted(levels - {widths[row]}, key=lambda level: abs(level - widths[row])):
        for rows in ([row], alike)[: 1 + (len(alike) > 1)]:
            shift = level - widths[row]
            yield (
                "indentation",
                [(starts[at], starts[at] + widths[at], " " * (widths[at] + shift)) for at in rows],
            )
