"""The factors by which books scale a loss or a penalty, for n samples."""

from collections.abc import Callable

Factor = Callable[[int], float]
_FACTORS: dict[str, Factor] = {
    "1": lambda n: 1,
    "2": lambda n: 2,
    "1/2": lambda n: 1 / 2,
    "n": lambda n: n,
    "2n": lambda n: 2 * n,
    "n/2": lambda n: n / 2,
    "1/n": lambda n: 1 / n,
    "2/n": lambda n: 2 / n,
    "1/(2n)": lambda n: 1 / (2 * n),
}


def factors(*names: str) -> dict[str, Factor]:
    """Each name with its function of n, as `variants` takes them."""
    if unknown := [name for name in names if name not in _FACTORS]:
        raise ValueError(f"there is no factor {unknown[0]!r}. The factors are {', '.join(_FACTORS)}")
    return {name: _FACTORS[name] for name in names}
