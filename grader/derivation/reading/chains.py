"""From rows of tokens to chains of relations, and whether each is a step or only part of a sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from grader.derivation.faults import LIMITS, Refusal
from grader.derivation.reading.rows import Row, depth
from grader.derivation.reading.tokens import ENDS_OPERAND, Token
from grader.derivation.reading.vocabulary import WORDS

_CASE = re.compile(
    r"(?<!only )\bif\b(?! and only)"
    r"(?! we (?:now )?(?:take|differentiate|expand|multiply|divide|solve|substitute))"
    r"|\bsuppose\b|\bexample\b|\be\.g|\bspecial case\b|\bin the limit\b|\bwould\b"
    r"|若(?!干)|如果|假设|假如|倘若|例如|比如|特例|举例",
    re.IGNORECASE,
)
_LET = re.compile(r"(?:\b(?:let|define|write|denote|put|call)|令|设|记|定义)[\s:]*$", re.IGNORECASE)
_AT = re.compile(r"\bat\b|\bplug|\bsubstitut|\bevaluat|\bthere\b|处|代入|代回", re.IGNORECASE)
_EXAMPLE = re.compile(r"\bsuppose\b|\bexample\b|\bsay\b|例如|比如|举例", re.IGNORECASE)
_GENERAL = re.compile(
    r"\bfor (?:any|every|invertible|arbitrary|a general)\b|任意|任何"
    r"|jacobian|numerator layout|雅可比|分子布局",
    re.IGNORECASE,
)
_CONSTRAINED = re.compile(r"\bs\.t\b|subject|such that|among|constrain|满足|约束|使得", re.IGNORECASE)
_CONNECTIVE = re.compile(
    r"\W*(?:(?:so|and|thus|hence|then|therefore|that|i\.e|which|gives|implies)\W*)*$|\W*(?:所以|即|得|故|因此|于是)"
)
_CONDITION = re.compile(
    r"\W*(?:if|when|whenever|or|at|under|unless|otherwise|若|当|或|如果)(?![a-z])", re.IGNORECASE
)
_GOES_ON = re.compile(r"(?:[a-z]|Then\b|则|那么|即|此时|这时|于是|时)")
_THEN = re.compile(r"\s*(?:Then|In (?:this|that) case|Here|This gives|We get|则|那么|此时|这时)")
_SHAPE = re.compile(r"[ndp1][·x,][ndp1]?")
_SEPARATORS = ("TEXT", "ARROW", "COMMA", "STOP", "REMARK")
_STARTS_OPERAND = ("NAME", "NUMBER", "OPEN", "OPERATOR", "FRACTION")
_WANTS_MORE = ("SIGN", "TIMES", "SLASH", "OPERATOR")
_MOST_CHAINS = 4 * LIMITS["steps"]  # a symbol mentioned in a sentence is one too
_RIVALS = 4
_LOOK_AHEAD = 200


@dataclass(eq=False)
class Sentence:
    words: str = ""
    previous: "Sentence | None" = None
    is_conditional: bool = False  # it has a limit, as in "n → ∞", or an "or"

    @property
    def is_case(self) -> bool:
        return self.is_conditional or bool(_CASE.search(self.words))

    @property
    def follows_example(self) -> bool:
        return bool(self.previous and _EXAMPLE.search(self.previous.words))

    @property
    def generalises(self) -> bool:
        """Whether its shapes may not be the task's: it quotes a general rule, or writes gradients as rows."""
        return bool(_GENERAL.search(self.words))

    @property
    def premise(self) -> "Sentence | None":
        """The sentence before, where this one draws its consequence."""
        return self.previous if _THEN.match(self.words) else None

    @property
    def constrains(self) -> bool:
        """Whether an optimiser in it may be over only some of the values."""
        return bool(_CONSTRAINED.search(self.words))

    @property
    def evaluates(self) -> bool:
        """Whether it may say that something is evaluated at the solution."""
        return bool(_AT.search(self.words))


