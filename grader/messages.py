"""The words for each kind of fault in an answer. Logic passes keys and values, and never reads a sentence."""

# Why an answer could not go on. Each completes "It ...", and holds nothing that the student's code chose.
_FAULTS = {
    "call_timeout": "did not return within {limit:g} s",
    "exercise_timeout": "took more than {limit:g} s over all its cases",
    "submission_timeout": "was stopped, because the whole submission had used its {limit:g} s",
    "endless_callbacks": "kept calling a function that it was given, and was stopped",
    "interrupted": "was interrupted before it returned",
    "forbidden": "uses something that is not allowed",
    "memory": "used more than {limit} MB of memory",
    "too_large": "returned more than {limit} kB, or something endlessly nested",
    "large_callback": "passed more than {limit} kB to a function that it was given",
    "large_message": "sent back far more data than any answer needs",
    "scratch_full": "wrote more than {limit} MB or {files} files",
    "garbled": "interfered with its channel to the grader",
    "crashed": "ended or crashed the Python process",
}

# Why a check failed.
_FAILURES = {
    "differs.form": "{subject} is {got}, not {expected}.",
    "differs.finiteness": "{subject} holds nan or inf where it should not.",
    "differs.value": "{subject} has the wrong value.",
    "part_differs.form": "{subject} has, {parts}, {got}, not {expected}.",
    "part_differs.finiteness": "{subject} has, {parts}, nan or inf where it should not.",
    "part_differs.value": "{subject} has, {parts}, the wrong value.",
    "differs.returned": "It should raise {expected} here, but it returned a value.",
    "differs.other_error": "It should raise {expected} here, but it raised {got}.",
    "differs.raised": "It raised {got}.",
    "property_broken": "The property does not hold.",
    "unusable_result": "The result does not have the form that the task asks for.",
    "changed": "It changed {names}.",
}

# An exercise's message, where no mistake is named. These keys are a result's `cause`.
_CAUSES = {
    "not_started": "Not started.",
    "missing": "There is no function {name}.",
    "misspelt": "There is no function {name}. Is {other}, at {place}, meant for it?",
    "indented": "{name} is indented inside something else, at {place}. Move it to the top level.",
    "quoted": "{name}, at {place}, is inside a string, so Python never defines it. Check the quotes.",
    "not_read": "{name} is written in {place}, which is not read as code. Put it in a .py file, or in a code "
    "cell of a notebook, and hand that in.",
    "never_runs": "{place} comes after `{word}`, so it never runs.",
    "value_unused": "{place} starts with `{sign}`, but Python does not join it to the line above, so it has "
    "no effect. Put brackets around the whole formula.",
    "unreadable": "{why}",
    "syntax_error": "{place}: {error}\n{caret}",
    "check_failed": "This check fails: {title}",
    "stopped": "It {fault}.",
    "raises": "It raises an error on ordinary input.",
    "undefined_name": "It raises an error on ordinary input.",
    "unfinished": "It reaches a `raise NotImplementedError`, so something is unfinished.",
    "forbidden_named": "It uses {name}, which is not allowed here.",
    "forbidden_unnamed": "It uses a library or function that is not allowed here.",
    "grader_error": "The grader failed here. This is not the student's fault.",
}

# Sentences that may follow a message.
_DETAILS = {
    "stopped_later": "On other input, it {fault}.",
    "star_import": "Nothing was imported from {name}, which is not allowed here.",
    "barred_import": "It relies on {name}, which is not allowed here. That may be the cause.",
    "newer_syntax": "(The grader runs Python {version}. If this line works for you, it needs Python 3.12 or "
    "later: write it more simply.)",
    "ruled_out": "The rules exclude {names}.",
    "factor": "The factor is {value:.6g}.",
    "offset": "The difference is {value:.6g}.",
    "form": "It is {got} where it should be {expected}.",
}

