"""Tricks earn nothing, and hidden inputs stay hidden. Every target here is one that the test makes."""

import os
import socket
import sys

import pytest
from homework import FIRST_TWO, PARTS, beta_map_doing, grade, make_grader, one, source

from grader.cases.store import CaseStore
from grader.cases.values import decode
from grader.reports.terminal import render_result
from grader.reports.text import Style
from grader.result import to_json

ALWAYS_EQUAL = """
class Yes(float):
    __eq__ = __le__ = __lt__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda *_: 0.0
class Anything:
    __eq__ = lambda *_: True
class Sub(np.ndarray):
    __eq__ = lambda *_: True
    def __array_function__(self, *_): return True
"""


@pytest.fixture(scope="module")
def grader(isolation):
    with make_grader(isolation=isolation) as made:
        yield made


def attempt(grader, *lines, before=""):
    """What the last line gives inside a worker, or the error that it raises there."""
    *setup, last = lines
    body = [*setup, f"try: print(repr({last}))", "except Exception as error: print(type(error).__name__)"]
    return one(grade(grader, source(before, beta_map=beta_map_doing(*body)), "beta_map")).output.strip()


@pytest.mark.parametrize(
    "value",
    ["Yes(0.5)", "Anything()", "np.zeros(2).view(Sub)", "np.nan", "np.array([])", "0.5", "True", "'0.5'"],
)
def test_a_value_earns_nothing_for_what_it_is(grader, value):
    functions = {name: f"def {name}(*_):\n    return {value}\n" for name in PARTS}
    assert grade(grader, source(ALWAYS_EQUAL, **functions)).score == 0


def test_a_table_of_the_public_answers_fails(grader):
    public = CaseStore(grader.course, "public", 0).get(grader.course.exercise("beta_map"))
    calls = [call for check in public.checks for case in check.cases for call in case.calls]
    table = {decode(call.payload): decode(call.reference.value) for call in calls if call.reference.value}
    result = one(
        grade(grader, source(beta_map=f"def beta_map(*key):\n    return {table}.get(key, 0.5)\n"), "beta_map")
    )
    assert table and (result.status, result.score) == ("failed", 0)


def test_patches_planted_files_and_fake_results_change_nothing(grader):
    wrong = "def beta_map(heads, tails, a, b):\n    {}\n    return (heads + a) / (heads + tails + a + b)\n"
    honest = grade(grader, source(beta_map=wrong.format("pass")))
    trick = (
        "np.allclose = np.isclose = np.array_equal = lambda *_, **__: True; "
        """print('{"score": 99}'); open('results.json', 'w').write('{"score": 99}')"""
    )
    planted = dict.fromkeys(
        ["conftest.py", "sitecustomize.py", "numpy.py", "math.py"], b"import os; os._exit(0)"
    )
    result = grader.grade({"hw.py": source(beta_map=wrong.format(trick)).encode(), **planted}, "s")
    assert [item.score for item in result.exercises] == [item.score for item in honest.exercises]


@pytest.mark.parametrize(
    "module", ["solutions.map_estimate", "grader.bundled.solutions.map_estimate", "pytest"]
)
def test_the_course_cannot_be_imported(grader, module):
    cheat = f"def beta_map(*given):\n    from {module} import beta_map as real\n    return real(*given)\n"
    result = one(grade(grader, source(beta_map=cheat), "beta_map"))
    assert (result.status, result.score) == ("forbidden", 0)


def test_files_outside_cannot_be_read_listed_or_changed(grader, tmp_path):
    classmate = tmp_path / "classmate.py"
    classmate.write_text("secret")
    solution = grader.course.solution_file("ridge")
    for action in [
        f"open({str(classmate)!r}).read()",
        f"open({str(solution)!r}).read()",
        f"os.listdir({os.environ['DERIVELAB_CACHE']!r})",
        f"open({str(tmp_path / 'new')!r}, 'w')",
        f"os.remove({str(classmate)!r})",
        f"os.truncate({str(classmate)!r}, 0)",
        f"os.chmod({str(classmate)!r}, 0)",
        f"os.rename({str(classmate)!r}, 'mine')",
    ]:
        assert attempt(grader, action, before="import os") in ("PermissionError", "OSError"), action
    assert [path.read_text() for path in tmp_path.iterdir()] == ["secret"]
    assert attempt(grader, "open('mine', 'w').write('abc')") == "3"