@dataclass(eq=False)
class Side:
    relation: str  # to the side before it
    tokens: list[Token]
    start: int
    is_step: bool  # only a step can be false
    sentence: Sentence
    row: int
    rivals: list["Side"] = field(default_factory=list)  # others that a line starting with `=` may continue
    ends: list[int] = field(default_factory=list)  # where it may stop, if the next row is apart from it


@dataclass(eq=False)
class Chain:
    sides: list[Side]
    follows_let: bool = False


def chains_of(rows: Iterable[Row]) -> list[Chain]:
    reader = _Reader()
    for row in rows:
        reader.read(row)
    return reader.chains


class _Reader:
    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self._sentence = Sentence()
        self._last_step: Chain | None = None
        self._unfinished: Chain | None = None  # the previous row's, where nothing but a remark came after it
        self._after_mathematics = self._was_display = False
        self._row = self._relations = 0

    def read(self, row: Row) -> None:
        self._row += 1
        tokens = [token for token in row.tokens if token.kind != "ALIGN"]
        pieces = list(_pieces(tokens))
        if not pieces:
            if not row.tokens and self._after_mathematics and not self._was_display:
                self._sentence, self._unfinished = Sentence(), None
            return
        is_step = row.is_display or _is_only_mathematics(pieces)
        if not is_step and self._after_mathematics and not _GOES_ON.match(_first_words(pieces)):
            self._sentence = Sentence()
        is_indented = row.is_display and row.tokens[0].kind == "ALIGN"
        self._read_pieces(pieces, is_step, is_indented)
        self._after_mathematics, self._was_display = is_step, row.is_display

    def _read_pieces(self, pieces: list["_Piece"], is_step: bool, is_indented: bool) -> None:
        previous, self._unfinished = self._unfinished, None
        latest: Chain | None = None
        for position, (kind, tokens) in enumerate(pieces):
            words = " ".join(token.text for token in tokens if token.kind == "TEXT")
            if kind == "clause":
                # Even before a comment, a line that starts with a relation goes on with a step.
                is_continued = position == 0 and tokens[0].kind == "RELATION"
                is_claim = (is_step or is_continued) and not self._sentence.is_case
                if position == 0 and previous and _extends(previous, tokens, is_indented):
                    latest = self._extend(previous, tokens, is_claim)
                else:
                    latest = self._add(tokens, is_claim, previous if position == 0 else None)
                self._unfinished = latest
            elif kind == "remark":
                self._soften(latest, words)
                self._read_remark(tokens, words)
            elif kind == "TEXT":
                self._soften(latest if position and pieces[position - 1][0] != "STOP" else None, words)
                self._sentence.words += f" {words}"
                if latest is not None and not _CONNECTIVE.match(words):
                    is_step = False
                self._unfinished = self._unfinished if is_step else None
            elif kind == "STOP" or tokens[0].text in ("?", "!"):
                self._sentence, self._unfinished = Sentence(previous=self._sentence), None
            elif tokens[0].text == "→" and latest and len(latest.sides) == 1:
                self._sentence.is_conditional |= len(latest.sides[0].tokens) <= 5

    def _read_remark(self, tokens: list[Token], words: str) -> None:
        """One that draws its own consequence, as in "(if T = 0 this vanishes)", assumes nothing."""
        pieces = list(_pieces(tokens))
        kinds = [kind for kind, _ in pieces]
        if _CASE.search(words) and "clause" in kinds and "TEXT" in kinds[kinds.index("clause") :]:
            return
        for kind, inner in pieces:
            if kind == "clause" and inner[0].kind != "RELATION":
                self._add(inner, False, None)

    def _soften(self, chain: Chain | None, words: str) -> None:
        """A condition after a formula makes it a case."""
        if chain and _CONDITION.match(words):
            for side in chain.sides:
                side.is_step = side.is_step and side.row != self._row
            self._sentence.is_conditional |= bool(re.match(r"\W*(?:or\b|或)", words))

    def _add(self, tokens: list[Token], is_step: bool, previous: Chain | None) -> Chain:
        sides = self._sides(tokens, is_step)
        if sides[0].tokens or len(sides) == 1 or not self.chains:
            chain = Chain(sides, bool(_LET.search(self._sentence.words)))
            if self.chains and self._sentence.words.endswith((" and", "和")):
                chain.follows_let = self.chains[-1].follows_let
            self.chains.append(chain)
            if len(self.chains) > _MOST_CHAINS:
                raise Refusal("steps", tokens[0].start)
        else:
            is_mention = previous and len(previous.sides) == 1 and not previous.sides[0].is_step
            chain = (None if is_mention else previous) or self._last_step or self.chains[-1]
            recent = [*self.chains[-_RIVALS:], self._last_step or chain]
            row = chain.sides[-1].row
            sides[1].rivals = [
                item.sides[-1]
                for item in recent
                if item is not chain and (item.sides[-1].row >= row or item is self._last_step)
            ]
            chain.sides += sides[1:]
        if is_step:
            self._last_step = chain
        return chain

    def _extend(self, chain: Chain, tokens: list[Token], is_step: bool) -> Chain:
        """A long side may be broken over rows, with its sign or relation written on both."""
        first, *others = self._sides(tokens, is_step)
        last = chain.sides[-1]
        if not first.tokens:
            others[0].relation = last.relation
            chain.sides.pop()
        else:
            first.tokens[0].kind = "SIGN" if first.tokens[0].kind == "DASH" else first.tokens[0].kind
            if last.tokens and last.tokens[-1].kind == "DOTS" and first.tokens[0].kind != "SIGN":
                last.tokens.pop()  # MATLAB's way to break a line
            is_repeated = bool(last.tokens) and last.tokens[-1].kind == first.tokens[0].kind in _WANTS_MORE
            may_be_apart = first.tokens[0].text == "-" or not is_step
            if may_be_apart and not last.ends and _ends_operand(last.tokens):
                last.ends.append(len(last.tokens))
            last.start = last.start if last.tokens else first.start
            last.tokens += first.tokens[1:] if is_repeated else first.tokens
        chain.sides += others
        return chain

    def _sides(self, tokens: list[Token], is_step: bool) -> list[Side]:
        sides = [Side("", [], tokens[0].start, is_step, self._sentence, self._row)]
        closers, enclosed_until = _closers(tokens), -1
        for position, token in enumerate(tokens):
            enclosed_until = max(enclosed_until, closers.get(position, -1))
            if token.kind == "RELATION" and position > enclosed_until:
                sides.append(Side(token.text, [], token.start, is_step, self._sentence, self._row))
                self._relations += 1
                if self._relations > LIMITS["steps"]:
                    raise Refusal("steps", token.start)
            elif token.kind != "GAP":
                if not sides[-1].tokens:
                    sides[-1].start = token.start
                sides[-1].tokens.append(token)
        return sides


