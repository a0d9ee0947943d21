"""Where each question that a person marks is answered in a submission."""

from grader.submission.answers.documents import content_of as content_of
