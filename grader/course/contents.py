"""`solutions/course.toml`, joined with those of the courses that it extends."""

import os
import tomllib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.engine import PACKAGE
from grader.errors import UsageError, suggestion

FORMAT = 1
CONTENTS = "solutions/course.toml"
INSTALLED = "derivelab"  # what `extends` calls the course that comes with the grader


class _Entry(Struct, forbid_unknown_fields=True):
    """What an entry for an inherited unit leaves out stays as it was."""

    name: str
    banned: tuple[str, ...] | None = None
    optional: bool | None = None
    after: str | None = None


class _File(Struct, forbid_unknown_fields=True):
    format: int
    title: str | None = None
    units: tuple[_Entry, ...] | None = None
    extends: str | None = None


class Listed(Struct, frozen=True):
    name: str
    banned: tuple[str, ...] = ()
    optional: bool = False


class Contents(Struct, frozen=True):
    root: Path
    title: str
    units: tuple[Listed, ...]
    parent: "Contents | None" = None

    @property
    def lineage(self) -> list["Contents"]:
        """From the course that extends no other, to this one."""
        return [*(self.parent.lineage if self.parent else ()), self]


def installed_root() -> Path:
    return (PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent).resolve()


def course_around() -> Path | None:
    """The course that holds the current folder, by its path from there."""
    here = Path.cwd()
    found = (folder for folder in (here, *here.parents) if os.path.isfile(folder / CONTENTS))  # noqa: PTH113
    return next((Path(os.path.relpath(folder)) for folder in found), None)


def parent_root(root: Path, extends: str) -> Path:
    """A path counts from the folder of the course that names it."""
    if extends == INSTALLED:
        return installed_root()
    path = os.path.expanduser(extends.replace("\\", "/"))  # noqa: PTH111  (it never raises)
    return Path(os.path.realpath(root / path))  # unlike Path.resolve, it bears a loop of links


def read_contents(root: Path, descendants: Sequence[Path] = ()) -> Contents:
    path = root / CONTENTS
    file = _read(path)
    parent = None if file.extends is None else _parent(root, file.extends, descendants)
    if parent is None and (file.title is None or file.units is None):
        lacking = "title" if file.title is None else "units"
        raise UsageError(f"{path} cannot be read: it needs `{lacking}`, unless it `extends` another course.")
    units = _joined(parent.units if parent else (), file.units or (), path)
    if units and all(unit.optional for unit in units):
        raise UsageError(f"{path} marks every unit as optional. At least one must count.")
    return Contents(root, file.title or (parent.title if parent else ""), units, parent)


def _read(path: Path) -> _File:
    try:
        file = msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), _File)
    except (ValueError, msgspec.DecodeError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None
    if file.format != FORMAT:
        raise UsageError(f"{path} has format {file.format}; this version of derivelab reads {FORMAT}.")
    return file


def _parent(root: Path, extends: str, descendants: Sequence[Path]) -> Contents:
    if not extends.strip() or not extends.isprintable():
        raise UsageError(
            f'{root / CONTENTS}: `extends` must be "{INSTALLED}" or a folder, written with forward slashes.'
        )
    parent, chain = parent_root(root, extends), [*descendants, root]
    if parent in chain:
        circle = " extends ".join(map(str, [*chain[chain.index(parent) :], parent]))
        raise UsageError(f"A course cannot extend itself, but {circle}.")
    if not os.path.isfile(parent / CONTENTS):  # noqa: PTH113  (unlike Path.is_file, it never raises)
        advice = suggestion(extends, [INSTALLED]) or f" A path counts from {root}."
        raise UsageError(f"{root / CONTENTS} extends {extends!r}, but {parent} has no {CONTENTS}.{advice}")
    return read_contents(parent, chain)


def _joined(inherited: Sequence[Listed], entries: Sequence[_Entry], path: Path) -> tuple[Listed, ...]:
    units = {unit.name: unit for unit in inherited}
    for entry in entries:
        old = units.get(entry.name, Listed(entry.name))
        banned = old.banned if entry.banned is None else entry.banned
        optional = old.optional if entry.optional is None else entry.optional
        units[entry.name] = Listed(entry.name, banned, optional)
    order = list(units)
    for entry in (entry for entry in entries if entry.after is not None):
        order.remove(entry.name)
        if entry.after not in order:
            advice = suggestion(entry.after or "", order)
            raise UsageError(f"{path}: `after` names {entry.after!r}, which is no other unit.{advice}")
        order.insert(order.index(entry.after) + 1, entry.name)
    return tuple(units[name] for name in order)
