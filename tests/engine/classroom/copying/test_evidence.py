"""Synthetic results, written here and not graded."""

import itertools
import random

import pytest
from msgspec.structs import replace
from support import ROOT

from grader.classroom.copying import evidence, pairs
from grader.classroom.copying.evidence import find_evidence, rings
from grader.classroom.copying.page import Report, render_page
from grader.classroom.lms.people import Person
from grader.classroom.students import Student
from grader.course.folder import Course
from grader.result import ExerciseResult, Helper, Step, result_of

COURSE = Course()
COINS = ("bernoulli_mle", "bernoulli_score", "bernoulli_log_likelihood", "beta_map")
NATURAL = "def f(x, y):\n    return np.mean((x - y) ** 2)"
ODD = """def f(x, y):
    seen, k = {}, 3
    while k < len(x) + 3:
        seen[k % 7] = divmod(abs(x[k - 3] - y[k - 3]), 1e-9)[0] * 1e-9
        k += 1
    return sum(sorted(v * v for v in reversed(list(seen.values())))) / max(k - 3, 1)"""


def answer(name, source, behaviour="", **more):
    source = source.replace("def f(", f"def {name}(")
    status = "failed" if behaviour else "passed"
    return ExerciseResult(
        **{
            "unit": "u",
            "name": name,
            "status": status,
            "max_score": 1,
            "source": source,
            "behaviour": behaviour,
        }
        | more
    )


def class_of(size, planted, names=("f",)):
    """Everyone has the natural answers, but for the `planted` ones, by student."""
    work = [{name: answer(name, NATURAL) for name in names} for _ in range(size)]
    for student, answers in planted.items():
        work[student] |= {item.name: item for item in answers}
    return [result_of(str(at), list(items.values()), 0, "process") for at, items in enumerate(work)]


def found(results, course=None):
    return {pair.students for pair in find_evidence(results, course).pairs}


def page_of(results, name="student", most_pairs=50, course=None):
    submissions = [[Student(Person(f"{name}_{at}"))] for at in range(len(results))]
    return render_page(Report("Synthetic", submissions, find_evidence(results, course), []), most_pairs)


@pytest.mark.parametrize("size", [5, 20, 300])
def test_one_odd_answer_stands_out_and_the_natural_one_never_does(size):
    copies = {1: [answer("f", ODD)], 3: [answer("f", ODD.replace("seen", "table"))]}
    assert found(class_of(size, copies)) == {(1, 3)}


@pytest.mark.parametrize("size", [0, 1, 2, 5, 40])
def test_a_class_with_one_answer_has_no_evidence(size):
    nothing = find_evidence(class_of(size, {}, "fgh"), None)
    assert nothing.pairs == nothing.coincidences == []


@pytest.mark.parametrize(("size", "members"), [(20, 3), (20, 6), (300, 4), (300, 6)])
def test_a_ring_does_not_make_its_own_code_look_common(size, members):
    copies = [
        answer("f", ODD),
        answer("g", "def g(x, y):\n    return float(np.ptp(np.cumsum(x[::-2] // y)) or 9)"),
    ]
    results = class_of(size, dict.fromkeys(range(members), copies), "fg")
    [ring] = rings(find_evidence(results, None).pairs)
    assert {pair.students for pair in ring} == set(itertools.combinations(range(members), 2))
    assert page_of(results).count("<article") == members - 1


def test_the_same_code_and_its_behaviour_count_once():
    def bits(behaviour):
        [pair] = find_evidence(class_of(50, dict.fromkeys([0, 1], [answer("f", ODD, behaviour)])), None).pairs
        return pair.bits

    assert bits("wrong") == bits("")


def wrong_alike(names, students=(0, 1), source=NATURAL, **more):
    return class_of(
        100, dict.fromkeys(students, [answer(name, source, name, **more) for name in names]), "fgh"
    )


def test_rare_wrong_behaviour_is_a_coincidence_once_and_stands_out_when_it_recurs():
    once = find_evidence(wrong_alike("f"), None)
    assert not once.pairs and [pair.students for pair in once.coincidences] == [(0, 1)]
    assert found(wrong_alike("fgh")) == {(0, 1)}


@pytest.mark.parametrize(
    "options", [{"mistake": "listed"}, {"status": "error"}, {"status": "timeout"}, {"students": range(30)}]
)
def test_a_listed_mistake_an_error_or_a_common_mistake_is_no_evidence(options):
    nothing = find_evidence(wrong_alike("fgh", **options), None)
    assert nothing.pairs == nothing.coincidences == []


@pytest.mark.parametrize("students", [2, 4, 12, 30])
def test_one_habit_in_every_exercise_is_one_fact(students):
    natural = {f"e{at}": f"def f(x, y):\n    return np.mean(x - y) ** {at + 2}" for at in range(12)}
    planted = {
        student: [
            answer(name, code.replace("return ", "return +") if student < students else code)
            for name, code in natural.items()
        ]
        for student in range(100)
    }
    assert not found(class_of(100, planted, natural))


def test_one_slip_in_every_exercise_is_one_fact():
    def slipping(mistakes):
        names = ["beta_map", "prior_weight", "beta_posterior", "beta_log_pdf"]
        slips = [
            answer(name, NATURAL, name, mistake=mistake)
            for name, mistake in zip(names, mistakes, strict=True)
        ]
        return found(class_of(100, dict.fromkeys([0, 1], slips), names), COURSE)

    assert slipping("abcd") == {(0, 1)} and not slipping("aaaa")


