"""An answer that runs in another process: the wire, the workers and the sandbox. It knows no mark."""
