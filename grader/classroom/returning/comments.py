"""The comment that goes with a grade into Moodle's worksheet. Moodle shows it as HTML."""

import html
import re

from grader.classroom.marks import Mark
from grader.classroom.overrides import TOTAL
from grader.course.corrections import with_reason
from grader.reports.html import points
from grader.reports.text import safe

# Plain words, since a worksheet may come back from Moodle without its tags.
_START, _END = "[Marks]", "[End of marks]"
_OURS = re.compile(rf"(<p[^<>]*>\s*)?{re.escape(_START)}.*{re.escape(_END)}(\s*</p>)?", re.DOTALL)


def with_comment(cell: str, mark: Mark) -> str:
    """The cell with this mark's comment, in place of an earlier one. The instructor's own text stays."""
    lines = "\n".join([_START, *_lines(mark), _END]).splitlines()
    comment = "<p>" + "<br> ".join(html.escape(safe(line)) for line in lines) + "</p>"
    if earlier := _OURS.search(cell):
        return cell[: earlier.start()] + comment + cell[earlier.end() :]
    return f"{cell} {comment}" if cell else comment


def _lines(mark: Mark) -> list[str]:
    student, lines = mark.student, []
    if student.group:
        lines.append(f"This is the work of your group, {student.group}.")
    if not mark.has_only_a_total:
        for item in mark.items.values():
            if item.score is not None and (item.max_score or item.comment):
                score = f" {points(item.score)} / {points(item.max_score)}." if item.max_score else ""
                lines.append(f"{item.name}:{score} {item.comment}".strip())
                lines += [f"- {text} ({value:+g})" for text, value in item.rubric.items()]
    if mark.total_override is not None:
        reason = mark.overrides[TOTAL].reason
        lines.append(with_reason("Your instructor set the total", reason))
    elif student.penalty:
        share = points(100 * student.penalty)
        taken = f"The work earned {points(mark.earned)}, and {share}% of that was taken off."
        lines.append(f"This was {student.late}. {taken} {student.late_rule}".strip())
    return [*lines, f"Total: {points(mark.score)} / {points(mark.max_score)}"]
