"""From LaTeX, plain text and Unicode to one kind of token.

Fonts and spacing are dropped, accents join their letter, and every script's argument gets braces.
"""

import re
from dataclasses import dataclass, field

from grader.derivation.faults import LIMITS, Refusal
from grader.derivation.names import BAR, HAT, HYPOTHESIS, ONES, TILDE
from grader.derivation.reading import vocabulary
from grader.derivation.reading.characters import respelled
from grader.derivation.reading.words import Speller

_SIGNS = "|".join(map(re.escape, sorted(vocabulary.SYMBOLS, key=len, reverse=True)))
_LEXEME = re.compile(
    r"(?P<space>[ \t\r]+)"
    r"|(?P<command>\\(?:[A-Za-z]+|.))"
    r"|(?P<method>(?<=\S)\.(?:dot(?=\()|(?:sum|mean|transpose)\(\)))"
    r"|(?P<remark>(?<= )--+ |(?<=  )- (?=[a-z]{4,} [a-z]{2,}\b[^=+*/^]*$))"
    r"|(?P<library>\b(?:np|numpy|math)\.(?:linalg\.)?)"
    r"|(?P<abbreviation>\b(?:i\.e|e\.g|w\.r\.t|i\.i\.d|s\.t|Q\.E\.D)\b\.?)"
    r"|(?P<word>log1p|[A-Za-z]+)"
    r"|(?P<number>[0-9]+(?:\.[0-9]+|\.(?=[ ]?[-+*/)]))?(?:e-[0-9]+\b)?|(?<![\w.)])\.[0-9]+)"
    rf"|(?P<letter>[α-ωΑ-Ωℓ{ONES}])"
    rf"|(?P<mark>[{HAT}{BAR}{TILDE}])"
    r"|(?P<transposed>(?<=\S)\.T(?![a-z]))"
    r"|(?P<script>\.?\^|\*\*|\\?_)"
    r"|(?P<brace>[{}])"
    rf"|(?P<sign>{_SIGNS})"
    r"|(?P<prose>[^\W\d_A-Za-zα-ωΑ-Ωℓ]+)"
    r"|(?P<other>.)",
    re.DOTALL,
)
_RUN = re.compile(r"[A-Za-z]+|\d+|.", re.DOTALL)
_ENDS_A_STARRED_NAME = re.compile(r"\s*(?:$|[=)\]},.;^_|‖∝≈<>\n]|[-+] |\\(?:right|\|))")
_OPENS_BARS = re.compile(r"\s*(\|\||‖|\|(?=[^|()]{1,20}\|))")
_GIVEN_FOLLOWS = re.compile(r"\([^()]{1,20}(?:\||\\mid)")  # then a p is a probability
_TAKES_BRACES = ("E", "Var", "V", "D", "Cov", "exp", "log")
_CONSTANT_IN_WORDS = re.compile(
    r"const|independ|indep\b|terms?\b|stuff|without|^\s*与|常数|常量|无关", re.IGNORECASE
)
_LISTS = re.compile(r"[a-zA-Z]?matrix|cases")
ENDS_OPERAND = ("NAME", "NUMBER", "CLOSE", "SUBSCRIPT", "PRIME", "BANG", "METHOD", "DOTS")


@dataclass(slots=True)
class Token:
    kind: str
    text: str
    start: int  # an offset in the answer
    is_spaced: bool = False  # whether white space comes before it
    inner: list["Token"] = field(default_factory=list)  # a subscript's, or those of a matrix or of cases


def tokens_of(text: str, start: int, speller: Speller, is_delimited: bool) -> list[Token]:
    """`is_delimited` says that the text is known to be mathematics, and not perhaps prose."""
    return _Scanner(text, start, speller, is_delimited).until_brace(is_outermost=True)


