"""A course's folder: its units, a selection from them, and the files behind each."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from grader.course import data
from grader.course.contents import CONTENTS, FORMAT, Contents, Listed, installed_root, read_contents
from grader.course.derivations import DERIVATIONS, Derivation, read_derivation
from grader.course.layers import Layers
from grader.course.libraries import LibraryRule
from grader.course.model import Exercise, Manifest, Unit, in_study_order
from grader.course.reading import (
    derivation_exercise,
    has_functions,
    marking_name,
    read_reference,
    read_source,
    read_unit,
    solution_name,
    strings_in,
)
from grader.engine import digest
from grader.errors import UsageError, suggestion
from grader.settings import Settings
from grader.storage import decode_text

MANIFEST = "course.json"


class Course:
    """Units are read when first asked for. A handout is a course without solutions.

    A file may be inherited, so its path comes from `layers`. `root` is only the course's own folder.
    """

    def __init__(self, root: Path | None = None) -> None:
        self.root = root.resolve() if root else installed_root()
        self.has_solutions = (self.root / CONTENTS).is_file()
        index = read_contents(self.root) if self.has_solutions else _read_manifest(root or self.root)
        self.title = index.title
        self._banned = {unit.name: unit.banned for unit in index.units}
        self.unit_names = list(self._banned)
        self._units_by_root = {self.root: self.unit_names}
        if isinstance(index, Contents):
            self._units_by_root = {item.root: [unit.name for unit in item.units] for item in index.lineage}
        self.layers = Layers(tuple(self._units_by_root))
        self._test_files: dict[tuple[str, str], list[Path]] = {}
        self._reference_files: dict[str, list[Path]] = {}
        self._data_folders: dict[str, Path | None] = {}
        # An optional unit counts only where it is named. A handout holds nothing but what was named.
        self.optional_units = [
            unit.name for unit in index.units if isinstance(unit, Listed) and unit.optional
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
            self._units[name] = read_unit(self.layers, name, self._banned[name])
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
        return self._units_of(marking_name("*", "*"))

    @functools.cached_property
    def derivation_units(self) -> dict[str, str]:
        """The unit of each derivation, by its name. No derivation's file is read for this."""
        if not self.has_solutions:
            return {name: item.unit for name, item in self._derivation_exercises.items()}
        return self._units_of(f"{DERIVATIONS}/*/[!._]*.toml")

    def _units_of(self, pattern: str) -> dict[str, str]:
        paths = self.layers.files(pattern)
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
        return self.layers.file(f"{DERIVATIONS}/{self.derivation_units[name]}/{name}.toml")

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
        """It may hold only some of the unit's references, if the others are inherited."""
        return self.layers.file(solution_name(unit))

    def reference_files(self, exercise: Exercise) -> list[Path]:
        """To be run in this order. They end with the last one that defines the exercise.

        So nothing that a course writes for other exercises changes one that it inherits.
        """
        if exercise.name not in self._reference_files:
            paths = self.layers.versions(solution_name(exercise.unit))
            while len(paths) > 1 and exercise.name not in read_reference(paths[-1]).exercises:
                paths.pop()
            self._reference_files[exercise.name] = paths
        return self._reference_files[exercise.name]

    def reference_source(self, exercise: Exercise) -> str:
        return "\n\n".join(map(read_source, self.reference_files(exercise)))

    def reference_submission(self, exercise: Exercise) -> dict[str, bytes]:
        """The reference, as a student would hand it in."""
        return {f"{exercise.unit}.py": self.reference_source(exercise).encode()}

    @functools.cached_property
    def _data(self) -> dict[str, data.DataFiles]:
        folder = data.IN_COURSE if self.has_solutions else data.IN_HANDOUT
        return data.find_data(self.layers, folder, self.unit_names)

    def data_files(self, units: Iterable[str]) -> data.DataFiles:
        return {name: path for unit in units for name, path in self._data.get(unit, {}).items()}

    def data_folder(self, unit: str) -> Path | None:
        """Where the course's own code finds the unit's data files, if it has any."""
        if unit not in self._data_folders:
            self._data_folders[unit] = data.folder_holding(self.data_files([unit]))
        return self._data_folders[unit]

    @property
    def pages(self) -> list[str]:
        """The names of the files in `exercises/` that are there to be read: the lessons, and their aids."""
        return [f"{name}.md" for name in (*self.unit_names, "glossary", "maths")]

    def page(self, name: str) -> str:
        """Empty if the course has none of this name."""
        path = self.layers.file(f"exercises/{name}")
        if name not in self.pages or not path.is_file():
            return ""
        return decode_text(path.read_bytes()).replace("\r\n", "\n")

    @property
    def notation_page(self) -> str:
        """The notation is the grader's, so a course that has no such page gets the one that comes with it."""
        return self.page("maths.md") or Course().page("maths.md")

    def figure_file(self, unit: str) -> Path:
        return self.layers.file(f"exercises/figures/{unit}.py")

    def moving_figures(self, unit: str) -> dict[str, Path]:
        """Their files, by name."""
        return {path.stem: path for path in self.layers.files(f"exercises/figures/{unit}/[!._]*.py")}

    def marking_files(self, exercise: Exercise) -> list[Path]:
        """The one that has the alternatives and mistakes, and then any that only set values anew."""
        paths = self.layers.versions(marking_name(exercise.unit, exercise.name))
        whole = [position for position, path in enumerate(paths) if position == 0 or has_functions(path)]
        return paths[whole[-1] :]

    def marking_file(self, exercise: Exercise) -> Path:
        return self.marking_files(exercise)[0]

    def test_files(self, unit: str, suite: str) -> list[Path]:
        """Inherited ones too, whether or not their checks are replaced."""
        if (unit, suite) not in self._test_files:
            found = self.layers.all_versions(f"tests/{suite}/test_{unit}*.py")
            self._test_files[unit, suite] = [path for path in found if self.unit_of(path) == unit]
        return self._test_files[unit, suite]

    def check_files(self, exercise: Exercise, suite: str) -> list[Path]:
        """The unit's test files in one course alone: the last one whose files name the exercise."""
        depths = {path: self.layers.depth(path) for path in self.test_files(exercise.unit, suite)}
        naming = [depth for path, depth in depths.items() if depth and exercise.name in strings_in(path)]
        return [path for path, depth in depths.items() if depth == max(naming, default=0)]

    def unit_of(self, test_file: Path) -> str | None:
        """A unit's tests are in test_UNIT.py and any test_UNIT_TOPIC.py. A later course takes none over."""
        units = self._units_by_root.get(test_file.parents[2], self.unit_names)
        fitting = [name for name in units if f"{test_file.stem}_".startswith(f"test_{name}_")]
        return max(fitting, key=len, default=None)

    def fingerprint(self, exercises: Iterable[Exercise]) -> str:
        """Changes with anything in the course that can change these exercises' results."""
        chosen = list(exercises)
        functions = [item for item in chosen if item.kind == "function"]
        units = dict.fromkeys(exercise.unit for exercise in functions)
        files = self.layers.versions(CONTENTS)
        for item in functions:
            files += self.layers.versions(marking_name(item.unit, item.name))
        files += [self.derivation_file(item) for item in chosen if item.kind == "derivation"]
        for unit in units:
            files += [*self.layers.versions(solution_name(unit)), *self.test_files(unit, "hidden")]
        return digest(files, *data.data_sums(self.data_files(units)))

    def whole_fingerprint(self) -> str:
        """Changes with anything that can change any verdict, a public check's too. No unit is read for it."""
        patterns = ("solutions/**/*.py", "solutions/**/*.toml", "tests/hidden/*.py", "tests/public/*.py")
        patterns_of_a_handout = (MANIFEST, "tests/public/cases/*.cases")
        files = [path for item in patterns + patterns_of_a_handout for path in self.layers.all_versions(item)]
        return digest(files, *data.data_sums(self.data_files(self.unit_names)))


def _read_manifest(root: Path) -> Manifest:
    path = root.resolve() / MANIFEST
    try:
        manifest = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Manifest)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{root} is not a course: it has no {CONTENTS}.") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise UsageError(f"{path} cannot be read: {error}") from None
    if manifest.format != FORMAT:
        raise UsageError(f"{path} has format {manifest.format}; this version of derivelab reads {FORMAT}.")
    return manifest
