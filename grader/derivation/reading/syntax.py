"""From one side's tokens to its syntax, by the grammar in grammar.lark."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import lark

from grader.derivation.faults import LIMITS, Refusal, Unreadable
from grader.derivation.reading.tokens import Token


@dataclass(slots=True)
class Group:
    opening: Token
    items: list["Sum"]
    separators: list[Token]


@dataclass(slots=True)
class Fraction:
    token: Token
    top: Group
    bottom: Group


@dataclass(slots=True)
class Factor:
    atom: Token | Group | Fraction
    scripts: list[Token | Group]  # a group is an exponent

    @property
    def token(self) -> Token:
        """The first one."""
        if isinstance(self.atom, Token):
            return self.atom
        return self.atom.opening if isinstance(self.atom, Group) else self.atom.token


Term: TypeAlias = list[Factor | Token]  # the tokens are signs, and those of multiplying and dividing
Sum: TypeAlias = list[Term]


class _Lexer(lark.lexer.Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        for token in tokens:
            wrapped = lark.Token(token.kind, "", token.start)
            wrapped.value = token
            yield wrapped


class _Builder(lark.Transformer):
    def sum(self, children: list[Any]) -> Sum:
        signs, terms = children[1::2], children[2::2]
        return [children[0], *([sign.value, *term] for sign, term in zip(signs, terms, strict=True))]

    def run(self, children: list[Any]) -> Term:
        return [item for child in children for item in (child if type(child) is list else [_own(child)])]

    def factor(self, children: list[Any]) -> Factor:
        scripts = [_own(child) for child in children[1:] if getattr(child, "type", "") != "POWER"]
        return Factor(_own(children[0]), scripts)

    def group(self, children: list[Any]) -> Group:
        opening, closing = children[0].value, children[-1].value
        if (opening.text in "|‖" or closing.text in "|‖") and opening.text != closing.text:
            raise Unreadable("unread.bracket", closing.start)
        return Group(opening, children[1:-1:2], [child.value for child in children[2:-1:2]])

    def fraction(self, children: list[Any]) -> Fraction:
        return Fraction(children[0].value, children[1], children[2])


def _own(child: Any) -> Any:
    return child.value if isinstance(child, lark.Token) else child


@functools.cache
def _parser() -> lark.Lark:
    return lark.Lark.open_from_package(
        __package__, "grammar.lark", start="sum", parser="lalr", lexer=_Lexer, transformer=_Builder()
    )


def parse(tokens: list[Token], start: int) -> Sum:
    if len(tokens) > LIMITS["symbols"]:
        raise Refusal("symbols", start)
    try:
        return _parser().parse(tokens)  # type: ignore[return-value]
    except lark.UnexpectedToken as error:
        if error.token.type != "$END":
            key = "unread.bracket" if error.token.type == "CLOSE" else "unread.symbol"
            raise Unreadable(key, error.token.value.start) from None
        is_open = sum({"OPEN": 1, "CLOSE": -1}.get(token.kind, 0) for token in tokens) > 0
        at = tokens[-1].start if tokens else start
        raise Unreadable("unread.bracket" if is_open else "unread.unfinished", at) from None


def lone_factor(item: Sum) -> Factor | None:
    return item[0][0] if len(item) == len(item[0]) == 1 and isinstance(item[0][0], Factor) else None


def is_named(item: Factor | Token | None, *texts: str) -> bool:
    return isinstance(item, Factor) and isinstance(item.atom, Token) and item.atom.text in texts


def bracketed(terms: Sum, start: int) -> Factor:
    return Factor(Group(Token("OPEN", "[", start), [terms], []), [])
