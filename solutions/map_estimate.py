"""Priors and MAP."""


def beta_map(heads: int, tails: int, a: float, b: float) -> float:
    """The MAP estimate of a coin's theta: the mode of its posterior under a Beta(a, b) prior.

    heads and tails are counts, possibly zero; a >= 1 and b >= 1.
    Raise ValueError where the posterior is flat, since it then has no single mode.

    >>> beta_map(7, 3, 2.0, 2.0)
    0.6667
    """
    effective_heads, effective_tails = heads + (a - 1), tails + (b - 1)
    if effective_heads + effective_tails == 0:
        raise ValueError("a flat posterior has no single mode")
    return effective_heads / (effective_heads + effective_tails)
