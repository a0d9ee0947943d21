"""From a check to its inputs and expected outcomes, which are drawn once and kept."""
