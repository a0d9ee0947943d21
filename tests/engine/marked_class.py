"""A small synthetic class with every kind of answer that a person marks."""

import csv
import io
import shutil

from matplotlib.figure import Figure
from support import run_cli

ASSIGNMENT = """\
title = "Homework 2"  # as in the LMS
exercises = ["beta_map", "derive_coin_mle"]
scoring = "strict"

[[questions]]
name = "why_shrink"
points = 4
prompt = 'Why does the penalty $\\lambda \\|w\\|^2$ lower the variance?'

[questions.rubric]
# Agreed at the staff meeting.
"Says that the weights shrink" = 2  # the main point
"Names the bias" = 1

# On paper is fine.
[[questions]]
name = "sketch"
points = 2
"""
ROSTER = """\
student,name,group
2027001,Student A,
2027002,Student B,
2027003,Student C,
2027004,Student D,Team Red
2027005,Student E,Team Red
2027006,Student F,
2027007,Student G,
"""
MEAN = (
    "# By Student {}\ndef beta_map(heads, tails, a, b):\n    return (heads + a) / (heads + tails + a + b)\n"
)
DERIVATION = "## derive_coin_mle\n\nℓ(θ) = H log θ + T log(1 − θ)\n"
SIGN = DERIVATION + "dℓ/dθ = H/θ + T/(1 − θ)\n"
UNREAD = DERIVATION + "$$\\hat\\theta = \\frac{H}{n} + * $$\n"
LONG = "$$" + " + ".join(f"w_{{{at}}}^2" for at in range(40)) + "$$"
MARKUP = "<img src=x id=typed><script>document.title = 'ran'</script>"


def picture(kind):
    figure, content = Figure(figsize=(4, 2)), io.BytesIO()
    figure.subplots().plot([0, 1, 2], [3, 1, 2])
    figure.savefig(content, format=kind)
    return content.getvalue()


def submissions():
    """A and B have one mistake in beta_map. D hands in for E too. F answers nothing, and G is absent."""
    return {
        "2027001/studenta_hw.md": f"## why_shrink\n\nStudent A, 2027001: $w^2$ shrinks. {MARKUP}\n\n{SIGN}",
        "2027001/hw.py": MEAN.format("A"),
        "2027001/sketch_studenta.pdf": picture("pdf"),
        "2027002/hw.md": f"## why_shrink\n\nIt adds bias.\n\n{LONG}\n\n{UNREAD}",
        "2027002/hw.py": MEAN.format("B"),
        "2027002/sketch.png": picture("png"),
        "2027003/hw.md": f"## why_shrink\n\nIt is smaller.\n\n{SIGN}",
        "2027003/sketch.svg": '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        "2027004/hw.md": "## why_shrink\n\nWe agree that it shrinks.\n",
        "2027006/hw.py": MEAN.format("F"),
    }


class MarkedClass:
    def __init__(self, root):
        self.root, self.out, self.assignment = root, root / "out", root / "hw.toml"
        self.sheet = self.out / "marks.csv"

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def make(self):
        for name, content in submissions().items():
            self.write(f"in/{name}", content)
        self.write("hw.toml", ASSIGNMENT)
        self.write("roster.csv", ROSTER)
        self.grade()
        return self

    def copy_to(self, root):
        shutil.copytree(self.root, root, dirs_exist_ok=True)
        return MarkedClass(root)

    def grade(self):
        command = "grade-class in --assignment hw.toml --roster roster.csv --out out --jobs 1"
        done = run_cli(*command.split(), cwd=self.root)
        assert done.returncode == 0, done.stderr

    def rows(self, name):
        return list(csv.DictReader(io.StringIO((self.out / name).read_text("utf-8-sig"))))

    def marks(self, question, column="score"):
        """What marks.csv holds, by student."""
        rows = [row for row in self.rows("marks.csv") if row["question"] == question]
        return {row["student"]: row[column] for row in rows if row.get(column)}

    def gradebook(self, column):
        return {row["student"]: row[column] for row in self.rows("gradebook.csv")}
