"""Goes through an answer's chains in order: takes in definitions and cases, and judges every link."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.derivation import links
from grader.derivation.assumptions import Assumptions, assumed_values
from grader.derivation.declarations import as_equation
from grader.derivation.definitions import define
from grader.derivation.expression import (
    ZERO,
    Expression,
    contains,
    either,
    name,
    names_in,
    readings,
    without_hats,
)
from grader.derivation.faults import ShapeError, Unreadable
from grader.derivation.guesses import displacement, other_letters
from grader.derivation.links import MOST_READINGS, Claim
from grader.derivation.names import Names
from grader.derivation.problem import Problem
from grader.derivation.reading.binding import Binder
from grader.derivation.reading.chains import Chain, Side
from grader.derivation.reading.tokens import Token
from grader.derivation.truth import Finding, Instances

Verdict = Literal["true", "false", "unread", "aside", "start"]  # a chain's first side claims nothing
_PASSES = 3
_EINSTEIN = re.compile(r"repeated ind|einstein|summation convention|求和约定|重复指标", re.IGNORECASE)


@dataclass
class Checked:
    """One side, and the link that leads to it."""

    side: Side
    verdict: Verdict
    options: list[Expression]  # the readings that stay possible; none if it cannot be read
    head: Expression | None = None  # of its chain
    claim: Claim | None = None
    finding: Finding | None = None
    unreadable: Unreadable | None = None
    defines: str = ""  # the spelling of the name that it gives a meaning


@dataclass
class Checker:
    problem: Problem
    instances: Instances
    is_solving: bool  # whether the answer is at the point of solving for an unknown
    used: set[str] = field(default_factory=set)  # the keys of the names that the answer has used
    _passing_mentions: set[str] = field(default_factory=set)  # own names, defined only inside a sentence
    _guessed: set[str] = field(
        default_factory=set
    )  # keys whose meaning may make a step true, but never false
    _latest: dict[Side, list[Expression]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._assumptions = Assumptions(self.instances)

    def check(self, text: str) -> list[Checked]:
        names, written = self.instances.names, self.problem.chains(text)
        if renamed := other_letters(names, written):
            written = self.problem.chains(text, renamed)
        chains = [chain for item in written if (chain := as_equation(item, names, self._assumptions))]
        self._assumptions.sums_repeated_indices = bool(_EINSTEIN.search(text))
        results, known = [], []
        for chain in chains:
            results.append(self._chain(chain))
            # A line that starts with = may continue a chain that has not been read yet.
            known.append(0 if any(side.rivals for side in chain.sides) else len(names.meanings))
        self._guessed = displacement(names, chains)
        # A name may be defined after its use, as in "..., where S = ...".
        for _ in range(_PASSES):
            for position, chain in enumerate(chains):
                is_unsettled = any(item.verdict in ("false", "unread", "aside") for item in results[position])
                if is_unsettled and known[position] < len(self.instances.names.meanings):
                    again = self._chain(chain, may_redefine=False)
                    results[position] = [
                        _fairer(*pair) for pair in zip(results[position], again, strict=True)
                    ]
                    known[position] = len(self.instances.names.meanings)
        checked = sorted((item for result in results for item in result), key=lambda item: item.side.start)
        for item in checked:
            if (
                item.verdict == "false"
                and item.claim
                and self._assumptions.cover(item.side, item.claim, item.finding)
            ):
                item.verdict = "aside"
        return checked

    def _read(self, side: Side) -> Checked:
        binder = Binder(self.instances.names, self.instances)
        try:
            bound = either(*(binder.side(side.tokens[:end], side.start) for end in (None, *side.ends)))
        except Unreadable as error:
            return Checked(side, "unread", [], unreadable=error)
        options = readings(bound, MOST_READINGS)
        self.instances.work.spend(len(options) * len(side.tokens))
        return Checked(side, "start", options)

    def _chain(self, chain: Chain, may_redefine: bool = True) -> list[Checked]:
        sides = chain.sides
        checked = [self._read(side) for side in sides]
        if not checked[0].options and (own_letter := self._own_letter(sides[0])):
            names = self.instances.names
            spellings, names.spellings = names.spellings, names.spellings | own_letter
            checked = [self._read(side) for side in sides]
            names.spellings = spellings
        defined, unreadable = "", None
        if len(sides) > 1 and sides[1].relation in ("=", ":=", "∝"):
            try:
                defined = self._define(chain, checked, may_redefine) or ""
            except Unreadable as error:
                unreadable = error
        if defined:
            checked = self._read_definition(chain)
        elif unreadable:
            checked[0].verdict, checked[1].unreadable = "start", unreadable
        for item in checked[bool(defined) :]:
            self.used |= {key for option in item.options[:1] for key in names_in(option)}
        for position, item in enumerate(checked):
            item.head = checked[0].options[0] if checked[0].options else None
            if position == 1 and defined:
                self._judge_definition(item, defined)
            elif position and item.options and checked[position - 1].options:
                self._judge(checked, position)
            elif position and not item.options and not unreadable:
                self._define_on_right(checked[position - 1], item)
            self._latest[item.side] = item.options
        if len(checked) == 1 and not checked[0].options:
            checked[0].verdict = "aside"
        return checked

    def _own_letter(self, head: Side) -> dict[str, Expression]:
        """In a rule such as σ′(u) = σ(u)(1 − σ(u)), the u stands for σ's parameter."""
        names, tokens = self.instances.names, [token for token in head.tokens if token.kind != "PRIME"]
        for callee, opening, letter, closing in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
            meaning = names.meaning(names.spellings.get(callee.text, ZERO))
            is_call = (opening.text, letter.kind, closing.text) == ("(", "NAME", ")")
            if is_call and meaning and len(meaning.parameters) == 1 and letter.text not in names.spellings:
                return {letter.text: name(meaning.parameters[0])}
        return {}

    def _read_definition(self, chain: Chain) -> list[Checked]:
        """A formal parameter, such as the t of g(t), has no value, so those sides have no readings."""
        checked = [self._read(side) for side in chain.sides]
        checked[0].verdict = "start"
        return checked

    def _define(self, chain: Chain, checked: list[Checked], may_redefine: bool) -> str | None:
        head, value, names = chain.sides[0], chain.sides[1], self.instances.names
        if not head.tokens or (_is_number(value.tokens) and not chain.follows_let):
            return None
        text = head.tokens[0].text
        is_borrowed = text == "e" and text not in names.spellings
        is_borrowed |= any(contains(option, "constant") for option in checked[0].options[:1])
        defined = None
        if not checked[0].options or is_borrowed:
            defined = define(self.instances, head, value, is_own=True)
        elif may_redefine and checked[1].options and (spelling := self._redefinable(chain, checked)):
            claim = Claim(ZERO, value.relation, ZERO, may_be_solved=True)
            if links.judge(self.instances, claim, checked[0].options, checked[1].options)[1].holds is False:
                defined = define(self.instances, head, value, is_own=True, forgetting=spelling)
        if defined:
            self._passing_mentions.discard(defined)
            if not (value.is_step or chain.follows_let):
                self._passing_mentions.add(defined)
        return defined

    def _redefinable(self, chain: Chain, checked: list[Checked]) -> str:
        """The spelling of a known name that this chain may be giving a new meaning."""
        names, (first, *others) = self.instances.names, chain.sides[0].tokens
        subscript = next((token.text for token in others[:1] if token.kind == "SUBSCRIPT"), "")
        spelling = (
            f"{first.text}_{subscript}" if f"{first.text}_{subscript}" in names.spellings else first.text
        )
        meaning = names.spellings.get(spelling)
        if meaning is None or meaning.label in (names.variable, *names.unknowns):
            return ""
        is_unused_mention = spelling in self._passing_mentions and self.used.isdisjoint(names_in(meaning))
        has_other_spelling = any(
            token.text != spelling and names.spellings.get(token.text) == meaning
            for token in chain.sides[1].tokens
        )
        is_announced = chain.follows_let or chain.sides[1].relation == ":="
        if assumed_values(names, checked[0].options[0], checked[1].options[0], is_step=True):
            return ""
        return spelling if is_announced or is_unused_mention or has_other_spelling or spelling == "C" else ""

    def _judge_definition(self, item: Checked, spelling: str) -> None:
        item.verdict, item.defines, item.unreadable = "true", spelling, None
        if item.options and not any(map(self.instances.shape_of, item.options)):
            claim = Claim(item.options[0], "=", item.options[0], may_be_solved=False)
            finding = links.examine(self.instances, claim)
            if isinstance(finding.error, ShapeError):
                item.verdict, item.claim, item.finding = (
                    "false" if item.side.is_step else "aside",
                    claim,
                    finding,
                )

    def _define_on_right(self, previous: Checked, item: Checked) -> None:
        """As in `XᵀX + αI =: A`."""
        if previous.options and item.side.relation in ("=", ":=") and len(item.side.tokens) <= 2:
            value = replace(previous.side, relation="=")
            with contextlib.suppress(Unreadable):
                if not _is_number(value.tokens) and define(self.instances, item.side, value, is_own=True):
                    item.verdict, item.unreadable, item.options = "aside", None, previous.options

    def _judge(self, checked: list[Checked], position: int) -> None:
        names, item, previous = self.instances.names, checked[position], checked[position - 1]
        side, left, right = item.side, previous.options[0], item.options[0]
        written = "=" if side.relation in (":=", "≈") else side.relation
        is_step = side.is_step and side.relation not in ("≈", "≠")
        sides = [other.options[0] for other in checked if other.options]
        self.is_solving |= (
            written == "=" and links.speaks_of_solution(names, left, right) and self._is_solved(left, right)
        )
        claim = Claim(
            left,
            written,
            right,
            may_be_solved=self._may_be_solved(checked, position),
            is_between_logs=written == "∝" and any(links.is_logarithm(names, other) for other in sides),
        )
        item.claim, item.finding, options = links.judge(self.instances, claim, previous.options, item.options)
        if item.finding.holds is False:
            for other, lefts, rights in self._other_meanings(checked, position, claim):
                found = links.judge(self.instances, other, lefts, rights)
                if found[1].holds:
                    item.claim, item.finding, options = found
                    break
        item.options = options
        is_proved = item.finding.holds and item.finding.place == "everywhere"
        if self._guessed and not is_proved and self._guessed & (names.needs(left) | names.needs(right)):
            item.finding = Finding(None)
        if item.finding.holds:
            item.verdict = "true"
            previous.options = (
                [item.claim.left]
                if position == 1 and item.claim.left in previous.options
                else previous.options
            )
            if position == 1 and item.finding.place == "variable_free":
                self._allow_substituted(previous.side, left, item.claim.right)
        elif self._assumptions.take(side, claim):
            item.verdict = "aside"
        elif item.finding.holds is None:
            item.verdict = "unread"
            item.unreadable = Unreadable("unread.no_value", side.start)
        else:
            item.verdict = "false" if is_step else "aside"

    def _allow_substituted(self, head: Side, function: Expression, body: Expression) -> None:
        """Once a is written in terms of b, L may mean L(a, b) or the function of b alone."""
        names, spelling = self.instances.names, head.tokens[0].text
        meaning = names.meaning(function)
        if meaning and len(meaning.parameters) > 1 and names.spellings.get(spelling) == function:
            names.spellings[spelling] = either(function, names.add(spelling, body, meaning.parameters, True))

    def _is_solved(self, left: Expression, right: Expression) -> bool:
        return self.is_solving or self.instances.are_equal(left, right, place="solution")

    def _may_be_solved(self, checked: list[Checked], position: int) -> bool:
        names, item = self.instances.names, checked[position]
        if item.side.relation in "<>≤≥" and _has_both(
            names, checked[position - 1].options[0], item.options[0]
        ):
            return False  # at the solution, S(ŵ) ≥ S(w) would say nothing
        zeros = [at for at, other in enumerate(checked) if other.options[:1] == [ZERO]]
        if not item.head or not links.is_named_quantity(names, item.head) or (zeros and zeros[0] <= position):
            return self.is_solving or links.speaks_of_solution(
                names, checked[position - 1].options[0], item.options[0]
            )
        if item.side.relation in "<>≤≥":
            return True
        # "At the solution, ℓ″(θ) = ..." is no claim about every θ. A chain that ends in "= 0" is.
        earlier = [other.options[0] for other in checked[: position + 1] if other.options]
        is_hatted = any(contains(side, "solved") and not names.varies(side) for side in earlier)
        is_at_solution = is_hatted or item.side.sentence.evaluates
        return is_at_solution and not any(checked[at].side.relation == "=" for at in zeros)

    def _other_meanings(
        self, checked: list[Checked], position: int, claim: Claim
    ) -> list[tuple[Claim, list[Expression], list[Expression]]]:
        """What else a link that looks false may have been meant to say."""
        item, lefts = checked[position], checked[position - 1].options
        others = [
            (claim, self._latest[rival], item.options)
            for rival in item.side.rivals
            if self._latest.get(rival)
        ]
        # After ∝, < or a constant, an equals sign may speak of the chain's start.
        is_loosened = any(other.side.relation not in ("=", ":=") for other in checked[1:position])
        if checked[0].options and (is_loosened or lefts == [ZERO]) and position > 1:
            others.append((claim, checked[0].options, item.options))
        # The hatted symbol may be used as the variable, though not in a formula for a function of both.
        sides = (claim.left, claim.right) if claim.written in "<>≤≥" else (claim.right,)
        has_both = _has_both(self.instances.names, *sides)
        if not claim.may_be_solved and not (has_both and not contains(item.head or ZERO, "derivative")):
            bare = [list(map(without_hats, options)) for options in (lefts, item.options)]
            if bare != [lefts, item.options]:
                others.append((claim, bare[0], bare[1]))
        return others


def _has_both(names: Names, *sides: Expression) -> bool:
    """The solution, and the variable left free."""
    return any(contains(side, "solved") for side in sides) and any(map(names.varies, sides))


def _fairer(first: Checked, again: Checked) -> Checked:
    if first.verdict == "true" or (again.verdict != "true" and first.options and first.finding):
        return first
    return again


def _is_number(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens] == ["NUMBER"]
