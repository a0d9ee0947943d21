"""The calls of a check that are sent together, and their outcomes compared all at once."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.testing.comparison import allowance, part_scales
from grader.testing.trial import Call
from grader.wire.messages import Outcome
from grader.wire.values import decode, encode

_FLOAT_BYTES = 8


class Batch:
    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls
        self.payloads = [call.payload for call in calls]
        self._values = [call.expected.value if call.expected else b"" for call in calls]
        self._joined = b"".join(self._values)

    def plainly_right(self, outcomes: Sequence[Outcome]) -> list[bool]:
        """For each call, whether it gave the expected value in the expected form.

        False is no verdict: a list in place of an array, say, is for the strict comparison to judge.
        """
        right = [
            0 < len(value) == len(outcome.value) and outcome.error is None
            for value, outcome in zip(self._values, outcomes, strict=True)
        ]
        # One of another length is already ruled out. The expected bytes hold its place.
        got = b"".join([outcomes[at].value if fits else self._values[at] for at, fits in enumerate(right)])
        if got != self._joined:
            for position in self._key.departures(got):
                right[position] = False
        return right

    @functools.cached_property
    def _key(self) -> "_Key":
        return _Key(self.calls, self._values, self._joined)


class _Key:
    """The expected values' bytes, end to end. Floats may differ within their tolerance, and nothing else."""

    def __init__(self, calls: list[Call], values: list[bytes], joined: bytes) -> None:
        self._bytes = np.frombuffer(joined, np.uint8)
        self._ends = np.cumsum([len(value) for value in values])
        blocks = [
            (*block, call.rtol)
            for call, value, end in zip(calls, values, self._ends.tolist(), strict=True)
            if value
            for block in _float_blocks(decode(value), end, call.scale)
        ]
        ends, counts, is_single, scales, rtols = np.array(blocks, float).reshape(-1, 5).T
        ends, counts = ends.astype(int), counts.astype(int)
        totals = counts.cumsum()
        behind = np.repeat(totals, counts) - np.arange(counts.sum())  # floats from each to its block's end
        self._offsets = np.repeat(ends, counts) - _FLOAT_BYTES * behind
        self._is_single = np.repeat(is_single > 0, counts)
        self._expected = self._floats(joined)
        sizes = np.abs(self._expected)
        scales = np.maximum(scales, np.maximum.reduceat(sizes, totals - counts))
        allowed = allowance(sizes, np.repeat(scales, counts), np.repeat(rtols, counts))
        # An infinity would allow anything, so its block is left to the strict comparison.
        self._allowed = np.where(np.isfinite(allowed), allowed, -1.0)
        self._is_fixed = np.ones(len(joined), bool)
        self._is_fixed[self._offsets[:, None] + np.arange(_FLOAT_BYTES)] = False

    def departures(self, got: bytes) -> list[int]:
        """The positions of the calls that differ by more than that."""
        altered = np.flatnonzero((np.frombuffer(got, np.uint8) != self._bytes) & self._is_fixed)
        far = self._offsets[~(np.abs(self._floats(got) - self._expected) <= self._allowed)]
        return list(set(np.searchsorted(self._ends, np.concatenate([altered, far]), "right").tolist()))

    def _floats(self, data: bytes) -> np.ndarray:
        at_each_byte = np.ndarray(max(len(data) - _FLOAT_BYTES + 1, 0), "<f8", data, strides=(1,))
        floats = at_each_byte[self._offsets]
        # MessagePack writes a lone float big-endian.
        return np.where(self._is_single, floats.byteswap(), floats)


def _float_blocks(value: Any, end: int, scale: Any) -> list[tuple[int, int, bool, float]]:
    """(end, count, is a lone float, scale) for each run of floats in a value that stops at `end`."""
    parts = value if type(value) is tuple else (value,)
    blocks = []
    for part, own_scale in zip(reversed(parts), reversed(part_scales(scale, len(parts))), strict=True):
        if type(part) is float:
            blocks.append((end, 1, True, own_scale))
        elif type(part) is np.ndarray and part.dtype == "<f8" and part.size:
            blocks.append((end, part.size, False, own_scale))
        end -= len(encode(part)) if len(parts) > 1 else 0
    return blocks
