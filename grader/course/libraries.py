"""The one library rule: what an answer may import and call."""

import sys

from msgspec import Struct

ALWAYS_ALLOWED = ("numpy", "matplotlib", "mpl_toolkits", "pylab")


class Forbidden(ModuleNotFoundError):
    """An answer used a library or function that is not allowed. The text is its name."""


class LibraryRule(Struct, frozen=True):
    extra: tuple[str, ...] = ()  # import names that the assignment allows
    banned: tuple[str, ...] = ()  # dotted names of functions and packages

    def allows(self, module: str) -> bool:
        package = module.partition(".")[0]
        return package in ALWAYS_ALLOWED or package in self.extra or is_standard(package)


def is_standard(package: str) -> bool:
    return package in sys.stdlib_module_names or package.startswith("_sysconfigdata")
