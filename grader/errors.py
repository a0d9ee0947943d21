"""The two ways in which a command can fail."""


class UsageError(Exception):
    """A wrong call or unusable input. The message is one line that names the cause."""


class FolderInUse(UsageError):
    """Another process has the class's folder, so a later try may succeed."""


class GraderError(Exception):
    """The grader or the course is at fault, never the student."""


class MachineFault(GraderError):
    """The machine stopped the work, so another try may succeed. The text holds nothing of the student's."""


def describe(error: Exception) -> str:
    """The cause of a failure of the grader's, in one line."""
    return str(error) if isinstance(error, GraderError) else f"{type(error).__name__}: {error}"


def suggestion(word: str, choices: list[str]) -> str:
    """A sentence that offers the nearest choice, with a space before it, or nothing."""
    import difflib

    nearest = difflib.get_close_matches(word, choices, n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""
