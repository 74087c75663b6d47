"""Finds an author's mistakes in a parsed case. Start at `findings`."""
