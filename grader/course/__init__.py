"""A course folder, read as data."""
