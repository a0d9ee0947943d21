"""Slips in Python, and Python's errors, for someone who knows the mathematics.

None of these has a field, so each is safe for summary feedback.
"""

_SYNTAX = {
    "wide_character": "There is a full-width character here, as a Chinese keyboard types it. Python reads "
    "only the plain ones, so switch to English input for code.",
    "symbol": "Python does not read mathematical symbols such as ×, − or ². It needs `*`, `-` and `**2`.",
    "foreign_comment": "A comment starts with `#` in Python.",
    "r_operator": "This is R's notation. In Python the matrix product is `@`, and a whole axis is `:`.",
    "dotted_operator": "Python has no `.*`, `./` or `.^`. On arrays, `*`, `/` and `**` already work entry "
    "by entry.",
    "quote_transpose": "A quote starts a string in Python. The transpose of `A` is `A.T`.",
    "backslash": "Python has no backslash operator. `np.linalg.solve` solves a square system, and "
    "`np.linalg.lstsq` any other.",
    "foreign_logic": "Python writes `and`, `or` and `not`, where other languages have `&&`, `||` and `!`.",
    "bars": "Python has no bars. The absolute value is `np.abs(x)`, and the length is `np.linalg.norm(x)`.",
    "not_equal": "Python writes `!=` for not equal.",
    "comparison_order": "The equals sign comes second in `<=` and `>=`.",
    "question_mark": "Python has no `?`. A choice is written `a if test else b`.",
    "factorial": "Python has no `!`. The factorial is `math.factorial(n)`.",
    "increment": "Python has no `++` or `--`. Write `+= 1` or `-= 1`.",
    "else_if": "Python writes `elif` for else if.",
    "else_with_test": "`else` takes no condition. `elif` does.",
    "block_end": "Python has no `end` and no braces. A block starts after a colon, and ends where its "
    "indentation does.",
    "colon_range": "`a:b` is not a list of numbers in Python. `range(n)` counts from 0 up to n - 1.",
    "loop_header": "A loop is written `for i in values:` in Python.",
    "assignment_in_test": "`=` assigns. A test for equality is `==`.",
    "colon": "A line that starts with `def`, `if`, `else`, `for` or `while` must end with a colon.",
    "print_statement": "`print` is a function, and needs brackets.",
    "return_assignment": "`return` takes just the value, with no `=`.",
    "line_not_joined": "Python ends a formula at the end of the line, unless a bracket is open or the line "
    "ends with a backslash.",
    "implicit_product": "Python does not multiply things that stand side by side. It needs `*` between "
    "them, or `@` for a matrix product.",
    "side_by_side": "Two values stand side by side. Python needs `*`, `@` or a comma between them.",
    "prose": "Words that are not code need `#` in front.",
    "reserved_word": "This is a reserved word of Python, as `lambda` is, so it cannot be a name.",
    "misspelt_keyword": "The keyword that starts this line is misspelt or missing. Capitals count.",
    "not_a_name": "The left of `=` must be a name, which has only letters, digits and `_`.",
    "bracket_kinds": "The brackets do not pair up: one is closed by another kind.",
    "bracket_unclosed": "A bracket is opened and never closed.",
    "bracket_unopened": "A bracket is closed that was never opened.",
    "indentation": "The indentation does not fit. The lines of one block start in the same column, with "
    "spaces and no tabs, further in than the line with the colon.",
}

_OPERATORS = {
    "caret": "`^` is not a power in Python. A power is `**`.",
    "caret_transpose": "The transpose of `A` is `A.T` in Python, not a power.",
    "exp_as_power": "`exp` is a function, so its exponent goes in brackets.",
    "star_for_matmul": "On arrays, `*` multiplies entry by entry. The matrix or inner product is `@`.",
    "matmul_for_star": "`@` is the matrix product, which sums. Entry by entry, the product is `*`.",
    "matmul_of_number": "`@` is for two arrays. To multiply by a number, use `*`.",
    "outer_product": "A vector of one axis is neither a row nor a column, so `.T` does nothing to it, and "
    "no product of two gives a matrix. `np.outer(u, v)` does.",
    "entrywise_inverse": "On a matrix, `** -1` and `/` work entry by entry. For the inverse, use "
    "`np.linalg.inv` or `np.linalg.solve`.",
    "floor_division": "`//` rounds the quotient down. Ordinary division is `/`.",
    "fraction_in_exponent": "`**` is applied before `/`, so a fraction in an exponent needs brackets.",
    "denominator": "`a / b * c` divides by `b` alone and multiplies by `c`. A denominator of several "
    "factors needs brackets.",
    "fraction": "`/` is applied before `+` and `-`, so a numerator or denominator of several terms needs "
    "brackets.",
    "star_for_power": "`* 2` doubles. A square is `** 2`.",
    "and_for_comma": "`and` gives only one of its two sides. Several results are separated by commas.",
    "stray_comma": "A comma after a value makes it a tuple.",
    "decimal_comma": "A comma separates values. Python's decimal sign is a point.",
    "grouping": "Square brackets make a list in Python, and braces make a set. Only round brackets group.",
    "is_for_equals": "`is` asks whether two things are one object. Values are compared with `==`.",
}

