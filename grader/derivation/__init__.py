"""From a written derivation to its first false step and its mark, with no process, file or clock."""
