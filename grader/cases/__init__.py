"""From a course's tests to cases: drawn once, recorded and stored."""
