"""What an instructor gives out: a handout, or a Gradescope autograder."""
