"""What a search found, before it is put into words."""

from dataclasses import dataclass
from typing import Literal

from grader.marking.explanation import Explanation
from grader.marking.repair.code import Code, Edit, Place


@dataclass(frozen=True)
class Slip:
    edit: Edit
    places: tuple[Place, ...]
    detail: str = ""  # of the error that showed it: the operands' shapes, or the unknown name
    is_only_reading: bool = True  # whether no other edit explained the error as well
    is_only_kind: bool = True  # whether at least all those edits were of this kind


@dataclass(frozen=True)
class FormulaFault:
    """What is true of all the best edits: one of these kinds, at one of these places."""

    kinds: tuple[str, ...]
    places: tuple[Place, ...]
    mistake: Explanation | None = None  # the listed mistake that these edits undo


@dataclass(frozen=True)
class Notice:
    """What the code shows without a repair."""

    explanation: Explanation
    place: Place | None = None


@dataclass(frozen=True)
class Finding:
    code: Code  # with the slips put right
    slips: tuple[Slip, ...] = ()
    error: tuple[Place, Explanation] | None = None  # what that code still raises, or silently broadcasts
    notice: Notice | None = None
    faults: tuple[FormulaFault, ...] = ()
    passes: Literal["all", "ordinary", "none"] = "none"  # once the slips and faults are put right
    rest: Explanation | None = None  # what is wrong even then
    is_line_only: bool = False  # the fault has a name already, and its repair was not confirmed

    @property
    def is_only_a_slip(self) -> bool:
        is_python = all(slip.edit.nature == "python" for slip in self.slips)
        return self.passes == "all" and bool(self.slips) and is_python and not self.faults
