"""Effect Tables and secret tables."""
