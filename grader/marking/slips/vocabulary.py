"""What a name from paper, MATLAB, R or another library is called in NumPy."""

import difflib
import math
import re
from collections.abc import Iterable

import numpy as np

IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "math": "import math",
    "plt": "import matplotlib.pyplot as plt",
    "linalg": "from numpy import linalg",
    "la": "import numpy.linalg as la",
    "LA": "import numpy.linalg as LA",
    "random": "import random",
    "statistics": "import statistics",
    "itertools": "import itertools",
}
CONSTANTS = {
    **dict.fromkeys(("pi", "π"), "np.pi"),
    **dict.fromkeys(("inf", "infty", "infinity", "pinf"), "np.inf"),
    **dict.fromkeys(("nan", "na"), "np.nan"),
    **dict.fromkeys(("none", "null"), "None"),
    **{name: f"np.{name}" for name in ("r_", "c_", "newaxis")},
    "ninf": "-np.inf",
    "e": "np.e",
    "true": "True",
    "false": "False",
}
GREEK = {"μ": ("mean",), "σ": ("std",), "η": ("step_",)}  # how the names that they stand for start
_SYNONYMS = {
    "np.log": "ln loge",
    "len": "length numel len",
    "np.transpose": "t trans transposed",
    "np.linalg.inv": "inverse invert",
    "np.linalg.pinv": "ginv pseudoinverse",
    "np.linalg.cholesky": "chol",
    "np.linalg.eig": "eigen",
    "np.linalg.cond": "kappa",
    "np.linalg.solve": "mldivide linsolve",
    "np.linalg.matrix_rank": "rank",
    "np.trace": "tr",
    "np.eye": "identity_matrix ident i",
    "np.mean": "avg",
    "np.std": "sd stdev",
    "np.var": "variance",
    "np.prod": "product",
    "np.sign": "sgn signum",
    "np.sqrt": "root sqr",
    "np.maximum": "pmax",
    "np.minimum": "pmin",
    "np.where": "ifelse",
    "np.matmul": "mtimes mm",
    "np.argsort": "order",
    "np.flatnonzero": "find which",
    "np.setdiff1d": "setdiff",
    "np.tile": "repmat",
    "np.zeros": "numeric",
    "np.asarray": "asfarray mat",
    "math.lgamma": "gammaln loggamma",
    "float": "float_ double",
}
_BY_SYNONYM = {word: name for name, words in _SYNONYMS.items() for word in words.split()}
# Whole calls, by the function's name and its number of arguments.
_CALLS = {
    ("nrow", 1): ["len({0})"],
    ("ncol", 1): ["{0}.shape[1]"],
    ("dim", 1): ["{0}.shape"],
    ("size", 1): ["{0}.shape", "len({0})"],
    ("size", 2): ["{0}.shape[{1} - 1]"],
    ("solve", 1): ["np.linalg.inv({0})"],
    ("diag", 1): ["np.diag({0})", "np.eye({0})"],
    ("crossprod", 1): ["({0}.T @ {0})"],
    ("crossprod", 2): ["({0}.T @ {1})"],
    ("colmeans", 1): ["{0}.mean(axis=0)"],
    ("rowmeans", 1): ["{0}.mean(axis=1)"],
    ("colsums", 1): ["{0}.sum(axis=0)"],
    ("rowsums", 1): ["{0}.sum(axis=1)"],
    ("rep", 2): ["np.full({1}, {0}, float)"],
    ("mod", 2): ["({0} % {1})"],
}
_LISTING = {"c": "np.array([{}])", "cbind": "np.column_stack([{}])", "rbind": "np.vstack([{}])"}
_LIBRARIES = {"np": np, "np.linalg": np.linalg, "math": math}
_SIMILAR, _TYPO = 0.72, 0.8


def library_names(word: str) -> list[str]:
    """The dotted names that have this meaning, the likeliest first."""
    if synonym := _BY_SYNONYM.get(word.lower()):
        return [synonym]
    if word in ("float", "int", "bool"):
        return [word]
    spellings = dict.fromkeys((word, word.lower()))
    return [
        f"{prefix}.{name}"
        for name in spellings
        for prefix, module in _LIBRARIES.items()
        if name in vars(module)
    ]


def translated_calls(word: str, arguments: list[str]) -> list[str]:
    if listing := _LISTING.get(word):
        return [listing.format(", ".join(arguments))]
    calls = (template.format(*arguments) for template in _CALLS.get((word.lower(), len(arguments)), []))
    return [re.sub(r"\[(\d) - 1\]", lambda index: f"[{int(index[1]) - 1}]", call) for call in calls]


def similar(word: str, known: Iterable[str]) -> list[str]:
    """Those that differ only in capitals, underscores, or 0 and 1 for o and l; or else the close ones."""

    def plain(name: str) -> str:
        return name.lower().translate(str.maketrans("01", "ol", "_"))

    names = sorted(name for name in known if name != word and not name.startswith("__"))
    same = [name for name in names if plain(name) == plain(word)]
    return same or difflib.get_close_matches(word, names, 3, _SIMILAR)


def is_typo(word: str, name: str) -> bool:
    """Whether the two are so alike that nothing else can have been meant."""
    return difflib.SequenceMatcher(None, word.lower(), name.lower()).ratio() >= _TYPO


def members(module: str) -> list[str]:
    return next((dir(item) for item in _LIBRARIES.values() if item.__name__ == module), [])
