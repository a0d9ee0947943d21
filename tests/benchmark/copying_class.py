"""A synthetic class with planted copies, made from a folder of `copying_classes`.

Its answers.txt holds blocks under `=== EXERCISE WEIGHT`, in which `«a¦b»` is a choice that each student
makes. A student makes the same choice wherever it recurs, which gives them habits. Its disguises.py hides the
copies.
"""

import ast
import itertools
import random
import re
import runpy
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import blind_derivations
import blind_faults

from grader.course.folder import Course

HERE = Path(__file__).parent
DERIVATIONS = ("derive_coin_mle", "derive_ridge_gradient")
PREAMBLE = (
    "# A synthetic submission. No student wrote it.\nimport math\nimport numpy as np\nArray = np.ndarray\n"
)
_INNERMOST_CHOICE = re.compile("«([^«»]*)»")
_examples = runpy.run_path(str(HERE.parents[1] / "docs/examples/make_class.py"))


@dataclass
class Planted:
    members: list[str]  # the first wrote it
    disguise: str
    extent: str


@dataclass
class Class:
    exercises: list[str]
    work: dict[str, dict[str, str]] = field(default_factory=dict)  # by student, then by exercise
    planted: list[Planted] = field(default_factory=list)

    @property
    def copied_pairs(self):
        return {pair for item in self.planted for pair in itertools.combinations(sorted(item.members), 2)}

    def write(self, folder):
        for student, answers in self.work.items():
            (folder / student).mkdir(parents=True)
            code = [text for name, text in answers.items() if name not in DERIVATIONS]
            writing = [text for name, text in answers.items() if name in DERIVATIONS]
            (folder / student / "hw.py").write_text("\n\n".join([PREAMBLE, *code]), encoding="utf-8")
            (folder / student / "hw.md").write_text("\n\n".join(writing), encoding="utf-8")


def approaches(folder):
    found = defaultdict(dict)
    for block in re.split(r"^=== ", (folder / "answers.txt").read_text(encoding="utf-8"), flags=re.M)[1:]:
        head, _, code = block.partition("\n")
        name, weight = head.split()
        found[name][code.strip() + "\n"] = int(weight)
    return found


def expand(code, student):
    def choose(found):
        options = found[1].split("¦")
        weights = [1 / rank**1.5 for rank in range(1, len(options) + 1)]
        return random.Random(f"{student} {found[1]}").choices(options, weights)[0]

    while "«" in code:
        code = _INNERMOST_CHOICE.sub(choose, code)
    return code


def blind_work(course, name):
    """The answers of the other benchmarks. Each was written once, so each goes to one student."""
    if name in DERIVATIONS:
        files = sorted(HERE.glob(f"blind_derivations/*/{name}.txt"))
        return [text for file in files for text, _ in blind_derivations.answers(file)]
    files = sorted(HERE.glob("blind_faults/*/*.txt"))
    found = [code for file in files for item, _, code, _ in blind_faults.answers(file) if item == name]
    for node in _examples["functions"](HERE / "blind_answers" / f"{course.exercise(name).unit}.py"):
        if node.name.startswith(f"{name}__"):
            node.name = name
            found.append(ast.unparse(node))
    return found


def honest_answers(course, name, templates, students, chance):
    exercise, unused = course.exercise(name), blind_work(course, name)
    chance.shuffle(unused)
    share = len(unused) / max(len(students), 300)
    if name not in DERIVATIONS:
        versions = _examples["versions"]
        foreseen = versions(course, exercise, "alternative")[:2] + versions(course, exercise, "mistake")[:3]
    for student in students:
        if unused and chance.random() < share:
            yield unused.pop()
        elif name in DERIVATIONS:
            yield _examples["derive"](course, exercise, chance, 0.25)
        elif foreseen and chance.random() < 0.08:
            yield chance.choice(foreseen)
        else:
            [code] = chance.choices(list(templates[name]), list(templates[name].values()))
            yield expand(code, student)


def make_class(folder, size, seed):
    """Without copies."""
    course, chance, templates = Course(), random.Random(seed), approaches(folder)
    made = Class([*templates, *DERIVATIONS], {f"student_{number:04}": {} for number in range(size)})
    for name in made.exercises:
        answers = honest_answers(course, name, templates, [f"{seed} {item}" for item in made.work], chance)
        for work, answer in zip(made.work.values(), answers, strict=True):
            work[name] = answer
    return made


def plant_copies(made, folder, seed):
    """For each disguise, pairs who share all, half, two or one of the functions. Then rings of 3 to 6.

    Those take the answers as they come, and most are ordinary. Last, for each disguise, a pair shares one
    answer that is long and that nobody else has.
    """
    chance, disguises = random.Random(seed), runpy.run_path(str(folder / "disguises.py"))["DISGUISES"]
    functions = [name for name in made.exercises if name not in DERIVATIONS]
    extents = {"all": len(functions), "half": len(functions) // 2, "two": 2, "one": 1}
    plans = [(2, disguise, extent) for disguise in disguises for extent in extents]
    plans += [(size, "ring", extent) for size, extent in ((3, "half"), (4, "all"), (5, "half"), (6, "all"))]
    free = chance.sample(list(made.work), len(made.work))
    for size, disguise, extent in plans:
        author, *copiers = members = [free.pop() for _ in range(size)]
        made.planted.append(Planted(members, disguise, extent))
        copied = chance.sample(functions, extents[extent])
        for copier in copiers:
            hide = disguises.get(disguise) or chance.choice(list(disguises.values()))
            for name in copied:
                made.work[copier][name] = _hidden(hide, made.work[author][name], chance)
            if extent == "all":
                made.work[copier] |= {name: made.work[author][name] for name in DERIVATIONS}
    course = Course()
    written_once = {answer for name in functions for answer in blind_work(course, name)}
    unusual = [
        (author, name) for author in free for name in functions if made.work[author][name] in written_once
    ]
    unusual.sort(key=lambda item: len(made.work[item[0]][item[1]].split()))
    for disguise, hide in disguises.items():
        author, name = next(item for item in reversed(unusual) if item[0] in free)
        free.remove(author)
        made.planted.append(Planted([author, copier := free.pop()], disguise, "one unusual"))
        made.work[copier][name] = _hidden(hide, made.work[author][name], chance)


def _hidden(hide, source, chance):
    try:
        ast.parse(source)
    except SyntaxError:
        return source
    return hide(source, chance)
