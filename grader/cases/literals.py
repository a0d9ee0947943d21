"""Values as text: exact code to paste, or a short form to read."""

import math
from typing import Any

import numpy as np

from grader.cases.axes import is_axes
from grader.cases.values import Foreign

_SHOWN_CHARACTERS = 600
_SHOWN_ITEMS = 40


def as_code(value: Any) -> str:
    """An expression that gives exactly this value, once NumPy is imported as np."""
    if isinstance(value, np.generic):
        return as_code(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, np.ndarray):
        if value.size == 0:
            return f"np.zeros({value.shape}, {'float' if value.dtype.kind == 'f' else 'int'})"
        if value.dtype == np.float64 and np.isfinite(value).all():
            return f"np.array({value.tolist()})"  # as below, but far quicker
        return f"np.array({as_code(value.tolist())})"
    if isinstance(value, list | tuple):
        return _bracketed(value, [as_code(item) for item in value])
    if isinstance(value, np.random.Generator):
        return f"np.random.default_rng({value.bit_generator.seed_seq.entropy})"  # type: ignore[attr-defined]
    if is_axes(value):
        return "plt.gca()"
    if isinstance(value, Foreign):
        return f"<{value.type_name} object>"
    return getattr(value, "__name__", None) or repr(value)


def as_text(value: Any, digits: int = 8) -> str:
    text = _rounded(value, digits)
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + " ..."


def _rounded(value: Any, digits: int) -> str:
    if isinstance(value, np.generic | np.ndarray) and value.ndim < 2:
        value = value.tolist()
    if isinstance(value, float):
        # Large numbers keep some decimals: data near 1e8 may differ only there.
        return repr(
            round(value, 4) if 1e4 < abs(value) < 1e13 and digits < 17 else float(f"{value:.{digits}g}")
        )
    if isinstance(value, int) and value.bit_length() > 1000:
        return "an integer of more than 300 digits"
    if isinstance(value, list | tuple | np.ndarray):
        items = [_rounded(item, digits) for item in value[:_SHOWN_ITEMS]]
        if len(value) > _SHOWN_ITEMS:
            items.append("...")
        return "[" + ",\n ".join(items) + "]" if isinstance(value, np.ndarray) else _bracketed(value, items)
    if isinstance(value, dict):
        pairs = [f"{_rounded(key, digits)}: {_rounded(item, digits)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    return as_code(value)


def _bracketed(sequence: list | tuple, items: list[str]) -> str:
    if isinstance(sequence, list):
        return f"[{', '.join(items)}]"
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