class _Scanner:
    def __init__(self, text: str, start: int, speller: Speller, is_delimited: bool) -> None:
        self._text, self._offsets = respelled(text, start)
        self._speller, self._is_delimited = speller, is_delimited
        self._at = self._depth = 0
        self._begun, self._is_spaced = 0, False  # of the lexeme in hand

    def until_brace(self, is_outermost: bool = False) -> list[Token]:
        found: list[Token] = []
        while self._at < len(self._text):
            if self._text[self._at] == "}" and not is_outermost:
                self._at += 1
                return found
            self._read(found)
        return found if is_outermost else [*found, self._token("OTHER", "{")]

    def _token(self, kind: str, text: str) -> Token:
        if kind == "NAME" and not _GIVEN_FOLLOWS.match(self._text, self._at):
            text = self._speller.renamed.get(text, text)
        token = Token(kind, text, self._offsets[self._begun], self._is_spaced)
        self._is_spaced = False
        return token

    def _read(self, found: list[Token]) -> None:
        """Adds one lexeme's tokens, with any arguments that it takes."""
        match = _LEXEME.match(self._text, self._at)
        assert match
        self._begun, self._at, text = self._at, match.end(), match[0]
        self._depth += 1
        if self._depth > 2 * LIMITS["nesting"]:
            raise Refusal("nesting", self._offsets[self._begun])
        match match.lastgroup:
            case "space":
                if len(text) > 1 and not self._is_delimited and found:
                    found.append(self._token("GAP", " "))
                self._is_spaced = True
            case "sign":
                self._sign(text, found)
            case "word":
                self._word(text, found)
            case "number":
                self._number(text, found)
            case "letter":
                found.append(self._token("NAME", text))
            case "command":
                self._command(text[1:], found)
            case "script":
                self._script(text, found)
            case "mark":
                _mark(found, text)
            case "transposed":
                found += [self._token("POWER", "^"), *self._braced([self._token("NAME", "⊤")])]
            case "method":
                found.append(self._token(*(("TIMES", "·") if text == ".dot" else ("METHOD", text[1:-2]))))
            case "remark":
                found.append(self._token("REMARK", text))
            case "brace":
                found += (
                    self._group(found[-1].text if found else "")
                    if text == "{"
                    else [self._token("OTHER", text)]
                )
            case "prose" | "abbreviation":
                self._prose(text, found)
            case "other":
                found.append(self._token("OTHER" if self._is_delimited else "TEXT", text))
        self._depth -= 1

    def _sign(self, text: str, found: list[Token]) -> None:
        follows_name = bool(found) and found[-1].kind == "NAME" and not self._is_spaced
        following = self._text[self._at : self._at + 1]
        if text == "*" and follows_name and self._is_star(found):
            _mark(found, HAT)
        elif text == "+" and follows_name and self._speller.takes_plus(found[-1].text, following):
            found.append(self._subscript([self._token("SIGN", text)]))
        elif text == "⊤" and found and found[-1].kind in ENDS_OPERAND:
            found += [self._token("POWER", "^"), *self._braced([self._token("NAME", text)])]
        elif text == "~" and self._is_delimited and "\\" in self._text:
            self._is_spaced = True
        elif text == "." and re.match(r"[A-Za-z(\[]", following) and _is_formula(found):
            found.append(self._token("OTHER", text))  # no full stop, so what stands before it is not complete
        elif text == "!" and (self._is_spaced or (found and found[-1].kind in ("GAP", "STOP"))):
            found.append(self._token("STOP", text))
        elif text == "%" and self._is_delimited:
            self._skip(r"[^\n]*")
        else:
            found.append(self._token(*vocabulary.SYMBOLS[text]))

    def _is_star(self, found: list[Token]) -> bool:
        """Whether a * marks the solution, as in ‖w*‖ and p(θ*|D), or multiplies, as in α*‖w‖."""
        if bar := _OPENS_BARS.match(self._text, self._at):
            text = vocabulary.SYMBOLS[bar[1]][1]
            return sum(token.text == text for token in found[-LIMITS["symbols"] :]) % 2 == 1
        return bool(_ENDS_A_STARRED_NAME.match(self._text, self._at))

    def _word(self, word: str, found: list[Token]) -> None:
        if word in (*vocabulary.ACCENTS, *vocabulary.FRACTIONS) and self._text.startswith("{", self._at):
            self._command(word, found)  # its backslash was forgotten
            return
        if word == "arg" and (sense := self._skip(r"(?:[\s_]|\\[,;! ])*\\?(max|min)")):
            word += sense[1]
        previous = next((token for token in reversed(found) if token.kind != "GAP"), None)
        if previous and previous.kind == "SIGN" and word in ("terms", "term", "stuff"):
            self._prose(word, found)
            return
        pieces = self._speller.pieces(
            word, self._is_delimited, previous.kind if previous else "", self._text[self._at : self._at + 12]
        )
        for kind, text in pieces:
            if kind == "TEXT":
                self._prose(text, found)
            elif kind == "INDEX":
                found.append(self._subscript([self._token("NAME", letter) for letter in text], text))
            elif kind != "MARK":
                found.append(self._token(kind, text))
            elif len(pieces) == 1 and (name := self._skip(r"\((\w+)\)")):
                found += _marked(tokens_of(name[1], self._offsets[self._begun], self._speller, True), text)
            else:
                _mark(found, text)
        if pieces[-1][0] == "NAME" and (suffix := self._skip(r"-(hat|bar|star)\b")):
            _mark(found, vocabulary.WORDS[suffix[1]][1])

    def _number(self, text: str, found: list[Token]) -> None:
        previous = found[-1] if found and not self._is_spaced else None
        if previous and previous.kind == "NAME" and text.isdigit():
            if previous.text.rstrip(HAT) in "στ" and text in ("2", "4"):
                found += [self._token("POWER", "^"), *self._braced([self._token("NUMBER", text)])]
                return
            if not self._is_delimited or self._speller.takes_subscript(previous.text, text):
                found.append(self._subscript([self._token("NUMBER", text)], text))
                return
        found.append(self._token("NUMBER", text))

    def _prose(self, text: str, found: list[Token]) -> None:
        previous = next((token for token in reversed(found) if token.kind != "GAP"), None)
        if previous and previous.kind in ("SIGN", "TIMES") and _CONSTANT_IN_WORDS.search(text):
            found.append(self._token("NAME", "terms"))
        else:
            found.append(self._token("TEXT", text))

    def _command(self, command: str, found: list[Token]) -> None:
        if command in " (" and self._text.count("\\") == 1 and not self._is_delimited and _is_formula(found):
            found.append(self._token("SOLVE", "\\"))
            self._at -= 1
        elif command in vocabulary.COMMANDS:
            found.append(self._token(*vocabulary.COMMANDS[command]))
            if command == "\\":
                self._skip(r"\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
            elif command == "sqrt" and self._skip(r"(?=\[)"):
                found.append(self._token("OTHER", "["))
            elif command == "sqrt":
                found += self._braced(self._argument())
        elif command in vocabulary.IGNORED:
            self._is_spaced = self._is_spaced or not command.isalpha()
            if command.isalpha():
                self._skip(r"\s*\.")
        elif command == "_":
            self._script("_", found)
        elif command == "arg":
            self._word("arg", found)
        elif command in vocabulary.FRACTIONS:
            found.append(self._token("FRACTION", vocabulary.FRACTIONS[command]))
            found += self._braced(self._argument()) + self._braced(self._argument())
        elif command in vocabulary.ACCENTS:
            found += self._accented(vocabulary.ACCENTS[command])
        elif command in vocabulary.TEXTS or command in vocabulary.UPRIGHT:
            self._words_in_mathematics(command, found)
        else:
            self._layout(command, found)

    def _layout(self, command: str, found: list[Token]) -> None:
        if command in vocabulary.TRANSPARENT:
            body = self._argument()
            is_ones = command.startswith(("mathb", "bold", "bm", "vec")) and _label(body) == "1"
            if command == "mathcal" and _label(body) == "H":  # a hypothesis, and no count of heads
                body[0].text = HYPOTHESIS
            found += [Token("NAME", ONES, body[0].start, body[0].is_spaced)] if is_ones else body
        elif command in ("eqno", "leqno"):
            self._skip(r"\s*[({][^()\n]{0,20}[)}]+")
        elif command == "over":
            top, found[:] = found[:], [self._token("FRACTION", "fraction")]
            found += self._braced(top) + self._braced(self.until_brace())
            self._at -= 1
        elif command in vocabulary.IGNORED_WITH_ARGUMENT:
            self._raw_argument()
        elif command in ("overset", "stackrel", "textcolor", "colorbox", "cancelto"):
            self._raw_argument()
            found += self._argument()
        elif command == "underset":
            below = self._argument()
            above = self._argument()
            is_operator = [token.kind for token in above] == ["OPERATOR"]
            found += [*above, self._subscript(below)] if is_operator else above
        elif command in ("underbrace", "overbrace"):
            body = self._argument()
            found += self._braced(body) if _has_sum(body) else body
            if self._skip(r"\s*[_^]"):
                self._raw_argument()
        elif command in ("xrightarrow", "xRightarrow"):
            found.append(self._token("ARROW", "→"))
            self._raw_argument()
        elif command == "norm":
            found += [self._token("OPEN", "‖"), *self._argument(), self._token("CLOSE", "‖")]
        elif command in ("begin", "end"):
            self._environment(command, found)
        else:
            found.append(self._token("OTHER", f"\\{command}"))

    def _environment(self, command: str, found: list[Token]) -> None:
        environment = self._raw_argument()
        if command == "begin" and _LISTS.fullmatch(environment):
            found.append(self._token("LIST", environment))
            start = self._offsets[self._at]
            if body := self._skip(rf"(?s)(.{{0,2000}}?)\\end\{{{environment}\}}"):
                found[-1].inner = tokens_of(body[1], start, self._speller, is_delimited=True)
        elif command == "begin" and environment.startswith(("array", "alignat", "alignedat")):
            self._raw_argument()

    def _words_in_mathematics(self, command: str, found: list[Token]) -> None:
        at, raw = self._at, self._raw_argument()
        word = re.sub(r"\\[,;! ]|[\s~]", "", raw)
        is_one_word = re.fullmatch(r"[A-Za-z]+", word if word.startswith("arg") else raw.strip())
        if is_one_word and word in vocabulary.WORDS and vocabulary.WORDS[word][0] != "MARK":
            found.append(self._token(*vocabulary.WORDS[word]))
        elif is_one_word and word == "arg":
            self._word(word, found)
        elif is_one_word and word.lower() not in vocabulary.PROSE and not self._stands_apart(raw, found):
            found.append(self._token("NAME", word))
        elif command in vocabulary.UPRIGHT and not is_one_word and " " not in raw.strip():
            self._at = at
            found += self._argument()
        elif raw.strip() in ("", ".", ","):
            self._is_spaced = True
        else:
            self._prose(raw, found)

    def _stands_apart(self, raw: str, found: list[Token]) -> bool:
        """Whether a word is a comment on the formula before it, and no factor of it."""
        if not found or re.match(r"\s*[&=^_(\[]", self._text[self._at :]):
            return False
        return found[-1].kind == "GAP" or (raw != raw.strip() and found[-1].kind in ENDS_OPERAND)

    def _accented(self, accent: str) -> list[Token]:
        body = self._argument()
        is_one_name = [token.kind for token in body] in (["NAME"], ["NAME", "SUBSCRIPT"])
        if accent == BAR and not is_one_name:
            return [Token("NAME", "mean", self._offsets[self._begun]), *self._braced(body, "(", ")")]
        return _marked(body, accent)

    def _script(self, sign: str, found: list[Token]) -> None:
        token = self._token("POWER", "^")
        if sign == "_":
            self._lowered(found)
            return
        if self._skip(r"\s*\+(?![\w(])"):
            body = [self._token("NAME", "†")]
        elif self._skip(r"\s*-"):
            body = [self._token("SIGN", "-"), *self._argument(is_script=True)]
        else:
            body = self._argument(is_script=True)
        label = _label(body).lower()
        if label in vocabulary.SOLUTION_TAGS or label == "·2":
            _mark(found, HAT)
            body = body[1:] if label == "·2" else []
        elif label and not label.strip("'"):
            found += body
            body = []
        if body:
            found += [token, *self._braced([Token("NAME", "†", token.start)] if label == "+" else body)]

    def _lowered(self, found: list[Token]) -> None:
        run = _RUN.match(self._text, self._at)
        word = run[0] if run else ""
        owner = found[-1] if found else None
        if vocabulary.WORDS.get(word, ("", ""))[0] == "MARK":
            self._at += len(word)
            _mark(found, vocabulary.WORDS[word][1])
        elif word in ("sq", "squared"):
            self._at += len(word)
            found += [self._token("POWER", "^"), *self._braced([self._token("NUMBER", "2")])]
        elif owner and owner.kind == "OPERATOR" and (bounds := self._skip(r"[a-z]=[01](?:\.\.\.?\w+)?")):
            found.append(self._subscript(tokens_of(bounds[0], owner.start, self._speller, True)))
        elif word.isalnum() and word.isascii():
            is_name = owner is not None and owner.kind == "NAME"
            self._skip(r"[A-Za-z]+|\d+")
            word = self._speller.subscript(
                word, owner.text if owner and is_name else "", self._text[self._at :]
            )
            self._at = (run.start() if run else 0) + len(word)
            kind, text = vocabulary.WORDS.get(word, ("NUMBER" if word.isdigit() else "NAME", word))
            found.append(self._subscript([self._token(kind, text)]))
        else:
            body = self._argument(is_script=True)
            found.append(self._subscript(body[1:-1] if word == "(" else body))

    def _subscript(self, body: list[Token], label: str | None = None) -> Token:
        token = self._token("SUBSCRIPT", _label(body) if label is None else label)
        token.inner = body
        return token

    def _argument(self, is_script: bool = False) -> list[Token]:
        """What is in braces, or else one symbol. A script may also be a whole number or in round brackets."""
        was_spaced, begun = self._is_spaced, self._begun
        self._skip(r"\s*")
        self._is_spaced = False
        found: list[Token] = []
        if self._skip(r"\{"):
            was_delimited, self._is_delimited = self._is_delimited, True
            found = self.until_brace()
            self._is_delimited = was_delimited
        elif is_script and self._skip(r"(?=\()"):
            found = self._bracketed()
        elif word := re.match(r"[A-Za-z]+", self._text[self._at : self._at + 20]):
            self._begun = self._at
            first = self._speller.first_word(word[0]) if is_script else word[0][0]
            self._at += len(first)
            found = [self._token(*vocabulary.WORDS.get(first, ("NAME", first)))]
            if is_script and self._speller.is_array(first) and self._skip("_"):  # as in theta^x_i
                self._lowered(found)
            elif is_script and first in self._speller.primed and self._skip("'"):
                found.append(self._token("PRIME", "'"))
        elif digit := (None if is_script else self._skip(r"\d")):
            found = [self._token("NUMBER", digit[0])]
        elif self._skip(r"\*"):
            found = [self._token("TIMES", "·")]
        elif self._at < len(self._text):
            self._read(found)
        if found and was_spaced:
            found[0].is_spaced = True
        self._begun, self._is_spaced = begun, False
        return found

    def _bracketed(self) -> list[Token]:
        found: list[Token] = []
        was_delimited, self._is_delimited = self._is_delimited, True
        depth = 0
        while self._at < len(self._text) and (depth or not found):
            depth += {"(": 1, ")": -1}.get(self._text[self._at], 0)
            self._read(found)
        self._is_delimited = was_delimited
        return found

    def _raw_argument(self) -> str:
        self._skip(r"\*?\s*")
        start, depth = self._at, 0
        if not self._text.startswith("{", start):
            self._argument()
            return self._text[start : self._at]
        for brace in re.compile(r"(?<!\\)[{}]").finditer(self._text, start):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                self._at = brace.end()
                return self._text[start + 1 : brace.start()]
        self._at = len(self._text)
        return self._text[start + 1 :]

    def _group(self, previous: str) -> list[Token]:
        opening = self._token("OPEN", "{")
        body = self.until_brace()
        kinds = {token.kind for token in body}
        if previous in _TAKES_BRACES and body and not kinds & {"RELATION", "TEXT"}:
            return self._braced(body, "[", "]")
        if kinds & {"RELATION", "TEXT"} or not kinds & {"SIGN", "SLASH", "COMMA"}:
            return body
        return [opening, *body, self._token("CLOSE", "}")]

    def _braced(self, body: list[Token], opening: str = "{", closing: str = "}") -> list[Token]:
        start = body[0].start if body else self._offsets[self._begun]
        return [Token("OPEN", opening, start), *body, Token("CLOSE", closing, self._offsets[self._at - 1])]

    def _skip(self, pattern: str) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self._text, self._at):
            self._at = match.end()
        return match


