"""A finding in words. Summary feedback gets only the general sentences, with no line and no code."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.marking.diagnosis.diagnose import is_listed, is_vague
from grader.marking.explanation import Explanation
from grader.marking.repair.code import Code, Place
from grader.marking.repair.finding import Finding, FormulaFault, Slip
from grader.marking.repair.text import masked
from grader.messages import listed, say

_MOST_CHOICES = 3  # of lines or kinds. Any more would tell nothing
_LONGEST_LINE = 160
# These say more than that the shape is wrong, and stand in its place.
_ABOUT_FORM = ("notice.extra_values", "notice.extra_weight", "notice.reduced_too_far")


def explained(original: Code, found: Finding, known: Explanation | None, plain: Explanation) -> Explanation:
    """`known` is a mistake or pattern that fits the code as written. `plain` stands if nothing was found."""
    if not (found.slips or found.faults or found.error or found.notice):
        return plain
    code, names_mistake = found.code, is_listed(found.rest) or any(fault.mistake for fault in found.faults)
    kept = None if is_vague(known) and names_mistake else known
    # A listed mistake says what is wrong. Unless it is a mere slip, its fix would be the formula.
    is_complete = is_listed(kept) or (kept is not None and kept.cause == "convention.layout")
    only_line = is_complete and not all(slip.edit.nature == "python" for slip in found.slips)
    # Where to look for a wrong shape is a guess, which a confirmed slip has outdone.
    told = None if kept and kept.cause == "wrong_shape" and found.slips and found.passes == "all" else kept
    if found.notice and found.notice.explanation.cause in _ABOUT_FORM:
        told = None
    general = [told.message] if told else []
    full = [told.in_full] if told else []
    if found.slips and not only_line:
        general.append(say(f"slip.{found.slips[0].edit.kind}"))
        full += _slips(original, found)
    elif found.passes != "none" and not found.faults and _only_brackets(found.slips):
        general.append(text := say("or_brackets", slip=say(f"slip.{found.slips[0].edit.kind}")))
        full.append(_at(_where(code, found.slips[0].places), text))
    if found.error:
        raised_at, error = found.error
        general += [] if found.slips else [error.message]
        full.append(_at(_where(code, [raised_at]), error.in_full))
    if found.notice:
        general.append(text := found.notice.explanation.message)
        full.append(_at(_where(code, [found.notice.place]), text) if found.notice.place else text)
    if not (is_complete or found.is_line_only):
        general += _rest(found, with_lines=False)
        full += _rest(found, with_lines=True)
    line, cell = _numbered(code, _main_place(found))
    return replace(
        kept or _identity(found, plain),
        message=" ".join(general),
        detail="",
        full_message=" ".join(full),
        line=line,
        cell=cell,
        is_only_a_slip=found.is_only_a_slip,
    )


def _only_brackets(slips: Sequence[Slip]) -> bool:
    return len(slips) == 1 and slips[0].edit.kind in ("fraction", "denominator", "fraction_in_exponent")


def _identity(found: Finding, plain: Explanation) -> Explanation:
    """The explanation whose `mistake` and `cause` the result gets."""
    named = [fault.mistake for fault in found.faults if fault.mistake]
    if found.rest and is_listed(found.rest) and found.passes == "none":
        named.append(found.rest)
    if named:
        return Explanation("", named[0].mistake, "two_faults")
    if found.slips:
        kind = found.slips[0].edit.kind
        return Explanation("", f"slip_{kind}", f"slip.{kind}")
    if found.faults:
        return Explanation("", None, f"edit.{found.faults[0].kinds[0]}")  # a kind of fault is no mistake's id
    return found.notice.explanation if found.notice else plain


def _main_place(found: Finding) -> Place | None:
    if found.slips:
        return found.slips[0].places[0]
    certain = [fault.places[0] for fault in found.faults if len(fault.places) == 1]
    if certain:
        return certain[0]
    if found.error:
        return found.error[0]
    return found.notice.place if found.notice else None


def _numbered(code: Code, place: Place | None) -> tuple[int | None, int | None]:
    """The line and cell. A live function's helper may be in another cell, whose number nobody knows."""
    if place is None:
        return None, None
    piece = code.pieces[place.piece]
    return (
        (piece.line + place.row, piece.cell)
        if piece.cell or piece.label == code.pieces[-1].label
        else (None, None)
    )


