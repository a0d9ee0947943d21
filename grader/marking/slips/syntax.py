"""Edits of text that does not parse, chosen from what stands where the parser gave up."""

import __future__

import keyword
import re
import unicodedata
from collections.abc import Iterator

from grader.marking.repair.code import Change, Code, Edit
from grader.marking.repair.text import masked
from grader.marking.slips import layout, vocabulary
from grader.marking.slips.layout import Rewrite

_SYMBOLS = {
    **dict(zip("。、【】〔〕“”‘’′《》−–—×·⋅∙∗÷⁄", ".,[][]\"\"'''<>---*****//", strict=True)),
    **{"≤": "<=", "≥": ">=", "≠": "!=", "²": "**2", "³": "**3", "⁻¹": "**-1", "½": "0.5", "∞": "np.inf"},
    **{"√": "np.sqrt ", "∑": "np.sum", "‖": "||", "⊤": "T", "……": "^", "…": "..."},
}
_FROM_PAPER = "−–—×·⋅∙∗÷⁄≤≥≠²³⁻¹½∞√∑‖⊤′"
_WORDS = "|".join(keyword.kwlist)
_NUMBER = r"(?<![\w.])\d[\d.]*+(?:e[-+]?\d+)?+"
_VALUE_END = rf"(?:\b(?!(?:{_WORDS})\b)[^\W\d]\w*+|{_NUMBER}|[)\]])"
_VALUE_START = rf"(?:(?!(?:{_WORDS})\b)\w|\()"
_OPERAND = r"(?:[\w.]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[\w.]+(?:\[[^\]]*\])?)"
_HEAD = r"(?:def|if|elif|else|for|while|try|except|finally|with)\b"
_WITHOUT_COLON = r"(?:[^:\n]|:(?=[^\n]*[)\]]))*?[^\s:,(\[\\;]"
_COUNTED_LOOP = r"\bfor *(\()? *(\w+) *(?:=|\bin\b) *{} *: *(\S.*?)(?(1)\)) *:? *$"
_LEFT_DIVISION = rf"((?:{_OPERAND} *[*@] *){{0,3}}{_OPERAND}) *\\ *({_OPERAND})"
_LEAST_SQUARES = r"np.linalg.lstsq(\1, \2)[0]"
_LONGEST_SPAN = 500  # on more, some of these patterns would be slow
# A kind of slip, what it looks like, and each thing that it could stand for. The first that fits is taken.
_RULES = [
    (kind, re.compile(pattern, re.M), meanings)
    for kind, pattern, *meanings in [
        ("foreign_comment", r"^([ \t]*)(?:%+|//)", r"\1#"),
        ("foreign_comment", r"(?<=;)( *)%|( +)(?:%|//)(?= *[A-Za-z]+ +[A-Za-z]+)", r"\1\2#"),
        ("r_operator", r"%\*%", "@"),
        ("r_operator", r"%/%", "//"),
        ("r_operator", r"%%", "%"),
        ("r_operator", r"%in%", "in"),
        ("r_operator", r"(?<=\[) *,", ":,"),
        ("dotted_operator", r"\.\^", "**"),
        ("dotted_operator", r"\.([*/])", r"\1"),
        ("quote_transpose", r"(?<=[\w)\]])\.?'(?=[\w(])", ".T @ "),
        ("quote_transpose", r"(?<=[\w)\]])\.?'", ".T"),
        ("backslash", _LEFT_DIVISION, r"np.linalg.solve(\1, \2)", _LEAST_SQUARES),
        ("foreign_logic", r" *&& *", " and "),
        ("bars", r"\|\|([^|\n]+)\|\|(?:_2)?", r"np.linalg.norm(\1)"),
        ("foreign_logic", r" *\|\| *", " or "),
        ("bars", r"\|([^|\n]+)\|", r"np.abs(\1)"),
        ("not_equal", r"~=|<>|=/=", "!="),
        ("comparison_order", r"=([<>])", r"\1="),
        ("foreign_logic", r"(?<![\w)])!(?!=) *", "not "),
        ("question_mark", r"((?:return|[^=<>!]=) +)(.+?) *\? *(.+?) *: *(.+)", r"\1\3 if \2 else \4"),
        ("factorial", rf"({_OPERAND})!(?!=)", r"math.factorial(\1)"),
        ("increment", r"(?<=\w)([+-])\1(?=;? *$)", r" \1= 1"),
        ("else_if", r"\b(?:else +if|elseif|elsif)\b", "elif"),
        ("block_end", r"^[ \t]*(?:end(?:if|for|while)?|\});? *$", ""),
        ("block_end", rf"^([ \t]*)(?:\}} *)?({_HEAD}.*?) *\{{ *$", r"\1\2:"),
        ("colon_range", _COUNTED_LOOP.format("(1)"), r"for \2 in range(\4):", r"for \2 in range(1, \4 + 1):"),
        ("colon_range", _COUNTED_LOOP.format(r"(\w+)"), r"for \2 in range(\3, \4 + 1):"),
        ("loop_header", r"\bfor *\((\w+ +in .*)\) *:? *$", r"for \1:"),
        ("loop_header", r"\bfor +(\w+) *= *", r"for \1 in "),
        ("assignment_in_test", r"^([ \t]*(?:if|elif|while)\b[^=\n]*(?<![<>!]))=(?!=)", r"\1=="),
        ("else_with_test", r"\belse(?= +[^:\s][^:\n]*: *$)", "elif"),
        ("colon", rf"^([ \t]*(?={_HEAD}){_WITHOUT_COLON})(?: *;| +then| +do)?(?= *$)", r"\1:"),
        ("round_index", r"^([ \t]*\w+)\(([^=\n]*)\)(?= *[-+*/]?=(?!=))", r"\1[\2]"),
        ("round_index", r"(?<=\w)\(((?:[\w ]+,)? *[\w ]*:[\w ]*(?:,[\w :]+)?)\)", r"[\1]"),
        ("colon_range", r"[(\[](\w+):([\w +-]+)[)\]]", r"np.arange(\1, \2 + 1)"),
        ("colon_range", r"(?<== )(\w+):([\w +-]+?) *$", r"np.arange(\1, \2 + 1)"),
        ("print_statement", r"\bprint +([^\s(=].*?) *$", r"print(\1)"),
        ("return_assignment", r"\breturn +(?:[\w, ]+)?=(?!=) *", "return "),
        ("line_not_joined", r" *\.\.\. *$", r" \\"),
        ("line_not_joined", r"(?<=[-+*/@]) *$", r" \\"),
        ("line_not_joined", r"\\ +$", r"\\"),
        ("not_called", rf"\b(sqrt|log|ln|exp|abs) +({_OPERAND})(?<![)\]])", r"\1(\2)"),
        ("prose", r"^([ \t]*)(?=[^\W\d]+(?:[ ,']+[^\W\d]+){2,}[.:]? *$)", r"\1# "),
        ("implicit_product", rf"({_NUMBER}|\)) *+(?={_VALUE_START})(?!\()", r"\1 * "),
        ("side_by_side", rf"({_VALUE_END}) *+(?={_VALUE_START})(?!\()", r"\1 * ", r"\1, "),
    ]
]  # fmt: skip
_OPENING_KEYWORDS = ("return", "def", "if", "else", "elif", "for", "while", "raise", "import")
_OPENING_WORD = re.compile(rf"[ \t]*(?!(?:{_WORDS}|elseif|elsif)\b)(\w+)(?= +[\w(]| +-\S| *:)")
_JOINED_TARGET = re.compile(rf"[ \t]*(?!(?:{_WORDS})\b)([^\W\d]\w*(?:[-^ ]|\*\*)\w+) *=(?!=)")
_GUESSES = ("side_by_side", "prose")  # told only once a repair bears them out
_NEVER_NAMES = ("lambda", "class", "global", "del", "yield", "from", "in", "is", "as", "def")


