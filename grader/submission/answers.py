"""Where each question that a person marks is answered in a submission."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.result import Attachment, WrittenAnswer
from grader.settings import Question
from grader.submission.derivations import place_of
from grader.submission.finding import Submission
from grader.submission.headings import Names, sections_of
from grader.submission.intake import Files

_MEDIA_TYPES = {b"%PDF-": "application/pdf", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def find_answers(submission: Submission, questions: Sequence[Question]) -> list[WrittenAnswer]:
    answers = {item.name: WrittenAnswer(name=item.name, max_score=item.points) for item in questions}
    if not answers:
        return []
    for path, cells in submission.sources.prose.items():
        for section in sections_of(path, cells, Names(answers)):
            if section.work:
                answer = answers[section.heading.names[0]]
                answer.text = "\n".join(line.text for line in section.lines[1:]).strip()
                answer.location = place_of(section)
    for path, data in submission.files.contents.items():
        for start, media_type in _MEDIA_TYPES.items():
            if data.startswith(start):
                named = [name for name in answers if name in PurePosixPath(path).stem]
                for name in named or answers:
                    answers[name].attachments.append(
                        Attachment(path, hashlib.sha256(data).hexdigest(), media_type)
                    )
    return list(answers.values())


def content_of(files: Files, attachment: Attachment) -> bytes:
    return files.contents[attachment.name]