_Piece = tuple[str, list[Token]]  # a "clause" of mathematics, a "remark", or a separator's kind


def _pieces(tokens: list[Token]) -> Iterator[_Piece]:
    clause: list[Token] = []
    closers = _closers(tokens)
    position = 0
    while position < len(tokens):
        token, end = tokens[position], closers.get(position, position) + 1
        piece: _Piece | None = None
        if token.kind == "REMARK":
            piece, end = ("remark", tokens[position + 1 :]), len(tokens)
        elif token.kind == "TEXT":
            while end < len(tokens) and tokens[end].kind == "TEXT":
                end += 1
            piece = ("TEXT", tokens[position:end])
        elif token.kind in _SEPARATORS:
            piece = (token.kind, [token])
        elif token.kind == "OPEN" and _is_remark(clause, tokens[position:end], tokens[end : end + 3]):
            is_label = clause and [token.kind for token in tokens[end : end + 1]] == ["SIGN"]  # of one term
            piece = None if is_label else ("remark", tokens[position + 1 : end - 1])
        elif token.kind == "GAP" and _separates(clause, token, tokens[end : end + _LOOK_AHEAD]):
            piece = ("GAP", [token])
        elif clause or token.kind != "GAP":
            clause += tokens[position:end]
        if piece:
            yield from [("clause", clause), piece] if clause else [piece]
            clause = []
        position = end
    if clause:
        yield "clause", clause


