"""The benchmark's assignment, and a synthetic class that hands it in."""

import ast
import textwrap
from pathlib import Path

UNITS = {path.stem: path for path in sorted(Path(__file__).with_name("blind_answers").glob("*.py"))}

# For each exercise: a right answer, and a replacement that makes it wrong.
ANSWERS = {
    "bernoulli_mle": (
        """
        def bernoulli_mle(heads, tails):
            if heads + tails == 0:
                raise ValueError("no tosses")
            return 1 - tails / (heads + tails)
        """,
        ("1 - tails / (heads + tails)", "(heads + 1) / (heads + tails + 2)"),
    ),
    "beta_map": (
        """
        def beta_map(heads, tails, a, b):
            if heads + tails + a + b == 2:
                raise ValueError("flat")
            return (heads + a - 1) / (heads + tails + a + b - 2)
        """,
        ("(heads + a - 1) / (heads + tails + a + b - 2)", "(heads + a) / (heads + tails + a + b)"),
    ),
    "polynomial_features": (
        """
        def polynomial_features(x, degree):
            return np.vander(x, degree + 1, increasing=True)
        """,
        (", increasing=True", ""),
    ),
    "ridge_closed_form": (
        """
        def ridge_closed_form(X, y, alpha):
            return np.linalg.inv(X.T @ X + alpha * np.eye(X.shape[1])) @ X.T @ y
        """,
        ("alpha * np", "len(y) * alpha * np"),
    ),
    "decompose_error": (
        """
        def decompose_error(predictions, truth, noise_var):
            mean = predictions.mean(axis=0)
            bias2 = np.mean((mean - truth) ** 2)
            variance = np.mean((predictions - mean) ** 2)
            return bias2, variance, noise_var, bias2 + variance + noise_var
        """,
        ("np.mean((mean - truth) ** 2)", "np.mean(mean - truth) ** 2"),
    ),
    "k_fold": (
        """
        def k_fold(n, k, rng):
            order = rng.permutation(n)
            fold_of = np.arange(n) % k
            return [(order[fold_of != fold], order[fold_of == fold]) for fold in range(k)]
        """,
        ("rng.permutation(n)", "np.arange(n)"),
    ),
}


# For each exercise, a fault that is none of the course's mistakes, so that only a repair explains it.
NEEDING_REPAIR = {
    "bernoulli_mle": ("heads + tails == 0:", "heads + tails == 0"),
    "beta_map": ("(heads + a - 1) /", "(heads + tails - 1) /"),
    "polynomial_features": ("np.vander", "np.vender"),
    "ridge_closed_form": ("+ alpha * np.eye(X.shape[1])", "- alpha**2 * np.eye(X.shape[1])"),
    "decompose_error": ("(mean - truth) ** 2", "(mean - truth) ^ 2"),
    "k_fold": ("rng.permutation(n)", "rng.shuffle(np.arange(n))"),
}


def submission(number, wrong=None, faults=None):
    """Distinct for each number, with a mistake, or the fault from `faults`, in the exercise `wrong`."""
    parts = [f'"""Synthetic submission {number}."""', "import numpy as np"]
    for name, (right, mistake) in ANSWERS.items():
        code = right.replace(*(faults[name] if faults else mistake)) if name == wrong else right
        head, body = textwrap.dedent(code).strip().split("\n", 1)
        parts.append(f"{head}\n    attempt = {number}\n{body}")
    return "\n\n\n".join(parts) + "\n"


def mistake_of(number):
    """Every third student makes one, each exercise in turn."""
    return list(ANSWERS)[number // 3 % len(ANSWERS)] if number % 3 == 2 else None


def repair_of(number):
    """Three students in five have one such function, which is a tenth of all the functions."""
    return list(ANSWERS)[number // 5 % len(ANSWERS)] if number % 5 < 3 else None


def finished_unit(unit):
    """Right answers that are not the references, whose own bits would let the grader skip work."""
    source = UNITS[unit].read_text(encoding="utf-8")
    kept = [node for node in ast.parse(source).body if "__wrong_" not in getattr(node, "name", "")]
    return (
        "\n\n\n".join(ast.get_source_segment(source, node) for node in kept).replace("__right_1", "") + "\n"
    )


def write_class(folder, size, mistake=mistake_of, faults=None):
    folder.mkdir(parents=True)
    for number in range(size):
        (folder / f"s{number:04}.py").write_text(submission(number, mistake(number), faults))
    return folder
