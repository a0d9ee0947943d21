"""A class's work, sorted into one entry per student."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.listings import FolderListing, Listing, ZipListing, open_download
from grader.classroom.lms.matching import match
from grader.classroom.lms.model import Label
from grader.classroom.lms.people import Person
from grader.errors import UsageError
from grader.settings import Limits
from grader.submission.intake import Files, Listed

_PAPERWORK = re.compile(r"\.(csv|tsv|toml|xlsx?|ods)$|^readme(\.\w+)?$|^\.\.$", re.IGNORECASE)
_EXTENSION = re.compile(r"(?<=.)(\.(py|ipynb|tar))?\.[^.]*$", re.IGNORECASE)
_WRAPPER = re.compile("submissions", re.IGNORECASE)
_RECEIPT_KB = 256
_MAX_WRAPPERS = 3


class Entry(Struct):
    person: Person
    names: tuple[tuple[str, str], ...] = ()  # each of its names in the download, and the student's own for it
    earlier_files: tuple[tuple[datetime, str], ...] = ()  # of the attempts that are not graded
    feedback_name: str = ""  # these two are as in Label, and are the first file's
    upload: str = ""


@dataclass
class Download:
    source: str  # an LMS's name, or "plain"
    entries: list[Entry]
    strays: list[str]  # names that are nobody's
    _listing: Listing
    path: str = ""

    @property
    def warnings(self) -> list[str]:
        warnings = [
            f"{entry.person.aliases[0]} is the id of {entry.person.name}, but also of another name in the "
            "download. Their work was graded apart."
            for entry in self.entries
            if entry.person.aliases
        ]
        if self._may_hide_a_class():
            cure = "give that folder or zip itself" if self.source == "plain" else "add --from plain"
            owner = self.entries[0].person.label
            warnings.append(
                f"All the work was taken to be one student's, {owner}. If it is a whole class's, {cure}."
            )
        return warnings + [f"{name} is nobody's submission, so it was not graded." for name in self.strays]

    def _may_hide_a_class(self) -> bool:
        """Whether all the work went to one student, in a way that a class could be mistaken for."""
        if len(self.entries) != 1:
            return False
        names = [name for name, _ in self.entries[0].names]
        if self.source == "plain":
            return any(self._listing.is_folder[name] or name.lower().endswith(".zip") for name in names)
        return self.source == "canvas" and len(names) > 1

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
    path: Path,
    source: str | None = None,
    ignored: Collection[Path] = (),
    units: Collection[str] = (),
    roster: Sequence[Person] = (),
) -> Iterator[Download]:
    """`source` is recognised when None. `units` and `roster` tell a student's folder from a class's."""
    with contextlib.ExitStack() as stack:
        listing: Listing
        if path.is_dir():
            listing = FolderListing(path, {item.resolve() for item in ignored})
        else:
            archive = stack.enter_context(open_download(path))
            listing = ZipListing(archive, archive.infolist())
        download = _unwrapped(_sort(listing, source, roster), source, units, roster)
        if not download.entries:
            kind = f" named as {source.title()} names them" if source in SYSTEMS else ""
            raise UsageError(f"{path} holds no submissions{kind}.")
        download.path = str(path.resolve())
        yield download


def _unwrapped(
    outer: Download, source: str | None, units: Collection[str], roster: Sequence[Person], depth: int = 0
) -> Download:
    """The class inside a lone folder, as zipping or unzipping a download leaves it, or else `outer`."""

    def is_on_roster(download: Download) -> bool:
        return any(item.found for item in match([entry.person for entry in download.entries], roster))

    listing = outer._listing
    name, *others = _work(listing) or [""]
    if others or not listing.is_folder.get(name) or (outer.source != "plain" and outer.entries):
        return outer
    if depth == _MAX_WRAPPERS or is_on_roster(outer):
        return outer
    inner = _unwrapped(_sort(listing.inside(name), source, roster), source, units, roster, depth + 1)
    if inner.source == "plain" and not is_on_roster(inner):
        stems = {PurePosixPath(item).stem.lower() for item in inner._listing.is_folder}
        is_one_students = not stems.isdisjoint([*units, "exercises"])
        if is_one_students or len(inner.entries) < (1 if _WRAPPER.search(name) else 2):
            return outer
    inner.strays += [item for item in outer.strays if item != name]
    return inner


def _work(listing: Listing) -> list[str]:
    """The names that could be a student's."""
    return [
        name
        for name, is_folder in sorted(listing.is_folder.items())
        if not _PAPERWORK.search(name) or (is_folder and name != "..")
    ]


def _fits(labels: dict[str, Label], work: list[str]) -> bool:
    """An id with several names is none: a_2027_03_01.py and b_2027_03_01.py only look like Canvas's."""
    names = defaultdict(set)
    for label in labels.values():
        names[label.person.id].add(label.person.name)
    sound = {name for name, label in labels.items() if len(names[label.person.id]) == 1}
    return bool(sound) and len(sound) >= len(set(work) - sound)


def _sort(listing: Listing, source: str | None, roster: Sequence[Person]) -> Download:
    def read_receipt(name: str) -> bytes:
        found = listing.files(name, Files(Limits()))
        return b"".join(read() for _, size, read in found[:1] if size <= _RECEIPT_KB << 10)

    names, work = sorted(listing.is_folder), _work(listing)
    for system, lms in SYSTEMS.items():
        if source in (None, system):
            labels = lms.labels(names, read_receipt, {person.group for person in roster if person.group})
            if source or _fits(labels, work):
                break
    else:
        system = "plain"
        labels = {
            name: Label(Person(name if listing.is_folder[name] else _EXTENSION.sub("", name)), name)
            for name in work
        }
    by_student = defaultdict(list)
    for name, label in labels.items():
        by_student[label.person.id, label.person.name].append((name, label))
    entries = [_entry(labelled) for labelled in by_student.values()]
    # One number under two names is two students' work, or a student's and a group's.
    uses = Counter(entry.person.id for entry in entries)
    for person in (entry.person for entry in entries if uses[entry.person.id] > 1):
        person.id, person.aliases = f"{person.id}-{person.name}", (person.id,)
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
    earlier = [
        (time, label.file)
        for _, label in labelled
        if label.file is not None and (time := label.person.handed_in) and time != person.handed_in
    ]
    first = next((label for _, label in labelled if label.feedback_name), labelled[0][1])
    return Entry(person, names, tuple(sorted(earlier)), first.feedback_name, first.upload)
