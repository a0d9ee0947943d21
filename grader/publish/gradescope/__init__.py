"""A Gradescope autograder: building its zip, and what that zip runs."""