def test_one_wrong_helper_or_callee_is_one_fact():
    helper = Helper("def helper(x):\n    return x", "hw.py line 1", 1)
    assert not found(wrong_alike("fgh", helpers=[helper]))
    assert not found(wrong_alike("fgh", source=NATURAL.replace("np.mean", "f")))


def test_the_same_false_line_is_shown_and_true_lines_are_not_compared():
    def derivation(behaviour, verdict):
        text = "## d\nl = H log t\ndl/dt = 7 H t\nt = 0"
        return [answer("d", text, behaviour, kind="derivation", steps=[Step(3, verdict, row=2)])]

    others = {at: [answer("d", "## d\nt = H/n", kind="derivation")] for at in range(4, 40)}
    planted = dict.fromkeys([0, 1], derivation("x", "false")) | dict.fromkeys([2, 3], derivation("", "true"))
    page = page_of(class_of(40, others | planted))
    assert page.count("<article") == 1 and "student_0 and student_1" in page
    assert "Only these 2 of 40 reach the same false line." in page
    assert page.count('<div class="false">dl/dt = 7 H t</div>') == 2


@pytest.mark.parametrize("place", ["lesson", "starter"])
def test_what_the_course_gave_is_no_evidence(place, monkeypatch):
    code = ODD.replace("def f(", "def beta_map(")
    results = class_of(50, dict.fromkeys([0, 1], [answer("beta_map", code)]), ["beta_map"])
    assert found(results, COURSE) == {(0, 1)}
    if place == "lesson":
        lines = [
            line[4:].replace("return", "mse =").replace("x[", "a[").replace("(x)", "(a)")
            for line in ODD.split("\n")[1:]
        ]
        monkeypatch.setattr(COURSE, "page", lambda _: "\n".join(["```python", *lines, "```"]))
    else:
        stub = code.replace("    while", "    raise NotImplementedError\n    while")
        monkeypatch.setattr(COURSE, "find", lambda name: replace(Course().find(name), stub=stub))
    nothing = find_evidence(results, COURSE)
    assert nothing.pairs == nothing.coincidences == []


def test_the_handouts_docstring_is_folded_away():
    head = COURSE.exercise("beta_map").stub.rpartition("\n")[0]
    code = f"{head}\n    x, y = [heads], [tails]\n" + ODD.partition("\n")[2]
    results = class_of(50, dict.fromkeys([0, 1], [answer("beta_map", code)]), ["beta_map"])
    page = page_of(results, course=COURSE)
    assert page.count("the task, as in the handout") == 2 and "&gt;&gt;&gt;" not in page and "divmod" in page


def test_the_pairs_that_are_weighed_grow_with_the_class_and_not_with_its_square(monkeypatch):
    chance, weighed = random.Random(0), []
    monkeypatch.setattr(evidence, "weigh", lambda *call: weighed.append(call) or pairs.weigh(*call))
    varied = {at: [answer("f", f"def f(x):\n    return x * {chance.randrange(150)}")] for at in range(600)}
    find_evidence(class_of(600, varied, "fg"), None)
    assert 600 < len(weighed) <= 7 * 600


def test_the_page_keeps_text_as_text_and_its_size_bounded():
    def hostile(pair):
        padding = "    # </div><script>alert(1)</script>\x1b\u202e" + "<&>" * 100 + "\n"
        code = NATURAL.replace("\n", "\n" + padding * 50)
        return [answer(name, code, name + str(pair)) for name in "fgh"]

    results = class_of(40, {at: hostile(at // 2) for at in range(12)}, "fgh")
    page = page_of(results, name="<img src=x>", most_pairs=2)
    assert page.count('id="pair-') == 2 and "--pairs 6" in page and len(page.encode()) < 140_000
    assert not any(text in page for text in ("<script", "<img", "\x1b", "\u202e"))


def test_a_seeded_class_with_disguised_copies(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/benchmark")
    from copying_class import DERIVATIONS, HERE, make_class, plant_copies

    def as_result(name, code):
        helpers, keyword, rest = code.rpartition(f"def {name}(")
        return answer(name, keyword + rest, helpers=[Helper(helpers, "", 1)])

    made = make_class(HERE / "copying_classes/one", 200, seed=3)
    plant_copies(made, HERE / "copying_classes/one", seed=3)
    students, functions = list(made.work), [name for name in made.exercises if name not in DERIVATIONS]
    results = [
        result_of(student, [as_result(name, work[name]) for name in functions], 0, "process")
        for student, work in made.work.items()
    ]
    listed = {(students[first], students[second]) for first, second in found(results, COURSE)}
    whole = [item.members for item in made.planted if item.extent == "all"]
    assert {pair for members in whole for pair in itertools.combinations(sorted(members), 2)} <= listed
    assert len(listed - made.copied_pairs) <= 1


def test_in_a_small_class_three_rare_mistakes_stand_out_and_two_are_shown_together():
    def evidence_of(names):
        slips = [answer(name, NATURAL, name, mistake=f"slip_in_{name}") for name in names]
        return find_evidence(class_of(30, dict.fromkeys([0, 1], slips), COINS), COURSE)

    two, three = evidence_of(COINS[:2]), evidence_of(COINS[:3])
    assert not two.pairs and [len(pair.matches) for pair in two.coincidences] == [2]
    assert [pair.students for pair in three.pairs] == [(0, 1)] and three.pairs[0].bits < three.needed_bits