def syntax_error(text: str) -> SyntaxError | None:
    try:
        compile(text + "\n", "<piece>", "exec", __future__.annotations.compiler_flag, True)
    except SyntaxError as error:
        return error
    return None


def syntax_edits(code: Code, index: int, error: SyntaxError) -> list[Edit]:
    """The readings of the first slip that is found in a piece. None of them changes the mathematics."""
    text = code.pieces[index].text
    plain = masked(text)
    starts = [0, *(found.end() for found in re.finditer("\n", text)), len(text) + 1]
    first = min(error.lineno or 1, len(starts) - 1)
    last = min(max(error.end_lineno or first, first), len(starts) - 1)
    start, end = starts[first - 1], min(starts[last] - 1, starts[first - 1] + _LONGEST_SPAN)
    if "unterminated" in error.msg and not re.search(r"[\w)\]]\.?'", plain[start:end]):
        return []
    found = (
        list(_characters(plain))
        or list(layout.indentation(plain, first - 1, error))
        or list(_reserved_words(plain, start, end))
        or list(_line_starts(plain, start, end))
        or list(_by_table(text, plain, start, end, is_balanced=layout.is_balanced(plain)))
        or list(layout.brackets(plain))
    )
    return [
        Edit(kind, tuple(Change(index, *change) for change in changes), "python", 1, kind not in _GUESSES)
        for kind, changes in found
    ]


