"""The evidence that a course's checks give the right marks."""
