"""The fast scorer: a forest reduced to the ends of its trails."""
