"""The trusted side of a worker: starting it, calling it, timing it and ending it."""