def _slips(original: Code, found: Finding) -> list[str]:
    by_kind: dict[str, list[Slip]] = {}
    for slip in found.slips:
        by_kind.setdefault(slip.edit.kind, []).append(slip)
    by_places: dict[tuple[Place, ...], list[str]] = {}
    for kind, slips in by_kind.items():
        places = tuple(sorted({place for slip in slips for place in slip.places}))
        by_places.setdefault(places, []).extend(filter(None, [say(f"slip.{kind}"), slips[0].detail]))
    causes = [_at(_where(found.code, places), " ".join(texts)) for places, texts in sorted(by_places.items())]
    imports = [
        say("add_import", code=line)
        for line in sorted(found.code.imports)
        if line.split()[-1] not in original.global_names
        and all(line not in item.text for item in original.pieces)
    ]
    is_confirmed = found.passes != "none" or found.faults or found.rest
    fails_there = found.error and any(found.error[0] in slip.places for slip in found.slips)
    is_sure = is_confirmed or (all(slip.is_only_reading for slip in found.slips) and not fails_there)
    return causes + imports + (_fixes(original, found.code) if is_sure else [])


def _fixes(original: Code, code: Code) -> list[str]:
    fixes, emptied = [], []
    for index, piece in enumerate(code.pieces):
        for place in (Place(index, row) for row in range(piece.text.count("\n") + 1)):
            if original.line_at(place) == code.line_at(place):
                continue
            old, new = _without_comment(original, place), _without_comment(code, place)
            where, indent = _where(code, [place]), len(new) - len(new.lstrip())
            if not code.line_at(place).strip() or re.fullmatch(r"\s*(\w+) *= *\1", new):
                emptied.append(place)
            elif new and old != new and old.strip() == new.strip():
                fixes.append(say("indent_line", place=where, count=indent))
            elif old != new and 0 < len(new) <= _LONGEST_LINE:
                fixes.append(say("write_line", place=where, code=new.strip()))
    return [*fixes, say("delete_line", place=_where(code, emptied))] if emptied else fixes


def _without_comment(code: Code, place: Place) -> str:
    plain = masked(code.pieces[place.piece].text).split("\n")[place.row]
    return code.line_at(place)[: len(plain.rstrip())]


def _rest(found: Finding, with_lines: bool) -> list[str]:
    """All that follows the slips and the error."""
    sentences = []
    if found.slips and (found.faults or (found.rest and found.passes == "none")):
        sentences.append(say("beyond_slips"))
    if len(found.faults) + bool(found.faults and found.rest and found.passes == "none") == 2:
        sentences.append(say("two_faults"))
    for fault in found.faults:
        text = fault.mistake.message if fault.mistake else _kinds(fault)
        is_placed = with_lines and len(fault.places) <= _MOST_CHOICES
        sentences.append(_at(_where(found.code, fault.places, "or"), text) if is_placed else text)
    if found.passes == "ordinary":
        sentences.append(say("then_ordinary"))
    elif found.passes == "all" and len(found.faults) < 2:
        sentences.append(say("then_right"))
    elif found.faults and found.rest:
        sentences.append(say("then_one_left"))
    elif (found.slips or found.notice) and not (found.faults or found.rest or found.error):
        sentences.append(say("more_may_be_wrong"))
    if found.rest:
        sentences.append(found.rest.in_full if with_lines else found.rest.message)
    return sentences


def _kinds(fault: FormulaFault) -> str:
    if len(fault.kinds) > _MOST_CHOICES:
        return say("some_edit")
    return say("one_edit", kinds=", or ".join(say(f"edit.{kind}") for kind in fault.kinds))


def _where(code: Code, places: Sequence[Place], joint: str = "and") -> str:
    by_cell: dict[str, list[Place]] = {}
    for place in places:
        by_cell.setdefault(code.pieces[place.piece].label, []).append(place)
    named = []
    for label, alike in by_cell.items():
        piece = code.pieces[alike[0].piece]
        numbers = [str(code.pieces[place.piece].line + place.row) for place in alike]
        lines = say(
            "lines" if len(numbers) > 1 and joint == "and" else "line", numbers=listed(numbers, joint)
        )
        if piece.cell:
            lines = say("line_in_cell", line=lines, cell=piece.cell)
        elif label != code.pieces[-1].label:
            lines = say("line_in_helper", line=lines, name=piece.name)
        named.append(lines)
    return listed(named, joint)


def _at(place: str, text: str) -> str:
    return say("at", place=place[0].upper() + place[1:], text=text)
