"""The glossary's terms, and their translations at the place where a lesson first uses each."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

_TABLE = re.compile(r"(?m)^\| *Term *\| *中文 *\|.*\n\|.*\n((?:\|.*\n?)*)")
_ASIDE = re.compile(r" *[(（]([^()（）]*)[)）]")
_SHORTEST_STEM, _LONGEST_ENDING = 7, 4  # in letters


class Term(NamedTuple):
    name: str
    translation: str
    is_own: bool  # whether the glossary lists it under the unit that is being read


def terms_for(glossary: str, unit: str) -> list[Term]:
    """Of two terms with one name, the unit's own is taken."""
    terms: dict[str, Term] = {}
    for section in re.split(r"(?m)^(?=## )", glossary):
        is_own = f"`{unit}`" in section.partition("\n")[0]
        for row in "".join(_TABLE.findall(section)).splitlines():
            english, chinese, *_ = [cell.strip() for cell in f"{row}||".split("|")[1:]]
            for name, translation in _names(english, chinese):
                if name and translation and (is_own or name.lower() not in terms):
                    terms[name.lower()] = Term(name, translation, is_own)
    return list(terms.values())


def _names(english: str, chinese: str) -> Iterator[tuple[str, str]]:
    """A row may pair several terms, as "a, b" and "甲，乙" do. A closing bracket gives another name."""
    names, translations = _ASIDE.sub("", english).split(", "), _ASIDE.sub("", chinese).split("，")
    if len(names) != len(translations):
        translations = ["，".join(translations)] * len(names)
    yield from zip(names, translations, strict=True)
    if english.endswith(")") and (others := _ASIDE.findall(english)):
        yield others[-1], translations[-1]


def gloss_first_uses(tokens: Sequence[Token], terms: Sequence[Term]) -> None:
    """Adds a token of the type `gloss` after each. Headings, links and folds are passed over."""
    if not terms:
        return
    finder, is_folded = _Finder(terms), False
    for before, token in zip(tokens, tokens[1:], strict=False):
        if before.type == "html_block":
            is_folded = (is_folded or "<details" in before.content) and "</details>" not in before.content
        if token.children and not is_folded and before.type != "heading_open":
            token.children = list(finder.glossed(token.children))


class _Finder:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = {term.name.lower(): term for term in terms}
        self._shown: set[str] = set()
        # The longest first, so that "singular value" is not found in "singular value decomposition".
        names = [re.escape(name).replace("'", "['’]") for name in sorted(self._terms, key=len, reverse=True)]
        self._pattern = re.compile(rf"(?<![\w-])({'|'.join(names)})s?(?![\w'’-])", re.IGNORECASE)

    def glossed(self, tokens: list[Token]) -> Iterator[Token]:
        is_link, before = False, ""
        for token in _with_lines_joined(tokens):
            is_link = token.type == "link_open" or (is_link and token.type != "link_close")
            if token.type == "text" and not is_link:
                yield from self._split(token.content, before == "strong_open")
            else:
                yield token
            before = token.type

    def _split(self, text: str, is_bold: bool) -> Iterator[Token]:
        done = 0
        for term, end in self._uses(text, is_bold):
            if term.translation not in self._shown:
                self._shown.add(term.translation)
                yield Token("text", "", 0, content=text[done:end])
                yield Token("gloss", "", 0, content=term.translation)
                done = end
        yield Token("text", "", 0, content=text[done:])

    def _uses(self, text: str, is_bold: bool) -> Iterator[tuple[Term, int]]:
        """Each term in the text, and where it ends."""
        if is_bold and not self._pattern.search(text) and (meant := self._meant_by(text.lower())):
            yield meant, len(text)
        for found in self._pattern.finditer(text):
            term = self._terms[found[1].lower().replace("’", "'")]
            # A single word from another unit, such as "shape" or "view", may well have its everyday sense.
            if term.is_own or " " in term.name or (is_bold and found[0] == text):
                yield term, found.end()

    def _meant_by(self, words: str) -> Term | None:
        """A lesson may define "one-hot" or "overfits", for "one-hot target" and "overfitting"."""
        own = {name: term for name, term in self._terms.items() if term.is_own}
        for candidates in (
            [term for name, term in own.items() if name.startswith(f"{words} ")],
            [term for name, term in own.items() if name.endswith(f" {words}")],
            [term for name, term in self._terms.items() if _differ_in_ending(name, words)],
        ):
            if len(candidates) == 1:
                return candidates[0]
        return None


def _differ_in_ending(one: str, other: str) -> bool:
    stem = len(os.path.commonprefix([one, other]))
    return stem >= _SHORTEST_STEM and max(len(one), len(other)) - stem <= _LONGEST_ENDING


def _with_lines_joined(tokens: list[Token]) -> list[Token]:
    """A term of two words may stand on two lines of the file."""
    joined: list[Token] = []
    for token in tokens:
        if token.type == "softbreak":
            token = Token("text", "", 0, content=" ")
        if joined and token.type == joined[-1].type == "text":
            joined[-1].content += token.content
        else:
            joined.append(token)
    return joined
