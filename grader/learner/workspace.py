"""Where a learner works: a folder made by `grader start`, a course's own folder, or a handout."""

import contextlib
import functools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from grader.course.folder import MANIFEST, Course
from grader.course.model import Exercise, derivations_name
from grader.errors import UsageError, suggestion
from grader.learner.work import read_work
from grader.settings import Kind, Settings
from grader.storage import decode_source, write_atomically
from grader.submission.answers.naming import FileNames, names_for
from grader.submission.answers.stubs import QUESTIONS_FILE, without_rubrics
from grader.submission.headings import Names
from grader.submission.sources import is_prose

if TYPE_CHECKING:
    from grader.submission.finding import Submission

FORMAT = 1
STATE = ".derivelab"
_CHOICES = Path(STATE, "workspace.json")


class _Choices(Struct):
    format: int
    course: str | None = None
    settings: dict[str, object] = {}  # those that differ from the defaults


class Workspace:
    def __init__(self, root: Path, settings: Settings) -> None:
        self.root, self.folder, self.state = root, root / "exercises", root / STATE
        course = settings.course or (root if is_course(root) else None)
        self.course = Course(course)
        self.settings = self.course.with_rules(msgspec.structs.replace(settings, course=course, suite="both"))
        self.command = "grader" if self.course.has_solutions else "python -m grader"
        self._named = [self.course.exercise(name) for name in settings.exercises]
        units = {self.course.unit(name).name for name in settings.units} | {item.unit for item in self._named}
        # These count. An optional unit is among them only where it is named.
        self.unit_names = [
            name for name in self.course.unit_names if name in (units or self.course.default_units)
        ]
        self._extra_units = [] if units else self.course.optional_units

    @property
    def offered_units(self) -> list[str]:
        """What `start` writes stubs for."""
        return [name for name in self.course.unit_names if name in (*self.unit_names, *self._extra_units)]

    @property
    def optional_units(self) -> list[str]:
        """Those that are shown and do not count. A workspace that was made without them stays without."""
        return [name for name in self._extra_units if self.unit_file(name).is_file()]

    @property
    def optional_exercises(self) -> list[Exercise]:
        return [item for unit in self.optional_units for item in self.exercises_of(unit)]

    def exercises_of(self, unit: str) -> list[Exercise]:
        """The unit's exercises that this workspace is for. One made without derivations stays without."""
        return self.offered(unit, self._has_derivations(unit))

    def offered(self, unit: str, derivations: bool = True) -> list[Exercise]:
        """What `start` writes stubs for."""
        named = [item.name for item in self._named if item.unit == unit]
        units = [unit] if self._is_whole(unit) else []
        return self.course.select(units, named, derivations) if units or named else []

    def requires(self, name: str) -> bool:
        """Whether a derivation is worth points even before it is started."""
        return self.settings.derivations or not self.course.has_solutions or name in self.settings.exercises

    def read_work(self) -> dict[str, bytes]:
        return read_work(self.folder, self.settings.limits, self._is_writing)

    def submission(self, files: Mapping[str, bytes], exercises: Sequence[Exercise]) -> "Submission":
        from grader.submission.finding import Submission

        return Submission(files, exercises, self.settings.limits, self.course, self.settings.questions)

    @functools.cached_property
    def names(self) -> Names:
        """Those that a heading may hold."""
        return names_for(self.course, self.settings.questions)

    @property
    def questions_file(self) -> Path:
        """Where the questions that a person marks are set. A handout of notebooks has them in its last."""
        own, last = self.folder / QUESTIONS_FILE, self.unit_file(self.unit_names[-1])
        return last if last.suffix == ".ipynb" and not (self.course.has_solutions or own.is_file()) else own

    @property
    def exercises(self) -> list[Exercise]:
        return [item for unit in self.unit_names for item in self.exercises_of(unit)]

    def lookup(self, name: str) -> Exercise | None:
        exercise = self.course.find(name)
        return exercise if exercise and (self._is_whole(exercise.unit) or exercise in self._named) else None

    def exercise(self, name: str) -> Exercise:
        if exercise := self.lookup(name):
            return exercise
        if name in self.offered_units:
            names = ", ".join(item.name for item in self.exercises_of(name))
            raise UsageError(f"{name} is a unit. Name one of its exercises: {names}.")
        raise self._unknown("exercise", name, self._exercise_names())

    def unit(self, name: str) -> str:
        """The unit of this name, or of this file, as a shell completes it."""
        name = _unit_of_file(name) if name.endswith((".py", ".ipynb", ".md")) else name
        if name not in self.offered_units:
            raise self._unknown("unit", name, self.offered_units)
        if name not in (*self.unit_names, *self.optional_units):
            start = f"{self.command} start {self.shown(self.root)}"
            raise UsageError(f"The optional unit {name} is not in this workspace yet. `{start}` adds it.")
        return name

    def select(self, names: Sequence[str]) -> list[Exercise]:
        """The exercises that these names of units or exercises stand for, in the course's order."""
        chosen: set[Exercise] = set()
        for name in names:
            if name not in self.offered_units and (exercise := self.lookup(name)):
                chosen.add(exercise)
            elif _unit_of_file(name) in self.offered_units:
                chosen.update(self.exercises_of(self.unit(name)))
            else:
                raise self._unknown("unit or exercise", name, self.offered_units + self._exercise_names())
        return self.course.select(exercises=[item.name for item in chosen]) if chosen else []

    def unit_file(self, unit: str) -> Path:
        notebook, script = self.folder / f"{unit}.ipynb", self.folder / f"{unit}.py"
        return notebook if notebook.is_file() and not script.is_file() else script

    def file_of(self, unit: str, kind: Kind) -> Path:
        """Where the stubs of one kind belong. A notebook holds both kinds."""
        code, prose = self.unit_file(unit), self.folder / derivations_name(unit)
        is_in_notebook = code.suffix == ".ipynb" and not (self.course.has_solutions or prose.is_file())
        return code if kind == "function" or is_in_notebook else prose

    def shown(self, path: Path) -> str:
        """A path inside the workspace, as seen from the current folder."""
        return os.path.relpath(path)

    def _exercise_names(self) -> list[str]:
        return [item.name for item in (*self.exercises, *self.optional_exercises)]

    def _is_whole(self, unit: str) -> bool:
        return unit in self.settings.units or not (self.settings.units or self._named)

    def _has_derivations(self, unit: str) -> bool:
        own = [name for name, home in self.course.derivation_units.items() if home == unit]
        if not own:
            return False
        is_asked_for = self.settings.derivations or not self.course.has_solutions
        return (
            is_asked_for
            or self.file_of(unit, "derivation").is_file()
            or Names(own).may_be_in(self._work_text)
        )

    @functools.cached_property
    def _work_text(self) -> str:
        files = self.read_work()
        written = [name for name in files if is_prose(name) or name.endswith(".ipynb")]
        return "\n".join(decode_source(files[name]) for name in written)

    def _is_writing(self, name: str, path: Path) -> bool:
        """Whether a text file is one for derivations or questions, or names one."""
        questions = self.settings.questions
        if name in map(derivations_name, self.course.unit_names) or (questions and name == QUESTIONS_FILE):
            return True
        if name not in self.course.pages and (self.course.derivation_units or questions):
            if FileNames(questions, self.course).questions_in(name):
                return True
            with contextlib.suppress(OSError), path.open("rb") as file:
                start = decode_source(file.read(self.settings.limits.source_kb << 10))
                return self.names.may_be_in(start)
        return False

    def _unknown(self, kind: str, name: str, known: list[str]) -> UsageError:
        if any(item.name == name for item in self.settings.questions):
            place = self.shown(self.questions_file)
            return UsageError(f"{name} is a question that a person marks. Answer it in {place}.")
        in_course = name in self.course.unit_names or self.course.find(name)
        if in_course and name not in self.offered_units and not self.lookup(name):
            return UsageError(f"{name} is not part of this workspace. `{self.command} list` shows what is.")
        advice = suggestion(name, known) or f" `{self.command} list` shows them all."
        return UsageError(f"There is no {kind} {name!r}.{advice}")


