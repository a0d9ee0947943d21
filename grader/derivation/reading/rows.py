"""An answer as rows of tokens: the lines of its text, and the rows of its displays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.derivation.faults import LIMITS, Refusal
from grader.derivation.reading.rewriting import NO_WIDTH, Rewritten
from grader.derivation.reading.segments import Segment, segments
from grader.derivation.reading.tokens import ENDS_OPERAND, Token, tokens_of
from grader.derivation.reading.words import Speller

_NUMBERING = re.compile(
    r"[ \t]*(?:(?:[*•・‣◦▪►]|[(（]?(?:\d{1,2}|[ivx]{2,4})[)）]|\d{1,2}(?:\.- |[.、．](?!\d))"
    r"|\(?[a-iv]\)(?= )|\([IVX]{1,3}\)(?=  )|\d[ºª°]|\+(?= (?-i:[A-Z][a-z]{3,})[ :])|\\item\b|[①-⑳])[ \t]*"
    r"|(?:step[ \t]*\d{1,2}|第.{1,2}步|步骤[ \t]*\d{1,2})[ \t]*(?:[:：.)，,]|[-–—]+ )?[ \t]*)+",
    re.IGNORECASE,
)
_FACTOR = re.compile(r"[ \t]*\*(?![ \t]*[^\W\d]{2,}(?:[ ,:]|$))[^=∝$]*")  # and no list's item in words
_NOT_A_STEP = re.compile(r"[ \t]*(?:(#+ )|\| .*\|)")  # a heading, or a row of a table
_LOOK_AHEAD = 100
_LONGEST_ROW = 2 * LIMITS["symbols"]


@dataclass
class Row:
    is_display: bool
    tokens: list[Token] = field(default_factory=list)


def rows_of(answer: Rewritten, speller: Speller) -> list[Row]:
    """A blank line is an empty row. Each token's offset is that in the answer as it was written."""
    try:
        rows = list(_rows(answer.text, speller))
    except Refusal as refusal:
        refusal.at = None if refusal.at is None else answer.origins[refusal.at]
        raise
    pending, tokens = [token for row in rows for token in row.tokens], {}
    while pending:
        token = pending.pop()
        tokens[id(token)] = token
        pending += token.inner
    for token in tokens.values():
        token.start = answer.origins[min(token.start, len(answer.text))]
    return rows


def _rows(text: str, speller: Speller) -> Iterator[Row]:
    row = Row(False)
    for segment in segments(text):
        if segment.kind == "display":
            yield from [_with_bars(row)] if row.tokens else []
            yield from _display_rows(tokens_of(segment.text, segment.start, speller, True))
            row = Row(False, [Token("GAP", "$", segment.start)])
        elif segment.kind == "inline":
            found = tokens_of(segment.text, segment.start, speller, True)
            if [token.text for token in row.tokens if token.kind != "GAP"] == ["-"]:
                row.tokens.clear()
            edge = Token("GAP", "$", segment.start)
            row.tokens += [edge, *(token for token in found if token.kind not in ("NEWLINE", "BREAK")), edge]
        elif segment.kind == "code":  # a program's line can be working, but claims nothing
            for _, tokens in _lines(text, segment, speller):
                words = [Token(kind, "#", segment.start) for kind in ("STOP", "TEXT")]
                yield _with_bars(Row(False, [*words, *tokens]))
        elif segment.kind == "text":
            for is_new, tokens in _lines(text, segment, speller):
                if is_new:
                    yield _with_bars(row)
                    row = Row(False)
                row.tokens += tokens
    yield _with_bars(row)


def _lines(text: str, segment: Segment, speller: Speller) -> Iterator[tuple[bool, list[Token]]]:
    """The tokens of each line, and whether a line break comes before them."""
    start = segment.start
    for number, line in enumerate(segment.text.split("\n")):
        before, skipped = _opening(text, start, line) if text[start - 1] == "\n" else ([], 0)
        shown = line.replace("|", ",") if before and before[0].kind == "TEXT" else line
        tokens = tokens_of(shown[skipped:], start + skipped, speller, is_delimited=False)
        if (
            before
            and before[0].kind == "DASH"
            and tokens[:1]
            and tokens[0].kind in ("TEXT", "RELATION", "ARROW")
        ):
            before = []
        yield number > 0, before + [token for token in tokens if token.kind != "BREAK"]
        start += len(line) + 1