# Notes on how a submission was read.
_NOTES = {
    "file_failed": "{path} could not be read as Python ({error}). Hand in its code as a plain .py file.",
    "nothing_graded": "Nothing could be graded. {why} Hand in the .py or .ipynb file that holds the answers.",
    "link": "{name} is a link or a special file, so it was not read.",
    "invisible": "{place} has invisible characters that Python refuses. It was read as it looks on screen.",
    "two_versions": "{name} is defined at both {graded} and {other}; the one at {graded} was graded",
    "name_reused": "{name}, the function at {first}, is defined again at {last}",
    "from_fallback": "Answers were read from {place}, since no script, and no code cell of a notebook, holds "
    "a finished version of them",
    "load_failed": "{place}: {code} was skipped, since it {why}",
    "load_raised": "raised {name}: {text}",
    "load_forbidden": "uses {name}, which is not allowed",
    "load_syntax_error": "has a syntax error ({error})",
    "skipped": "{first} was skipped. Only the Python that the exercises need is run.",
    "skipped_several": "{first} was skipped, and so was the code at {places}. Only the Python that the "
    "exercises need is run.",
    "removed_from_numpy": "{place} uses {name}, which the latest NumPy 2 no longer has. Even if it works for "
    "you, it can fail when it is graded. Write it another way.",
    "left_out": "Not packed: {names}. The zip holds only the scripts, notebooks and derivations in "
    "exercises/, and the data files that they name. Hand in anything else separately, if it is asked for.",
}

# Where derivations are written, and how they were found.
_WRITINGS = {
    "derivations_file": "# {title}: derivations\n\n"
    "Write each answer below its quoted task, one step to a line, in LaTeX, plain text or Unicode, with any\n"
    "words you like in between. Keep the headings, and see [maths.md](maths.md) for the notation.",
    "no_heading": "No heading holds its name. Write the answer under a line `## {name}`.",
    "heading_misspelt": "Is the heading `{other}`, at {place}, meant for {name}? It must hold that "
    "exact name.",
    "heading_not_read": "The heading of {name}, at {place}, is inside code or a code block, so it is not "
    "read. Put it in a .md file or in a Markdown cell, outside any block.",
    "only_quoted": "{place} begins with `>`, so it is a quote and is not checked. Write the answer below "
    "the quoted task, without that sign.",
    "writing_too_large": "{path} was not read: the limit is {limit} kB of text a file, and 8 times that "
    "in all.",
    "writing_refused": "{why}",
    "two_writings": "{name} is written at both {graded} and {other}; the one at {graded} was graded",
    "not_selected": "Not graded, since the selection leaves it out: the derivation {names}.",
    "not_selected_several": "Not graded, since the selection leaves them out: the derivations {names}.",
    "as_last_saved": "This is the answer as last saved in {folder}. Save before you check.",
    "no_saved_files": "{name} is a derivation, which is read from a workspace's saved files. Save this "
    "notebook in the exercises folder of your workspace or handout, and run it there.",
    "no_functions": "It defines none of the exercises' functions.",
    "no_headings": "No heading in it holds the name of one of the derivations.",
    "nothing_written": "Nothing could be graded. {why} Hand in derivations as a .md, .txt or .ipynb file, "
    "and functions as a .py or .ipynb file.",
}

# What stands for the end of a long list.
_RESTS = {
    "more": "and {count} more",
    "more_errors": "{path} has {count} more syntax errors",
    "more_in_report": "and {count} more in the report",
    "more_notes": "and {count} more notes",
    "more_places": "{count} more places",
}

# For the instructor: why a student has no marks in a unit. The part of a key after the dot is a status.
_ZEROS = {
    "no_marks": "No marks in {units}: {why}",
    "no_marks_alike": "the {kind}s were {how}.",
    "no_marks_example": "In {name}: {message}",
    "no_marks.not_started": "left as in the handout",
    "no_marks.missing": "not found in the files",
    "no_marks.error": "stopped by an error",
    "no_marks.timeout": "stopped for taking too long",
    "no_marks.forbidden": "stopped for using what is not allowed",
    "no_marks.failed": "answered wrongly",
    "unread_documents": "Handed in, but not read: {names}.",
    "earlier_attempt": "An earlier attempt holds work that was not graded: {names}.",
}

