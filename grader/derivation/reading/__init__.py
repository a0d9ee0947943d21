"""From Markdown to expressions: segments, tokens, chains, syntax, and what the names mean."""
