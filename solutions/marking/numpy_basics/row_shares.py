import numpy as np

from grader.authoring import alternative, convention, corner_mistake, earns, mistake, reference

Array = np.ndarray

POINTS = 1
HINTS = (
    "First find each row's total, and print its shape. There should be one number for each row.",
    "`axis` names the axis that a sum removes. Adding along a row removes the axis of the columns.",
    "Totals of shape (n,) line up with the columns. `keepdims=True` gives them the shape (n, 1).",
)


@alternative
def by_transposing(table: Array) -> Array:
    return (table.T / table.T.sum(axis=0)).T


@alternative
def row_by_row(table: Array) -> Array:
    return np.array([row / sum(row) for row in table])


@mistake
def totals_line_up_with_columns(table: Array) -> Array:
    """Your rows' totals are matched with the columns, which is an error unless the table is square, and
    wrong if it is. Broadcasting lines up the last axes, so the totals need the shape (n, 1).
    """
    return table / table.sum(axis=1)


@mistake
def column_shares(table: Array) -> Array:
    """Your columns add up to 1, and your rows do not. `axis` names the axis that the sum removes."""
    return table / table.sum(axis=0)


@mistake
def shares_of_everything(table: Array) -> Array:
    """You divide by the total of the whole table. Without `axis`, a sum adds every entry."""
    return table / table.sum()


@mistake
def divided_by_mean(table: Array) -> Array:
    """You divide by each row's mean, so a row adds up to its length. A share is a part of the total."""
    return table / table.mean(axis=1, keepdims=True)


@mistake
def totals_only(table: Array) -> Array:
    """These are the rows' totals. Each entry is still to be divided by its own."""
    return table.sum(axis=1)


@convention
@earns(0.5)
def percentages(table: Array) -> Array:
    """You give percentages, so your rows add up to 100. The task's rows add up to 1."""
    return 100 * reference.row_shares(table)


@corner_mistake
def divides_in_place(table: Array) -> Array:
    """You overwrite the caller's table, as `/=` does. Plain `/` makes a new array."""
    table /= table.sum(axis=1, keepdims=True)
    return table
