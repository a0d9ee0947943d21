"""Reading text and writing files."""

import contextlib
import importlib.util
import os
from pathlib import Path

# In order of preference. The two wide ones need a byte-order mark, and the last fits any bytes.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252", "latin_1"]


def decode_text(data: bytes) -> str:
    """The text of a user's file. The library's own ranking can put a misreading above valid UTF-8."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, steps=1, chunk_size=64, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return str(
        min(readings, key=lambda item: min(map(_ENCODINGS.index, item.could_be_from_charset)), default="")
    )


def decode_source(data: bytes) -> str:
    """The text of a file of code. Valid UTF-8 outranks a coding line, which editors leave unchanged."""
    for decode in (bytes.decode, importlib.util.decode_source):
        with contextlib.suppress(SyntaxError, ValueError, LookupError):
            return decode(data)
    return decode_text(data)


def encode_like(text: str, old_text: str, old: bytes) -> bytes:
    """In the file's own encoding, which its editor or its `coding` line expects."""
    fitting = (
        name
        for name in ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
        if old_text.encode(name, "replace") == old
    )
    return text.encode(next(fitting, "utf-8"), "backslashreplace")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_keeping_mode(path: Path, content: bytes) -> None:
    """For a user's own file. One that only its owner may read stays so."""
    mode = path.stat().st_mode if path.is_file() else None
    write_atomically(path, content)
    if mode is not None:
        path.chmod(mode)


def path_from(folder: Path, target: Path, most_steps_up: int = 1) -> str:
    """Relative where the two are near, so that they can be moved or copied together."""
    folder, target = folder.resolve(), target.resolve()
    for steps, base in enumerate([folder, *folder.parents][: most_steps_up + 1]):
        if target.is_relative_to(base):
            return Path("../" * steps, target.relative_to(base)).as_posix()
    return target.as_posix()


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("DERIVELAB_CACHE") or platformdirs.user_cache_path("derivelab")).absolute()
