"""Evidence of copying in a graded class, for the instructor alone."""
