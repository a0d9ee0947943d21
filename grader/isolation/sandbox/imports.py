"""Holding an answer to the library rule, however it asks for a library or function."""

import functools
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from grader.course.libraries import Forbidden, is_standard

_OPERATORS = "add sub mul matmul truediv floordiv mod pow"
_USES = (
    "call getitem setitem iter len bool float int index array neg abs lt le gt ge contains enter mro_entries"
)


class Placeholder:
    """Stands in for something that cannot be had. Holding it is free; using it raises."""

    __all__: list[str] = []

    def __init__(self, kind: type[Exception], text: str) -> None:
        self._kind, self._text = kind, text

    def __getattr__(self, name: str) -> "Placeholder":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise self._kind(self._text)

    def __instancecheck__(self, _: object) -> bool:
        """`isinstance(x, pd.Series)` needs no pandas: without it, nothing is one of its objects."""
        return False if self._kind is Forbidden else self._refuse()

    def __or__(self, other: object) -> object:
        """So its type adds nothing to a union."""
        return other if self._kind is Forbidden else self._refuse()

    __subclasscheck__, __ror__ = __instancecheck__, __or__


for _name in [*_USES.split(), *_OPERATORS.split(), *("r" + name for name in _OPERATORS.split())]:
    setattr(Placeholder, f"__{_name}__", Placeholder._refuse)


@functools.cache
def find_packages(names: tuple[str, ...]) -> dict[str, ModuleSpec | None]:
    """Found beforehand, because the folder that holds them cannot be listed once the worker is confined."""
    return {name: PathFinder.find_spec(name) for name in names if name not in sys.modules}


class ImportFilter:
    """An import finder that lets through only the standard library and the named packages."""

    def __init__(self, importable: Iterable[str]) -> None:
        self._specs = find_packages(tuple(importable))
        self.student_module: Callable[[str], ModuleType | None] = lambda name: None

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or is_standard(name):
            return None
        if name in self._specs:
            return self._specs[name]
        if self.student_module(name) is not None:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        raise Forbidden(name)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.student_module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A student's module has run by the time that it is returned."""


class Bans:
    """Disables functions by swapping their code, so that every alias of them is disabled too."""

    def __init__(self) -> None:
        self._originals: dict[FunctionType, CodeType] = {}

    def set(self, names: Iterable[str]) -> None:
        while self._originals:
            function, code = self._originals.popitem()
            function.__code__ = code
        for name in names:
            refusal = _refusal(name)
            for function in functions_under(name):
                self._originals.setdefault(function, function.__code__)
                function.__code__ = refusal


_FOUND: dict[str, list[FunctionType]] = {}


def functions_under(name: str) -> list[FunctionType]:
    """The Python function of this dotted name, or all of those in the package of this name."""
    if name not in _FOUND:
        import pkgutil

        target = pkgutil.resolve_name(name)
        found: list[Any] = [target]
        if isinstance(target, ModuleType):
            modules = [module for key, module in sys.modules.items() if f"{key}.".startswith(f"{name}.")]
            found = [
                item
                for module in modules
                for item in vars(module).values()
                if f"{getattr(item, '__module__', '')}.".startswith(f"{name}.")
            ]
        found += [member for item in found if isinstance(item, type) for member in vars(item).values()]
        unwrapped = [getattr(item, "__wrapped__", item) for item in found]
        _FOUND[name] = [item for item in unwrapped if isinstance(item, FunctionType) and not item.__closure__]
    return _FOUND[name]


def _refusal(name: str) -> CodeType:
    def refuse(*_: object, **__: object) -> None:
        # This code runs among the banned function's globals, so it can rely only on its constants.
        raise "KIND".__call__("NAME")  # type: ignore[operator]

    swaps: dict[object, object] = {"KIND": lambda text: Forbidden(text), "NAME": name}
    return refuse.__code__.replace(
        co_consts=tuple(swaps.get(item, item) for item in refuse.__code__.co_consts)
    )
