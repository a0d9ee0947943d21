"""A result, as people read it."""
