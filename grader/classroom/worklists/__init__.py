"""Marking by hand, one list of answers at a time: what `grader mark` shows and saves."""
