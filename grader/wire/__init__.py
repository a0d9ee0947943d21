"""What crosses between the grader and a worker. Both sides import this package."""
