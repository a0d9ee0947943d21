"""Naming what went wrong. A wrong name is worse than none."""

import os
import warnings

import numpy as np

from grader.cases.recording import Recording
from grader.checks.replay import CheckRun, Replay
from grader.diagnosis.finding import Diagnosis, observations
from grader.diagnosis.matching import Catalogue
from grader.diagnosis.patterns import corner_pattern, ordinary_pattern


def diagnose(replay: Replay, recording: Recording, runs: list[CheckRun]) -> Diagnosis | None:
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return _diagnose(replay, recording, runs)
    except Exception:
        # The mark is already known, and a failure to explain it must not take it away.
        if os.environ.get("DERIVELAB_DEBUG"):
            raise
        return None


def _diagnose(replay: Replay, recording: Recording, runs: list[CheckRun]) -> Diagnosis | None:
    catalogue = Catalogue(replay, recording)
    # Where the hidden checks ran, the few public cases add nothing.
    runs = [run for run in runs if run.check.scored]
    core = [run for run in runs if run.check.kind == "core"]
    in_corner = not any(run.failure for run in core)
    seen = observations(runs if in_corner else core)
    proved = [getattr(run.failure, "mistake", None) for run in (runs if in_corner else core)]
    known = catalogue.match(seen, in_corner)
    known = known or next((item for name in proved for item in catalogue.mistakes if item.id == name), None)
    if known:
        return Diagnosis(known.id, known.message)
    if not any(run.failure for run in runs):
        return None
    return corner_pattern(seen) if in_corner else ordinary_pattern(replay, seen)
