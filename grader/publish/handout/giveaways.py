"""Where a handout's own words state a result that it asks for. Each paragraph is marked like an answer."""

import re
from collections.abc import Mapping

from grader.course.model import Exercise, Manifest
from grader.derivation.marking import grade_derivation
from grader.derivation.problem import Problem
from grader.submission.writing import Writing

_PARAGRAPH = re.compile(r"(?m)(?:^.*\S.*\n?)+")
_RELATION = re.compile(r"(?<![<>])=|∝|\\propto")


def giveaways(manifest: Manifest, pages: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each place that states a result, with its derivation's name. The pages are by their places."""
    exercises = [item for unit in manifest.units for item in unit.all_exercises]
    texts = dict(pages)
    for item in exercises:
        texts[f"the task of {item.name}"] = item.docstring
        texts[f"a hint of {item.name}"] = "\n\n".join(item.hints)
    paragraphs = [
        (place, paragraph)
        for place, text in texts.items()
        for paragraph in _PARAGRAPH.findall(text)
        if _RELATION.search(paragraph) and not paragraph.lstrip().startswith((">>>", "```"))
    ]
    found = []
    for item in exercises:
        if item.kind == "derivation":
            problem = Problem(manifest.derivations[item.name], 0)
            found += [(place, item.name) for place, text in paragraphs if _states_result(item, problem, text)]
    return list(dict.fromkeys(found))


def _states_result(exercise: Exercise, problem: Problem, paragraph: str) -> bool:
    """A handout has no milestones, so only the result earns a point. A lone symbol may be it by chance."""
    result = grade_derivation(exercise, problem, Writing.of(f"\n{paragraph}"), "summary").result
    return result.score > 0 and any(step.verdict == "true" for step in result.steps)
