"""Naming a mistake from a function's behaviour."""
