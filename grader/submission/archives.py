"""Zip files, read in memory: nothing in one is ever written to disk under its own name."""

import io
import re
import stat
import zipfile
from pathlib import Path

from grader.storage import decode_text

_JUNK_FOLDERS = frozenset({"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"})
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_MAX_LISTED = 200_000  # junk included, since listing it takes time too


class Refusal(Exception):
    """Input that is not read. The text completes a sentence that starts with its name."""


def is_junk(path: str) -> bool:
    return any(part.startswith(".") or part in _JUNK_FOLDERS for part in path.split("/"))


def is_zip(start: bytes) -> bool:
    return start[:4] in (b"PK\x03\x04", b"PK\x05\x06")


def open_zip(source: Path | bytes) -> zipfile.ZipFile:
    if isinstance(source, bytes) and source.count(b"PK\x01\x02") > _MAX_LISTED:
        raise Refusal(f"lists more than {_MAX_LISTED} entries, the limit")
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except Exception:
        raise Refusal("is a damaged zip file") from None


def members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The archive's files by readable name, without junk."""
    found = {}
    listed = [(member_name(info).replace("\\", "/"), info) for info in archive.infolist()]
    environments = tuple(
        name.removesuffix("pyvenv.cfg") for name, _ in listed if name.endswith("/pyvenv.cfg")
    )
    for written, info in listed:
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if ".." in parts or (parts and re.match(r"/|[A-Za-z]:", written)):
            raise Refusal(f"has an entry that points outside it ({written[:80]})")
        name = "/".join(parts)
        if not name or written.endswith("/") or is_junk(name) or written.startswith(environments[:20]):
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            raise Refusal(f"has an entry that is a link ({name[:80]})")
        if info.flag_bits & _ENCRYPTED:
            raise Refusal("is encrypted")
        found[name] = info
    return found


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """At most the size that the entry declares, which the caller has checked."""
    # The other methods inflate a whole block at once, whatever size is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("is compressed by a method other than the usual one, deflate")
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except Exception:
        raise Refusal("is a damaged zip file") from None


def member_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_NAME or info.filename.isascii():
        return info.filename
    try:
        # zipfile reads an unflagged name as code page 437, which few machines wrote it in.
        return decode_text(info.orig_filename.encode("cp437"))
    except UnicodeEncodeError:
        return info.filename
