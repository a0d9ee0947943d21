"""Why an answer was not found, did not run, or failed a check."""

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
    "check_failed": 'This check fails: "{title}"',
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
    "optional_unit": "The unit {unit} is optional, so it is graded only where it is named, as with --unit "
    "{unit}.",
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
    "no_marks.hand": "given 0 by hand",
    "no_marks.override": "set to 0 by an override",
    "no_marks.correction": "set to 0 by a correction",
    "zero.total": "Scored 0",
    "zero.so_far": "Scored 0 so far",
    "zero.overridden": "Scored 0 by an override of the total",
    "unread_documents": "Handed in, but not read: {names}.",
    "ungraded_documents": "Handed in, but not read by the grader: {names}.",
    "earlier_attempt": "An earlier attempt holds work that was not graded: {names}.",
}

ANSWERS = _FAULTS | _FAILURES | _CAUSES | _DETAILS | _NOTES | _WRITINGS | _RESTS | _ZEROS
