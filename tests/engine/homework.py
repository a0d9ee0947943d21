"""A synthetic homework of four right answers, and ways to hand it in."""

import io
import json
import zipfile

from grader.grading.grader import Grader
from grader.settings import Settings

PARTS = {
    "beta_map": """
def beta_map(heads, tails, a, b):
    if heads + tails + a + b == 2:
        raise ValueError("flat")
    return (heads + (a - 1)) / (heads + tails + (a - 1) + (b - 1))
""",
    "fit_polynomial": """
def fit_polynomial(x, y, degree):
    return np.linalg.lstsq(np.vander(x, degree + 1, increasing=True), y, rcond=None)[0]
""",
    "ridge_closed_form": """
def ridge_closed_form(X, y, alpha):
    return np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y)
""",
    "ridge_with_intercept": """
def ridge_with_intercept(X, y, alpha):
    w = ridge_closed_form(X - X.mean(axis=0), y - y.mean(), alpha)
    return y.mean() - X.mean(axis=0) @ w, w
""",
}
FIRST_TWO = ("beta_map", "fit_polynomial")  # enough to show that a fault in the first spares the next
RIDGE = ("ridge_closed_form", "ridge_with_intercept")  # the second calls the first


def source(before="", after="", **changed):
    """The homework, with some of its functions replaced by the given text."""
    return "\n".join(["import numpy as np", before, *(PARTS | changed).values(), after, ""])


def beta_map_doing(*lines):
    """A right beta_map that first runs these lines."""
    head, body = PARTS["beta_map"].strip().split("\n", 1)
    return "\n".join([head, *(f"    {line}" for line in lines), body, ""])


def make_grader(**settings):
    return Grader(Settings(exercises=tuple(PARTS), **settings))


def grade(grader, text, *names):
    """All of the grader's exercises, or only those named, which is quicker."""
    chosen = [grader.course.exercise(name) for name in names]
    return grader.grade({"hw.py": text.encode()}, "synthetic", chosen)


def lost(result):
    return {item.name: item.status for item in result.exercises if item.status != "passed"}


def one(result, name="beta_map"):
    return next(item for item in result.exercises if item.name == name)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells, **extra):
    stored = [{"cell_type": "code", "id": "same", "source": text.splitlines(True), **extra} for text in cells]
    return json.dumps({"nbformat": 4, "metadata": {"kernelspec": None}, "cells": stored}).encode()
