"""The bytes of a .cases file: a Recording's map, with a first entry that holds a checksum of the rest."""

import hashlib

import msgspec

from grader.cases.model import Recording

_HEAD = b"\x84\xa8checksum\xc4\x20"
_BODY = len(_HEAD) + 32
# How a file without a checksum starts. It differs from _HEAD in every byte, so damage cannot lead here.
_UNCHECKED_HEAD = b"\x83\xa6format\x01"


def pack(recording: Recording) -> bytes:
    body = msgspec.msgpack.encode(recording)[1:]
    return _HEAD + hashlib.sha256(body).digest() + body


def unpack(data: bytes) -> Recording:
    return msgspec.msgpack.decode(data, type=Recording)


def checked(data: bytes) -> bytes | None:
    """A file's bytes, with a checksum added if it never had one, or None if it is damaged."""
    if data.startswith(_UNCHECKED_HEAD):
        try:
            return pack(unpack(data))
        except (ValueError, msgspec.DecodeError):
            return None
    return data if data[:_BODY] == _HEAD + hashlib.sha256(data[_BODY:]).digest() else None


def fingerprint(data: bytes) -> str:
    return data[len(_HEAD) : _BODY].hex()[:16]


def once_was(damaged: bytes, whole: bytes) -> bool:
    """Whether either the checksum or the cases of a damaged file are still those of a whole one."""
    return whole[len(_HEAD) : _BODY] in damaged or whole[_BODY:] in damaged
