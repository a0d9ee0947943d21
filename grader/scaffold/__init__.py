"""`grader new`: the first files of a course, or of an exercise in one."""
