"""The learner's loop. A handout ships this package, so it imports nothing of the instructor's side."""
