"""What is said of the questions that a person marks."""

# What a handout says. An answer is told from these lines, so they are all here.
INSTRUCTIONS = {
    "questions_file": "# Questions marked by hand\n\n"
    "A person marks these. Keep the headings, and type each answer below its quoted question, with any\n"
    "LaTeX between dollar signs. Or save a PDF or photos in this folder under the question's name, as in\n"
    "`{name}.pdf`, or `{name}-1.jpg` and `{name}-2.jpg`. You may do both.",
    "questions_cell": "# Questions marked by hand\n\n"
    "A person marks these. Double-click a question's cell, keep its heading, and type your answer below the "
    "quotation. You may paste a picture there, and add cells below it: a plot that they draw is handed in "
    "with the answer. Or save a PDF or photos in this notebook's folder under the question's name, as in "
    "`{name}.pdf`, or `{name}-1.jpg` and `{name}-2.jpg`.",
    "setup_cell": "Run the next two cells first. If the first lacks a module, run `%pip install -r "
    "../requirements.txt` in a new cell and restart the kernel. Keep this notebook in its folder, and save "
    "it before you hand it in.\n\n"
    "Each `grader.check` cell runs the public tests. Passing them is not the final mark. If you are stuck, "
    "run `grader.hint()` in a new cell. It starts from the failure of the exercise that you last checked, "
    "and says more each time.",
    "derivations_cell": "Each derivation has a Markdown cell that quotes its task. Double-click the cell, "
    "and write your steps below the quotation, one to a line. [maths.md](maths.md) shows the notation. Save "
    "the notebook before you run the check below the cell, since that reads the saved file.",
    "figure_cell": "## Your figure\n\n"
    "The next cell draws the unit's figure with the functions that you wrote above.",
    "part_of_unit": "> This homework asks only for {names}.",
}

# Notes on one answer, which both its writer and its marker read.
_NOTES = {
    "also_at": "More is written at {place}. It follows below a rule.",
    "answer_unnamed": "No text or file is clearly the answer to {name}, so all that may hold it is shown.",
    "only_a_quotation": "{place} has only a quotation, which may be another wording of the question.",
    "answer_perhaps_unread": "Part of the submission could not be read, and it may hold some of this answer.",
    "link_missing": "{place} links to {target}, which is not among the files.",
    "picture_damaged": "The picture {name} is missing or damaged.",
    "pictures_unread": "The pictures in {path} could not be read. Open the notebook to see them.",
    "output_cut": "... The rest of this output is in the notebook.",
    "file_empty": "{path} is empty.",
    "text_attached": "{path} is attached whole, since it is past the limits on text that is shown.",
}

_SUBMISSION = {
    "only_questions": "None of the exercises' functions was found, so there are no automatic marks. The rest "
    "goes to the person who marks the questions. Functions are read from a .py or .ipynb file.",
    "only_questions_written": "None of the exercises was found, so there are no automatic marks. The rest "
    "goes to the person who marks the questions. Functions are read from a .py or .ipynb file, and "
    "derivations from a .md, .txt or .ipynb file.",
    "derivation_attached": "{name}: only typed lines are checked, so the grader gave nothing for {names}.",
    "still_shown": "What was handed in still goes to the person who marks the questions.",
    "left_out_with_questions": "Not packed: {names}. If one of them answers a question, put the question's "
    "name in the file's name, and pack again.",
    "too_large_to_pack": "{path} ({size:.1f} MB) takes your work past {limit} MB, the limit. Make it "
    "smaller, as by scanning at a lower resolution, or move it out of this folder.",
    "too_many_to_pack": "Your work has more than {limit} files, the limit. Move some out of this folder.",
    "documents_unread": "Your PDFs and pictures were not looked at, and `pack` will refuse them: {why}",
    "only_downloaded": "Whoever marks your work will need another program to open {names}. A PDF, PNG or "
    "JPEG is safer.",
    "unanswered": "No answer was found to {names}. Before you hand in, {advice}.",
}

QUESTIONS = INSTRUCTIONS | _NOTES | _SUBMISSION
