"""Naming a mistake from how a function behaves. A wrong name is worse than none."""
