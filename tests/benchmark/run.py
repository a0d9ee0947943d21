"""derivelab beside its peers: the same work, interleaved, with every grader's verdicts checked."""

import argparse
import itertools
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import page
from timing import CORES, GRADER, start, timed, timed_with_memory
from work import ANSWERS, NEEDING_REPAIR, UNITS, finished_unit, mistake_of, repair_of, submission, write_class

HERE = Path(__file__).resolve().parent
SOLUTIONS = HERE.parents[1] / "solutions"
FIGURES = [path.stem for path in sorted(HERE.parents[1].glob("exercises/figures/*/*.py"))]
SELECTION = [part for name in ANSWERS for part in ("--exercise", name)]
CLASS, LARGE_CLASS = 300, 3000
PEER_CLASS = 18  # each exercise is wrong once
SMALL_CLASS = 120
CHECKS, SAVES = 3, 9  # in each round


class Bench:
    def __init__(self, scratch, peers):
        self.scratch, self.peer = scratch, peers.absolute() / "bin" / "python"
        self.figures = defaultdict(list)
        self._folders = (scratch / f"out-{number}" for number in itertools.count())
        self.mixed = write_class(scratch / "mixed", CLASS)
        self.right = write_class(scratch / "right", SMALL_CLASS, lambda _: None)
        self.wrong = write_class(scratch / "wrong", SMALL_CLASS, lambda number: list(ANSWERS)[number % 6])
        self.to_repair = write_class(scratch / "to-repair", SMALL_CLASS, repair_of, NEEDING_REPAIR)

    def note(self, name, value):
        self.figures[name].append(value)
        print(f"{name}: {value:.3f}", file=sys.stderr)

    def first_runs(self):
        seconds, printed = timed([*GRADER, "grade", self.mixed / "s0000.py", *SELECTION, "--json"])
        self.note("first run, drawing the six exercises' cases (s)", seconds)
        result = json.loads(printed)
        cases = {item["name"]: item["cases"] for item in result["exercises"]}
        assert result["isolation"] == "sandbox" and sum(cases.values()) >= 1200, cases
        os.environ |= {"BENCH_CASES": json.dumps(cases), "PYTHONPATH": str(HERE)}
        self.note("cases per submission", sum(cases.values()))
        self._whole_course(cores=2)

    def drawing(self):
        """The whole course, on an empty cache."""
        for name, cores in (("one core", 1), ("two cores", 2)):
            environment = os.environ | {"DERIVELAB_CACHE": str(next(self._folders))}
            self.note(f"first drawing, {name} (s)", self._whole_course(cores=cores, env=environment))

    def ours(self):
        out = next(self._folders)
        self.note("derivelab", timed(self._grading(self.mixed, out))[0] / CLASS)
        for number in range(CLASS):
            (file,) = (out / "results").glob(f"s{number:04}*.json")
            lost = [
                item["name"]
                for item in json.loads(file.read_text())["exercises"]
                if item["status"] != "passed"
            ]
            assert lost == [mistake_of(number)] * bool(mistake_of(number)), file
        self.note("unchanged rerun", timed(self._grading(self.mixed, out))[0] / CLASS)
        other = next(self._folders)
        self.note("two jobs", timed(self._grading(self.mixed, other, jobs=2), cores=2)[0] / CLASS)
        assert (out / "gradebook.csv").read_bytes() == (other / "gradebook.csv").read_bytes()
        for name, folder in (("all right", self.right), ("one wrong", self.wrong)):
            self.note(name, timed(self._grading(folder, next(self._folders)))[0] / SMALL_CLASS)
        self._repairs()
        self.note("one whole-course submission, start-up included (s)", self._whole_course())

    def _repairs(self):
        out = next(self._folders)
        self.note("a tenth need repair", timed(self._grading(self.to_repair, out))[0] / SMALL_CLASS)
        for number in range(SMALL_CLASS):
            (file,) = (out / "results").glob(f"s{number:04}*.json")
            failed = [item for item in json.loads(file.read_text())["exercises"] if item["failures"]]
            assert [item["name"] for item in failed] == [repair_of(number)] * bool(repair_of(number)), file
            assert all(item["failures"][0].get("line") for item in failed), file

    def peers(self):
        # Otter-Grader starts its kernel with whichever `python` comes first.
        os.environ["PATH"] = f"{self.peer.parent}{os.pathsep}{os.environ['PATH']}"
        files = sorted(self.mixed.iterdir())[:PEER_CLASS]
        scores = [len(ANSWERS) - bool(mistake_of(number)) for number in range(PEER_CLASS)]
        otter = json.loads(timed([self.peer, HERE / "peer_otter.py", *files])[1])
        assert [score for _, score in otter] == scores, otter
        self.note("Otter-Grader", mean(seconds for seconds, _ in otter))
        runs = [timed([self.peer, HERE / "peer_gradescope.py", file]) for file in files]
        assert [json.loads(printed)["score"] for _, printed in runs] == scores
        self.note("gradescope-utils", mean(seconds for seconds, _ in runs))
        command = [
            self.peer,
            "-m",
            "pytest",
            "-q",
            "-c",
            os.devnull,
            "-p",
            "no:cacheprovider",
            HERE / "peer_hypothesis.py",
        ]
        runs = [
            timed(command, 1, (0, 1), env=os.environ | {"BENCH_SUBMISSION": str(file)}, cwd=self.scratch)
            for file in files
        ]
        assert all(f"{score} passed" in printed for score, (_, printed) in zip(scores, runs, strict=True))
        self.note("pytest + Hypothesis", mean(seconds for seconds, _ in runs))

    def steps(self):
        """Only the steps that SymPy judges rightly are counted. derivelab must judge them all so."""
        commands = {
            "SymPy step": [self.peer, HERE / "peer_sympy.py"],
            "derivelab step": [sys.executable, HERE / "own_steps.py"],
            "derivelab marked step": [sys.executable, HERE / "own_steps.py", "marking"],
        }
        runs = {name: json.loads(timed(command)[1]) for name, command in commands.items()}
        can_do = [is_right for _, is_right in runs["SymPy step"][0]]
        self.note(f"steps that SymPy judges rightly, of {len(can_do)}", sum(can_do))
        for name, passes in runs.items():
            for timings, ending in zip(passes, ("", ", seen before"), strict=True):
                assert name == "SymPy step" or all(is_right for _, is_right in timings), timings
                counted = itertools.compress(timings, can_do)
                self.note(f"{name}{ending} (ms)", 1000 * mean(seconds for seconds, _ in counted))

    def scaling(self):
        for size, folder in (
            (CLASS, self.mixed),
            (LARGE_CLASS, write_class(self.scratch / "large", LARGE_CLASS)),
        ):
            seconds, peak = timed_with_memory(self._grading(folder, next(self._folders)))
            self.note(f"{size} submissions (s)", seconds)
            self.note(f"{size} submissions, peak (MB)", peak)

    def learner(self):
        workspace = next(self._folders)
        timed([*GRADER, "start", workspace])
        for unit in UNITS:
            (workspace / "exercises" / f"{unit}.py").write_text(finished_unit(unit), encoding="utf-8")
        timed([*GRADER, "check", "--all"], cwd=workspace)
        for unit in [*UNITS] * CHECKS:
            self.note("import numpy", timed([sys.executable, "-c", "import numpy"])[0])
            self.note(f"check {unit}", timed([*GRADER, "check", unit], cwd=workspace)[0])
        self._watch(workspace)

    def sliders(self):
        from sliders import measure  # only this part needs a browser

        for name, usual, slowest, check in measure(next(self._folders)):
            self.note(f"redraw of {name}", usual)
            self.note(f"slowest redraw of {name}", slowest)
            self.note(f"check for {name}", check)

    def page(self):
        for name, seconds in page.timings(next(self._folders)):
            self.note(name, seconds)

    def _watch(self, workspace):
        file = workspace / "exercises" / "ridge.py"
        finished = finished_unit("ridge") + "\n\n" + submission(0).split("\n\n\n")[5]
        file.write_text(finished, encoding="utf-8")
        watching = start(
            [*GRADER, "watch", "ridge"], cwd=workspace, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        try:
            watching.stdout.readline()
            for number in range(SAVES):
                time.sleep(1.5)
                wrong = finished.replace("alpha * np.eye(X.shape[1])) @", "2 * alpha * np.eye(X.shape[1])) @")
                begun = time.perf_counter()
                file.write_text(wrong.replace("attempt = 0", f"print('save', {number})"), encoding="utf-8")
                assert any(f"save {number}" in line for line in iter(watching.stdout.readline, ""))
                self.note("watch", time.perf_counter() - begun)
        finally:
            watching.terminate()
            watching.communicate()

    def _whole_course(self, **options):
        seconds, printed = timed([*GRADER, "grade", SOLUTIONS, "--json"], **options)
        assert all(item["status"] == "passed" for item in json.loads(printed)["exercises"])
        return seconds

    def _grading(self, folder, out, jobs=1):
        return [*GRADER, "grade-class", folder, "--out", out, "--jobs", jobs, *SELECTION]


RATIOS = [
    ("Otter-Grader", "derivelab", ">=", 20),
    ("Otter-Grader", "a tenth need repair", ">=", 10),
    ("pytest + Hypothesis", "derivelab", ">=", 30),
    ("gradescope-utils", "derivelab", ">=", 2),
    ("one wrong", "all right", "<=", 2),
    ("derivelab", "two jobs", ">=", 1.7),
    (f"{LARGE_CLASS} submissions (s)", f"{CLASS} submissions (s)", "<=", 11),
    (f"{LARGE_CLASS} submissions, peak (MB)", f"{CLASS} submissions, peak (MB)", "<=", 1.2),
    ("unchanged rerun", "derivelab", "<=", 0.1),
    *((f"check {unit}", "import numpy", "<=", 10) for unit in UNITS),
    ("first drawing, two cores (s)", "first drawing, one core (s)", "<=", 0.6),
    ("watch", "import numpy", "<=", 3),
    *((f"slowest redraw of {name}", f"check for {name}", "<=", 1) for name in FIGURES),
    *((f"page {name}", f"check {name}", "<=", 1) for name in page.ANSWERS),
    ("SymPy step (ms)", "derivelab step (ms)", ">=", 50),
    ("SymPy step, seen before (ms)", "derivelab step, seen before (ms)", ">=", 50),
]


def report(figures):
    medians = {name: median(values) for name, values in figures.items()}
    print(f"{platform.platform()}, Python {platform.python_version()}, {len(CORES)} cores")
    print("Medians, in seconds per submission or command unless stated:")
    for name, value in medians.items():
        print(f"  {name:<56} {value:10.4f}")
    print("Ratios:")
    for top, bottom, sign, target in RATIOS:
        if top in medians and bottom in medians:
            ratio = medians[top] / medians[bottom]
            met = ratio >= target if sign == ">=" else ratio <= target
            print(f"  {f'{top} / {bottom}':<64} {ratio:7.2f}  {sign} {target}: {'met' if met else 'MISSED'}")


def main():
    repeated, once = ["ours", "peers", "learner", "page", "steps"], ["drawing", "scaling", "sliders"]
    parts = repeated + once
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=Path(".venv-peers"), help="the peers' environment")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DERIVELAB_CACHE"] = str(Path(scratch, "cache"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        bench = Bench(Path(scratch), options.peers)
        if set(options.only) - {"steps", "page", "sliders"}:
            bench.first_runs()
        for part in repeated * options.rounds + once:
            if part in options.only:
                getattr(bench, part)()
    report(bench.figures)


if __name__ == "__main__":
    main()
