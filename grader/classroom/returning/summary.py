"""What `export` and `feedback` say of the file that they wrote."""

from collections import defaultdict
from dataclasses import dataclass, field

from grader.classroom.marks import Mark
from grader.messages import listed
from grader.reports.text import Style, safe


@dataclass
class Summary:
    head: str = ""
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # students, by heading
    notes: list[str] = field(default_factory=list)

    def add(self, heading: str, label: str, detail: str = "") -> None:
        self.lists[heading].append(f"{label}: {detail}" if detail else label)

    def add_unscored(self, prefix: str, mark: Mark, label: str) -> None:
        if mark.unmarked:
            self.add(f"{prefix}: not marked yet", label, listed(mark.unmarked))
        else:
            self.add(f"{prefix}: the grader failed; run grade-class again", label)

    def add_checks(self, mark: Mark, label: str) -> None:
        if mark.student.doubt:
            self.add("It is not certain whose the work is", label, mark.student.doubt)
        for note in mark.to_check:
            self.add("Marks and overrides to check", label, note)

    def render(self, style: Style) -> str:
        blocks = [safe(self.head)]
        for heading, items in self.lists.items():
            lines = [style.wrap(item.replace("\n", " "), 2, "- ") for item in items]
            blocks.append("\n".join([style.paint(f"{heading} ({len(items)})", "bold"), *lines]))
        return "\n\n".join([*blocks, *map(style.wrap, self.notes)])
