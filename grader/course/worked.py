"""Each function's worked derivation, which `grader solution` prints, and the symbols to check it by."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from grader.course.derivations import DERIVATIONS, Context, Symbol, read_derivation, read_toml
from grader.course.layers import Layers
from grader.errors import UsageError


class _Section(Context, frozen=True, forbid_unknown_fields=True, kw_only=True):
    symbols: dict[str, Symbol] = {}
    like: str = ""  # a derivation exercise, whose context this one adds to


class _Sections(Struct, forbid_unknown_fields=True):
    format: int
    sections: dict[str, _Section]


def worked_texts(layers: Layers, unit: str) -> tuple[str, dict[str, str]]:
    """The notation that opens UNIT.md, and each function's section, from its heading on.

    What a course's file leaves out is inherited.
    """
    notation, named = "", dict[str, str]()
    for path in layers.versions(f"{DERIVATIONS}/{unit}.md"):
        opening, *sections = re.split(r"(?m)^(?=## )", path.read_text(encoding="utf-8-sig"))
        opening = re.sub(r"\A# .*", "", opening)
        notation = opening if opening.strip() else notation
        named |= {found[1]: text for text in sections if (found := re.match(r"## `(\w+)`", text))}
    return notation, named


def worked_contexts(layers: Layers, unit: str) -> dict[str, Context]:
    """By function, from UNIT.toml. A course need not have that file."""
    return {
        name: _context(layers, path, section)
        for path in layers.versions(f"{DERIVATIONS}/{unit}.toml")
        for name, section in read_toml(path, _Sections).sections.items()
    }


def _context(layers: Layers, path: Path, section: _Section) -> Context:
    values = {key: getattr(section, key) for key in Context.__struct_fields__}
    if section.like:
        # An inherited section keeps the symbols that it was written for.
        known = Layers(layers.roots[: layers.depth(path) + 1])
        found = next(iter(known.files(f"{DERIVATIONS}/*/{section.like}.toml")), None)
        if found is None:
            raise UsageError(f"{path} names {section.like}, which is no derivation of this course.")
        base = asdict(read_derivation(found))
        for key, own in values.items():
            if isinstance(own, dict):
                values[key] = base[key] | own
            else:
                values[key] = base[key] + own if isinstance(own, tuple) else own or base[key]
    return Context(**values)
