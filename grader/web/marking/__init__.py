"""The marking page: `grader mark`."""
