"""Grade answers whose writer never saw the tests or the list of mistakes: `python blind.py FOLDER`.

FOLDER/UNIT.py holds functions named EXERCISE__right_N and EXERCISE__wrong_N. A wrong one's docstring says
what is wrong. One line is printed for each, to be read and judged. It exits with 1 if a right answer loses
marks, a wrong one passes, or too few mistakes are named.
"""

import ast
import sys
from pathlib import Path

from grader.grading.grader import Grader
from grader.settings import Settings

LEAST_NAMED = 0.9


def results(grader, file):
    source = file.read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and ("__right_" in node.name or "__wrong_" in node.name):
            exercise = grader.course.exercise(node.name.partition("__")[0])
            answer = f"{source}\n\ndef {exercise.name}(*given):\n    return {node.name}(*given)\n"
            (result,) = grader.grade({file.name: answer.encode()}, "", [exercise]).exercises
            yield node.name, " ".join((ast.get_docstring(node) or "").split()), result


def main(folder):
    right, wrong = {}, {}
    with Grader(Settings()) as grader:
        for file in sorted(folder.glob("*.py")):
            for name, meant, result in results(grader, file):
                (right if "__right_" in name else wrong)[name] = result
                print(name, result.status, result.mistake, meant, " ".join(result.message.split()), sep="\t")
    misjudged = [name for name, result in right.items() if result.status != "passed"]
    misjudged += [name for name, result in wrong.items() if result.status in ("passed", "grader_error")]
    named = [name for name, result in wrong.items() if result.mistake]
    print(f"{len(right)} right and {len(wrong)} wrong answers. Named: {len(named)}. Misjudged: {misjudged}.")
    return 0 if right and wrong and not misjudged and len(named) >= LEAST_NAMED * len(wrong) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
