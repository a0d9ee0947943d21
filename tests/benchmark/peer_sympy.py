"""Times SymPy's `parse_latex` with `equals` on the steps."""

from steps import report
from sympy.parsing.latex import parse_latex


def judge(_, left, right):
    return parse_latex(left).doit().equals(parse_latex(right).doit())


report(judge)
