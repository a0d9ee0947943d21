"""Replaying recorded cases against one function, and the marks that follow."""
