"""The files that go with an answer, and the links that lead to them."""

import hashlib
import posixpath
import re
from collections.abc import Collection
from urllib.parse import unquote

from grader.course.folder import Course
from grader.result import Attachment
from grader.submission.headings import folded
from grader.submission.intake import Files

DOWNLOAD = "application/octet-stream"
# Only these are ever shown in a page. SVG and HTML are not among them, since they can hold scripts.
_MEDIA_TYPES = {
    rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-": "application/pdf",
    rb"\x89PNG\r\n\x1a\n": "image/png",
    rb"\xff\xd8\xff": "image/jpeg",
    rb"GIF8[79]a": "image/gif",
    rb"(?s)RIFF....WEBP": "image/webp",
}
_DOCUMENT = (
    r"(?i)\.(pdf|png|jpe?g|jfif|gif|webp|hei[cf]|avif|tiff?|bmp|svg|eps"
    r"|docx?|odt|rtf|pages|pptx?|tex|typ|html?)$"
)
_LINK = (
    r"\]\(\s{0,9}<([^<>\n]{1,500})>"  # [text](<a b.png>)
    r"""|\]\(((?:[^()\n"]|\([^()\n]{0,40}\)){1,500}+)(?:"[^"\n]{0,200}")?\)"""  # [text](a (1).png "title")
    r"""|\b(?:src|href) ?= ?["']([^"'\n]{1,500})"""
    r"|\[\[([^][|\n]{1,500})"  # Obsidian's
    r"|\\includegraphics(?:\[[^]\n]{0,200}\])?\{([^}\n]{1,500})"
)


def media_type_of(data: bytes) -> str:
    return next((kind for start, kind in _MEDIA_TYPES.items() if re.match(start, data)), DOWNLOAD)


def is_document(path: str) -> bool:
    """Whether the name is that of a picture, or of something written for a person to read."""
    return bool(re.search(_DOCUMENT, path))


def attachment_of(name: str, data: bytes) -> Attachment:
    return Attachment(name, hashlib.sha256(data).hexdigest(), media_type_of(data))


def content_of(files: Files, attachment: Attachment) -> bytes:
    """`files` are those that were graded, since a picture from inside one is kept with them."""
    return files.embedded.get(attachment.digest) or files.contents[attachment.name]


def links_in(text: str) -> list[str]:
    """The targets that may be files. Mathematics, such as `[a, b](x)`, has no extension."""
    targets = (unquote("".join(groups).strip()) for groups in re.findall(_LINK, text))
    return list(
        dict.fromkeys(target for target in targets if re.search(r"\w\.[A-Za-z]\w{0,7}$|\)\.\w+$", target))
    )


def provided_files(course: Course | None) -> set[str]:
    """The names of the course's data files, and of the files that its pages link to."""
    if course is None:
        return set()
    linked = [target for page in map(course.page, course.pages) for target in links_in(page)]
    return {posixpath.basename(path) for path in (*linked, *course.data_files(course.unit_names))}


def resolve(target: str, source: str, paths: Collection[str]) -> list[str]:
    """The file that a link in `source` leads to. Folders are often lost on the way, so a name will do."""
    target = target.replace("\\", "/")
    if (exact := posixpath.normpath(posixpath.join(posixpath.dirname(source), target))) in paths:
        return [exact]
    parts = folded(target).split("/")
    for start in range(max(len(parts) - 3, 0), len(parts)):
        ending = "/" + "/".join(parts[start:])
        if found := [path for path in paths if f"/{folded(path)}".endswith(ending)]:
            return found
    stem, extension = map(re.escape, posixpath.splitext(parts[-1]))
    renamed = rf"(?:^|[/_]){stem}(?:-\d+| ?\(\d+\))?{extension}$"  # by an LMS or a browser
    return [path for path in paths if re.search(renamed, folded(path))]


def mentioned_in(text: str, paths: Collection[str]) -> list[str]:
    """As in "see scan.pdf"."""
    text = folded(text)
    names = {path: folded(posixpath.basename(path)) for path in paths}
    return [
        path
        for path, name in names.items()
        if name in text and re.search(rf"(?<![\w./:-]){re.escape(name)}(?!\w)", text)
    ]
