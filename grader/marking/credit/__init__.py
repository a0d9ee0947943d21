"""What a function that fails some check still earns."""
