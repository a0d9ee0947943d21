"""From an expression to its value on an instance."""
