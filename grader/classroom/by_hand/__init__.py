"""Marks that a person gives, which are kept in marks.csv."""
