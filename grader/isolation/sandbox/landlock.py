"""Landlock: the kernel's own list of the files that a process may read and write."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_REMOVE_AND_MAKE = 0b1_1111_1111_0000
_SPECIAL_FILES = 1 << 6 | 1 << 9 | 1 << 10 | 1 << 11  # devices, sockets and pipes
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE


def system_call(number: int, *arguments: int | bytes | None) -> int:
    wide = [ctypes.c_long(item) if isinstance(item, int) else item for item in (number, *arguments)]
    result: int = _libc.syscall(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version() -> int:
    """The kernel's Landlock ABI, or 0 where there is none."""
    try:
        return system_call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def reading_rules(paths: Iterable[str]) -> int:
    """A ruleset under which only `paths` can be read, and nothing can be executed."""
    # Moving a file between folders is refused unless every ruleset in force grants it.
    granted = _READ_FILE | _READ_DIR | (_REFER if version() >= 2 else 0)
    return _ruleset(granted | _EXECUTE, granted, paths)


def writing_rules(paths: Iterable[str]) -> int:
    """A ruleset under which only `paths` can be changed."""
    abi = version()
    handled = _WRITE_FILE | _REMOVE_AND_MAKE | (_REFER if abi >= 2 else 0) | (_TRUNCATE if abi >= 3 else 0)
    return _ruleset(handled, handled & ~_SPECIAL_FILES, paths)


def enforce(ruleset: int) -> None:
    system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _ruleset(handled: int, granted: int, paths: Iterable[str]) -> int:
    ruleset = system_call(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for path in paths:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        rights = granted if os.path.isdir(path) else granted & _FILE_RIGHTS  # noqa: PTH112
        system_call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    return ruleset


if sys.platform == "linux":
    _libc = ctypes.CDLL(None, use_errno=True)
    _libc.syscall.restype = ctypes.c_long
