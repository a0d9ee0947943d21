"""A run of letters: a name, a product of several such as `Xw`, or a word of prose."""

import re
from collections.abc import Collection

from grader.derivation.reading.vocabulary import PROSE, SOLUTION_TAGS, WORDS, Entry

INDEX_LETTERS = "ijkml"
_ALWAYS_LETTERS = "deijkCEIPT"
_LONGEST = 40
_DEFINED = re.compile(r"(?<![A-Za-z\\_^])([A-Za-z])\}?(?:_\w+|_\{\w+\}|\([^()\n]{1,20}\))?[ &]*(?::?=|≔)")
_OWN_WORD = re.compile(r"^[ \t]*([A-Za-z][a-z]{1,11}) *(?:\([^()\n]{1,20}\))? *:?=", re.MULTILINE)
_MOST_OWN_WORDS = 20
_DEFINED_WITH_INDEX = re.compile(r"(?<![A-Za-z\\_^])([a-oq-z])i *:?=")
_DEFINED_WITH_PRIME = re.compile(r"([A-Za-z])['′] *:?=")
_DEFINED_WITH_DIGIT = re.compile(r"(?<![A-Za-z0-9\\_^}+*/-])([A-Za-zα-ω]\d)(?:\([^()\n]{1,20}\))?[ &]*:?=")
_ADDED = re.compile(r"\+ ?([a-z])\)")  # the h of J(w + h)
_ABBREVIATION = re.compile(r"(?<![A-Za-z\\_^])([A-Z]{3,8}|SS|LL)\}?(?:_\w+|\([^()\n]{1,20}\))?[ &]*(?::?=|≔)")
_USED_AS_NAME = re.compile(r"\s*(?:[=∝]|:=)|[\^_]")
_AFTER_OPERATOR = ("RELATION", "TIMES", "SLASH", "SIGN")


