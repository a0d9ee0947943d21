"""Plain data to bytes and back. `decode` is safe on hostile input: it builds data and runs nothing."""

import contextlib
import math
import numbers
from array import array as _array
from collections import deque
from collections.abc import Callable, Iterator, ValuesView
from dataclasses import dataclass, field, is_dataclass
from decimal import Decimal
from types import SimpleNamespace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.random import Generator

from grader.cases.axes import Canvas, is_axes

MAX_DEPTH = 24
MAX_ITEMS = 2_000_000
# Recorded cases hold these tags, so their numbers are fixed.
LIST, TUPLE, DICT, ARRAY, SCALAR, INTEGER, GENERATOR, AXES, CALLABLE, FOREIGN, SEEDED, PAIRS = range(12)

_ATOMS = frozenset({float, bool, type(None)})
_BLOCKS = (ARRAY, SCALAR)
_CONTAINERS: dict[int, Callable] = {LIST: list, TUPLE: tuple, DICT: dict}
_NUMBERS = frozenset({float, int})
# By name, since "q" gives np.longlong, which is as wide as np.int64 but another class.
_DTYPES = {name: np.dtype(name) for name in [np.dtype(code).str for code in "?bhiqBHIQefdFD"]}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_INDEX = np.dtype(np.int64)
_SEQUENCES = (list, tuple)
_LISTS = (list, tuple, range, deque, _array, Iterator, ValuesView)
UNCHANGEABLE = frozenset({int, float, bool, str, type(None)})
_MAX_PAIRS = 1000
_Pair = Annotated[list[list[int]], Meta(min_length=2, max_length=2)]
_Pairs = tuple[Literal[11], Annotated[list[_Pair], Meta(max_length=_MAX_PAIRS)]]
_unpack_pairs = msgspec.msgpack.Decoder(_Pairs).decode
_pack = msgspec.msgpack.Encoder(enc_hook=np.ndarray.tolist).encode
_unpack = msgspec.msgpack.Decoder().decode
# Bound now, since student code shares the process and may patch NumPy.
_ndarray, _generic, _asarray = np.ndarray, np.generic, np.asarray
_complex, _complex128, _float64 = np.complexfloating, np.complex128, np.float64


class WireError(Exception):
    """The bytes are not a value, or the value cannot be sent."""


class TooLarge(Exception):
    pass


@dataclass(frozen=True)
class Foreign:
    """Stands for an object that is not plain data."""

    type_name: str
    # The members of a set, or the fields of a record. No check sees them, but fair credit looks inside.
    contents: tuple[object, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Seeded:
    """An argument that arrives as `np.random.default_rng(seed)`. It is cheaper to send than a generator."""

    seed: int


def encode(value: object, callables: list[Callable] | None = None) -> bytes:
    """Each callable inside `value` is appended to `callables` and sent as its index there."""
    return _pack(_to_tree(value, callables, MAX_DEPTH))


def encode_result(value: object, max_bytes: int) -> bytes:
    """One form for each answer: a subclass, a NumPy scalar or a Fraction counts only as its numbers."""
    if type(value) is list and _are_index_pairs(value, max_bytes):
        return _pack((PAIRS, value))
    return _pack(value if type(value) is float else _result_tree(value, [max_bytes], MAX_DEPTH))


def decode(
    data: bytes, callable_at: Callable[[int], Callable] | None = None, new_axes: Callable[[], Any] = Canvas
) -> Any:
    try:
        return _from_tree(_unpack(data), callable_at, new_axes, MAX_DEPTH)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        raise WireError("malformed value") from error


def decode_as_lists(data: bytes) -> Any:
    """With a list in place of each array and tuple."""
    try:
        return _unpack_pairs(data)[1]
    except (ValueError, msgspec.DecodeError):
        return _as_lists(decode(data))


def _as_lists(value: Any) -> Any:
    if type(value) is _ndarray:
        return value.tolist()
    return list(map(_as_lists, value)) if type(value) in _SEQUENCES else value


def clean(text: str) -> str:
    """Without the lone surrogates that UTF-8 cannot carry."""
    return text.encode(errors="replace").decode()


def _to_tree(value: Any, callables: list[Callable] | None, depth: int) -> object:
    kind = type(value)
    if kind in _ATOMS:
        return value
    if kind is int:
        return value if -(2**63) <= value < 2**63 else [INTEGER, hex(value)]
    if kind is _ndarray and (code := _CODES.get(value.dtype)):
        return [ARRAY, code, value.shape, value.tobytes()]
    if depth == 0:
        raise WireError(f"nested more than {MAX_DEPTH} deep")
    if isinstance(value, _SEQUENCES):
        tag = LIST if isinstance(value, list) else TUPLE
        return [
            tag,
            *[item if type(item) is float else _to_tree(item, callables, depth - 1) for item in value],
        ]
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, _generic) and value.dtype.str in _DTYPES:
        return [SCALAR, value.dtype.str, (), value.tobytes()]
    if isinstance(value, dict):
        return [DICT, *[_to_tree(pair, callables, depth - 1) for pair in value.items()]]
    if kind is Seeded:
        return [SEEDED, int(value.seed)]
    if kind is Generator:
        bits = value.bit_generator
        return [GENERATOR, _to_tree((bits.seed_seq.entropy, generator_state(value)), None, depth - 1)]
    if is_axes(value):
        return [AXES]
    if callables is not None and callable(value):
        callables.append(value)
        return [CALLABLE, len(callables) - 1]
    return [FOREIGN, clean(value.type_name if kind is Foreign else kind.__name__)[:80]]


