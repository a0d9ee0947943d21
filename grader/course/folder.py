"""A course's folder: its units, a selection from them, and the files behind each."""

import functools
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.libraries import LibraryRule
from grader.course.model import Exercise, Manifest, Unit
from grader.course.reading import marking_file, read_unit
from grader.engine import PACKAGE, digest
from grader.errors import UsageError, suggestion
from grader.settings import Settings

FORMAT = 1
MANIFEST = "course.json"


class _Listed(Struct, forbid_unknown_fields=True):
    name: str
    banned: tuple[str, ...] = ()


class _Contents(Struct, forbid_unknown_fields=True):
    format: int
    title: str
    units: tuple[_Listed, ...]


class Course:
    """Units are read when first asked for. A handout is a course without solutions."""

    def __init__(self, root: Path | None = None) -> None:
        if root is None:
            root = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
        self.root = root.resolve()
        contents = self.root / "solutions" / "course.toml"
        self.has_solutions = contents.is_file()
        index = _read_index(contents if self.has_solutions else self.root / MANIFEST, root)
        self.title = index.title
        self._banned = {unit.name: unit.banned for unit in index.units}
        self.unit_names = list(self._banned)
        self._units = {unit.name: unit for unit in index.units if isinstance(unit, Unit)}
        self._rules = msgspec.structs.asdict(index.rules) if isinstance(index, Manifest) else {}

    def with_rules(self, settings: Settings) -> Settings:
        """A handout brings its assignment's limits and allowed libraries."""
        return msgspec.structs.replace(settings, **self._rules)

    def library_rule(self, unit: str, settings: Settings) -> LibraryRule:
        """An assignment may allow a package, or by its dotted name something that the unit bans."""
        allowed = settings.allowed_in(unit)
        extra = tuple(name for name in allowed if "." not in name)
        return LibraryRule(extra, tuple(name for name in self._banned[unit] if name not in allowed))

    def unit(self, name: str) -> Unit:
        if name not in self._banned:
            hint = suggestion(name, self.unit_names) or f" The units are {', '.join(self.unit_names)}."
            raise UsageError(f"There is no unit {name!r}.{hint}")
        if name not in self._units:
            self._units[name] = read_unit(self.root, name, self._banned[name])
        return self._units[name]

    @property
    def units(self) -> list[Unit]:
        return [self.unit(name) for name in self.unit_names]

    def find(self, name: str) -> Exercise | None:
        """Reads only the unit that has it."""
        units = [self._unit_by_exercise.get(name, "")] if self.has_solutions else self.unit_names
        exercises = (item for unit in units if unit in self.unit_names for item in self.unit(unit).exercises)
        return next((item for item in exercises if item.name == name), None)

    def exercise(self, name: str) -> Exercise:
        if found := self.find(name):
            return found
        known = [item.name for item in self.select()]
        raise UsageError(f"There is no exercise {name!r}.{suggestion(name, known)}")

    @functools.cached_property
    def _unit_by_exercise(self) -> dict[str, str]:
        paths = [
            path for path in self.root.glob("solutions/marking/*/*.py") if path.parent.name in self._banned
        ]
        return {path.stem: path.parent.name for path in paths}

    def select(self, units: Sequence[str] = (), exercises: Sequence[str] = ()) -> list[Exercise]:
        """The named units and exercises together, in the course's order. Naming none selects all."""
        chosen = {self.exercise(name) for name in exercises}
        for name in units if units or exercises else self.unit_names:
            chosen.update(self.unit(name).exercises)
        touched = [name for name in self.unit_names if any(item.unit == name for item in chosen)]
        return [item for name in touched for item in self.unit(name).exercises if item in chosen]

    def solution_file(self, unit: str) -> Path:
        return self.root / "solutions" / f"{unit}.py"

    def figure_file(self, unit: str) -> Path:
        return self.root / "exercises" / "figures" / f"{unit}.py"

    def marking_file(self, exercise: Exercise) -> Path:
        return marking_file(self.root, exercise.unit, exercise.name)

    def test_files(self, unit: str, suite: str) -> list[Path]:
        found = sorted((self.root / "tests" / suite).glob(f"test_{unit}*.py"))
        return [path for path in found if self.unit_of(path) == unit]

    def unit_of(self, test_file: Path) -> str | None:
        """A unit's tests are in test_UNIT.py and any test_UNIT_TOPIC.py."""
        fitting = [name for name in self.unit_names if f"{test_file.stem}_".startswith(f"test_{name}_")]
        return max(fitting, key=len, default=None)

    def fingerprint(self, exercises: Iterable[Exercise]) -> str:
        """Changes with anything in the course that can change these exercises' results."""
        chosen = list(exercises)
        files = [self.root / "solutions" / "course.toml", *map(self.marking_file, chosen)]
        for unit in dict.fromkeys(exercise.unit for exercise in chosen):
            files += [self.solution_file(unit), *self.test_files(unit, "hidden")]
        return digest(files)


def _read_index(path: Path, root: Path) -> _Contents | Manifest:
    index: _Contents | Manifest
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.name == MANIFEST:
            index = msgspec.json.decode(text, type=Manifest)
        else:
            index = msgspec.convert(tomllib.loads(text), _Contents)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{root} is not a course: it has no solutions/course.toml.") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None
    if index.format != FORMAT:
        raise UsageError(f"{path} has format {index.format}; this version of derivelab reads {FORMAT}.")
    return index
