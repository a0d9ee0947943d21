"""Reading text and writing files."""

import os
from pathlib import Path

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]


def decode_text(data: bytes) -> str | None:
    """The text in a user's file, or None if it holds none."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    return None if match is None else str(match)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
