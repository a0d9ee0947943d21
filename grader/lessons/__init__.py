"""A course's lessons as typeset pages."""
