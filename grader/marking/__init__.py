"""An answer and its cases in, a mark and its explanation out. No process, file or clock is used here."""
