"""Each function's worked derivation, which `grader solution` prints, and the symbols to check it by."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from grader.course.derivations import Context, Symbol, derivations_folder, read_derivation, read_toml
from grader.errors import UsageError


class _Section(Context, frozen=True, forbid_unknown_fields=True, kw_only=True):
    symbols: dict[str, Symbol] = {}
    like: str = ""  # a derivation exercise, whose context this one adds to


class _Sections(Struct, forbid_unknown_fields=True):
    format: int
    sections: dict[str, _Section]


def worked_texts(root: Path, unit: str) -> tuple[str, dict[str, str]]:
    """The notation that opens UNIT.md, and each function's section, from its heading on."""
    path = derivations_folder(root) / f"{unit}.md"
    opening, *sections = re.split(
        r"(?m)^(?=## )", path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    )
    named = {found[1]: text for text in sections if (found := re.match(r"## `(\w+)`", text))}
    return re.sub(r"\A# .*", "", opening), named


def worked_contexts(root: Path, unit: str) -> dict[str, Context]:
    """By function, from UNIT.toml. A course need not have that file."""
    path = derivations_folder(root) / f"{unit}.toml"
    sections = read_toml(path, _Sections).sections if path.is_file() else {}
    return {name: _context(root, path, section) for name, section in sections.items()}


def _context(root: Path, path: Path, section: _Section) -> Context:
    values = {key: getattr(section, key) for key in Context.__struct_fields__}
    if section.like:
        found = next(derivations_folder(root).glob(f"*/{section.like}.toml"), None)
        if found is None:
            raise UsageError(f"{path} names {section.like}, which is no derivation of this course.")
        base = asdict(read_derivation(found))
        for key, own in values.items():
            if isinstance(own, dict):
                values[key] = base[key] | own
            else:
                values[key] = base[key] + own if isinstance(own, tuple) else own or base[key]
    return Context(**values)
