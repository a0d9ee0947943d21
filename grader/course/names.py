"""The one name scanner: which global names a piece of code binds and uses."""

import dis
from dataclasses import dataclass, field
from types import CodeType

_LOADS = frozenset(dis.opmap.get(name) for name in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"))
_LOAD_GLOBAL, _STORE_NAME, _STORE_GLOBAL, _EXTENDED = (
    dis.opmap[name] for name in ("LOAD_GLOBAL", "STORE_NAME", "STORE_GLOBAL", "EXTENDED_ARG")
)


@dataclass
class Names:
    binds: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    rebinds: set[str] = field(default_factory=set)  # through `global`, once a function in it is called


def scan(code: CodeType) -> Names:
    """Bytecode tells a global name from a local one or an attribute, as the syntax tree does not."""
    names, extension = Names(), 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        argument = extension | low_byte
        extension = argument << 8 if operation == _EXTENDED else 0
        if operation == _LOAD_GLOBAL:
            names.uses.add(code.co_names[argument >> 1])
        elif operation in _LOADS:
            names.uses.add(code.co_names[argument])
        elif operation == _STORE_NAME:
            names.binds.add(code.co_names[argument])
        elif operation == _STORE_GLOBAL:
            (names.binds if code.co_name == "<module>" else names.rebinds).add(code.co_names[argument])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = scan(constant)
            names.uses |= inner.uses
            names.rebinds |= inner.rebinds
    return names
