"""Finding a course's data file by the path that it had on the student's own machine."""

import builtins
import io
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


def open_by_any_path(names: Sequence[str], scratch: str) -> None:
    """Where a path cannot be read but ends in one of the `names`, the copy in `scratch` is read instead."""
    # Capitals do not count on the systems that most students have.
    copies = {f"/{name.lower()}": f"{scratch}/{name}" for name in sorted(names, key=len, reverse=True)}

    def copy_of(file: object) -> str | None:
        if not isinstance(file, str | os.PathLike):
            return None
        path = "/" + os.fsdecode(file).replace("\\", "/").lower()
        return next((copy for ending, copy in copies.items() if path.endswith(ending)), None)

    def forgiving(plain_open: Callable) -> Callable:
        def open(file: object, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
            try:
                return plain_open(file, mode, *arguments, **keywords)
            except OSError:
                if set(mode) & set("wax+") or not (copy := copy_of(file)):
                    raise
            return plain_open(copy, mode, *arguments, **keywords)

        return open

    # loadtxt and genfromtxt look for a file before they open it, in a function of NumPy's own.
    for module in filter(None, (builtins, io, getattr(np.lib, "_datasource", None))):
        vars(module)["open"] = forgiving(module.open)
