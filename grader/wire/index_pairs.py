"""A short form for a list of pairs of index arrays, such as a split into folds.

It is written and read in one library call, where the general form takes a call for each array.
"""

from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

TAG = 11
_MAX_PAIRS = 1000
_Pair = Annotated[list[list[int]], Meta(min_length=2, max_length=2)]
_Form = tuple[Literal[11], Annotated[list[_Pair], Meta(max_length=_MAX_PAIRS)]]
_ndarray, _INDEX = np.ndarray, np.dtype(np.int64)
_pack = msgspec.msgpack.Encoder(enc_hook=_ndarray.tolist).encode
_unpack = msgspec.msgpack.Decoder(_Form).decode


def pack(value: list[Any], max_bytes: int) -> bytes | None:
    """None unless `to_arrays` would give back exactly this value, and it is within the size."""
    size = 8 + 8 * len(value)
    for pair in value:
        if type(pair) is not tuple or len(pair) != 2:
            return None
        for item in pair:
            if type(item) is not _ndarray or item.dtype is not _INDEX or item.ndim != 1:
                return None
            size += item.nbytes
    return _pack((TAG, value)) if 0 < len(value) <= _MAX_PAIRS and size <= max_bytes else None


def to_arrays(tree: list[Any]) -> list[tuple[np.ndarray, ...]]:
    return [tuple(np.array(item, _INDEX) for item in pair) for pair in msgspec.convert(tree, _Form)[1]]


def to_lists(data: bytes) -> list[list[list[int]]] | None:
    """None if the bytes are not in this form."""
    try:
        return _unpack(data)[1]
    except (ValueError, msgspec.DecodeError):
        return None