def _is_formula(found: list[Token]) -> bool:
    """Whether an operand has just ended."""
    kinds = [token.kind for token in found[-2:] if token.kind != "GAP"]
    return bool(kinds) and kinds[-1] in ENDS_OPERAND


def _label(body: list[Token]) -> str:
    return "".join(token.text.strip() for token in body)


def _has_sum(body: list[Token]) -> bool:
    depth = 0
    for position, token in enumerate(body):
        depth += {"OPEN": 1, "CLOSE": -1}.get(token.kind, 0)
        if token.kind == "SIGN" and depth == 0 and position > 0:
            return True
    return False


def _marked(body: list[Token], accent: str) -> list[Token]:
    for token in body:
        if token.kind == "NAME":
            token.text += accent
            break
    return body


def _mark(found: list[Token], accent: str) -> None:
    """Puts an accent on the last name, even from behind its scripts, as in `sigma^2_hat`."""
    position = len(found) - 1
    while position >= 0:
        if found[position].kind == "SUBSCRIPT":
            position -= 1
        elif [token.kind for token in found[position - 3 : position + 1]] == [
            "POWER",
            "OPEN",
            "NUMBER",
            "CLOSE",
        ]:
            position -= 4
        elif found[position].kind == "CLOSE" and _is_name_in_brackets(found[max(0, position - 6) : position]):
            position -= 1
        else:
            break
    if position < 0 or found[position].kind != "NAME":
        found.append(Token("OTHER", accent, found[-1].start if found else 0))
    elif accent not in found[position].text:
        found[position].text += accent


def _is_name_in_brackets(tokens: list[Token]) -> bool:
    """As in `(σ²)^*`."""
    return [token.kind for token in tokens] == ["OPEN", "NAME", "POWER", "OPEN", "NUMBER", "CLOSE"]