def _opening(text: str, start: int, line: str) -> tuple[list[Token], int]:
    """What stands for a line's bullet, number or heading marks, and their length."""
    if found := _NOT_A_STEP.match(text, start):
        return [Token("TEXT", "#", start)], len(found[1] or "")
    if found := re.match(r"[ \t]*[-–] ", line):
        return [Token("DASH", "-", start + found.end() - 2)], found.end()
    found = _NUMBERING.match(line.replace(NO_WIDTH, " "))
    # In "(1) / x", or in "* (1 - θ)^T" on a line of its own, the formula may have begun already.
    if not found or line[found.end() :].startswith(tuple("/*^·")):
        return [], 0
    return [], 0 if _FACTOR.fullmatch(text[start:].partition("\n")[0]) else found.end()


def _display_rows(tokens: list[Token]) -> Iterator[Row]:
    """Where a display has no `\\\\`, its writer may still mean each line as an equation of its own."""
    has_breaks = any(token.kind == "BREAK" for token in tokens)
    rows: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == ("BREAK" if has_breaks else "NEWLINE"):
            rows.append([])
        elif token.kind != "NEWLINE":
            rows[-1].append(token)
    joined: list[list[Token]] = []
    for row in filter(None, rows):
        if joined and len(joined[-1]) > _LONGEST_ROW:
            raise Refusal("symbols", row[0].start)
        is_whole = has_breaks or (joined and _has_relation(joined[-1]) and _has_relation(row))
        if joined and (depth(joined[-1]) > 0 > depth(row) or not is_whole):
            joined[-1] += row
        else:
            joined.append(row)
    for row in joined:
        yield _with_bars(Row(True, row))


def _has_relation(tokens: list[Token]) -> bool:
    return any(token.kind == "RELATION" for token in tokens)


def depth(tokens: list[Token]) -> int:
    return sum({"OPEN": 1, "CLOSE": -1}.get(token.kind, 0) for token in tokens)


def _with_bars(row: Row) -> Row:
    """Settles whether each bar opens, closes, means "given", or means "evaluated at"."""
    opened: list[str] = []
    previous, has_relation = "", False
    if sum(token.kind != "TEXT" for token in row.tokens) > _LONGEST_ROW:
        raise Refusal("symbols", row.tokens[0].start)
    for position, token in enumerate(row.tokens):
        if token.kind in ("BAR", "GIVEN"):
            token.kind = _bar_kind(token, previous, opened, row.tokens[position + 1 : position + _LOOK_AHEAD])
            if token.kind == "GIVEN" and not opened and token.is_spaced and has_relation:
                token.kind = "REMARK"  # as in "2x = 4   | halve"
        if token.kind == "OPEN":
            opened.append(token.text)
        elif token.kind == "CLOSE" and opened:
            opened.pop()
        if len(opened) > LIMITS["nesting"]:
            raise Refusal("nesting", token.start)
        if token.kind not in ("GAP", "ALIGN"):
            previous, has_relation = token.kind, has_relation or token.text == "="
    return row


def _bar_kind(bar: Token, previous: str, opened: list[str], following: list[Token]) -> str:
    if previous not in ENDS_OPERAND:
        return "OPEN"
    if opened and opened[-1] == bar.text:
        return "CLOSE"
    if bar.text == "‖":
        return "OPEN"
    if following and following[0].kind == "SUBSCRIPT":
        return "WHERE"
    depth = others = 0
    for token in following:
        depth += {"OPEN": 1, "CLOSE": -1}.get(token.kind, 0)
        if depth < 0 or (depth == 0 and token.kind in ("RELATION", "TEXT")):
            break
        if depth == 0 and token.text == "|":
            others += 1
    return "OPEN" if others % 2 and bar.kind == "BAR" else "GIVEN"
