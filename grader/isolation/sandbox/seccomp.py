"""A seccomp allow-list for what Landlock leaves open: sockets, signals, new processes, file metadata."""

import ctypes
import errno
import functools
import os
import struct
import sys

from grader.isolation.sandbox.landlock import system_call
from grader.isolation.sandbox.system_calls import HARMLESS, SPECIAL

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_NUMBER_OFFSET, _ARCHITECTURE_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16
_ALL_BITS = 0xFFFFFFFF
_CLONE_FILES, _CLONE_VFORK, _CLONE_THREAD = 0x400, 0x4000, 0x10000
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_CAP_DAC_READ_SEARCH = 1 << 2

Instruction = tuple[int, int, int, int]


def available() -> bool:
    """Whether there is a filter for this machine. Only `enforce` shows whether the kernel takes it."""
    return sys.platform == "linux" and sys.maxsize >= 2**32 and os.uname().machine in _ARCHITECTURES


def give_up_privileges() -> None:
    """Die with the parent, and keep of root's powers only that of reading past file modes."""
    _call("prctl", _PR_SET_PDEATHSIG, 9, 0, 0, 0)
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    header, held = struct.pack("Ii", 0x20080522, 0), ctypes.create_string_buffer(24)
    _call("capget", header, ctypes.addressof(held))
    # Under sudo, Python itself may lie in another user's private folder. Landlock still applies.
    kept = struct.unpack_from("I", held)[0] & _CAP_DAC_READ_SEARCH
    _call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def enforce() -> None:
    code = program()
    buffer = ctypes.create_string_buffer(code)
    _call("prctl", _PR_SET_SECCOMP, 2, struct.pack("HP", len(code) // 8, ctypes.addressof(buffer)), 0, 0)


@functools.cache
def program() -> bytes:
    column, architecture = _ARCHITECTURES[os.uname().machine]
    deny: Instruction = (_RETURN, 0, 0, _FAIL | errno.EPERM)
    allow: Instruction = (_RETURN, 0, 0, _ALLOW)
    code = [(_LOAD, 0, 0, _ARCHITECTURE_OFFSET), (_IF_EQUAL, 1, 0, architecture), deny]
    code.append((_LOAD, 0, 0, _NUMBER_OFFSET))

    def only_if(argument: int, mask: int, values: list[int]) -> list[Instruction]:
        tests = [(_IF_EQUAL, len(values) - at, 0, value) for at, value in enumerate(values)]
        return [(_LOAD, 0, 0, _ARGUMENTS_OFFSET + 8 * argument), (_AND, 0, 0, mask), *tests, deny, allow]

    # Before its third version, Landlock let a read-only open truncate the file.
    modes = [os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC]
    rules = {
        "open": only_if(1, os.O_ACCMODE | os.O_TRUNC, modes),
        "openat": only_if(2, os.O_ACCMODE | os.O_TRUNC, modes),
        # Only ordinary threads: they can be stopped, and hide no open files.
        "clone": only_if(0, _CLONE_THREAD | _CLONE_FILES | _CLONE_VFORK, [_CLONE_THREAD | _CLONE_FILES]),
        # Its flags cannot be inspected; told that it does not exist, the C library uses clone.
        "clone3": [(_RETURN, 0, 0, _FAIL | errno.ENOSYS)],
        # Duplicating and flags, but no locks or signal owners.
        "fcntl": only_if(1, _ALL_BITS, [0, 1, 2, 3, 4, 1030]),
        # TCGETS, FIONBIO, FIONCLEX and FIOCLEX.
        "ioctl": only_if(1, _ALL_BITS, [0x5401, 0x5421, 0x5450, 0x5451]),
        # Its own limits, but for RLIMIT_CPU, which is 0: lowering that would pass for a kill from outside.
        "prlimit64": [
            (_LOAD, 0, 0, _ARGUMENTS_OFFSET + 8),
            (_IF_EQUAL, 0, 1, 0),
            deny,
            *only_if(0, _ALL_BITS, [0]),
        ],
    }
    for name, rule in rules.items():
        if (number := SPECIAL[name][column]) is not None:
            code += [(_IF_EQUAL, 0, len(rule), number), *rule]
    harmless = [number for numbers in HARMLESS.values() if (number := numbers[column]) is not None]
    code += [(_IF_EQUAL, len(harmless) - at, 0, number) for at, number in enumerate(harmless)]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in [*code, deny, allow])


def _call(name: str, *arguments: int | bytes) -> int:
    number = SPECIAL[name][_ARCHITECTURES[os.uname().machine][0]]
    assert number is not None
    return system_call(number, *arguments)
