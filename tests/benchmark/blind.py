"""Grade answers whose writer never saw the tests or the list of mistakes: `python blind.py FOLDER`.

FOLDER/UNIT.py holds functions named EXERCISE__right_N and EXERCISE__wrong_N. A wrong one's docstring
starts with its kind: "concept:", "near:" or "corner:". One line is printed for each, to be read and judged.
"""

import ast
import sys
from collections import Counter
from pathlib import Path

from grader.grading.grader import Grader
from grader.settings import Settings


def results(grader, file):
    source = file.read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and ("__right_" in node.name or "__wrong_" in node.name):
            exercise = node.name.partition("__")[0]
            answer = f"{source}\n\ndef {exercise}(*given):\n    return {node.name}(*given)\n"
            (result,) = grader.grade(
                {file.name: answer.encode()}, "", [grader.course.exercise(exercise)]
            ).exercises
            yield node.name, " ".join((ast.get_docstring(node) or "").split()), result


def main(folder):
    counts = Counter()
    with Grader(Settings()) as grader:
        for file in sorted(folder.glob("*.py")):
            for name, meant, result in results(grader, file):
                kind = "right" if "__right_" in name else meant.partition(":")[0]
                verdict = "passed" if result.status == "passed" else "named" if result.mistake else "unnamed"
                counts[kind, verdict] += 1
                print(
                    name,
                    verdict,
                    result.mistake,
                    meant,
                    " ".join(result.message.split()),
                    sep="\t",
                    flush=True,
                )
    for (kind, verdict), count in sorted(counts.items()):
        print(f"{kind}, {verdict}: {count}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
