"""Slips in Python by someone who knows the mathematics: the edits that undo them, and their errors."""
