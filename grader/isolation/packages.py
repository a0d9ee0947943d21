"""The packages that a worker may import, and the files that it must read to do so."""

import functools
import os
import re
import sys
import sysconfig
from importlib.machinery import PathFinder
from pathlib import Path

from grader.course.libraries import ALWAYS_ALLOWED
from grader.engine import import_path
from grader.errors import UsageError

_MATPLOTLIB_NEEDS = "PIL contourpy cycler dateutil fontTools kiwisolver packaging pyparsing six"
_SYSTEM_FILES = ("/dev/null", "/dev/urandom", "/etc/ld.so.cache", "/etc/localtime", "/usr/share/fonts")


@functools.cache
def importable(extra: tuple[str, ...]) -> list[str]:
    for name in extra:
        if name not in sys.stdlib_module_names and PathFinder.find_spec(name, import_path()) is None:
            raise UsageError(f"The assignment allows {name}, but it is not installed here.")
    return sorted(
        {*ALWAYS_ALLOWED, *_MATPLOTLIB_NEEDS.split(), *(_with_dependencies(extra) if extra else ())}
    )


@functools.cache
def readable(extra: tuple[str, ...]) -> list[str]:
    """Never a whole site-packages folder: the course itself may be installed there."""
    standard = Path(os.__file__).parent
    paths = [path for path in standard.iterdir() if not path.name.endswith("-packages")]
    paths += [Path(entry) for entry in sys.path if Path(entry).name in ("lib-dynload", "DLLs")]
    folders, homes = import_path(), set()
    for name in importable(extra):
        if spec := PathFinder.find_spec(name, folders):
            locations = [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
            paths += locations
            homes.add(locations[0].parent)
    for home in homes:
        paths += home.glob("*.libs")
    if sys.platform == "linux":
        multiarch = sysconfig.get_config_var("MULTIARCH") or "none"
        for folder in {Path(f"/usr/lib/{multiarch}"), Path(f"/lib/{multiarch}"), Path("/usr/lib64")}:
            has_packages = any((path / "site-packages").exists() for path in folder.glob("python3*"))
            paths += _shared_libraries(folder) if has_packages else [folder]
        paths += _shared_libraries(Path(sys.base_prefix, "lib"))
    return sorted({*map(str, paths), *_SYSTEM_FILES})


def _shared_libraries(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.so*") if not path.is_symlink()]


def _with_dependencies(names: tuple[str, ...]) -> set[str]:
    from importlib import metadata

    def canonical(distribution: str) -> str:
        return re.sub(r"[-_.]+", "-", distribution).lower()

    providers = metadata.packages_distributions()
    pending, seen = [item for name in names for item in providers.get(name, [])], set()
    while pending:
        distribution = canonical(pending.pop())
        if distribution not in seen:
            seen.add(distribution)
            found = next(iter(metadata.distributions(name=distribution)), None)
            needs = [
                need for need in (found and found.requires) or [] if "extra" not in need.partition(";")[2]
            ]
            pending += [re.split(r"[^\w.-]", need)[0] for need in needs]
    provided = {name for name, items in providers.items() if seen.intersection(map(canonical, items))}
    return {*names, *filter(str.isidentifier, provided)}
