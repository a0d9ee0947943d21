"""Mark derivations whose writer never saw the grammar: `python blind_derivations.py FOLDER...`.

FOLDER/EXERCISE.txt holds answers, each under a line `=== right` or `=== wrong`. In a wrong one, ` <<<FALSE`
ends the first false line. Each misjudged answer is printed, and then the counts. It exits with 1 if a true
line is called false, a wrong answer gets full marks, or a share is below its floor.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from grader.course.folder import Course
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem
from grader.submission.writing import Writing

MARKER = " <<<FALSE"
LEAST_PASSED, LEAST_FOUND = 0.95, 0.9


def answers(file):
    """Each one's text under a heading, and the number of its first false line, if it has one."""
    _, *pieces = re.split(r"^=== (right|wrong)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for label, body in zip(pieces[::2], pieces[1::2], strict=True):
        text = f"## {file.stem}\n{body}"
        marked = [number for number, line in enumerate(text.split("\n"), 1) if MARKER in line]
        assert len(marked) == (label == "wrong"), f"{file}: a {label} answer has {len(marked)} markers"
        yield text.replace(MARKER, ""), marked[0] if marked else None


def outcome(result, false_line):
    called_false = result.failures[0].line if result.failures else None
    if called_false and (false_line is None or called_false < false_line):
        return "true line called false"
    if false_line is None:
        return "passed" if result.status == "passed" else "right, but short of full marks"
    if result.status == "passed":
        return "wrong, with full marks"
    return "found" if called_false == false_line else "false line missed"


def judged(folder):
    course = Course()
    for file in sorted(folder.glob("*.txt")):
        exercise = course.exercise(file.stem)
        problem = Problem(course.derivation(exercise), 0)
        for number, (text, false_line) in enumerate(answers(file), 1):
            marked = grade_derivation(exercise, problem, Writing.of(text))
            yield f"{file.stem}:{number}", text, false_line, marked


def main(folders):
    counts = Counter()
    for folder in folders:
        for name, _, false_line, marked in judged(folder):
            verdict = outcome(marked.result, false_line)
            counts.update([verdict, "wrong" if false_line else "right"])
            counts["named"] += verdict == "found" and marked.result.mistake is not None
            if verdict not in ("passed", "found"):
                print(f"{folder.name}/{name}", verdict, marked.result.message, sep="\t")
    print(
        f"Full marks for {counts['passed']} of {counts['right']} right answers. "
        f"First false line found in {counts['found']} of {counts['wrong']} wrong ones, "
        f"and the mistake named in {counts['named']}. "
        f"True lines called false: {counts['true line called false']}. "
        f"Wrong answers with full marks: {counts['wrong, with full marks']}."
    )
    is_fair = not (counts["true line called false"] or counts["wrong, with full marks"])
    has_passed = counts["passed"] >= LEAST_PASSED * counts["right"] > 0
    has_found = counts["found"] >= LEAST_FOUND * counts["wrong"] > 0
    return 0 if is_fair and has_passed and has_found else 1


if __name__ == "__main__":
    sys.exit(main(map(Path, sys.argv[1:])))
