"""Names that work under NumPy 1 and are gone from the latest NumPy 2."""

import ast
import re
from collections.abc import Iterator

from grader.submission.statements import Statement

_LISTED = """
    Inf Infinity NAN NINF NZERO NaN PINF PZERO RankWarning AxisError ComplexWarning VisibleDeprecationWarning
    alltrue asfarray asscalar cast cfloat clongfloat compat complex complex_ cumproduct disp find_common_type
    float float_ in1d infty int int0 issctype issubclass_ issubsctype longcomplex longfloat mat math
    maximum_sctype msort nbytes obj2sctype object product recfromcsv recfromtxt round_ safe_eval sctypes
    set_string_function singlecomplex sometrue str string_ trapz uint0 unicode_ bool8 who
"""
REMOVED = frozenset(_LISTED.split())
_REMOVED_METHODS = frozenset({"ptp", "itemset", "tostring"})
_BUILT_IN = frozenset({"complex", "float", "int", "object", "str", "math"})  # no star import gave these
_EITHER = REMOVED | _REMOVED_METHODS


def removed_names(statements: list[Statement]) -> Iterator[tuple[str, str]]:
    """Each use in one file's statements: its place, and the name as NumPy spells it."""
    modules, has_star = set(), False
    for item in (item for item in statements if item.node and "numpy" in item.text):
        for node in item.walk():
            if isinstance(node, ast.Import):
                modules |= {alias.asname or alias.name for alias in node.names if alias.name == "numpy"}
            elif isinstance(node, ast.ImportFrom) and node.module == "numpy":
                names = {alias.name for alias in node.names}
                has_star |= "*" in names
                yield from ((item.place_of(node), f"numpy.{name}") for name in sorted(names & REMOVED))
    starred = REMOVED - _BUILT_IN - {name for item in statements for name in item.binds} if has_star else ()
    for item in statements:
        yield from ((item.place, f"numpy.{name}") for name in sorted(item.uses.intersection(starred)))
        is_clear = _EITHER.isdisjoint(re.findall(r"\.(\w+)", item.text))
        for node in () if is_clear else item.walk():
            if isinstance(node, ast.Attribute):
                if getattr(node.value, "id", "") not in modules:
                    if node.attr in _REMOVED_METHODS:
                        yield item.place_of(node), f"numpy.ndarray.{node.attr}"
                elif node.attr in REMOVED:
                    yield item.place_of(node), f"numpy.{node.attr}"