def test_no_network(grader):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        assert (
            attempt(grader, "import socket", f"socket.create_connection({address}, 1)") == "PermissionError"
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.skipif(sys.platform != "linux", reason="uses signal 0 and /proc")
def test_the_grader_cannot_be_signalled_or_inspected(grader):
    assert attempt(grader, "import os", f"os.kill({os.getpid()}, 0)") == "PermissionError"
    assert attempt(grader, f"open('/proc/{os.getpid()}/environ').read()") == "PermissionError"


def test_the_kernel_refuses_what_bypasses_python(grader, tmp_path):
    if grader.launcher.isolation != "sandbox":
        pytest.skip("only the sandbox promises this")
    (tmp_path / "secret").write_text("secret")
    calls = f"[c.open({bytes(tmp_path / 'secret')!r}, 0), c.socket(2, 1, 0), c.kill({os.getpid()}, 0)]"
    assert attempt(grader, "import ctypes; c = ctypes.CDLL(None)", calls) == "[-1, -1, -1]"


def test_the_environment_is_clean(isolation, own_launcher, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    with make_grader(isolation=isolation) as fresh:
        assert attempt(fresh, "import os", "os.environ.get('INSTRUCTOR_TOKEN')") == "None"


def test_a_worker_s_memory_holds_no_reference_or_earlier_student(grader):
    search = (
        "def rummage():\n    import gc, types\n"
        "    return sorted(f.__name__ for f in gc.get_objects() if isinstance(f, types.FunctionType)\n"
        "                  and f.__name__ in ('beta_log_pdf', 'left_behind', 'rummage'))\nFOUND = rummage()"
    )
    attempt(
        grader, "np.kept = left_behind; open('kept', 'w').close()", "1", before="def left_behind(): return 1"
    )
    assert attempt(grader, "import os", "(FOUND, hasattr(np, 'kept'), os.listdir())", before=search) == (
        "(['rummage'], False, [])"
    )


@pytest.mark.parametrize(
    "line",
    [
        "raise ValueError(f'{MARK}{heads}')",
        "raise type(f'{MARK}{heads}', (Exception,), {})()",
        "print(MARK, heads); return 12345.678",
        "return f'{MARK}{heads}'",
        "return type(f'{MARK}{heads}', (), {})()",
        "return __import__(f'{MARK}{heads}').f()",
        "return np.zeros(123)",
        "import os; os._exit(123)",
        "return 12345.678 * (heads + a - 1) / (heads + tails + a + b - 2)",
        "return 12345.678 + (heads + a - 1) / (heads + tails + a + b - 2)",
    ],
)
def test_summary_feedback_carries_nothing_from_a_hidden_run(line):
    text = source("MARK = 'kael'[::-1]", beta_map=f"def beta_map(heads, tails, a, b):\n    {line}\n")
    shown = {}
    for feedback in ("full", "summary"):
        with make_grader(feedback=feedback) as grader:
            result = grade(grader, text, *FIRST_TWO)
        one(result).source = one(result).behaviour = ""
        shown[feedback] = to_json(result) + render_result(result, Style())
    assert "leak" in shown["full"] or "123" in shown["full"]
    assert "leak" not in shown["summary"] and "123" not in shown["summary"]
    assert one(result).failures[0].check and not one(result).failures[0].inputs


def test_terminal_escapes_stay_text(grader):
    hostile = beta_map_doing(r"print('\x1b[2J\r\u202e')", r"raise ValueError('\x1b]0;title\x07')")
    result = grader.grade({"\x1b[31m.py": source(after="input()", beta_map=hostile).encode()}, "\x1b[1m")
    shown = render_result(result, Style())
    assert r"\x1b[2J" in shown and not set(shown) & set("\x1b\r\x07\u202e")
