"""Finding a faulty line by trying small edits of the student's own code."""