def _unit_of_file(name: str) -> str:
    return Path(name.removesuffix(derivations_name(""))).stem


def is_course(folder: Path) -> bool:
    # A handout that has only derivations has no tests.
    has_parts = (folder / "tests" / "public").is_dir() or (folder / "grader").is_dir()
    is_handout = (folder / MANIFEST).is_file() and has_parts
    return is_handout or (folder / "solutions" / "course.toml").is_file()


def is_workspace(folder: Path) -> bool:
    return (folder / _CHOICES).is_file() or is_course(folder)


def find_root() -> Path | None:
    """The nearest workspace, course or handout that holds the current folder."""
    here = Path.cwd()
    return next(filter(is_workspace, (here, *here.parents)), None)


def require_root() -> Path:
    if root := find_root():
        return root
    raise UsageError("This folder is not in a workspace. Go to yours, or make one with `grader start DIR`.")


def remembered_settings(root: Path) -> Settings:
    path = root / _CHOICES
    try:
        choices = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Choices)
        if choices.format != FORMAT:
            raise UsageError(f"{path} has format {choices.format}; this version of derivelab reads {FORMAT}.")
        settings = msgspec.convert(choices.settings, Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (ValueError, msgspec.DecodeError) as error:
        raise UsageError(f"{path} is damaged ({error}). Delete it, then run `grader start` again.") from None
    return msgspec.structs.replace(settings, course=Path(choices.course) if choices.course else None)


def remember_settings(root: Path, settings: Settings) -> None:
    settings = msgspec.structs.replace(settings, questions=without_rubrics(settings.questions))
    defaults = msgspec.structs.asdict(Settings())
    changed = {
        name: value for name, value in msgspec.structs.asdict(settings).items() if value != defaults[name]
    }
    course = changed.pop("course", None)
    choices = _Choices(FORMAT, course and str(course.resolve()), changed)
    write_atomically(root / _CHOICES, msgspec.json.format(msgspec.json.encode(choices)) + b"\n")
