"""A class's work, sorted into one entry per student."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.errors import UsageError
from grader.lms.listings import FolderListing, Listing, ZipListing, open_download
from grader.lms.model import Label
from grader.lms.people import Person
from grader.lms.systems import SYSTEMS
from grader.settings import Limits
from grader.submission.intake import Files, Listed

_PAPERWORK = re.compile(r"\.(csv|tsv|toml|xlsx?|ods)$|^readme(\.\w+)?$|^\.\.$", re.IGNORECASE)
_EXTENSION = re.compile(r"(?<=.)(\.(py|ipynb|tar))?\.[^.]*$", re.IGNORECASE)
_RECEIPT_KB = 256


class Entry(Struct):
    person: Person
    names: tuple[tuple[str, str], ...] = ()  # each of its names in the download, and the student's own for it
    other_attempts: tuple[datetime, ...] = ()


@dataclass
class Download:
    source: str  # an LMS's name, or "plain"
    entries: list[Entry]
    strays: list[str]  # names that are nobody's
    _listing: Listing

    def files(self, entry: Entry, limits: Limits) -> Files:
        files = Files(limits)
        listed: dict[str, Listed] = {}
        for name, own_name in entry.names:
            for inner, size, read in self._listing.files(name, files):
                wanted = unique = inner or own_name or name
                copy = 1
                while unique in listed:
                    copy += 1
                    unique = re.sub(r"(\.\w+)?$", rf" ({copy})\1", wanted, count=1)
                listed[unique] = (unique, size, read)
        files.add_all(listed.values())
        return files


@contextlib.contextmanager
def read_download(
    path: Path, source: str | None = None, ignored: Collection[Path] = (), units: Collection[str] = ()
) -> Iterator[Download]:
    """`source` is recognised when None. Files named after `units` tell a student's folder from a class's."""
    with contextlib.ExitStack() as stack:
        listing: Listing
        if path.is_dir():
            listing = FolderListing(path, {item.resolve() for item in ignored})
        else:
            listing = ZipListing(stack.enter_context(open_download(path)))
        download = _sort(listing, source)
        while inner := _unwrapped(download, listing, source, units):
            download, listing = inner, inner._listing
        if not download.entries:
            kind = f" named as {source.title()} names them" if source in SYSTEMS else ""
            raise UsageError(f"{path} holds no submissions{kind}.")
        yield download


def _unwrapped(
    outer: Download, listing: Listing, source: str | None, units: Collection[str]
) -> Download | None:
    """The class inside a lone folder, as zipping or unzipping a download leaves it."""
    if list(listing.is_folder.values()) != [True] or (outer.source != "plain" and outer.entries):
        return None
    inner = _sort(listing.inside(next(iter(listing.is_folder))), source)
    if inner.source == "plain":
        stems = {PurePosixPath(name).stem.lower() for name in inner._listing.is_folder}
        if len(inner.entries) < 2 or not stems.isdisjoint(units):
            return None
    return inner


def _sort(listing: Listing, source: str | None) -> Download:
    def read_receipt(name: str) -> bytes:
        found = listing.files(name, Files(Limits()))
        return b"".join(read() for _, size, read in found[:1] if size <= _RECEIPT_KB << 10)

    names = sorted(listing.is_folder)
    work = [
        name for name in names if not _PAPERWORK.search(name) or (listing.is_folder[name] and name != "..")
    ]
    for system, lms in SYSTEMS.items():
        if source in (None, system):
            labels = lms.labels(names, read_receipt)
            if source or (labels and len(labels) >= len(set(work) - labels.keys())):
                break
    else:
        system = "plain"
        labels = {
            name: Label(Person(name if listing.is_folder[name] else _EXTENSION.sub("", name)), name)
            for name in work
        }
    by_student = defaultdict(list)
    for name, label in labels.items():
        by_student[label.person.id].append((name, label))
    entries = [_entry(labelled) for labelled in by_student.values()]
    return Download(system, entries, [name for name in names if name not in labels], listing)


def _entry(labelled: list[tuple[str, Label]]) -> Entry:
    """The last attempt that has files."""
    with_files = [label.person for _, label in labelled if label.file is not None]
    everyone = [label.person for _, label in labelled]
    person = max(
        with_files or everyone, key=lambda item: (item.handed_in or datetime.min, bool(item.flagged_late))
    )
    names = tuple(
        (name, label.file)
        for name, label in labelled
        if label.file is not None and label.person.handed_in == person.handed_in
    )
    others = {item.handed_in for item in with_files if item.handed_in and item.handed_in != person.handed_in}
    return Entry(person, names, tuple(sorted(others)))