_NAMES = {
    "missing_import": "A library is used here that has not been imported under that name.",
    "missing_prefix": "This name comes from a library, whose own name must go in front, as in `np.exp`.",
    "foreign_function": "This function has another name or form in Python.",
    "foreign_constant": "This constant is spelt differently in Python.",
    "misspelt_name": "A name is misspelt, so it is not defined. Capitals count.",
    "other_name": "A name is used that is not defined. The function knows only its own parameters and "
    "what it has set.",
    "size_undefined": "The task's sizes, such as n and d, are not variables until you set them. They come "
    "from the arrays' shapes.",
    "identity_undefined": "`I` is not defined in Python. The identity matrix is `np.eye(size)`.",
    "end_index": "Python has no `end`. The last entry has the index -1.",
    "run_together": "Python reads letters that stand together as one name. A product needs `*` or `@`, and "
    "a transpose `.T`.",
    "never_read": "This sets a new variable that nothing reads, so the one that was meant keeps its old "
    "value. Capitals count.",
    "shadowed": "A variable has the same name as the function that is called, and hides it.",
    "not_in_library": "The library has nothing of this name.",
    "no_such_method": "This value has no method or attribute of that name.",
    "array_append": "An array has a fixed size, so it has no `append`. A list does.",
}

_CALLS = {
    "attribute_called": "This is a value and not a function, so it takes no brackets.",
    "round_index": "Round brackets call a function. An index goes in square brackets, and counts from 0.",
    "square_call": "Square brackets index. A function's arguments go in round brackets.",
    "not_called": "A function is named here, but not called. A call needs round brackets.",
    "math_on_array": "The functions of `math` take one number, not an array. NumPy's work on every entry.",
    "number_from_array": "`float` and `int` take one number, not an array.",
    "entrywise_max": "`max` and `np.max` find the one largest entry. `np.maximum(a, b)` compares entry by "
    "entry, and so does `np.minimum`.",
    "built_in_on_array": "Python's own `sum`, `max` and `min` go along the first axis only, and take no "
    "`axis`. NumPy's take the whole array.",
    "several_results": "This function returns several things together, so pick the one that you need.",
    "shape_as_tuple": "The shape is one argument: `np.zeros(n)` for a vector, and `np.zeros((n, d))` for "
    "a matrix.",
    "sequence_argument": "This function takes its items as one list, in square brackets.",
    "dot_of_three": "`np.dot` multiplies only two arrays. `@` can be chained.",
    "length_of_number": "This is a number already, and a number has no length.",
    "one_item": "`append` adds one item, so a pair needs brackets of its own.",
    "length_of_mask": "`len` counts all the entries, true or false. `np.sum` counts the true ones.",
    "keyword": "The function has no option of this name.",
    "identity_size": "`np.eye` takes one whole number, the size.",
    "shape_for_size": "`.shape` holds all the sizes. The number of rows is `.shape[0]`.",
    "size_for_length": "`.size` counts every entry of a matrix, not its rows or columns.",
}