def _closers(tokens: list[Token]) -> dict[int, int]:
    closers, opened = {}, []
    for position, token in enumerate(tokens):
        if token.kind == "OPEN":
            opened.append(position)
        elif token.kind == "CLOSE" and opened:
            closers[opened.pop()] = position
    return closers


def _ends_operand(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[-1].kind in ENDS_OPERAND and depth(tokens) == 0


def _last(clause: list[Token]) -> Token | None:
    return next((token for token in reversed(clause) if token.kind != "GAP"), None)


def _is_remark(clause: list[Token], group: list[Token], following: list[Token]) -> bool:
    """Whether brackets hold a comment or an equation's number, and no factor."""
    last = _last(clause)
    if group[0].text not in "([" or len(group) < 3 or (last and last.kind not in ENDS_OPERAND):
        return False
    kinds = {token.kind for token in group}
    is_apart = group[0].is_spaced or bool(clause and clause[-1].kind == "GAP")
    if "TEXT" in kinds or ("RELATION" in kinds and (is_apart or not last or last.kind != "NAME")):
        return True
    is_number = len(group) == 3 and (group[1].text.isdigit() or group[1].kind == "TIMES")
    if not last and following:
        return is_number and following[0].is_spaced and following[0].kind in _STARTS_OPERAND
    if not last or any(token.kind not in ("GAP", "STOP", "COMMA") for token in following):
        return False
    has_word = any(len(token.text) > 3 and token.text not in WORDS for token in group if token.kind == "NAME")
    is_far = clause[-1].kind == "GAP" and (has_word or not kinds & {"SIGN", "SLASH"})
    is_shape = _SHAPE.fullmatch("".join(token.text for token in group[1:-1]))
    is_operation = group[1].kind in ("TIMES", "SLASH")  # done to both sides, as in (÷ 2)
    return is_far or is_operation or bool((is_number or is_shape) and is_apart)


def _separates(clause: list[Token], gap: Token, following: list[Token]) -> bool:
    """Whether a wide space ends one equation, and is not just space inside it."""
    last, upcoming = _last(clause), [token for token in following if token.kind != "GAP"]
    if not (last and upcoming and last.kind in ENDS_OPERAND):
        return False
    if upcoming[0].kind == "TEXT":
        return gap.text != "$"
    if upcoming[0].kind not in _STARTS_OPERAND or not any(token.kind == "RELATION" for token in clause):
        return False
    ends = next((token.kind for token in upcoming if token.kind in ("RELATION", *_SEPARATORS)), "")
    if upcoming[0].kind == "OPEN":
        return ends == "RELATION" and gap.text != " "
    return ends == "RELATION" or gap.text == "quad"


def _is_only_mathematics(pieces: list[_Piece]) -> bool:
    """Up to a comment that stands well apart."""
    for position, (kind, _) in enumerate(pieces):
        if kind == "TEXT":
            return position > 1 and pieces[position - 1][0] == "GAP"
    return any(kind == "clause" for kind, _ in pieces)


def _first_words(pieces: list[_Piece]) -> str:
    kind, tokens = pieces[0]
    return tokens[0].text if kind == "TEXT" else "and" if kind == "COMMA" else ""


def _extends(chain: Chain, tokens: list[Token], is_indented: bool) -> bool:
    last = chain.sides[-1].tokens
    if not last:
        return len(chain.sides) > 1
    is_words = len(chain.sides) == 1 and (len(last) == 1 or not chain.sides[0].is_step)  # as in "Sum:"
    if tokens[0].kind == "RELATION" or is_words:
        return False
    if len(last) > 1 and last[-1].kind == "DOTS" and last[-2].kind in _WANTS_MORE:
        return not any(token.kind == "RELATION" for token in tokens)
    if last[-1].kind in _WANTS_MORE or tokens[0].kind in ("TIMES", "SLASH") or tokens[0].text == "+":
        return True
    if len(chain.sides) == 1 or any(token.kind == "RELATION" for token in tokens):
        return False
    return is_indented or tokens[0].text == "-" or depth(last) > 0
