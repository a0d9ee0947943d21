"""A student's modules, run one statement at a time so that a bad one costs only what needs it."""

import builtins
import marshal
import os
import sys
from collections.abc import Callable, Sequence
from types import FunctionType, ModuleType
from typing import Any

from grader.cases.calls import Error, Unavailable, describe_error
from grader.course.libraries import Forbidden, LibraryRule, is_standard
from grader.isolation.sandbox.imports import Placeholder
from grader.isolation.wire import Load, Module, Step

_MAX_ERRORS = 100


class Program:
    def __init__(self, load: Load, rule: LibraryRule, report_progress: Callable[[int], None]) -> None:
        self.labels = frozenset(load.labels)
        self.errors: dict[int, Error] = {}
        self._sources = load.modules
        self._guarded = set(load.guarded)
        self._rule = rule
        self._report_progress = report_progress
        self._loaded: dict[str, ModuleType] = {}
        self._builtins = {**vars(builtins), "__import__": self._import, "display": print}

    def load(self) -> dict[str, Any]:
        """Each exercise's function, by name."""
        functions = {}
        for source in self._sources:
            for name in source.functions:
                missing = Placeholder(Unavailable, f"{name} is not defined once {source.path} has run")
                functions[name] = vars(self._module(source)).get(name, missing)
        return functions

    def scope(self, function: str) -> dict[str, Any]:
        """A copy of the global names of the module that an exercise's function is taken from."""
        source = next(item for item in self._sources if function in item.functions)
        return dict(vars(self._module(source)))

    def replace(self, name: str, old: object, new: Callable) -> None:
        """Rebind an exercise's function wherever the student's code can look it up."""
        for module in self._loaded.values():
            namespace = vars(module)
            aliases = [key for key, value in namespace.items() if value is old]
            namespace.update(dict.fromkeys([name, *aliases], new))
        if type(old) is FunctionType and not old.__closure__:
            # It may also be held as a default argument, in a table or by a partial.
            old.__code__, old.__defaults__, old.__kwdefaults__ = _forward.__code__, None, {"_target": new}

    def find(self, name: str, importer: str = "") -> ModuleType | None:
        """The student's module of this name; of several, the nearest to the importing file."""
        if named := self._named(name, importer):
            return self._module(max(named, key=lambda item: len(os.path.commonprefix([item.path, importer]))))
        if not name or any(name in item.path.split("/")[:-1] for item in self._sources):
            return self._new_module(name, importer)
        return None

    def _named(self, name: str, importer: str) -> list[Module]:
        return [item for item in self._sources if item.name == name and item.path != importer]

    def _new_module(self, name: str, path: str) -> ModuleType:
        def submodule(attribute: str) -> ModuleType:
            found = self.find(attribute, path)
            if found is None:
                raise AttributeError(f"{path} has no {attribute!r}")
            return found

        module = ModuleType(name)
        vars(module).update(__builtins__=self._builtins, __getattr__=submodule, __source__=path)
        module.__file__ = os.path.abspath(path.rpartition("/")[2])  # noqa: PTH100
        return module

    def _module(self, source: Module) -> ModuleType:
        if source.path not in self._loaded:
            module = self._new_module(f"submitted_{len(self._loaded)}", source.path)
            self._loaded[source.path] = sys.modules[module.__name__] = module
            self._run_module(source, vars(module))
        return self._loaded[source.path]

    def _run_module(self, source: Module, namespace: dict[str, Any]) -> None:
        """A notebook's cells may have been run in any order, and its experiments reuse names."""
        originals = {name: self._builtins[name] for name in source.reused_names if name in self._builtins}
        early = []
        for step in source.steps:
            before = {name: namespace[name] for name in source.functions if name in namespace}
            error = self._run(step, namespace)
            if error and error.kind in ("NameError", "AttributeError"):
                early.append(step)
            elif error or step.problem:
                self._stand_in(step, error, namespace)
            # Neither `accuracy = accuracy(y, guess)` nor `from stubs import *` costs the function.
            for name, old in before.items():
                if name not in step.binds or not callable(namespace.get(name)):
                    namespace[name] = old
            originals |= {
                name: namespace[name] for name in source.reused_names if _is_code(namespace.get(name))
            }
        namespace.update(
            {name: code for name, code in originals.items() if not _is_code(namespace.get(name))}
        )
        for step in early:
            if not namespace.keys() >= set(step.binds) and (error := self._run(step, namespace)):
                self._stand_in(step, error, namespace)

    def _run(self, step: Step, namespace: dict[str, Any]) -> Error | None:
        if step.problem:
            return None
        self.errors.pop(step.number, None)
        try:
            self._report_progress(step.number)
            exec(marshal.loads(step.code), namespace)
        except BaseException as raised:
            error = describe_error(raised, self.labels)
            if len(self.errors) < _MAX_ERRORS:
                self.errors[step.number] = error
            return error
        return None

    def _stand_in(self, step: Step, error: Error | None, namespace: dict[str, Any]) -> None:
        """Make each name that the step failed to bind say why, when it is used."""
        kind: type[Exception] = Unavailable
        problem = f"raised {error.name}: {error.text}" if error else step.problem
        if error and error.cause == "forbidden":
            kind, problem = Forbidden, error.text
        for name in step.binds:
            if name not in namespace and name not in self._builtins:
                text = (
                    problem if kind is Forbidden else f"{name} is not defined, because {step.place} {problem}"
                )
                namespace[name] = Placeholder(kind, text)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        top = name.partition(".")[0]
        importer = (globals or {}).get("__source__", "")
        # As in Python, the student's statistics.py hides a standard module that is not yet loaded.
        is_hidden = is_standard(top) and top not in sys.modules and self._named(top, importer)
        if level == 0 and self._rule.allows(top) and not is_hidden:
            return builtins.__import__(name, None, None, fromlist, 0)
        if (module := self.find(name.rpartition(".")[2], importer)) is not None:
            return module if fromlist else self.find(top, importer) or self._new_module(top, importer)
        frame = sys._getframe(1)
        if (frame.f_code.co_filename, frame.f_lineno) in self._guarded:
            raise Forbidden(top)
        return Placeholder(Forbidden, top)


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _forward(*arguments: object, _target: Callable, **keywords: object) -> object:
    return _target(*arguments, **keywords)
