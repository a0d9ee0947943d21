"""The top level of a folder or a zip, with the files under each name read only when asked for."""

import functools
import os
import stat
import unicodedata
import zipfile
from collections.abc import Collection
from pathlib import Path

from grader.errors import GraderError, UsageError
from grader.messages import say
from grader.submission.archives import Refusal, is_junk, member_name, open_zip, read_member
from grader.submission.intake import Files, Listed, paths_under, readable_name


class FolderListing:
    def __init__(self, root: Path, ignored: Collection[Path]) -> None:
        self._ignored = ignored
        self._paths = {
            _composed(readable_name(path.name)): path
            for path in root.resolve().iterdir()
            if not _is_clutter(path.name) and path not in ignored
        }
        self.is_folder = {name: stat.S_ISDIR(path.lstat().st_mode) for name, path in self._paths.items()}

    def inside(self, name: str) -> "FolderListing":
        return FolderListing(self._paths[name], self._ignored)

    def files(self, name: str, files: Files) -> list[Listed]:
        """A file is listed under the empty name. What is refused is noted in `files`."""
        path = self._paths[name]
        if self.is_folder[name]:
            found = paths_under(path, files)
        elif stat.S_ISREG(path.lstat().st_mode):
            found = [("", path)]
        else:
            files.refusals.append(say("link", name=name))
            found = []
        return [(inner, item.stat().st_size, item.read_bytes) for inner, item in found]


class ZipListing:
    def __init__(self, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], depth: int = 0) -> None:
        self._archive, self._depth = archive, depth
        self._members: dict[str, list[zipfile.ZipInfo]] = {}
        self.is_folder: dict[str, bool] = {}
        for info in members:
            parts = _parts(info)
            if len(parts) > depth and not any(map(_is_clutter, parts[: depth + 1])):
                self._members.setdefault(parts[depth], []).append(info)
                self.is_folder[parts[depth]] = len(parts) > depth + 1 or info.filename.endswith(("/", "\\"))

    def inside(self, name: str) -> "ZipListing":
        return ZipListing(self._archive, self._members[name], self._depth + 1)

    def files(self, name: str, files: Files) -> list[Listed]:
        found: list[Listed] = []
        for info in self._members[name]:
            parts = _parts(info)[self._depth + 1 :]
            inner = "/".join(parts)
            if ".." in (name, *parts) or stat.S_ISLNK(info.external_attr >> 16):
                files.refusals.append(f"{inner or name} is a link or points elsewhere, so it was not read.")
            elif not info.filename.endswith(("/", "\\")) and not is_junk(inner):
                found.append((inner, info.file_size, functools.partial(self._read, info)))
        return found

    def _read(self, info: zipfile.ZipInfo) -> bytes:
        try:
            return read_member(self._archive, info)
        except Refusal:
            # The student did not make this zip, so it must not cost them marks.
            raise GraderError(f"the download is damaged at {member_name(info)}") from None


Listing = FolderListing | ZipListing


def open_download(path: Path) -> zipfile.ZipFile:
    if not os.path.isfile(path):  # noqa: PTH113  (unlike Path.is_file, it never raises)
        raise UsageError(f"There is no folder or zip {path}.")
    try:
        archive = open_zip(path)
    except Refusal:
        raise UsageError(
            f"{path} is neither a folder nor a whole zip file. For one submission, use `grader grade`."
        ) from None
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(info.flag_bits & 1 or info.compress_type not in usual for info in archive.infolist()):
        archive.close()
        raise UsageError(
            f"{path} is encrypted or compressed in an unusual way. Unpack it, and grade the folder."
        )
    return archive


def _parts(info: zipfile.ZipInfo) -> list[str]:
    return [
        part for part in _composed(member_name(info)).replace("\\", "/").split("/") if part not in ("", ".")
    ]


def _composed(name: str) -> str:
    """macOS writes é as two characters."""
    return unicodedata.normalize("NFC", name)


def _is_clutter(name: str) -> bool:
    if "_assignsubmission_" in name:
        # A student with one name is often given "." for the other.
        return name.startswith("._") and not name[2].isdigit()
    return (is_junk(name) and name != "..") or name.lower() in ("thumbs.db", "desktop.ini")
