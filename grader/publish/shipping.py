"""What it takes to run the grader on another machine: its files, its libraries, and a zip of them."""

import io
import re
import stat
import sys
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from grader.course.contents import CONTENTS
from grader.course.data import IN_HANDOUT
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.engine import PACKAGE, engine_files
from grader.errors import UsageError
from grader.learner import study
from grader.settings import Settings
from grader.submission.archives import is_junk

Files = dict[str, bytes]  # by path, with forward slashes
_UNIX = 3
_PARENT = "inherited"
# Those for grading a class stay behind.
_LIBRARIES = (
    *("charset-normalizer", "hypothesis", "matplotlib", "msgspec", "numpy"),
    *("platformdirs", "psutil", "pytest", "tzdata", "watchfiles"),
)
_FOR_DERIVATIONS = ("lark",)


def engine_copy(leaving_out: tuple[str, ...] = ()) -> Files:
    """The engine's files under `grader/`, less those whose paths start so."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in engine_files()}
    return {
        f"grader/{name}": read_unix(path) for name, path in paths.items() if not name.startswith(leaving_out)
    }


def folder_copy(folder: Path, place: str) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {f"{place}/{name}": path.read_bytes() for name, path in paths.items() if not is_junk(name)}


def marking_copy(course: Course, place: str) -> Files:
    """All of a course that marking needs. One that it extends goes inside it, and is named there."""
    files: Files = {}
    for root in reversed(course.layers.roots):
        files |= folder_copy(root / "solutions", f"{place}/solutions")
        files |= folder_copy(root / "tests" / "hidden", f"{place}/tests/hidden")
        if root != course.layers.roots[0]:
            import tomlkit

            contents = tomlkit.parse((root / CONTENTS).read_text(encoding="utf-8-sig"))
            contents["extends"] = _PARENT
            files[f"{place}/{CONTENTS}"] = contents.as_string().encode()
        place += f"/{_PARENT}"
    return files


def data_copy(course: Course, unit: str) -> Files:
    """For a handout: one copy for the student, and one for the checks."""
    return {
        f"{folder}/{name}": path.read_bytes()
        for name, path in course.data_files([unit]).items()
        for folder in ("exercises", f"{IN_HANDOUT}/{unit}")
    }


def read_unix(path: Path) -> bytes:
    """Git on Windows may have changed the line endings, which bash and make do not forgive."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def _declared_versions() -> dict[str, str]:
    """Of derivelab's own dependencies, and those of the study page."""
    lines = "\n".join(metadata.requires("derivelab") or [])
    return dict(re.findall(r"""^([\w.-]+)([^;\n]*)(?:; extra == ['"]web['"])?$""", lines, re.M))


def study_requirements() -> str:
    declared = _declared_versions()
    return "".join(f"{name}{declared.get(name, '')}\n" for name in sorted(study.LIBRARIES.values()))


def requirements(settings: Settings, exercises: Sequence[Exercise]) -> dict[str, str]:
    """By distribution, the versions that the grader accepts; then the libraries that answers may use."""
    declared = _declared_versions()
    has_derivations = any(item.kind == "derivation" for item in exercises)
    needed = [*_LIBRARIES, *_FOR_DERIVATIONS] if has_derivations else _LIBRARIES
    found = {name: declared.get(name, "") for name in needed}
    allowed = {
        name.partition(".")[0]
        for unit in ("", *settings.allowed_by_unit)
        for name in settings.allowed_in(unit)
    }
    libraries = sorted(allowed - sys.stdlib_module_names)
    providers = metadata.packages_distributions() if libraries else {}
    for name in libraries:
        if name not in providers:
            raise UsageError(f"The assignment allows {name}, but it is not installed here.")
        found.setdefault(providers[name][0], "")
    return found


def zipped(files: Files, folder: str = "") -> bytes:
    """The same files always give the same bytes: no date, owner or order of this machine's gets in."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(f"{folder}/{name}" if folder else name)
            info.create_system = _UNIX
            info.external_attr = (stat.S_IFREG | (0o755 if content.startswith(b"#!") else 0o644)) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
