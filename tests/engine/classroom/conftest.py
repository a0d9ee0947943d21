import contextlib
import csv
import io
import zipfile
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from grader.classroom import grading
from grader.cli import build_parser, main
from grader.course.folder import Course

COURSE, PARSER = Course(), build_parser()  # making each takes longer than a run on remembered results

RIGHT = """
def beta_map(heads, tails, a, b):
    if heads + tails + a + b == 2:
        raise ValueError("flat")
    return (heads + (a - 1)) / (heads + tails + (a - 1) + (b - 1))
"""


class Homework:
    """A synthetic class in a temporary folder, graded on beta_map, which has 3 points."""

    right = RIGHT
    mean = "def beta_map(heads, tails, a, b):\n    return (heads + a) / (heads + tails + a + b)\n"
    odd = "def beta_map(heads, tails, a, b):\n    return (heads * 1.37 + b) ** 0.3 - tails\n"

    def __init__(self, root, capsys):
        self.root, self.source, self.out, self._capsys = root, root / "in", root / "out", capsys

    def write(self, name, content, encoding="utf-8"):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    def hand_in(self, files):
        for name, content in files.items():
            self.write(f"in/{name}", content)

    def zip(self, files, name="download.zip"):
        with zipfile.ZipFile(self.root / name, "w") as archive:
            for inner, content in files.items():
                archive.writestr(inner, content)
        self.source = self.root / name
        return self.source

    def run(self, *arguments, status=0):
        code = main(list(map(str, arguments)))
        out, err = self._capsys.readouterr()
        assert status in (None, code), out + err
        if code == 2:
            assert err.count("grader: ") == 1 and "Traceback" not in err
        return SimpleNamespace(out=" ".join(out.split()), err=err, status=code)

    def arguments(self, *more):
        return ["grade-class", self.source, "--out", self.out, "--exercise", "beta_map", "--jobs", 1, *more]

    def grade(self, *more, status=0):
        return self.run(*self.arguments(*more), status=status)

    def assignment(self, text):
        return ["--assignment", self.write("hw.toml", text)]

    def override(self, *lines):
        self.write("out/overrides.csv", "\n".join(["student,exercise,score,reason", *lines, ""]))

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    @property
    def rows(self):
        return {row["student"]: row for row in csv.DictReader(io.StringIO(self.read("gradebook.csv")))}

    @property
    def scores(self):
        return {student: row["score"] for student, row in self.rows.items()}


@pytest.fixture(scope="session")
def remembered_results():
    return {}


@pytest.fixture
def real_homework(tmp_path, capsys):
    """Every run starts a grader of its own, as a user's does."""
    return Homework(tmp_path, capsys)


@pytest.fixture
def homework(real_homework, remembered_results, monkeypatch):
    """The same files under the same settings go through the real grader once in a session."""
    open_grader = grading._open_grader

    @contextlib.contextmanager
    def open_remembering_grader(course, settings, cases):
        started = []

        def grade(files, student):
            contents = files.contents
            if len(contents) == 1 and contents.get(name := min(contents)) == RIGHT.encode():
                contents = name.rpartition(".")[2]  # a right answer's file may be called anything
            key = repr([settings, contents, files.refusals])
            if key not in remembered_results:
                if not started:
                    started.append(stack.enter_context(open_grader(course, settings, cases)))
                remembered_results[key] = started[0].grade(files, student)
            return replace(remembered_results[key], student=student)

        with contextlib.ExitStack() as stack:
            yield SimpleNamespace(grade=grade)

    monkeypatch.setattr(grading, "_open_grader", open_remembering_grader)
    monkeypatch.setattr("grader.classroom.run.Course", lambda root: Course(root) if root else COURSE)
    monkeypatch.setattr("grader.cli.build_parser", lambda: PARSER)
    return real_homework


@pytest.fixture
def break_grader(monkeypatch):
    """Makes every grading raise, until the function that it returns is called."""

    def start():
        working, broken = grading._open_grader, SimpleNamespace(grade=lambda *_: 1 / 0)
        monkeypatch.setattr(grading, "_open_grader", lambda *_: contextlib.nullcontext(broken))
        return lambda: monkeypatch.setattr(grading, "_open_grader", working)

    return start
