"""Undoing slips one after another, for as long as each gets the code further."""

import ast
import heapq
import itertools
from collections import deque
from dataclasses import dataclass, field, replace

from grader.cases.calls import Error
from grader.marking.checks import CheckRun, failed_core
from grader.marking.repair.code import Code, Edit
from grader.marking.repair.finding import Slip
from grader.marking.repair.traced import TracedCode
from grader.marking.repair.trials import Miss, Trials, is_flawless
from grader.marking.slips.edits import slip_edits
from grader.marking.slips.errors import detail_of_failure
from grader.marking.slips.syntax import syntax_edits, syntax_error

_STATES = 24
_MOST_SLIPS = 10
_MOST_GUESSES = 3  # kinds of edit in one repair that no error pointed to
_SILENT_BRANCHES = 3
_EDITS_A_STATE = 60
_PARSES, _READINGS = 200, 24


@dataclass(eq=False)
class State:
    """Code that parses, with the slips that were put right on the way to it."""

    code: Code
    slips: tuple[Slip, ...] = ()
    miss: Miss | None = None
    traced: TracedCode | None = None
    runs: list[CheckRun] = field(default_factory=list)

    @property
    def error(self) -> Error | None:
        return self.miss.outcome.error if self.miss else None

    @property
    def guesses(self) -> int:
        return len({slip.edit.kind for slip in self.slips if not slip.edit.is_evident})

    @property
    def is_sure(self) -> bool:
        """Whether its slips can be told without a repair that confirms them."""
        return all(slip.edit.is_evident and slip.is_only_kind for slip in self.slips)


class SlipSearch:
    def __init__(self, trials: Trials) -> None:
        self.best: State | None = None  # one that passes every check, or at least the ordinary ones
        self.visited: list[State] = []  # each of these fails a probe
        self._trials = trials
        self._queue: list[tuple[int, int, int, State]] = []
        self._order = itertools.count()
        self._seen: set[Code] = set()

    def run(self, starts: list[State]) -> None:
        self._seen.update(state.code for state in starts)
        self._admit(starts)
        while self._queue and not self._is_done and len(self.visited) < _STATES:
            self._expand(heapq.heappop(self._queue)[-1])

    @property
    def _is_done(self) -> bool:
        return self._trials.is_spent or (self.best is not None and is_flawless(self.best.runs))

    def _admit(self, states: list[State], is_screened: bool = False) -> None:
        """States that are screened have passed every probe so far."""
        probes = len(self._trials.probes)
        for state in states:
            if not (state.error or (is_screened and len(self._trials.probes) == probes)):
                state.miss = self._trials.clearest_miss(state.code)
            if state.miss is None and (runs := self._trials.confirm(state.code)):
                state.runs = runs
                if state.slips and not failed_core(runs) and (self.best is None or is_flawless(runs)):
                    self.best = state
                if is_flawless(runs):
                    return
                self._trials.learn_from(runs)
                state.miss = self._trials.clearest_miss(state.code)
            if state.miss:
                heapq.heappush(self._queue, (state.guesses, -len(state.slips), next(self._order), state))

    def _expand(self, state: State) -> None:
        assert state.miss
        traced = state.traced = self._trials.traced(state.code, state.miss)
        self.visited.append(state)
        if len(state.slips) >= _MOST_SLIPS:
            return
        edits = {}
        for edit in slip_edits(traced)[:_EDITS_A_STATE]:
            code = state.code.edited(edit)
            if code not in self._seen and (edit.is_evident or state.guesses < _MOST_GUESSES):
                self._seen.add(code)
                edits[code] = edit
        misses: dict[Code, Miss | None] = {}
        for is_evident in (True, False):  # once an evident edit passes, guesses would only use up the budget
            if None not in misses.values():
                codes = [code for code, edit in edits.items() if edit.is_evident == is_evident]
                misses.update(zip(codes, self._trials.misses(codes, state.miss.probe), strict=True))
        passing = [code for code, miss in misses.items() if miss is None]
        further = [code for code, miss in misses.items() if miss and _gets_further(state, edits[code], miss)]
        if not state.error:
            further = further[: _SILENT_BRANCHES * (not state.guesses)]
        # A slip that is evident, but not the cause of this error, waits for its turn.
        causes = [
            code
            for code in further
            if edits[code].is_evident and _is_cause(traced, edits[code], misses[code])
        ]
        further = [code for code in further if not causes or code in causes or not edits[code].is_evident]
        kinds = [edits[code].kind for code in passing + further if edits[code].is_evident]

        def child(code: Code) -> State:
            places = tuple(state.code.places(edits[code]))
            detail = detail_of_failure(traced) if _is_cause(traced, edits[code], misses[code]) else ""
            slip = Slip(edits[code], places, detail, len(kinds) == 1, len(set(kinds)) == 1)
            return State(code, (*state.slips, slip), misses[code])

        self._admit([child(code) for code in passing[:2] or further], is_screened=bool(passing))


def _gets_further(state: State, edit: Edit, miss: Miss) -> bool:
    assert state.miss and state.traced
    before, after, failing = state.error, miss.outcome.error, state.traced.failing
    if after and after.kind in ("SyntaxError", "IndentationError", "BaseException"):
        return False
    if edit.is_evident:
        return True
    if edit.nature != "python" and edit.kind != "other_name":
        return False
    if before is None:
        return after is None and miss.outcome.value != state.miss.outcome.value
    if after is None or miss.probe is not state.miss.probe:
        return True
    if before.frames and after.frames and after.frames[-1].line > before.frames[-1].line:
        return True
    return failing is not None and after.text != before.text and _touches(state.traced, edit, failing)


def _is_cause(traced: TracedCode, edit: Edit, miss: Miss | None) -> bool:
    """Whether the edit undoes what raised the error."""
    after = miss.outcome.error if miss else None
    if traced.error is None or traced.failing is None:
        return False
    return after is None or after.text != traced.error.text or _touches(traced, edit, traced.failing)


def _touches(traced: TracedCode, edit: Edit, node: ast.expr | ast.stmt) -> bool:
    (start, end), piece = traced.span(node), traced.place(node).piece
    return any(item.piece == piece and item.start <= end and start <= item.end for item in edit.changes)


def readings(code: Code) -> tuple[list[State], State]:
    """The ways to make the code parse, the likeliest first, and the furthest step that is sure on the way."""
    found: list[State] = []
    sure = State(code)
    pending, seen = deque([sure]), {code}
    for _ in range(_PARSES):
        if not pending or len(found) == _READINGS:
            break
        state = pending.popleft()
        errors = ((at, syntax_error(piece.text)) for at, piece in enumerate(state.code.pieces))
        if not (broken := next(((at, error) for at, error in errors if error), None)):
            found.append(state)
            continue
        edits = syntax_edits(state.code, *broken) if len(state.slips) < 2 * _MOST_SLIPS else []
        for edit in edits:
            is_only_kind = all(other.kind == edit.kind for other in edits)
            slips = (
                *state.slips,
                Slip(edit, tuple(state.code.places(edit)), "", len(edits) == 1, is_only_kind),
            )
            if (edited := state.code.edited(edit)) not in seen:
                seen.add(edited)
                pending.append(State(edited, slips))
                if pending[-1].is_sure and len(slips) > len(sure.slips):
                    sure = pending[-1]
    if not found:  # a fix that does not even parse is not worth showing
        sure = State(sure.code, tuple(replace(slip, is_only_reading=False) for slip in sure.slips))
    return found, sure