# Mistakes that any exercise can have. The part of a key before any dot is the mistake's id.
_SIGNATURE = "The signature was changed: {}. Keep {{signature}}."
_CORNER = "It is right on ordinary inputs, but"
_SHAPE = "Check the shape that the task asks for."
_FACTOR = "It is off by a factor that"
_PATTERNS = {
    "changed_signature.count": _SIGNATURE.format("it cannot be called with {arguments}"),
    "changed_signature.order": _SIGNATURE.format("its parameters are in another order"),
    "changes_argument": "The values are right, but it changes an argument. Work on a copy.",
    "no_return": "It returns None. Is a `return` missing? Printing is not returning.",
    "constant_result": "It returns the same thing whatever it is given.",
    "missing_error": f"{_CORNER} does not raise {{error}} where the task says that it must.",
    "error_at_a_corner": f"{_CORNER} raises an error at a corner of the domain.",
    "not_finite_at_a_corner": f"{_CORNER} breaks down to nan or inf at a corner of the domain.",
    "wrong_at_a_corner": f"{_CORNER} wrong at a corner of the domain that the task describes.",
    # The layout of the result
    "wrong_parts": "The task asks for {count} things to be returned together, and this is not that.",
    "parts_swapped": "Each part is right, but they are returned in the wrong order.",
    "one_part_wrong.one": "Only the {parts} of the values that you return is wrong.",
    "one_part_wrong.several": "Only the {parts} of the values that you return are wrong.",
    "wrong_type": "The result is not the kind of value that the task asks for.",
    "wrong_shape": "The result has the wrong shape. Check which axis you sum over, and what is broadcast "
    "against what.",
    "wrong_shape.axes": f"The numbers are right, but the shape is not: an axis too many or too few. {_SHAPE}",
    "transposed": f"The result is the transpose of the right one. {_SHAPE}",
    "reversed_order": "The numbers are right, but in reverse order.",
    "wrong_order": "The numbers are right, but their order is not.",
    "summed_too_far": "You added up values that the task wants one by one.",
    "averaged_too_far": "You averaged values that the task wants one by one.",
    "not_summed": "You return separate terms. They are the right ones, but have yet to be combined.",
    "not_averaged": "You return separate values where the task wants their average.",
    "first_missing": "The first entry or column is missing. Check where your range starts.",
    "last_missing": "The last entry or column is missing. Check where your range ends.",
    "one_too_many.end": "There is one entry or column too many at the end.",
    "one_too_many.start": "There is one entry or column too many at the start.",
    "whole_matrix": "You return a whole matrix, of which only the diagonal is wanted.",
    "diagonal_only": "You return only the diagonal of the matrix that is wanted.",
    # Arithmetic on the result
    "wrong_sign": "The size is right, but the sign is the opposite.",
    "squared": "This is the square of what is asked for.",
    "square_root": "This is the square root of what is asked for.",
    "reciprocal": "This is the reciprocal of what is asked for: a ratio is upside down.",
    "complement": "This is one minus what is asked for.",
    "not_logged": "The task asks for the logarithm of what you return.",
    "logged": "This is the logarithm of what is asked for.",
    "sign_lost": "The size is right, but negative values come out positive.",
    "clipped": "Negative values come out as zero. They should be kept.",
    "inverted": "This is the inverse of the matrix that is asked for.",
    "truncated": "The fraction is cut off. Look for `//`, `int` or an array of integers.",
    "log_base.two": "This uses logarithms to base 2. They should be natural.",
    "log_base.ten": "This uses logarithms to base 10. They should be natural.",
    "percentage": "This is a percentage. The task asks for a fraction.",
    "rounded": "The result is rounded. Return it at full precision.",
    "imprecise": "It is close, but not exact. Look for an approximation or a small added number.",
    "constant_factor": "It is the right answer times a constant. Check each constant factor in your "
    "derivation.",
    "constant_offset": "It is the right answer plus a constant. A constant term is missing, or is one too "
    "many.",
    "size_factor.grows": f"{_FACTOR} grows with {{quantity}}. Is there a sum where a mean belongs?",
    "size_factor.shrinks": f"{_FACTOR} shrinks with {{quantity}}. Is there a mean where a sum belongs?",
    "size_factor.square": f"{_FACTOR} depends on the square of {{quantity}}.",
    "size_factor.root": f"{_FACTOR} depends on the square root of {{quantity}}.",
    "size_factor.miscounted": f"{_FACTOR} comes from miscounting {{quantity}} by one.",
    "parameter_factor": f"{_FACTOR} depends only on {{quantity}}.",
    "missing_term": "All is right but for one term, which depends only on {quantity}. It is missing, one "
    "too many, or wrongly weighted.",
    # Misread arguments
    "argument_unclear": "More than one slip gives exactly your results. Either: {options}",
    "arguments_swapped": "{name} and {other} have changed roles.",
    "argument_ignored.zero": "{name} has no effect on your result: it behaves as if {name} were 0.",
    "argument_ignored.one": "{name} has no effect on your result: it behaves as if {name} were 1.",
    "argument_ignored.zeros": "{name} has no effect on your result: it behaves as if {name} were zero.",
    "argument_squared": "You square {name} once too often. Check what {name} stands for.",
    "argument_rooted": "You use the square root of {name} where {name} itself belongs.",
    "argument_inverted": "You divide by {name} where you should multiply, or the reverse.",
    "argument_negated": "{name} enters with the wrong sign.",
    "argument_scaled.twice": "{name} counts twice as much as it should.",
    "argument_scaled.half": "{name} counts half as much as it should.",
    "off_by_one.more": "It behaves as if {name} were one more than it is.",
    "off_by_one.less": "It behaves as if {name} were one less than it is.",
    "argument_reversed": "You take {name} in reverse order.",
    "argument_sorted": "You sort {name}, but its order matters.",
    "argument_transposed": "You mix up the two axes of {name}.",
    "argument_unsigned": "You lose the signs in {name}.",
    "argument_centred": "You centre {name}, which the task does not ask for.",
    "argument_size_factor.much": "{name} counts too much, by a factor of {quantity}. Check whether it is "
    "weighed against a sum or a mean.",
    "argument_size_factor.little": "{name} counts too little, by a factor of {quantity}. Check whether it is "
    "weighed against a sum or a mean.",
}

