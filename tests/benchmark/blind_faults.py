"""Grade faulty answers whose writer never saw the grader: `python blind_faults.py FOLDER [SET ...]`.

FOLDER/SET.txt holds blocks that start with `=== EXERCISE | what is wrong`. A faulty line ends in `  # FAULT`.
Each message is printed beside the truth, to be read and judged. The counts are mechanical: they say that a
cause was named, and whether its line is a faulty one, but not that the words are true. It exits with 1 if a
count is below its floor, or a wrong answer passes.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from grader.grading.grader import Grader
from grader.settings import Settings

# The least share of each set for which a cause is named, or that earns at least half.
FLOORS = {
    "slips": ("named", 0.8),
    "two_mistakes": ("named", 0.8),
    "conventions": ("named", 0.8),
    "nearly_right": ("half", 0.75),
}
MAY_PASS = ("nearly_right",)  # the tasks accept some of these forms, such as a list for an array
MOST_MISPLACED = 0.05
_MARK = "  # FAULT"


def answers(file):
    """Each one's exercise, truth, code without its marks, and faulty lines."""
    for block in re.split(r"^=== ", file.read_text(encoding="utf-8"), flags=re.M)[1:]:
        head, _, code = block.partition("\n")
        exercise, _, truth = head.partition(" | ")
        faulty = {number for number, line in enumerate(code.split("\n"), 1) if line.endswith(_MARK)}
        yield exercise.strip(), truth, code.replace(_MARK, ""), faulty


def judged(grader, file):
    counts = Counter()
    for name, truth, code, faulty in answers(file):
        (result,) = grader.grade({"hw.py": code.encode()}, "", [grader.course.exercise(name)]).exercises
        line = next((failure.line for failure in result.failures if failure.line), None)
        facts = {
            "answers": True,
            "passed": result.status in ("passed", "grader_error"),
            "named": result.mistake is not None or result.cause.startswith(("edit.", "notice.")),
            "placed": line in faulty,
            "misplaced": bool(line and faulty and line not in faulty),
            "half": result.score >= result.max_score / 2,
        }
        counts.update({fact: 1 for fact, holds in facts.items() if holds})
        shown = " ".join(fact for fact in list(facts)[1:] if facts[fact])
        print(f"{name} [{result.status}; {result.mistake}; {shown}]\n  truth {sorted(faulty)}: {truth}")
        print(f"  told [{line}]: {' '.join(result.message.split())}")
    return counts


def main(folder, names):
    with Grader(Settings()) as grader:
        files = [folder / f"{name}.txt" for name in names] or sorted(folder.glob("*.txt"))
        counts = {file.stem: judged(grader, file) for file in files}
    is_enough = bool(counts)
    for name, count in counts.items():
        print(f"{name}: {dict(count)}")
        fact, floor = FLOORS.get(name, ("answers", 1))
        is_enough &= count[fact] >= floor * count["answers"] > 0
        is_enough &= name in MAY_PASS or not count["passed"]
        is_enough &= count["misplaced"] <= MOST_MISPLACED * count["answers"]
    return 0 if is_enough else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
