"""Where in its lesson each exercise, question and moving figure stands."""

import re
from collections.abc import Mapping, Sequence

_FENCE = re.compile(r"\s*(```|~~~)")
_MARKER = re.compile(r"<!--\s*(exercise|figure|question)\s*:\s*(\w+)\s*-->\s*")


def sections_of(lesson: str) -> list[str]:
    """The opening, then each `##` section. A deeper heading starts one too if it names an exercise."""
    sections = [""]
    for line, is_open_text in _lines(lesson):
        if is_open_text and re.match(r"## |###+ .*`", line):
            sections.append("")
        sections[-1] += line + "\n"
    return [section.strip() for section in sections]


def markers_in(lesson: str) -> list[str]:
    """Each as `kind: name`."""
    return [marker for line, is_open_text in _lines(lesson) if is_open_text and (marker := _marker(line))]


def with_places(lesson: str, exercises: Mapping[str, str], others: Sequence[str]) -> str:
    """The lesson with exactly one `<!-- placed kind: name -->` for each exercise and each of the others.

    `exercises` is in the order of study, and gives for each the function whose section it shares.
    """
    sections = sections_of(lesson)
    placed = markers_in(lesson)
    homes = {
        f"exercise: {name}": _home(sections, name, function)
        for name, function in exercises.items()
        if f"exercise: {name}" not in placed
    }
    lines: list[str] = []
    for number, section in enumerate(sections):
        own = section.split("\n")
        # The figures and questions that close a section follow its exercises, whose results they use.
        end = max((row + 1 for row, line in enumerate(own) if line.strip() and not _marker(line)), default=0)
        own[end:end] = [f"<!-- {marker} -->" for marker, home in homes.items() if home == number]
        lines += [*own, ""]
    wanted = [*(f"exercise: {name}" for name in exercises), *others]
    kept = []
    for line, is_open_text in _lines("\n".join(lines)):
        if not (is_open_text and (marker := _marker(line))):
            kept.append(line)
        elif marker in wanted:
            wanted.remove(marker)
            kept.append(_comment(marker))
    return "\n".join([*kept, *map(_comment, wanted)])


def _home(sections: list[str], name: str, function: str) -> int | None:
    headings = [section.partition("\n")[0] for section in sections]
    # The opening may list the exercises, which is not the same as preparing one.
    for texts, wanted in ((headings, name), (headings, function), (sections, name)):
        for number, text in enumerate(texts[1:], 1):
            if wanted and f"`{wanted}`" in text:
                return number
    return None


def _lines(lesson: str) -> list[tuple[str, bool]]:
    """Each line, and whether it is outside every block of code and every fold."""
    found, is_fenced, is_folded = [], False, False
    for line in lesson.split("\n"):
        is_fenced ^= bool(_FENCE.match(line))
        if not is_fenced:
            is_folded = (is_folded or line.lstrip().startswith("<details")) and "</details>" not in line
        found.append((line, not (is_fenced or is_folded)))
    return found


def _marker(line: str) -> str:
    found = _MARKER.fullmatch(line)
    return f"{found[1]}: {found[2]}" if found else ""


def _comment(marker: str) -> str:
    """Unlike any marker that an author writes, so that one left inside a fold places nothing."""
    return f"\n<!-- placed {marker} -->\n"
