"""Grading a whole class into one folder, and exporting its grades."""
