"""The rulebook, and finding an answer in it."""
