"""The homework as students get it: a course with no answers in it."""
