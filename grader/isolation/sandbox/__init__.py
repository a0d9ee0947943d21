"""The untrusted side: all that runs in a worker's process. It never sees the course."""
