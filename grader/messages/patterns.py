"""The mistakes that any function can have."""

# Mistakes that any exercise can have. The part of a key before any dot is the mistake's id.
_SIGNATURE = "The signature was changed: {}. Keep {{signature}}."
_CORNER = "It is right on ordinary inputs, but"
_SHAPE = "Check the shape that the task asks for."
_CONVENTION = "This follows another convention than the task's."
_FORM = "but in another form. Return only what the task asks for, in the shape and order that it states."
_FACTOR = "It is off by a factor that"
PATTERNS = {
    "changed_signature.count": _SIGNATURE.format("it cannot be called with {arguments}"),
    "changed_signature.order": _SIGNATURE.format("its parameters are in another order"),
    "changes_argument": "The values are right, but it changes an argument. Work on a copy.",
    "no_return": "It returns None. Is a `return` missing? Printing is not returning.",
    "constant_result": "It returns the same thing whatever it is given.",
    "missing_error": f"{_CORNER} does not raise {{error}} where the task says that it must.",
    "missing_error.also": f"{_CORNER} does not raise {{error}} where the task says that it must, and is "
    "wrong at another corner too.",
    "error_at_a_corner": f"{_CORNER} raises an error at a corner of the domain.",
    "not_finite_at_a_corner": f"{_CORNER} breaks down to nan or inf at a corner of the domain.",
    "wrong_at_a_corner": f"{_CORNER} wrong at a corner of the domain that the task describes.",
    # Other conventions
    "convention": f"{_CONVENTION} {{explanation}}",
    "convention.layout": f"{_CONVENTION} You take {{name}} to be {{theirs}}, with its rows and columns "
    "exchanged. In the task it is {ours}.",
    "convention.stops_early": f"{_CONVENTION} Your result is near the right one, and reaches it only on easy "
    "inputs, as when an iteration stops after a fixed number of rounds or at a loose tolerance. The task "
    "asks for the point at which it settles.",
    # The layout of the result
    "other_form.exact": f"The right values are there, {_FORM}",
    "other_form.near": f"The right values are there to a few digits, {_FORM}",
    "also.other_form": "{message} Besides that, the result is not in the form that the task asks for.",
    "also.more_values": "You return several values, which is not in the form that the task asks for. This "
    "is about the first: {message}",
    "also.not_summed": "You return separate terms, which have yet to be added up. This is about their sum: "
    "{message}",
    "wrong_parts": "The task asks for {count} things to be returned together, and this is not that.",
    "wrong_parts.some": "The task asks for {count} things to be returned together. The {found} of them can "
    "be found somewhere in your result, but not the {lacking}.",
    "parts_swapped": "Each part is right, but they are returned in the wrong order.",
    "one_part_wrong.one": "Only the {parts} of the values that you return is wrong.",
    "one_part_wrong.several": "Only the {parts} of the values that you return are wrong.",
    "wrong_type": "The result is not the kind of value that the task asks for.",
    "wrong_shape": "The result has the wrong shape. Check which axis you sum over, and what is broadcast "
    "against what.",
    "wrong_shape.number": "It returns one number, where the task asks for an array of them.",
    "wrong_shape.array": "It returns several numbers, where the task asks for one.",
    "wrong_shape.terms": "It returns as many values as {quantity}, and does not combine them into the one "
    "number that the task asks for.",
    "wrong_shape.axes": f"The numbers are right, but the shape is not: an axis too many or too few. {_SHAPE}",
    "transposed": f"The result is the transpose of the right one. {_SHAPE}",
    "reversed_order": "The numbers are right, but in reverse order.",
    "wrong_order": "The numbers are right, but their order is not.",
    "summed_too_far": "You added up values that the task wants one by one.",
    "averaged_too_far": "You averaged values that the task wants one by one.",
    **dict.fromkeys(
        ("not_summed", "not_summed.arrays"),
        "You return separate terms. They are the right ones, but have yet to be combined.",
    ),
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
    "imprecise": "It is close, but not exact. Look for a constant that is typed to a few digits, for "
    "rounding, or for an approximation or a small added number.",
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