def _characters(plain: str) -> Iterator[Rewrite]:
    changes, kind = [], "wide_character"
    for found in re.finditer(r"⁻¹|……|[^\x00-\x7f]", plain):
        sign = found[0]
        if not f"a{sign}".isidentifier() or sign in _SYMBOLS:
            narrow = _SYMBOLS.get(sign) or unicodedata.normalize("NFKC", sign)
            if narrow.isascii():
                changes.append((*found.span(), narrow))
                kind = "symbol" if sign in _FROM_PAPER else kind
    if changes:
        yield kind, changes


def _reserved_words(plain: str, start: int, end: int) -> Iterator[Rewrite]:
    for word in _NEVER_NAMES:
        as_name = re.compile(
            rf"\b{word}\b(?= *(?:[-+*/@=,)\]]|$))|(?:(?<=[-+*/@] )|(?<=[-+*/@])){word}\b", re.M
        )
        if as_name.search(plain, start, end):
            parameters = re.findall(r"\w+", plain.partition(")")[0].partition("(")[2])
            is_bound = word in parameters or re.search(rf"\b{word} *=(?!=)", plain)
            # The task's own name for it may be what was meant.
            alike = [name for name in parameters if name[:3] == word[:3]]
            for name in [f"{word}_"] if is_bound else alike or parameters:
                yield "reserved_word", [(*found.span(), name) for found in as_name.finditer(plain)]
            return


def _line_starts(plain: str, start: int, end: int) -> Iterator[Rewrite]:
    if opening := _OPENING_WORD.match(plain, start, end):
        meant = ["def"] if opening[1] == "function" else vocabulary.similar(opening[1], _OPENING_KEYWORDS)
        yield from (("misspelt_keyword", [(*opening.span(1), word)]) for word in meant[:1])
    if start == 0 and re.match(r"\w+\(.*:\s*$", plain[:end]):
        yield "misspelt_keyword", [(0, 0, "def ")]
    if (target := _JOINED_TARGET.match(plain, start, end)) and not (opening and meant):
        uses = re.compile(rf"\b{re.escape(target[1])}\b").finditer(plain, start)
        yield "not_a_name", [(*use.span(), re.sub(r"\W+", "_", target[1])) for use in uses]


def _by_table(text: str, plain: str, start: int, end: int, is_balanced: bool) -> Iterator[Rewrite]:
    for kind, pattern, meanings in _RULES:
        # An open bracket makes the lines after it look like these.
        if not is_balanced and kind in ("implicit_product", "side_by_side", "colon", "line_not_joined"):
            continue
        matches = list(pattern.finditer(plain, start, end))
        if matches := matches[:1] if len(meanings) > 1 else matches:
            for meaning in meanings:
                yield kind, [(*found.span(), _expanded(found, meaning, text)) for found in matches]
            return


def _expanded(found: re.Match[str], meaning: str, text: str) -> str:
    """With the groups taken from the text itself, whose strings are not blanked."""

    def part(escape: re.Match[str]) -> str:
        return "\\" if escape[1] == "\\" else text[slice(*found.span(int(escape[1])))]

    return re.sub(r"\\([\d\\])", part, meaning)