def _are_index_pairs(value: list[Any], max_bytes: int) -> bool:
    """Such a list, a split into folds for example, has a short form that takes one library call."""
    size = 8 + 8 * len(value)
    for pair in value:
        if type(pair) is not tuple or len(pair) != 2:
            return False
        for item in pair:
            if type(item) is not _ndarray or item.dtype is not _INDEX or item.ndim != 1:
                return False
            size += item.nbytes
    return 0 < len(value) <= _MAX_PAIRS and size <= max_bytes


def _result_tree(value: Any, room: list[int], depth: int) -> object:
    kind = type(value)
    room[0] -= value.nbytes if kind is _ndarray else 8
    if room[0] < 0 or depth == 0:
        raise TooLarge
    if kind is _ndarray:
        if (shape := value.shape) and (code := _CODES.get(value.dtype)):
            return [ARRAY, code, shape, value.tobytes()]
        if value.dtype.char in "gG":
            return _result_tree(value.astype(complex if value.dtype.kind == "c" else float), room, depth - 1)
        return _result_tree(value.tolist(), room, depth - 1)
    if kind is float or kind is _float64:
        return float(value)
    if kind is tuple or kind is list or isinstance(value, _LISTS):
        tree: list[object] = [TUPLE if isinstance(value, tuple) else LIST]
        for item in value:
            tree.append(_result_tree(item, room, depth - 1))
        return tree
    if kind in UNCHANGEABLE:
        return _to_tree(value, None, depth)
    if isinstance(value, dict):
        return [DICT, *[_result_tree(pair, room, depth - 1) for pair in value.items()]]
    if isinstance(value, complex | _complex):
        value = _complex128(value)
    elif isinstance(value, _generic):
        value = float(value) if value.dtype.kind == "f" else value.item()
    elif isinstance(value, numbers.Real | Decimal):
        value = float(value)
    elif hasattr(kind, "__array__"):
        return _result_tree(_asarray(value), room, depth - 1)
    elif kind in (set, frozenset, SimpleNamespace) or is_dataclass(kind):
        # With a copy of the room, since contents that do not fit are only left out.
        with contextlib.suppress(TooLarge):
            items = value if kind in (set, frozenset) else getattr(value, "__dict__", {}).values()
            return [FOREIGN, clean(kind.__name__)[:80], _result_tree(tuple(items), [room[0] // 8], depth - 1)]
    return _to_tree(value, None, depth)


def _from_tree(
    tree: Any, callable_at: Callable[[int], Callable] | None, new_axes: Callable[[], Any], depth: int
) -> Any:
    kind = type(tree)
    if kind is not list:
        if kind in _ATOMS or kind is int or kind is str:
            return tree
        raise ValueError("not a value")
    tag = tree[0]
    if tag in _BLOCKS:
        _, dtype, shape, data = tree
        # An empty array can claim any shape, and reducing it would allocate that much.
        if type(data) is not bytes or len(shape) > MAX_DEPTH or not data and _claims_too_much(shape):
            raise ValueError("not an array")
        array = _ndarray(shape, _DTYPES[dtype], data)
        if array.nbytes != len(data):
            raise ValueError("not an array")
        return array.copy() if tag == ARRAY else array[()]
    if depth == 0:
        raise ValueError("too deep")
    if tag in _CONTAINERS:
        items = tree[1:]
        for at, item in enumerate(items):
            if type(item) not in _NUMBERS:
                items[at] = _from_tree(item, callable_at, new_axes, depth - 1)
        return _CONTAINERS[tag](items)
    if tag == INTEGER:
        return int(tree[1], 16)
    if tag == SEEDED and type(tree[1]) is int:
        return Generator(np.random.PCG64(tree[1]))
    if tag == GENERATOR:
        entropy, state = _from_tree(tree[1], None, Canvas, depth - 1)
        generator = np.random.Generator(np.random.PCG64(entropy))
        set_generator_state(generator, state)
        return generator
    if tag == PAIRS:
        return [tuple(np.array(item, _INDEX) for item in pair) for pair in msgspec.convert(tree, _Pairs)[1]]
    if tag == AXES:
        return new_axes()
    if tag == CALLABLE and callable_at is not None and type(tree[1]) is int:
        return callable_at(tree[1])
    if tag == FOREIGN and type(tree[1]) is str:
        return Foreign(tree[1][:80], tuple(_from_tree(tree[2], None, Canvas, depth - 1) if tree[2:] else ()))
    raise ValueError("unknown tag")


def _claims_too_much(shape: list[int]) -> bool:
    return math.prod(max(int(size), 1) for size in shape) > MAX_ITEMS


def generator_state(generator: Generator) -> str:
    """The state of a `default_rng` generator."""
    state: Any = generator.bit_generator.state
    if state["bit_generator"] != "PCG64":
        raise WireError("only generators made by np.random.default_rng can be passed")
    return (
        f"{state['state']['state']:x} {state['state']['inc']:x} {state['has_uint32']:x} {state['uinteger']:x}"
    )


def set_generator_state(generator: Generator, state: str) -> None:
    position, increment, has_spare, spare = (int(part, 16) for part in str(state).split())
    generator.bit_generator.state = {
        "bit_generator": "PCG64",
        "state": {"state": position, "inc": increment},
        "has_uint32": has_spare,
        "uinteger": spare,
    }


def holds_axes(payload: bytes) -> bool:
    """Whether any of these encoded arguments is a set of axes."""
    return [AXES] in _unpack(payload)