class Speller:
    def __init__(
        self, spellings: Collection[str], arrays: Collection[str], text: str, renamed: dict[str, str]
    ) -> None:
        """`text` is the whole answer, since a letter may be used before the line that defines it."""
        self._spellings, self._arrays = spellings, arrays
        self.renamed, self.primed = renamed, set(_DEFINED_WITH_PRIME.findall(text))
        self._numbered = set(_DEFINED_WITH_DIGIT.findall(text))
        self._indexed = {*arrays, *(item.lower() for item in arrays), *_DEFINED_WITH_INDEX.findall(text)}
        self._letters = {*_ALWAYS_LETTERS, *(item[0] for item in spellings)}
        self._letters |= {*_DEFINED.findall(text), *_ADDED.findall(text), *renamed}
        self._letters |= self._indexed  # x_i is a row of X
        self._abbreviations = {word for word in _ABBREVIATION.findall(text) if set(word) - {"T", *arrays}}
        self._split: dict[str, list[Entry] | None] = {}
        self._words = dict(WORDS)
        own = [word for word in _OWN_WORD.findall(text) if word not in WORDS and word.lower() not in PROSE]
        own = [word for word in own[:_MOST_OWN_WORDS] if not self._is_formula(word)]
        self._words |= {
            word: ("NAME", word) for word in [*own, *sorted(self._abbreviations)[:_MOST_OWN_WORDS]]
        }

    def pieces(self, word: str, is_delimited: bool, previous_kind: str, following: str) -> list[Entry]:
        if word in self._spellings or word in self._abbreviations or len(word) == 1:
            return [("NAME", word)]
        if word in self._words:
            return [self._words[word]]
        is_operand = previous_kind in _AFTER_OPERATOR or bool(_USED_AS_NAME.match(following))
        is_prose = word.lower() in PROSE and (word[1:].islower() or word.isupper())  # not so bE
        if is_prose and not (len(word) == 2 and is_operand and self._product(word)):
            return [("TEXT", word)]
        opens_sentence = not previous_kind and re.match(r" [^\W\d]", following) and word[1:].islower()
        if opens_sentence and len(word) > 2 and not is_delimited:  # "Try" is no trace of y
            return [("TEXT", word)]
        is_abbreviation = word.isupper() and (len(word) > 2 or word[0] == word[1])
        is_abbreviation = is_abbreviation and not set(word) <= set(self._arrays)
        if is_abbreviation and not (following.startswith(("^", ".T")) or word[1:-1] == "T"):
            return [("NAME", word)] if is_delimited or is_operand else [("TEXT", word)]
        if product := self._product(word):
            return product
        if len(word) == 2 and (is_delimited or is_operand):
            return [("NAME", letter) for letter in word]
        is_called = following.startswith(("(", "["))
        return [("NAME" if is_delimited or is_operand or is_called else "TEXT", word)]

    def first_word(self, letters: str) -> str:
        """What a script without braces takes: `theta^alpha`, but only the T of `X^Ty`."""
        if letters.lower() in SOLUTION_TAGS:
            return letters
        words = [word for word in WORDS if letters.startswith(word) and WORDS[word][1] != "tr"]
        return max(words, key=len, default=letters[0])

    def subscript(self, run: str, owner: str, following: str) -> str:
        """What a subscript without braces takes: `w_ridge` and `X_ij`, but only the i of `x_iw`."""
        if len(run) == 1 or run in WORDS or run.lower() in SOLUTION_TAGS or run.isdigit():
            return run
        if not owner:
            return self.first_word(run)
        if f"{owner}_{run}" in self._spellings or (len(run) == 2 and not run.strip(INDEX_LETTERS)):
            return run
        is_product = f"{owner}_{run[0]}" in self._spellings or run[0] in INDEX_LETTERS + "n"
        return run[0] if is_product and self._product(run[1:]) else run

    def is_array(self, name: str) -> bool:
        return name in self._arrays or f"{name}_" in self._spellings

    def takes_subscript(self, name: str, digits: str) -> bool:
        """`mu0`, `x1` and `C1` have subscripts."""
        if name + digits in self._numbered:
            return True
        return name in self._arrays or name in "Cc" or f"{name}_{digits}" in self._spellings

    def takes_plus(self, name: str, following: str) -> bool:
        """`M+ u` has a subscript, where the task has such a name."""
        return f"{name}_+" in self._spellings and following in ("", " ", "=", "*", "·")

    def _is_formula(self, word: str) -> bool:
        """On the left of an equation, `nv` and `logl` are formulas, but `nlp` and `obj` are new names."""
        pieces = self._split_up(word)
        return word[0] == "d" or bool(pieces and (("NAME", "l") not in pieces or pieces[0][0] == "OPERATOR"))

    def _product(self, word: str) -> list[Entry] | None:
        if word not in self._split:
            self._split[word] = self._split_up(word) if len(word) <= _LONGEST else None
        return self._split[word]

    def _split_up(self, word: str) -> list[Entry] | None:
        pieces: list[Entry] = []
        single = ""
        while word:
            first = max((item for item in self._words if word.startswith(item)), key=len, default=word[0])
            if word[0] == "d" and word[1:] in self._words:  # "deta" is no determinant
                first = "d"
            if first in self._words:
                pieces.append(self._words[first])
            elif first == "t" and pieces and pieces[-1][1] in self._arrays and "t" not in self._letters:
                pieces.append(("NAME", "T"))  # as in XtX
            elif first in "ij" and pieces and pieces[-1][1] in self._indexed:
                pieces.append(("INDEX", first))
            elif first in "ij" and pieces and pieces[-1][0] == "INDEX":
                pieces[-1] = ("INDEX", pieces[-1][1] + first)
            elif first in self._letters:
                pieces.append(("NAME", first))
                single += first
            else:
                return None
            word = word[len(first) :]
        is_english = len(pieces) > 2 and len(single) > 1 and not set(single).isdisjoint("aeiou")
        is_english = is_english and not (single[0].isupper() and set(single) <= set(self._arrays))
        return None if is_english or pieces[0][0] == "MARK" else pieces
