"""Reading text and writing files."""

import os
from pathlib import Path


def decode_text(data: bytes) -> str:
    """The text of a user's file: by its byte-order mark, or else the first of these encodings that fits."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "gb18030", "cp1252"]).unicode_markup or ""


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("DERIVELAB_CACHE") or platformdirs.user_cache_path("derivelab")).absolute()