# All that is said of a derivation. A `step` key ends in the mistake's id.
_DERIVATIONS = {
    "false_step": "Line {line} is false.",
    "every_step_is_true": "Every step is true.",
    "no_working": "The result is right, but no working leads to it. Show the steps from the givens.",
    "no_result": "No line gives the result yet. The task asks for {form}.",
    "unfinished_result": "Line {line} is true, but is not yet in the form asked for: {form}.",
    "wrong_result": "The result that line {line} states is not right. The task asks for {form}.",
    "past_limit": "{place}: {limit}",
    "limit.length": "The answer is longer than {limit:,} characters, the limit.",
    "limit.steps": "The answer has more than {limit:,} steps, the limit.",
    "limit.nesting": "Brackets or operators are nested more than {limit} deep, the limit.",
    "limit.symbols": "One formula has more than {limit:,} symbols, the limit.",
    "limit.power": "A power is larger than {limit:,}, the limit.",
    "limit.work": "Checking the answer takes more than {limit:,} operations, the limit.",
    "step_unread": "{place} was not checked. {why}\n{text}\n{caret}",
    "unread_steps": "{name}: {count} could not be read, first at {place}. The mark may be too low.",
    "never_used": "{place} defines {name}, which is never used. Is it a slip for one of the task's symbols?",
    "unread.name": "The task has no symbol {name}, and no line defines it.",
    "unread.symbol": "The symbol at the mark cannot be read there.",
    "unread.bracket": "The brackets do not match.",
    "unread.unfinished": "The formula stops before it is complete.",
    "unread.derivative": "It is not clear what the derivative is taken by.",
    "unread.integral": "The integral needs its variable at the end, as in dθ.",
    "unread.range": "The sum needs its limits.",
    "unread.no_value": "We could not work out a value for it.",
    "no_value.log": "It takes the log of a negative number.",
    "no_value.root": "It takes a root or a fractional power of a negative number.",
    "no_value.inverse": "It takes the inverse of a matrix that has none.",
    "no_value.objectives": "The two objectives do not rise and fall together.",
    "no_value.optimiser": "What it maximises has no maximum there, or what it minimises has no minimum.",
    "shape.added": "it adds {first} and {second}",
    "shape.identity": "it adds a multiple of I to {first}",
    "shape.multiplied": "it multiplies {first} by {second}",
    "shape.divided": "it divides by {first}",
    "shape.square": "it needs a square matrix where it has {first}",
    "shape.sides": "the left side is {first} and the right side is {second}",
    "example.shapes": "With {sizes}, {what}.",
    "example.values": "With {values}, the left side is {left} and the right side is {right}.",
    "example.at_solution": "It fails even at the solution: with {values}, the left side is {left} and the "
    "right side is {right}.",
    "example.ratio": "With {values}, the ratio of the sides is {first}, but {second}.",
    "example.difference": "With {values}, the difference of the sides is {first}, but {second}.",
    "example.distribution": "{subject} being {outcomes} (with chances {chances})",
    "example.outcomes": "A side is still random, and on some outcomes the two sides differ.",
    "example.no_symbols": "any values of the symbols",
    "step.wrong_sign": "It would be true with one sign changed.",
    "step.factor_of_two": "It would be true but for a factor of 2.",
    "step.factor_of_n": "It would be true but for a factor of n.",
    "step.extra_term": "It would be true with one term fewer.",
    "step.missing_term": "A term has been left out.",
    "step.wrong_order": "It would be true with its factors in another order. Matrices do not commute.",
    "step.missing_transpose": "It would be true with one transpose more or fewer.",
    "step.shapes_do_not_fit": "The shapes do not fit.",
    "step.dropped_constant": "The sides differ by a term that does not depend on {variable}. If you mean to "
    "drop it, write + const.",
    "step.dropped_factor": "The sides differ by a factor that does not depend on {variable}. If you mean to "
    "drop it, write ∝.",
    "repair.negated": "It would be true if {part} had the opposite sign.",
    "repair.doubled": "It would be true if {part} were doubled.",
    "repair.halved": "It would be true if {part} were halved.",
    "repair.times_n": "It would be true if {part} were multiplied by n.",
    "repair.over_n": "It would be true if {part} were divided by n.",
    "repair.removed": "It would be true without {part}.",
    "part.whole": "its {side} side",
    "part.term": "the {ordinal} term on the {side}",
    "part.inner": "one of the inner terms on the {side}",
}

MESSAGES = (
    _DERIVATIONS | _FAULTS | _FAILURES | _CAUSES | _DETAILS | _NOTES | _WRITINGS | _RESTS | _ZEROS | _PATTERNS
)


def say(key: str, /, **values: object) -> str:
    return MESSAGES[key].format(**values)


def counted(count: float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:g} {noun}s"


def shortened(items: list[str], shown: int, key: str = "more", **values: object) -> list[str]:
    """The first items, then the message `key` with a count of the rest. A rest of one is just shown."""
    rest = len(items) - shown
    return [*items[:shown], say(key, count=rest, **values)] if rest > 1 else items


def listed(words: list[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
