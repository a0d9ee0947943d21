"""What the course itself gave to the students, and which answers its author foresaw."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from grader.classroom.copying.features import Features, code_features, line_features
from grader.course.folder import Course
from grader.course.model import Exercise
from grader.course.starter import PLACEHOLDER

_REFERENCE_COUNTS_AS = 3  # students, since it is usually the most natural answer
_CODE_IN_TEXT = re.compile(r"^```\w*\n(.*?)^```|`([^`\n]+)`", re.MULTILINE | re.DOTALL)


@dataclass
class Background:
    given: set[int] = field(default_factory=set)  # the shapes of features that are no evidence
    foreseen: list[Features] = field(default_factory=list)  # each counts as one more student's answer
    mistakes: Collection[str] = ()  # the names of those that the course lists
    stub: str = ""
    opaque: Collection[str] = ()  # functions that are compared on their own, or that everyone was given


def background_of(course: Course, exercise: Exercise) -> Background:
    texts = [course.page(f"{exercise.unit}.md"), exercise.docstring, *exercise.hints]
    if exercise.kind == "derivation":
        derivation = course.derivation(exercise)
        answers = [text for route in derivation.routes for text in (route.latex, route.plain, route.unicode)]
        answers += [line for mistake in derivation.mistakes for line in mistake.lines]
        given = line_features("\n".join([*derivation.givens, *texts]))
        mistakes = {mistake.id for mistake in derivation.mistakes}
        return Background(set(given.every), list(map(line_features, answers)), mistakes, exercise.stub)

    unit = course.unit(exercise.unit)
    opaque = {item.name for item in unit.exercises} | _functions(unit.preamble).keys()
    snippets = [block or inline for text in texts for block, inline in _CODE_IN_TEXT.findall(text)]
    shown = [code_features([_as_function(snippet)], opaque) for snippet in snippets]
    shown.append(code_features([exercise.stub.replace(PLACEHOLDER, "pass"), unit.preamble], opaque))
    solutions = _functions(course.reference_source(exercise))
    marking = _functions(course.marking_file(exercise).read_text(encoding="utf-8-sig"))
    helpers = ["\n".join(text for name, text in (solutions | marking).items() if name.startswith("_"))]
    answers = [solutions[exercise.name]] * _REFERENCE_COUNTS_AS
    answers += [source for name, source in marking.items() if not name.startswith("_")]
    return Background(
        {feature.shape for found in shown for feature in found.every.values()},
        [code_features([source, *helpers], opaque) for source in answers],
        set(marking),
        exercise.stub,
        opaque,
    )


def _functions(source: str) -> dict[str, str]:
    return {
        node.name: ast.unparse(node) for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)
    }


def _as_function(snippet: str) -> str:
    """With its variables as parameters, so that it matches an answer that has other names for them."""
    try:
        tree = ast.parse(snippet)
    except (SyntaxError, ValueError):
        return ""
    if any(isinstance(node, ast.FunctionDef) for node in tree.body):
        return snippet
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called}
    # As statements, bare expressions would be skipped.
    body = [
        f"_ = {ast.unparse(node)}" if isinstance(node, ast.Expr) else ast.unparse(node) for node in tree.body
    ]
    lines = "\n".join(body).split("\n")
    return "\n    ".join([f"def given({', '.join(sorted(names - {'np', 'math'}))}):", *lines])