_ARRAYS = {
    "if_on_array": "`if` needs one true or false, but a test on an array gives one for each entry. "
    "`np.where(test, a, b)` chooses entry by entry, and `np.all` or `np.any` gives one answer.",
    "logic_on_array": "`and`, `or`, `not` and `a < x < b` do not work on arrays. Use `&`, `|` and `~`, with "
    "brackets around each test.",
    "mask_brackets": "`&` and `|` are applied before comparisons, so each test needs its own brackets.",
    "column_for_vector": "A vector has one axis in NumPy, as (n,). A column, (n, 1), is a matrix, and "
    "beside a vector it is silently broadcast to (n, n).",
    "needs_column": "NumPy lines up the last axes, so a vector acts as a row. "
    "`v[:, None]` makes it a column.",
    "joined_end_to_end": "`np.hstack` joins vectors end to end. `np.column_stack` makes each a column.",
    "axis_from_zero": "Axes count from 0: `axis=0` goes down the columns, and `axis=1` along the rows.",
    "no_axis": "With no `axis`, NumPy reduces the whole matrix to one number. `axis=0` goes down the "
    "columns, and `axis=1` along the rows.",
    "list_for_array": "This is a list, not an array: `+` joins lists, `*` repeats them, and they have no "
    "methods for arithmetic. `np.array` makes an array.",
    "integer_array": "This array holds integers, so fractions that are stored in it are cut off.",
    "same_array": "`=` makes no copy. It gives the same array a second name, and a change shows in both.",
    "same_row": "`*` repeats a list's items without copying them, so all the rows are one and the same.",
    "list_does_not_grow": "A list does not grow when you assign past its end. `append` adds an item.",
    "matrix_class": "`np.matrix` always has two axes, and changes what `*` means. Use `np.array`.",
    "from_one": "Python counts from 0. The first index is 0, and the last is the length less one.",
    "range_end": "A range or slice stops just before its end, so `range(n)` ends at n - 1.",
    "whole_number": "A size or index must be an integer, and `/` or `1e3` gives a float. "
    "`//` or `int` gives an integer.",
    "loop_over_number": "A loop goes over a sequence, not a number. `range(n)` counts from 0 up to n - 1.",
    "loop_over_values": "`for v in x` gives the entries of x, not their positions. `range(len(x))` does.",
    "range_of_array": "`range` takes a number, not an array.",
    "column_index": "`A[:][j]` is row j, since `A[:]` is all of `A`. Column j is `A[:, j]`.",
    "vector_index": "A vector has one axis, so it takes one index.",
}

_STATEMENTS = {
    "print_for_return": "`print` only shows a value. `return` hands it back.",
    "no_return_line": "A function hands back only what follows `return`.",
    "return_in_loop": "This `return` is inside the loop, so it ends the function in the first round.",
    "loop_end": "Indentation alone says what is inside a loop, and this line is on the wrong side.",
    "loop_variable": "The variable of a loop is only a name for each entry in turn, so assigning to it "
    "leaves the array as it was. Assign to the array at an index.",
    "method_assigned": "This replaces a method instead of calling it. Its value goes in round brackets.",
    "returns_none": "This method changes its object in place, and returns None.",
    "equals_for_assignment": "`==` compares. An assignment is `=`.",
    "arrow": "Python reads `<-` as less than minus. An assignment is `=`.",
    "result_not_kept": "This computes a new value and throws it away. Assign it to keep it.",
    "reversed_update": "`=+` and `=-` only assign. An update is `+=` or `-=`.",
    "update_in_place": "`+=` and `-=` change an array in place. It keeps its type and shape, and the change "
    "shows under all its names.",
    "error_not_raised": "An error takes effect only after `raise`.",
}

_ERRORS = {
    "other_axes": "This is written for an array with another number of axes than the one that it gets.",
    "decimal_index": "An array of decimal numbers is used as indices, as if it held positions or class "
    "numbers. Check what the task says that it holds.",
    "none": "A value that is None is used here. A function with no `return` gives None, and so does a "
    "method that works in place, such as `sort` or `append`.",
    "zero_division": "It divides by zero.",
    "overflow": "A number grows too large for a float. Work with logarithms.",
    "attribute": "It asks a value for something that the value does not have.",
    "undefined": "A name is used that is not defined.",
    "unset": "A variable is used before it has been given a value.",
    "matmul": "The shapes do not fit. A matrix product needs the last size on its left to equal the first "
    "size on its right.",
    "entrywise": "The shapes do not fit. `+`, `-`, `*` and `/` work entry by entry, and need sizes that "
    "agree, counted from the last axis.",
    "broadcast": "A column meets a row or a vector, and NumPy silently broadcasts them to a square matrix.",
    "operands": "The operator does not work on values of these kinds.",
    "index": "The index does not fit. Each axis takes one integer, from 0 up to its size less one.",
    "not_a_matrix": "This asks for an axis that a vector lacks, since it has only one.",
    "store": "The value does not have the shape of the place where it is stored.",
    "unpack": "The names on the left are not as many as the values on the right.",
    "not_callable": "Brackets straight after a value call it, but it is no function. A product needs `*` "
    "or `@`, and an index needs square brackets.",
    "singular": "The matrix is singular on this input, so it has no inverse.",
    "not_square": "The shapes do not fit. An inverse or a solution needs a square matrix, and a "
    "right-hand side with as many rows.",
    "domain": "The function is given a number outside its domain, such as the logarithm of 0 or less.",
    "arguments": "The function cannot take these arguments.",
}

_SLIPS = _SYNTAX | _OPERATORS | _NAMES | _CALLS | _ARRAYS | _STATEMENTS
SLIPS = {f"slip.{kind}": text for kind, text in _SLIPS.items()} | {
    f"error.{kind}": text for kind, text in _ERRORS.items()
}
