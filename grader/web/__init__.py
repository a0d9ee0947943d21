"""The study page: a local server that shows a workspace in the browser. It holds no marking logic."""
