"""A course's folder: its units, a selection from them, and the files behind each."""

import functools
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.derivations import Derivation, derivations_folder, read_derivation
from grader.course.libraries import LibraryRule
from grader.course.model import Exercise, Manifest, Unit, in_study_order
from grader.course.reading import derivation_exercise, marking_file, read_unit
from grader.engine import PACKAGE, digest
from grader.errors import UsageError, suggestion
from grader.settings import Settings
from grader.storage import decode_text

FORMAT = 1
MANIFEST = "course.json"


class _Listed(Struct, forbid_unknown_fields=True):
    name: str
    banned: tuple[str, ...] = ()
    optional: bool = False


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
        # An optional unit counts only where it is named. A handout holds nothing but what was named.
        self.optional_units = [
            unit.name for unit in index.units if isinstance(unit, _Listed) and unit.optional
        ]
        self.default_units = [name for name in self.unit_names if name not in self.optional_units]
        shipped = [unit for unit in index.units if isinstance(unit, Unit)]
        self._units = {unit.name: unit.holding(unit.exercises) for unit in shipped}
        self._derivation_exercises = {item.name: item for unit in shipped for item in unit.derivations}
        self._derivations = dict(index.derivations) if isinstance(index, Manifest) else {}
        self._rules = msgspec.structs.asdict(index.rules) if isinstance(index, Manifest) else {}

    def with_rules(self, settings: Settings) -> Settings:
        """A handout brings its assignment's limits and allowed libraries."""
        return msgspec.structs.replace(settings, **self._rules)

    def library_rule(self, unit: str, settings: Settings) -> LibraryRule:
        """An assignment may allow a package, or by its dotted name something that the unit bans."""
        allowed = settings.allowed_in(unit)
        extra = tuple(name for name in allowed if "." not in name)
        return LibraryRule(extra, tuple(name for name in self._banned[unit] if name not in allowed))

    def unit(self, name: str, derivations: bool = False) -> Unit:
        """Its derivations are read only on request, so that a faulty one costs no function."""
        if name not in self._banned:
            hint = suggestion(name, self.unit_names) or f" The units are {', '.join(self.unit_names)}."
            raise UsageError(f"There is no unit {name!r}.{hint}")
        if name not in self._units:
            self._units[name] = read_unit(self.root, name, self._banned[name])
        unit = self._units[name]
        if not derivations:
            return unit
        own = [item for item, home in self.derivation_units.items() if home == name]
        return unit.holding([*unit.exercises, *map(self._derivation_exercise, own)])

    @property
    def units(self) -> list[Unit]:
        return [self.unit(name) for name in self.unit_names]

    def find(self, name: str) -> Exercise | None:
        """Reads only the unit that has it."""
        if name in self.derivation_units:
            return self._derivation_exercise(name)
        units = [self._unit_by_exercise.get(name, "")] if self.has_solutions else self.unit_names
        exercises = (item for unit in units if unit in self.unit_names for item in self.unit(unit).exercises)
        return next((item for item in exercises if item.name == name), None)

    def exercise(self, name: str) -> Exercise:
        if found := self.find(name):
            return found
        known = [*(item.name for item in self.select(self.unit_names)), *self.derivation_units]
        raise UsageError(f"There is no exercise {name!r}.{suggestion(name, known)}")

    @functools.cached_property
    def _unit_by_exercise(self) -> dict[str, str]:
        paths = [
            path for path in self.root.glob("solutions/marking/*/*.py") if path.parent.name in self._banned
        ]
        return {path.stem: path.parent.name for path in paths}

    @functools.cached_property
    def derivation_units(self) -> dict[str, str]:
        """The unit of each derivation, by its name. No derivation's file is read for this."""
        if not self.has_solutions:
            return {name: item.unit for name, item in self._derivation_exercises.items()}
        paths = sorted(derivations_folder(self.root).glob("*/[!._]*.toml"))
        return {path.stem: path.parent.name for path in paths if path.parent.name in self._banned}

    def select(
        self, units: Sequence[str] = (), exercises: Sequence[str] = (), derivations: bool = False
    ) -> list[Exercise]:
        """The named units and exercises together, in the course's order.

        Naming none selects every unit that is not optional. A unit brings its derivations only with
        `derivations`. One that is named is always taken.
        """
        chosen = [self.exercise(name) for name in exercises]
        for name in units if units or exercises else self.default_units:
            chosen += self.unit(name, derivations).all_exercises
        selected = []
        for name in self.unit_names:
            if own := {item for item in chosen if item.unit == name}:
                functions = [item for item in self.unit(name).exercises if item in own]
                selected += in_study_order([*functions, *own.difference(functions)])
        return selected

    def derivation(self, exercise: Exercise) -> Derivation:
        """As its author wrote it. A handout's gives away no result."""
        return self._derivation(exercise.name)

    def derivation_file(self, exercise: Exercise) -> Path:
        return self._derivation_file(exercise.name)

    def _derivation_file(self, name: str) -> Path:
        return derivations_folder(self.root) / self.derivation_units[name] / f"{name}.toml"

    def _derivation(self, name: str) -> Derivation:
        if name not in self._derivations:
            self._derivations[name] = read_derivation(self._derivation_file(name))
        return self._derivations[name]

    def _derivation_exercise(self, name: str) -> Exercise:
        if name not in self._derivation_exercises:
            unit, path = self.unit(self.derivation_units[name]), self._derivation_file(name)
            self._derivation_exercises[name] = derivation_exercise(unit, path, self._derivation(name))
        return self._derivation_exercises[name]

    def solution_file(self, unit: str) -> Path:
        return self.root / "solutions" / f"{unit}.py"

    @property
    def pages(self) -> list[str]:
        """The names of the files in `exercises/` that are there to be read: the lessons, and their aids."""
        return [f"{name}.md" for name in (*self.unit_names, "glossary", "maths")]

    def page(self, name: str) -> str:
        """Empty if the course has none of this name."""
        path = self.root / "exercises" / name
        if name not in self.pages or not path.is_file():
            return ""
        return decode_text(path.read_bytes()).replace("\r\n", "\n")

    @property
    def notation_page(self) -> str:
        """The notation is the grader's, so a course that has no such page gets the one that comes with it."""
        return self.page("maths.md") or Course().page("maths.md")

    def figure_file(self, unit: str) -> Path:
        return self.root / "exercises" / "figures" / f"{unit}.py"

    def moving_figures(self, unit: str) -> dict[str, Path]:
        """Their files, by name."""
        return {path.stem: path for path in sorted(self.figure_file(unit).with_suffix("").glob("[!._]*.py"))}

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
        functions = [item for item in chosen if item.kind == "function"]
        files = [self.root / "solutions" / "course.toml", *map(self.marking_file, functions)]
        files += [self.derivation_file(item) for item in chosen if item.kind == "derivation"]
        for unit in dict.fromkeys(exercise.unit for exercise in functions):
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
    if isinstance(index, _Contents) and index.units and all(unit.optional for unit in index.units):
        raise UsageError(f"{path} marks every unit as optional. At least one must count.")
    return index
